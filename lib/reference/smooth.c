/* Smoothing on the reference. ref_pool gives a window's normal equations. Every channel is regressed on the terms that
 * are not wanted, and ref_gradient gives what that leaves for the constants, which are then solved for. The answers to
 * both are the fast solver's, and stand only if the reference accepts them. */
#include "fast/fourier/solve_matrix.h"
#include "fast/support/blas_threads.h"
#include "ref/acceptance.h"
#include "ref/channels.h"
#include "ref/estimate.h"
#include "ref/pooling.h"
#include "reference/pairs.h"
#include "reference/reference.h"
#include "reference/solve.h"
#include "reference/window.h"
#include "support/memory.h"
#include <math.h>
#include <stdlib.h>

typedef struct {
    ref_term term;
    size_t channel; /* outputs are numbered after the inputs */
} variable;

/* Least squares of some variables on others, with room for any of a window's. */
typedef struct {
    size_t inputs, outputs;
    ref_moments *gram, *cross, *power;
    double *threshold;
    ref_complex *matrix;
} regression;

typedef struct {
    const fast_moments *moments;
    const solve_request *request;
    const fast_windows *windows;
    size_t p, q;

    size_t count; /* of the window in hand */
    window_mode *modes;
    ref_neighbour *neighbours;
    size_t loaded[2]; /* the channels whose pairs `neighbours` hold */

    size_t others, kept; /* unknowns to eliminate; constants of the channels that excite the mode */
    variable *variables; /* in that order, and then the outputs */
    regression on_others, on_constants;

    fast_matrix_work *solver;
    double complex *numbers; /* its gram, cross and solution */
    double *noise_shares;
} smoother;

static opl_status regression_create(regression *r, size_t inputs, size_t outputs)
{
    ALLOCATE(r->gram, inputs * inputs);
    ALLOCATE(r->cross, outputs * inputs);
    ALLOCATE(r->power, outputs);
    ALLOCATE(r->threshold, inputs);
    ALLOCATE(r->matrix, outputs * inputs);
    return OPL_OK;
}

static ref_channels channels_of(const regression *r)
{
    return (ref_channels){r->inputs, r->outputs, r->gram, r->cross, r->power, r->threshold};
}

static opl_status smoother_prepare(smoother *s)
{
    size_t axes = (size_t)s->windows->axes, unknowns = s->p * (axes + 1) * (axes + 2) / 2,
           channels = s->p + s->q;
    ALLOCATE(s->modes, window_capacity(s->windows));
    ALLOCATE(s->neighbours, window_capacity(s->windows));
    ALLOCATE(s->variables, unknowns + s->q);
    ALLOCATE(s->numbers, (unknowns + 2 * channels) * unknowns);
    ALLOCATE(s->noise_shares, unknowns);
    TRY(regression_create(&s->on_others, unknowns, channels));
    TRY(regression_create(&s->on_constants, s->p, s->q));
    s->solver = fast_matrix_work_create((int)unknowns, (int)channels);
    return s->solver ? OPL_OK : out_of_memory();
}

static void smoother_release(smoother *s)
{
    for (int i = 0; i < 2; i++) {
        const regression *r = i ? &s->on_constants : &s->on_others;
        free(r->gram);
        free(r->cross);
        free(r->power);
        free(r->threshold);
        free(r->matrix);
    }
    free(s->modes);
    free(s->neighbours);
    free(s->variables);
    free(s->numbers);
    free(s->noise_shares);
    free(s->solver);
}

/* An output counts on every mode. */
static bool excites(const smoother *s, size_t h, size_t channel)
{
    return channel >= s->p || ref_is_excited(ref_pair_load(s->moments, h, channel * s->p + channel),
                                             ref_threshold_on(s->moments, s->request, h, channel),
                                             (ref_settings){.bias = s->request->bias});
}

/* `y` must be an input's, unless it is `x`. */
static ref_moments pooled(smoother *s, variable x, variable y)
{
    size_t pair = y.channel < s->p ? x.channel * s->p + y.channel : (s->p + s->q) * s->p + x.channel - s->p;
    for (size_t k = 0; (s->loaded[0] != x.channel || s->loaded[1] != y.channel) && k < s->count; k++) {
        size_t h = s->modes[k].entry;
        s->neighbours[k].pair = ref_pair_load(s->moments, h, pair);
        s->neighbours[k].excited = excites(s, h, x.channel) && excites(s, h, y.channel);
    }
    s->loaded[0] = x.channel;
    s->loaded[1] = y.channel;
    double samples = (double)s->moments->samples;
    double penalty = x.channel == y.channel && x.channel < s->p ? samples * s->request->ridge : 0;
    return (ref_moments){.count = samples,
                         .comoment =
                             ref_pool(s->neighbours, s->count, x.term, y.term, s->request->bias, penalty)};
}

