/* Choosing the reach without held-out samples, by leaving each mode out of its own window. */
#include "estimator/mode_block.h"
#include "kinds/fourier/reach_choice.h"
#include "kinds/fourier/smoothing.h"
#include "support/options.h"
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double RESOLUTION = 1e-12; /* errors below this share of the outputs' power are rounding */
/* Beside a jump in the multiplier, a mode or two with weak inputs look like noise. So many are not counted. */
enum { FLUKES = 2 };

/* Two fits that share no noise: of each mode alone, and of each from the rest of its window. */
typedef struct {
    const fourier_problem *problem;
    const fast_moments *moments; /* about zero, unless there is a bias */
    const opl_options *options;
    solve_request request;
    double *weights; /* of the output channels */
    double power;    /* of the outputs, with those weights */
    fast_solution alone, lent;
    double *residuals; /* of `alone`, on each mode */
    size_t tried;
} rivals;

static void rivals_release(rivals *r)
{
    solution_release(&r->alone);
    solution_release(&r->lent);
    free(r->weights);
    free(r->residuals);
}

static opl_status rivals_prepare(rivals *r)
{
    const fast_moments *m = r->moments;
    size_t p = (size_t)m->p, q = (size_t)m->q;
    ALLOCATE(r->weights, q);
    ALLOCATE(r->residuals, m->modes);
    for (size_t o = 0; o < q; o++) {
        double power = 0;
        for (size_t h = 1; h < m->modes; h++)
            power += moments_stored_power(m, h, p + o);
        /* A constant channel has only rounding there. */
        r->weights[o] = 1 / fmax(power > 1e-28 * m->energy[p + o] ? power : m->energy[p + o], DBL_MIN);
        r->power += r->weights[o] * power;
    }
    TRY(solution_create(m, r->request.bias, &r->alone));
    TRY(solution_create(m, r->request.bias, &r->lent));
    TRY(fourier_backend_for(r->options)->solve(m, &r->request, &r->alone));
    /* Modes without a window stay like this, and so count for nothing. */
    memcpy(r->lent.multiplier, r->alone.multiplier, m->modes * q * p * sizeof *r->alone.multiplier);
    block_errors(m, &r->alone, r->weights, r->residuals);
    return OPL_OK;
}

/* The power of what mode h's lone fit, less `other` if that is given, predicts from the inputs of mode `on`. */
static double power_on(const rivals *r, const fast_solution *other, size_t h, size_t on)
{
    size_t p = (size_t)r->moments->p, q = (size_t)r->moments->q;
    const double complex *gram = r->moments->gram + on * p * p;
    double sum = 0;
    for (size_t o = 0; o < q; o++) {
        const double complex *lone = r->alone.multiplier + (h * q + o) * p;
        const double complex *less = other ? other->multiplier + (h * q + o) * p : NULL;
        double row_sum = 0;
        for (size_t j = 0; j < p; j++) {
            double complex entry = less ? lone[j] - less[j] : lone[j],
                           half = 0.5 * creal(gram[j * p + j]) * entry;
            for (size_t i = j + 1; i < p; i++)
                half += times_plain(less ? lone[i] - less[i] : lone[i], gram[i * p + j]);
            row_sum += creal(times_conjugate(half, entry));
        }
        sum += 2 * r->weights[o] * row_sum;
    }
    return sum;
}

/* The error of the lent fit, but for what no multiplier could fit. */
static opl_status estimate_gap(void *context, int reach, double *error)
{
    rivals *r = context;
    fast_windows windows = smoothing_windows(r->problem, reach);
    windows.without_own = true;
    /* How many more will be tried is not known. */
    TRY(progress_report(r->options, "choosing settings", r->tried, r->tried + 2));
    r->tried++;
    TRY(fourier_backend_for(r->options)
            ->smooth(r->moments, &r->request, &windows, r->options->threads, &r->lent, NULL));
    *error = RESOLUTION * r->power;
    for (size_t h = 0; h < r->moments->modes; h++)
        *error += (h ? 1 : 0.5) * power_on(r, &r->lent, h, h);
    return OPL_OK;
}

/* Sums over the modes. On inputs that neither fit has seen, the gap between them is the sum of their errors. On a
 * mode's own inputs it is the lent fit's error, plus the noise that the other has fitted. */
typedef struct {
    double gap, on_new_inputs, lent_error, lent_error_squares;
    double unevenness;               /* of the inputs from one mode to the next, weighted by the gap */
    double lone_on_own, lone_on_new; /* the power of the lone fit's predictions */
} evidence;

static bool is_fitted(const rivals *r, size_t h, size_t j)
{
    size_t p = (size_t)r->moments->p, q = (size_t)r->moments->q;
    bool fitted = false;
    for (size_t o = 0; o < q; o++)
        fitted |= r->alone.multiplier[(h * q + o) * p + j] != 0;
    return fitted;
}

