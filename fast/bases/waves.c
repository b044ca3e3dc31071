#include "bases/waves.h"
#include "support/buffer.h"
#include "support/planner.h"
#include <fftw3.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* On the grid's points, each function is a weighted sum of at most two of the FFTW transform's entries. */
typedef struct {
    int entries[2];
    double weights[2];
} spectrum_terms;

struct fast_waves {
    fast_functions functions;
    bool decodes, transposed;
    int points, intervals;
    int skipped, size; /* the transform is of `size` values, from point `skipped` */
    spectrum_terms *terms;
    fftw_plan plan;
};

bool fast_waves_available(fast_family family, const fast_line *line)
{
    if (family == FAST_LEGENDRE || line->intervals == 0)
        return false;
    return family == FAST_FOURIER || line->offset == 0.5 ||
           (line->offset == 0 && (family == FAST_COSINE || line->intervals > 1));
}

/* The share of a wave of so many half turns that the points see. */
static double seen_share(long half_turns, int intervals)
{
    return half_turns < intervals ? 1 : half_turns == intervals ? 0.5 : 0;
}

/* Whether it is an encoder, or the transpose of one. */
static bool fits(const fast_waves *waves)
{
    return waves->decodes == waves->transposed;
}

/* What a fit multiplies a wave's sum over the points by. */
static double fit_factor(const fast_waves *waves, long half_turns)
{
    return fits(waves) ? seen_share(half_turns, waves->intervals) / waves->intervals : 1;
}

static spectrum_terms fourier_terms(const fast_waves *waves, int k, double offset)
{
    int n = waves->intervals, r = abs(k) % n;
    double shift = 2 * M_PI * abs(k) * offset / n, norm = k ? M_SQRT2 : 1;
    double of_cos = k < 0 ? sin(shift) : cos(shift), of_sin = k < 0 ? cos(shift) : -sin(shift);
    if (r > n - r) {
        r = n - r;
        of_sin = -of_sin;
    }
    bool alone = r == 0 || r == n - r;
    double scale = norm * (waves->decodes && !alone ? 0.5 : 1) * fit_factor(waves, 2L * abs(k));
    return (spectrum_terms){{r, alone ? r : n - r}, {scale * of_cos, alone ? 0 : -scale * of_sin}};
}

static spectrum_terms half_range_terms(const fast_waves *waves, int k, bool centered)
{
    bool sine = waves->functions.family == FAST_SINE;
    int n = waves->intervals;
    long r = k % (2L * n);
    double sign = centered && k / (2L * n) % 2 ? -1 : 1;
    if (r > n) {
        r = 2L * n - r;
        sign = sine != centered ? -sign : sign;
    }
    if ((r == 0 && sine) || (r == n && sine != centered))
        return (spectrum_terms){{0}, {0}};
    double scale = (waves->decodes && (r == 0 || r == n) ? 1 : 0.5) * fit_factor(waves, k);
    return (spectrum_terms){{(int)r - sine}, {sign * scale * (k ? M_SQRT2 : 1)}};
}

static fftw_r2r_kind choose_transform(fast_waves *waves, bool centered)
{
    fast_family family = waves->functions.family;
    waves->size = waves->intervals;
    if (family == FAST_FOURIER)
        return waves->decodes ? FFTW_HC2R : FFTW_R2HC;
    if (centered && family == FAST_SINE)
        return waves->decodes ? FFTW_RODFT01 : FFTW_RODFT10;
    if (centered)
        return waves->decodes ? FFTW_REDFT01 : FFTW_REDFT10;
    waves->skipped = family == FAST_SINE;
    waves->size += family == FAST_SINE ? -1 : 1;
    return family == FAST_SINE ? FFTW_RODFT00 : FFTW_REDFT00;
}

static size_t half_work(const fast_waves *waves)
{
    return padded_count((size_t)waves->size, sizeof(double));
}

size_t fast_waves_work(const fast_waves *waves)
{
    return 2 * half_work(waves) + (waves->transposed ? (size_t)waves->functions.count : 0);
}

static fast_status make_plan(fast_waves *waves, fftw_r2r_kind kind)
{
    double *work = buffer_create(fast_waves_work(waves), sizeof *work);
    if (work && fast_planner_has_room(2 * (size_t)waves->size)) {
        fast_planner_lock();
        waves->plan = fftw_plan_r2r_1d(waves->size, work, work + half_work(waves), kind,
                                       FFTW_ESTIMATE | FFTW_DESTROY_INPUT);
        fast_planner_unlock();
    }
    free(work);
    return waves->plan ? FAST_OK : FAST_NO_MEMORY;
}