static void open_window(smoother *s, size_t h)
{
    s->count = window_list(s->windows, h, s->modes);
    s->loaded[0] = SIZE_MAX;
    for (size_t k = 0; k < s->count; k++) {
        s->neighbours[k].mirrored = s->modes[k].mirrored;
        for (int a = 0; a < REF_MAX_AXES; a++)
            s->neighbours[k].offset[a] = s->modes[k].offset[a];
    }
    const ref_term constant = {REF_NO_AXIS, REF_NO_AXIS};
    size_t count = 0;
    for (size_t j = 0; j < s->p; j++)
        for (int first = REF_NO_AXIS; first < s->windows->axes; first++)
            for (int second = first; second < s->windows->axes; second++) {
                variable v = {{first, second}, j};
                if ((second != REF_NO_AXIS || !excites(s, h, j)) && pooled(s, v, v).comoment.re > 0)
                    s->variables[count++] = v;
            }
    s->others = count;
    for (size_t channel = 0; channel < s->p + s->q; channel++)
        if (excites(s, h, channel))
            s->variables[count++] = (variable){constant, channel};
    s->kept = count - s->others - s->q;
}

static opl_status solve_and_judge(smoother *s, regression *r, double bound, size_t h)
{
    ref_settings settings = {.bound = bound, .bounded = isfinite(bound)};
    size_t square = r->inputs * r->inputs, entries = r->outputs * r->inputs;
    double complex *gram = s->numbers, *cross = gram + square, *solution = cross + entries;
    for (size_t e = 0; e < square + entries; e++)
        gram[e] = complex_of_ref(e < square ? r->gram[e].comoment : r->cross[e - square].comoment);
    for (size_t j = 0; j < r->inputs; j++)
        s->noise_shares[j] = ref_noise_share(channels_of(r), settings, j);
    fast_matrix_problem problem = {(int)r->inputs, (int)r->outputs, gram,
                                   cross,          s->noise_shares, .bound = bound};
    double price;
    fast_blas_serial_begin();
    fast_status status = fast_solve_matrix(s->solver, &problem, solution, &price);
    fast_blas_serial_end();
    TRY(status_of_fast(status));
    for (size_t e = 0; e < entries; e++)
        r->matrix[e] = ref_complex_of(solution[e]);
    if (ref_accepts(channels_of(r), settings, r->matrix, price))
        return OPL_OK;
    return failure(OPL_ERROR_NUMERIC,
                   "the smoothed matrix for the mode %zu places after the mean mode fails the reference's "
                   "optimality check; the input channels may be nearly dependent or of extreme size, so "
                   "rescale them or add a --ridge",
                   h);
}

static opl_status regress_on_others(smoother *s, size_t h)
{
    regression *r = &s->on_others;
    const variable *rest = s->variables + s->others;
    r->inputs = s->others;
    r->outputs = s->kept + s->q;
    for (size_t i = 0; i < r->inputs; i++) {
        for (size_t j = 0; j < r->inputs; j++)
            r->gram[i * r->inputs + j] = pooled(s, s->variables[i], s->variables[j]);
        r->gram[i * r->inputs + i].comoment.re *= 1 + FAST_SMOOTH_DAMPING;
    }
    for (size_t o = 0; o < r->outputs; o++) {
        for (size_t j = 0; j < r->inputs; j++)
            r->cross[o * r->inputs + j] = pooled(s, rest[o], s->variables[j]);
        r->power[o] = pooled(s, rest[o], rest[o]);
    }
    return r->inputs > 0 ? solve_and_judge(s, r, INFINITY, h) : OPL_OK;
}

/* The co-moment with constant j of what the regression leaves of row o. ref_gradient gives its negative, for a system
 * whose first column is that constant's. It takes the room of the regression's sums, which have served. */
static ref_moments left_over(smoother *s, size_t o, size_t j)
{
    regression *r = &s->on_others;
    const variable *rest = s->variables + s->others;
    ref_moments whole = pooled(s, rest[o], rest[j]);
    if (r->inputs == 0)
        return whole;
    for (size_t k = 0; k < r->inputs; k++)
        r->gram[k * r->inputs] = pooled(s, s->variables[k], rest[j]);
    r->cross[o * r->inputs] = whole;
    ref_complex gradient = ref_gradient(channels_of(r), (ref_settings){0}, r->matrix, 0, o, 0);
    return (ref_moments){.count = whole.count, .comoment = {-gradient.re, -gradient.im}};
}

/* The share of an input's power over the window that rounding could explain. */
static double noise_share(const smoother *s, size_t k)
{
    size_t j = s->variables[s->others + k].channel;
    double noise = 0;
    for (size_t i = 0; i < s->count; i++)
        noise += excites(s, s->modes[i].entry, j)
                     ? ref_threshold_on(s->moments, s->request, s->modes[i].entry, j)
                     : 0;
    return fmax(FAST_SMOOTH_CUTOFF, noise / s->on_others.power[k].comoment.re);
}