/* The next mode that the same channels excite has inputs of the same kind. It is h itself if there is none nearby. */
static size_t next_alike(const rivals *r, size_t h, size_t reach)
{
    for (size_t next = h + 1; h > 0 && next <= h + reach && next < r->moments->modes; next++) {
        bool alike = true;
        for (size_t j = 0; j < (size_t)r->moments->p; j++)
            alike &= is_fitted(r, h, j) == is_fitted(r, next, j);
        if (alike)
            return next;
    }
    return h;
}

/* From 0 to 1: the largest difference between the Gram matrices of two modes that are alike. */
static double unevenness_of(const rivals *r, size_t h, size_t next)
{
    const fast_moments *m = r->moments;
    size_t p = (size_t)m->p;
    double largest = 0;
    for (size_t i = 0; i < p; i++)
        for (size_t j = 0; j <= i; j++) {
            double size = sqrt(moments_stored_power(m, h, i) + moments_stored_power(m, next, i)) *
                          sqrt(moments_stored_power(m, h, j) + moments_stored_power(m, next, j));
            if (is_fitted(r, h, i) && is_fitted(r, h, j))
                largest = fmax(largest,
                               cabs(m->gram[(h * p + i) * p + j] - m->gram[(next * p + i) * p + j]) / size);
        }
    return largest;
}

/* Returns `value`, or the smaller one whose place it takes. */
static double keep_if_largest(double *largest, double value)
{
    for (int i = 0; i < FLUKES; i++) {
        double smaller = fmin(largest[i], value);
        largest[i] = fmax(largest[i], value);
        value = smaller;
    }
    return value;
}

static evidence weigh_evidence(const rivals *r, int reach, double spare_samples)
{
    const fast_moments *m = r->moments;
    evidence sums = {0};
    double largest[FLUKES] = {0};
    for (size_t h = 0; h < m->modes; h++) {
        double gap = power_on(r, &r->lent, h, h);
        if (gap == 0)
            continue;
        size_t next = next_alike(r, h, (size_t)reach);
        double fitted_noise = spare_samples > 0 ? fmax(r->residuals[h], 0) * m->p / spare_samples : 0;
        sums.on_new_inputs += keep_if_largest(largest, power_on(r, &r->lent, h, next));
        sums.lent_error += gap - fitted_noise;
        sums.lent_error_squares += (gap - fitted_noise) * (gap - fitted_noise);
        sums.unevenness += gap * unevenness_of(r, h, next);
        sums.gap += gap;
        sums.lone_on_own += power_on(r, NULL, h, h);
        sums.lone_on_new += power_on(r, NULL, h, next);
    }
    return sums;
}

static bool smoothing_wins(const rivals *r, const reach_choice *best)
{
    double spare_samples = (double)r->moments->samples - r->moments->p - r->request.bias;
    evidence e = weigh_evidence(r, best->reach, spare_samples);
    double doubt = sqrt(e.lent_error_squares), least = RESOLUTION * r->power;
    /* With fewer samples than unknowns, a mode alone is sure to be wrong, and gets no benefit of the doubt. It can only
     * be better on the share of new inputs that lies along those it has seen. */
    double seen = fmin(1, e.lone_on_new / e.lone_on_own);
    if (e.on_new_inputs > 2 * (spare_samples < 0 ? seen * e.lent_error : e.lent_error + doubt) + least)
        return true;
    /* One period of a multisine, whose modes are equally strong, cannot tell noise from a rough multiplier. The gap is
     * taken for noise if it is spread over many modes, hardly grows with the window, and is not all there is. */
    return spare_samples <= 0 && e.unevenness < 0.1 * e.gap && e.lent_error > 4 * doubt + least &&
           best->next_error < 1.15 * best->error && best->error < 0.8 * r->power;
}

static opl_status search_sums(const fourier_problem *problem, const fast_moments *moments,
                              const opl_options *options, bool must_win, int *reach)
{
    RELEASED_BY(moments_release) fast_moments about_zero = {0};
    if (moments->centered && !options->bias) {
        TRY(moments_create(problem, false, &about_zero));
        TRY(moments_select_box(moments, problem->modes, problem, &about_zero));
        moments = &about_zero;
    }
    RELEASED_BY(rivals_release) rivals r = {problem, moments, options, solve_request_of(problem, options)};
    reach_choice best;
    double error;
    TRY(rivals_prepare(&r));
    TRY(choose_reach(problem, moments->samples - r.request.bias, estimate_gap, &r, &best));
    *reach = best.reach;
    if (best.reach == 0 || !must_win)
        return OPL_OK;
    TRY(estimate_gap(&r, best.reach, &error));
    *reach = smoothing_wins(&r, &best) ? best.reach : 0;
    return OPL_OK;
}

opl_status choose_reach_from_sums(const fourier_problem *problem, const fast_moments *moments,
                                  const opl_options *options, int *reach)
{
    return search_sums(problem, moments, options, true, reach);
}

opl_status likeliest_reach(const fourier_problem *problem, const fast_moments *moments,
                           const opl_options *options, int *reach)
{
    return search_sums(problem, moments, options, false, reach);
}
