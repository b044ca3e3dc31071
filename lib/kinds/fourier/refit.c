#include "kinds/fourier/refit.h"
#include "estimator/mode_block.h"
#include "kinds/fourier/rounding.h"
#include "kinds/fourier/smoothing.h"
#include "reference/window.h"
#include <stdlib.h>

opl_status comparison_begin(comparison *c, const opl_model *model, sample_pairs *pairs,
                            const opl_options *options)
{
    c->model = model->state;
    TRY(pairs_subsample(pairs, &options->train_grid));
    TRY(fourier_problem_of(pairs, options, &c->problem));
    c->request = solve_request_of(&c->problem, options);
    c->smoothed = options->smooth > 0;
    c->windows = smoothing_windows(&c->problem, options->smooth);
    size_t channels = (size_t)c->problem.input.channels + (size_t)c->problem.output.channels;
    ALLOCATE(c->sizes, channels);
    ALLOCATE(c->noise, channels);
    ALLOCATE(c->bulk, channels);
    return OPL_OK;
}

void comparison_release(comparison *c)
{
    free(c->sizes);
    free(c->noise);
    free(c->bulk);
}

static void measure_channels(comparison *c, const fast_moments *m, size_t entry)
{
    for (int k = 0; k < m->p + m->q; k++) {
        bool input = k < m->p;
        double square =
            input ? creal(m->gram[(entry * m->p + k) * m->p + k]) : m->power[entry * m->q + k - m->p];
        /* The fields' means come off before the transform, in doubles. */
        double spread = entry == 0 ? m->energy[k] : m->variance[k];
        c->sizes[k] = sqrt(fmax(square, 0));
        if (!input && m->energy[k] < LEAST_SQUARE * (double)m->samples) {
            /* Its squares underflow, so all that is known is a bound on its size. */
            spread = LEAST_SQUARE * (double)m->samples;
            c->sizes[k] = sqrt(spread);
        }
        c->noise[k] = transform_rounding(input ? &c->problem.input : &c->problem.output) * sqrt(spread) +
                      0x1p-53 * (8 * sqrt(m->energy[k]) + (double)m->samples * c->sizes[k]);
    }
}

/* Whether the backends could rightly disagree on which channels excite the mode. */
static bool near_threshold(const comparison *c, const double *thresholds, int p)
{
    for (int j = 0; j < p; j++)
        if (c->sizes[j] > sqrt(thresholds[j]) / 2 && fabs(c->sizes[j] - sqrt(thresholds[j])) < c->noise[j])
            return true;
    return false;
}

static opl_status mark_undecided(refit *r, comparison *c)
{
    AUTO_FREE window_mode *window = NULL;
    ALLOCATE(window, window_capacity(&c->windows));
    ALLOCATE(r->undecided, r->moments.modes);
    for (size_t h = 1; h < r->moments.modes; h++) {
        measure_channels(c, &r->moments, h);
        if (!near_threshold(c, r->thresholds + r->moments.p, r->moments.p))
            continue;
        /* A mode is in the windows of those that are in its own, and perhaps in the mean mode's. */
        size_t count = window_list(&c->windows, h, window);
        for (size_t k = 0; k < count; k++)
            r->undecided[window[k].entry] = true;
    }
    for (size_t k = 0, count = window_list(&c->windows, 0, window); k < count; k++) {
        measure_channels(c, &r->moments, window[k].entry);
        r->undecided[0] |=
            window[k].entry > 0 && near_threshold(c, r->thresholds + r->moments.p, r->moments.p);
    }
    return OPL_OK;
}

opl_status refit_solve(refit *r, comparison *c, solve_operation solve)
{
    size_t p = (size_t)r->moments.p, channels = p + (size_t)r->moments.q;
    TRY(solution_create(&r->moments, c->request.bias, &r->solution));
    ALLOCATE(r->thresholds, 2 * p);
    fourier_thresholds(&r->moments, &c->request, r->thresholds);
    if (c->smoothed) {
        ALLOCATE(r->windows.gram, r->moments.modes * p * p);
        ALLOCATE(r->windows.sizes, r->moments.modes * channels);
        ALLOCATE(r->windows.leverage, r->moments.modes * channels * p);
        TRY(mark_undecided(r, c));
    }
    return solve(&r->moments, &c->request, &r->solution);
}

void refit_release(refit *r)
{
    moments_release(&r->moments);
    solution_release(&r->solution);
    free(r->thresholds);
    free(r->windows.gram);
    free(r->windows.sizes);
    free(r->windows.leverage);
    free(r->undecided);
}

/* Eliminating the other terms, none of which exceeds 1, adds multiples of the inputs to channel k. */
static double with_leverage(const refit *r, size_t h, size_t k, const double *by_channel)
{
    size_t p = (size_t)r->moments.p, channels = p + (size_t)r->moments.q;
    double sum = by_channel[k];
    for (size_t j = 0; j < p; j++)
        sum += r->windows.leverage[(h * channels + k) * p + j] * by_channel[j];
    return sum;
}

/* From one mode's measures to those of what the elimination leaves of its window. The transforms' noise is bounded over
 * all modes together, so the window has no more of it than the mode. */