fast_status fast_waves_create(fast_functions functions, const fast_line *line, bool decodes, bool transposed,
                              fast_waves **made)
{
    fast_waves *waves = *made = calloc(1, sizeof *waves);
    if (!waves)
        return FAST_NO_MEMORY;
    *waves = (fast_waves){
        functions,       decodes,
        transposed,      line->count,
        line->intervals, .terms = buffer_create((size_t)functions.count, sizeof(spectrum_terms))};
    if (!waves->terms)
        return FAST_NO_MEMORY;
    bool centered = line->offset == 0.5;
    for (int i = 0, k = functions.first; i < functions.count; i++, k++)
        waves->terms[i] = functions.family == FAST_FOURIER ? fourier_terms(waves, k, line->offset)
                                                           : half_range_terms(waves, k, centered);
    return make_plan(waves, choose_transform(waves, centered));
}

void fast_waves_free(fast_waves *waves)
{
    if (!waves)
        return;
    if (waves->plan) {
        fast_planner_lock();
        fftw_destroy_plan(waves->plan);
        fast_planner_unlock();
    }
    free(waves->terms);
    free(waves);
}

/* On periodic points the cosines are not orthogonal. Their Gram matrix is I + (e o' + o e') / n, where e and o
 * hold the even and the odd ones' values at zero, and this solves with it. */
static void solve_periodic_cosines(const fast_waves *waves, size_t stride, double *code)
{
    int n = waves->intervals, seen = waves->functions.count < n ? waves->functions.count : n;
    double norms[2] = {0}, products[2] = {0};
    for (int k = 0; k < seen; k++) {
        norms[k % 2] += (k ? 2.0 : 1.0) / n;
        products[k % 2] += (k ? M_SQRT2 : 1) * code[k * stride];
    }
    double scale = 1 / (n * (1 - norms[0] * norms[1]));
    double excess[2] = {scale * (products[1] - norms[1] * products[0]),
                        scale * (products[0] - norms[0] * products[1])};
    for (int k = 0; k < waves->functions.count; k++)
        code[k * stride] = k < seen ? code[k * stride] - (k ? M_SQRT2 : 1) * excess[k % 2] : 0;
}

/* The transforms of cosines weigh the points at 0 and 1 by half, as the trapezoid rule does. */
static bool halves_ends(const fast_waves *waves)
{
    return waves->size > waves->intervals;
}

/* The transpose of a decoder sums over every point alike. */
static void count_ends_fully(const fast_waves *waves, double last, double *values)
{
    if (halves_ends(waves)) {
        values[0] *= 2;
        values[waves->intervals] *= 2;
    } else if (waves->functions.family == FAST_FOURIER)
        values[0] += last;
}

static void encode(const fast_waves *waves, size_t stride, const double *in, double *out, double *work)
{
    double *spectrum = work + half_work(waves);
    bool lacks_end = waves->size > waves->points;
    for (int j = 0; j < waves->size - lacks_end; j++)
        work[j] = in[(j + waves->skipped) * stride];
    if (lacks_end) {
        work[0] *= 2;
        work[waves->points] = 0;
    }
    if (waves->transposed && waves->points > waves->intervals)
        count_ends_fully(waves, in[waves->intervals * stride], work);
    fftw_execute_r2r(waves->plan, work, spectrum);
    for (int k = 0; k < waves->functions.count; k++) {
        const spectrum_terms *t = &waves->terms[k];
        out[k * stride] = t->weights[0] * spectrum[t->entries[0]] + t->weights[1] * spectrum[t->entries[1]];
    }
    if (lacks_end && fits(waves))
        solve_periodic_cosines(waves, stride, out);
}

static void decode(const fast_waves *waves, size_t in_stride, const double *in, size_t stride, double *out,
                   double *work)
{
    double *values = work + half_work(waves);
    memset(work, 0, (size_t)waves->size * sizeof *work);
    for (int k = 0; k < waves->functions.count; k++)
        for (int i = 0; i < 2; i++)
            work[waves->terms[k].entries[i]] += waves->terms[k].weights[i] * in[k * in_stride];
    fftw_execute_r2r(waves->plan, work, values);
    /* The ends that the transform leaves out: zero for sines, and otherwise the first point again. */
    double end = waves->skipped ? 0 : values[0];
    for (int j = 0, i = -waves->skipped; j < waves->points; j++, i++)
        out[j * stride] = i >= 0 && i < waves->size ? values[i] : end;
}

/* The transpose of an encoder is the series times the points' weights in the fit. */
static void decode_weighted(const fast_waves *waves, size_t stride, const double *in, double *out,
                            double *work)
{
    double *code = work + 2 * half_work(waves);
    for (int k = 0; k < waves->functions.count; k++)
        code[k] = in[k * stride];
    if (waves->size > waves->points)
        solve_periodic_cosines(waves, 1, code);
    decode(waves, 1, code, stride, out, work);
    if (waves->points == waves->intervals)
        return;
    out[0] *= halves_ends(waves) ? 0.5 : 1;
    out[waves->intervals * stride] *= halves_ends(waves) ? 0.5 : 0;
}

void fast_waves_apply(const fast_waves *waves, size_t stride, const double *in, double *out, double *work)
{
    if (!waves->decodes)
        encode(waves, stride, in, out, work);
    else if (waves->transposed)
        decode_weighted(waves, stride, in, out, work);
    else
        decode(waves, stride, in, stride, out, work);
}
