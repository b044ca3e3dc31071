#include "kinds/fourier/refit.h"
#include "estimator/mode_block.h"
#include "kinds/fourier/rounding.h"
#include "kinds/fourier/smoothing.h"
#include "ref/refit_allowance.h"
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
    ALLOCATE(c->gains, (size_t)c->problem.input.channels);
    return OPL_OK;
}

void comparison_release(comparison *c)
{
    free(c->sizes);
    free(c->noise);
    free(c->bulk);
    free(c->gains);
}

static void measure_channels(comparison *c, const fast_moments *m, size_t entry)
{
    for (int k = 0; k < m->p + m->q; k++) {
        bool input = k < m->p;
        ref_channel_sums sums = {.power = input ? creal(m->gram[(entry * m->p + k) * m->p + k])
                                                : m->power[entry * m->q + k - m->p],
                                 /* The fields' means come off before the transform. */
                                 .spread = entry == 0 ? m->energy[k] : m->variance[k],
                                 .energy = m->energy[k]};
        double rounding = transform_rounding(input ? &c->problem.input : &c->problem.output);
        ref_measure measure = ref_measure_channel(sums, (double)m->samples, rounding, !input);
        c->sizes[k] = measure.size;
        c->noise[k] = measure.noise;
    }
}

/* Whether the backends could rightly disagree on which channels excite the mode. */
static bool near_threshold(const comparison *c, const double *thresholds, int p)
{
    for (int j = 0; j < p; j++)
        if (ref_near_threshold(c->sizes[j], c->noise[j], thresholds[j]))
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
    return ref_with_carried(by_channel[k], r->windows.leverage + (h * channels + k) * p, by_channel, p);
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
        c->sizes[k] = ref_window_size(c->sizes[k], left, c->noise[k]);
        c->bulk[k] = with_leverage(r, h, k, whole);
    }
}

/* Of output o's misfit under these entries of a multiplier. */
static ref_measure measure_row(const comparison *c, const double complex *entries, size_t p, size_t o)
{
    for (size_t k = 0; k < p; k++)
        c->gains[k] = cabs(entries[k]);
    return (ref_measure){ref_with_carried(c->sizes[p + o], c->gains, c->sizes, p),
                         ref_with_carried(c->noise[p + o], c->gains, c->noise, p),
                         ref_with_carried(c->bulk[p + o], c->gains, c->bulk, p)};
}

/* Compares the two rows of output o through the normal equations. Returns the sum of their allowances. */
static double compare_row(const comparison *c, const refit *r, size_t entry, size_t h, size_t o, bool pooled,
                          double *worst)
{
    const fast_moments *m = &r->moments;
    size_t p = (size_t)m->p, q = (size_t)m->q;
    const double complex *given = c->model->multiplier + (h * q + o) * p;
    const double complex *found = r->solution.multiplier + (entry * q + o) * p;
    ref_measure row = measure_row(c, found, p, o);
    /* A window's sums hold the ridge already. */
    const double complex *gram = (pooled ? r->windows.gram : m->gram) + entry * p * p;
    double penalty = pooled ? 0 : (double)m->samples * c->request.ridge;
    double additions = (double)(m->samples + window_capacity(&c->windows));
    double rounding = pooled ? ref_window_rounding(additions, FAST_SMOOTH_DAMPING) : 0;
    double complex shift = 0;
    double allowances = 0;
    for (size_t j = 0; j < p; j++) {
        double complex gradient = (given[j] - found[j]) * penalty;
        for (size_t k = 0; k < p; k++)
            gradient += (given[k] - found[k]) * gram[k * p + j];
        double allowance =
            ref_gradient_allowance((ref_measure){c->sizes[j], c->noise[j], c->bulk[j]}, row, rounding);
        *worst = fmax(*worst, discrepancy_of(cabs(gradient), allowance));
        allowances += allowance;
        if (m->centered)
            shift += (given[j] - found[j]) * m->mean[entry * (p + q) + j];
    }
    if (m->centered) {
        shift += c->model->bias[h * q + o] - r->solution.bias[entry * q + o];
        *worst = fmax(*worst, discrepancy_of(cabs(shift), ref_noise_of_mean(row.noise, (double)m->samples)));
    }
    return allowances;
}

static double pull_of_bound(const comparison *c, const refit *r, size_t entry, size_t h,
                            const double *thresholds)
{
    size_t p = (size_t)r->moments.p, entries = p * (size_t)r->moments.q;
    double curvature = ref_with_carried((double)r->moments.samples * c->request.ridge, c->sizes, c->sizes, p);
    double cross = 0, distance = 0;
    for (size_t e = 0; e < entries; e++) {
        if (c->sizes[e % p] * c->sizes[e % p] > thresholds[e % p])
            cross = hypot(cross, cabs(r->moments.cross[entry * entries + e]));
        distance = hypot(distance, cabs(c->model->multiplier[h * entries + e] -
                                        r->solution.multiplier[entry * entries + e]));
    }
    return ref_pull_of_bound(cross, curvature, c->request.bound, distance);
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
        if (ref_far_below_threshold(c->sizes[e % p] * c->sizes[e % p], thresholds[e % p]))
            worst = fmax(worst, discrepancy_of(cabs(c->model->multiplier[h * q * p + e]), 0));
    if (pooled)
        measure_window(c, r, h);
    double allowances = 0;
    for (size_t o = 0; o < q; o++)
        allowances += compare_row(c, r, entry, h, o, pooled, &worst);
    if (!pooled && isfinite(c->request.bound))
        worst = fmax(worst, discrepancy_of(pull_of_bound(c, r, entry, h, thresholds), allowances));
    return worst;
}