static void measure_window(comparison *c, const refit *r, size_t h)
{
    size_t p = (size_t)r->moments.p, channels = p + (size_t)r->moments.q;
    const double *whole = r->windows.sizes + h * channels;
    /* `bulk` holds the noise until that can be overwritten. */
    for (size_t k = 0; k < channels; k++)
        c->bulk[k] = with_leverage(r, h, k, c->noise);
    for (size_t k = 0; k < channels; k++) {
        double left = k < p ? sqrt(creal(r->windows.gram[(h * p + k) * p + k])) : whole[k];
        c->noise[k] = c->bulk[k];
        c->sizes[k] = fmax(c->sizes[k], left) + c->noise[k];
        c->bulk[k] = with_leverage(r, h, k, whole);
    }
}

/* Compares the two rows of output o through the normal equations, where the effect of rounding has a bound that
 * does not depend on the conditioning. Returns the sum of those bounds. */
static double compare_row(const comparison *c, const refit *r, size_t entry, size_t h, size_t o, bool pooled,
                          double *worst)
{
    const fast_moments *m = &r->moments;
    size_t p = (size_t)m->p, q = (size_t)m->q;
    const double complex *given = c->model->multiplier + (h * q + o) * p;
    const double complex *found = r->solution.multiplier + (entry * q + o) * p;
    double size = c->sizes[p + o], noise = c->noise[p + o];
    /* A window's sums hold the ridge already. */
    const double complex *gram = (pooled ? r->windows.gram : m->gram) + entry * p * p;
    double penalty = pooled ? 0 : (double)m->samples * c->request.ridge, bulk = c->bulk[p + o];
    /* What only the damping determines has few digits, and a bound can push the solution along that. */
    double additions = (double)(m->samples + window_capacity(&c->windows));
    double rounding = pooled ? 0x1p-52 * additions + FAST_SMOOTH_DAMPING : 0;
    for (size_t k = 0; k < p; k++) {
        bulk += cabs(found[k]) * c->bulk[k];
        size += cabs(found[k]) * c->sizes[k];
        noise += cabs(found[k]) * c->noise[k];
    }
    double complex shift = 0;
    double allowances = 0;
    for (size_t j = 0; j < p; j++) {
        double complex gradient = (given[j] - found[j]) * penalty;
        for (size_t k = 0; k < p; k++)
            gradient += (given[k] - found[k]) * gram[k * p + j];
        double allowance = c->noise[j] * size + c->sizes[j] * noise + rounding * c->bulk[j] * bulk;
        *worst = fmax(*worst, discrepancy_of(cabs(gradient), allowance));
        allowances += allowance;
        if (m->centered)
            shift += (given[j] - found[j]) * m->mean[entry * (p + q) + j];
    }
    if (m->centered) {
        shift += c->model->bias[h * q + o] - r->solution.bias[entry * q + o];
        *worst = fmax(*worst, discrepancy_of(cabs(shift), noise / sqrt((double)m->samples)));
    }
    return allowances;
}

/* Far below the free optimum, a bound leaves a matrix too small to show in the normal equations, and its price holds the
 * matrix in place instead. This is the matrices' distance times a lower limit on that price. */
static double pull_of_bound(const comparison *c, const refit *r, size_t entry, size_t h,
                            const double *thresholds)
{
    size_t p = (size_t)r->moments.p, entries = p * (size_t)r->moments.q;
    double curvature = (double)r->moments.samples * c->request.ridge, cross = 0, distance = 0;
    for (size_t j = 0; j < p; j++)
        curvature += c->sizes[j] * c->sizes[j];
    for (size_t e = 0; e < entries; e++) {
        if (c->sizes[e % p] * c->sizes[e % p] > thresholds[e % p])
            cross = hypot(cross, cabs(r->moments.cross[entry * entries + e]));
        distance = hypot(distance, cabs(c->model->multiplier[h * entries + e] -
                                        r->solution.multiplier[entry * entries + e]));
    }
    return fmax(cross - curvature * c->request.bound, 0) * (distance / c->request.bound);
}

double refit_compare(comparison *c, const refit *r, size_t entry, size_t h)
{
    size_t p = (size_t)r->moments.p, q = (size_t)r->moments.q;
    const double *thresholds = r->thresholds + (entry ? p : 0);
    bool pooled = c->smoothed && window_exists(&c->windows, h);
    double worst = 0;
    measure_channels(c, &r->moments, entry);
    if (near_threshold(c, thresholds, (int)p) || (pooled && r->undecided[h])) {
        c->skipped += entry ? 2 : 1;
        return 0;
    }
    for (size_t e = 0; e < q * p; e++)
        if (c->sizes[e % p] * c->sizes[e % p] * 4 < thresholds[e % p])
            worst = fmax(worst, discrepancy_of(cabs(c->model->multiplier[h * q * p + e]), 0));
    if (pooled)
        measure_window(c, r, h);
    double allowances = 0;
    for (size_t o = 0; o < q; o++)
        allowances += compare_row(c, r, entry, h, o, pooled, &worst);
    if (!pooled && isfinite(c->request.bound))
        worst = fmax(worst, discrepancy_of(pull_of_bound(c, r, entry, h, thresholds), 2 * allowances));
    return worst;
}