/* False if the window holds nothing of a constant. */
static bool gather_constants(smoother *s)
{
    regression *r = &s->on_constants;
    size_t kept = s->kept;
    r->inputs = kept;
    r->outputs = s->q;
    for (size_t j = 0; j < kept; j++) {
        for (size_t i = j; i < kept; i++) {
            r->gram[i * kept + j] = r->gram[j * kept + i] = left_over(s, i, j);
            r->gram[j * kept + i].comoment.im *= i == j ? 0 : -1;
        }
        for (size_t o = 0; o < s->q; o++)
            r->cross[o * kept + j] = left_over(s, kept + o, j);
        if (!(r->gram[j * kept + j].comoment.re > 0))
            return false;
        r->threshold[j] = noise_share(s, j) * r->gram[j * kept + j].comoment.re;
    }
    for (size_t o = 0; o < s->q; o++)
        r->power[o] = s->on_others.power[kept + o];
    return true;
}

static void describe(smoother *s, size_t h, const fast_window_record *record)
{
    size_t p = s->p, channels = p + s->q;
    const variable *rest = s->variables + s->others;
    for (size_t c = 0; c < channels; c++) {
        variable v = {{REF_NO_AXIS, REF_NO_AXIS}, c};
        record->sizes[h * channels + c] = sqrt(pooled(s, v, v).comoment.re);
    }
    for (size_t o = 0; o < s->kept + s->q; o++)
        for (size_t k = 0; k < s->others; k++)
            record->leverage[(h * channels + rest[o].channel) * p + s->variables[k].channel] +=
                cabs(complex_of_ref(s->on_others.matrix[o * s->others + k]));
    for (size_t i = 0; i < s->kept; i++)
        for (size_t j = 0; j < s->kept; j++)
            record->gram[(h * p + rest[i].channel) * p + rest[j].channel] =
                complex_of_ref(s->on_constants.gram[i * s->kept + j].comoment);
}

static opl_status fit_window(smoother *s, size_t h, double complex *multiplier,
                             const fast_window_record *record)
{
    for (size_t e = 0; e < s->q * s->p; e++)
        multiplier[e] = 0;
    open_window(s, h);
    if (s->kept == 0)
        return OPL_OK;
    TRY(regress_on_others(s, h));
    if (!gather_constants(s))
        return OPL_OK;
    TRY(solve_and_judge(s, &s->on_constants, s->request->bound, h));
    for (size_t o = 0; o < s->q; o++)
        for (size_t k = 0; k < s->kept; k++) {
            double complex entry = complex_of_ref(s->on_constants.matrix[o * s->kept + k]);
            multiplier[o * s->p + s->variables[s->others + k].channel] = h == 0 ? creal(entry) : entry;
        }
    if (record)
        describe(s, h, record);
    return OPL_OK;
}

/* A bias belongs to its own mode alone. */
static void recover_bias(smoother *s, size_t h, fast_solution *solution)
{
    regression *r = &s->on_constants;
    size_t p = s->p, q = s->q;
    r->inputs = p;
    r->outputs = q;
    for (size_t e = 0; e < q * p; e++) {
        r->cross[e] = ref_pair_load(s->moments, h, p * p + e);
        r->matrix[e] = ref_complex_of(solution->multiplier[h * q * p + e]);
    }
    for (size_t j = 0; j < p; j++)
        r->threshold[j] = ref_threshold_on(s->moments, s->request, h, j);
    for (size_t o = 0; o < q; o++) {
        r->power[o] = ref_pair_load(s->moments, h, (p + q) * p + o);
        solution->bias[h * q + o] =
            complex_of_ref(ref_row_bias(channels_of(r), (ref_settings){.bias = true}, r->matrix, o));
    }
}

opl_status ref_smooth_at(const fast_moments *moments, const solve_request *request,
                         const fast_windows *windows, const size_t *entries, size_t count,
                         fast_solution *solution, const fast_window_record *record)
{
    RELEASED_BY(smoother_release)
    smoother s = {moments, request, windows, (size_t)moments->p, (size_t)moments->q};
    TRY(smoother_prepare(&s));
    for (size_t i = 0; i < count; i++) {
        size_t h = entries ? entries[i] : i;
        if (!window_exists(windows, h))
            continue;
        TRY(fit_window(&s, h, solution->multiplier + h * s.q * s.p, record));
        if (request->bias)
            recover_bias(&s, h, solution);
    }
    return OPL_OK;
}

opl_status ref_smooth_operation(const fast_moments *moments, const solve_request *request,
                                const fast_windows *windows, int threads, fast_solution *solution,
                                const fast_window_record *record)
{
    (void)threads;
    return ref_smooth_at(moments, request, windows, NULL, moments->modes, solution, record);
}
