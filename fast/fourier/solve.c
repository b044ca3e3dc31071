#include "fourier/solve.h"
#include "fourier/solve_matrix.h"
#include "support/blas_threads.h"
#include <math.h>
#include <stdlib.h>

/* One mode's normal equations, in the channels that excite it. */
typedef struct {
    const fast_moments *moments;
    const fast_solve_settings *settings;
    double mean_weight; /* how many times the means' product joins the co-moments */
    double penalty;
    int *excited;
    double complex *gram, *cross, *solution;
    fast_matrix_work *work;
} solver;

/* The sum over samples of channel i times the conjugate of input channel j, given its stored value. */
static inline double complex moment(const solver *s, size_t h, int i, int j, double complex stored)
{
    if (s->mean_weight == 0)
        return stored;
    const double complex *mean = s->moments->mean + h * (size_t)(s->moments->p + s->moments->q);
    return stored + s->mean_weight * (mean[i] * conj(mean[j]));
}

/* Lists the excited channels and returns their count. */
static int find_excited(solver *s, size_t h, double *cutoff)
{
    int p = s->moments->p, count = 0;
    const double *thresholds = s->settings->thresholds + (h == 0 ? 0 : p);
    *cutoff = FAST_LEAST_CUTOFF;
    for (int j = 0; j < p; j++) {
        double a = creal(moment(s, h, j, j, s->moments->gram[(h * p + j) * p + j]));
        if (a <= thresholds[j])
            continue;
        s->excited[count++] = j;
        if (thresholds[j] > *cutoff * a)
            *cutoff = thresholds[j] / a;
    }
    return count;
}

static void gather(solver *s, size_t h, int count)
{
    int p = s->moments->p, q = s->moments->q;
    for (int k = 0; k < count; k++) {
        int j = s->excited[k];
        for (int l = 0; l < count; l++) {
            int i = s->excited[l];
            s->gram[l * count + k] = moment(s, h, i, j, s->moments->gram[(h * p + i) * p + j]);
        }
        for (int o = 0; o < q; o++)
            s->cross[o * count + k] = moment(s, h, p + o, j, s->moments->cross[(h * q + o) * p + j]);
    }
}

/* With one input the loss is round, so the bound is met by scaling. */
static inline void solve_one_input(const fast_matrix_problem *problem, double complex *solution)
{
    double divisor = creal(problem->gram[0]) + problem->penalty, norm = 0;
    for (int o = 0; o < problem->q; o++)
        solution[o] = problem->cross[o] / divisor;
    if (isinf(problem->bound))
        return;
    for (int o = 0; o < problem->q; o++)
        norm = hypot(norm, cabs(solution[o]));
    for (int o = 0; norm > problem->bound && o < problem->q; o++)
        solution[o] *= problem->bound / norm;
}

static void recover_bias(const fast_moments *moments, size_t h, const double complex *multiplier,
                         double complex *bias)
{
    int p = moments->p, q = moments->q;
    const double complex *mean = moments->mean + h * (size_t)(p + q);
    for (int o = 0; o < q; o++) {
        bias[o] = mean[p + o];
        for (int j = 0; j < p; j++)
            bias[o] -= multiplier[o * p + j] * mean[j];
    }
}

/* solve_mode for one channel a side, where its bookkeeping would take most of the time. */
static void solve_scalar_mode(const solver *s, size_t h, fast_solution *solution)
{
    double complex gram = moment(s, h, 0, 0, s->moments->gram[h]),
                   cross = moment(s, h, 1, 0, s->moments->cross[h]);
    double complex entry = 0;
    if (creal(gram) <= s->settings->thresholds[h > 0])
        solution->unexcited += h == 0 ? 1 : 2;
    else
        solve_one_input(
            &(fast_matrix_problem){
                .q = 1, .gram = &gram, .cross = &cross, .penalty = s->penalty, .bound = s->settings->bound},
            &entry);
    solution->multiplier[h] = h == 0 ? creal(entry) : entry;
    if (s->settings->bias)
        recover_bias(s->moments, h, &solution->multiplier[h], solution->bias + h);
}

static fast_status solve_mode(solver *s, size_t h, fast_solution *solution)
{
    int p = s->moments->p, q = s->moments->q;
    fast_matrix_problem problem = {
        .q = q, .gram = s->gram, .cross = s->cross, .penalty = s->penalty, .bound = s->settings->bound};
    problem.p = find_excited(s, h, &problem.cutoff);
    gather(s, h, problem.p);
    fast_status status = FAST_OK;
    if (problem.p == 1)
        solve_one_input(&problem, s->solution);
    else if (problem.p > 1)
        status = fast_solve_matrix(s->work, &problem, s->solution);

    double complex *multiplier = solution->multiplier + h * q * p;
    if (problem.p < p) {
        solution->unexcited += h == 0 ? 1 : 2;
        for (int i = 0; i < q * p; i++)
            multiplier[i] = 0;
    }
    for (int o = 0; o < q; o++)
        for (int k = 0; k < problem.p; k++) {
            double complex entry = s->solution[o * problem.p + k];
            multiplier[o * p + s->excited[k]] = h == 0 ? creal(entry) : entry;
        }
    if (s->settings->bias)
        recover_bias(s->moments, h, multiplier, solution->bias + h * q);
    return status;
}

fast_status fast_solve(const fast_moments *moments, const fast_solve_settings *settings,
                       fast_solution *solution)
{
    size_t p = (size_t)moments->p, q = (size_t)moments->q;
    solver s = {.moments = moments,
                .settings = settings,
                .mean_weight = moments->centered && !settings->bias ? (double)moments->samples : 0,
                .penalty = (double)moments->samples * settings->ridge,
                .excited = calloc(p, sizeof(int)),
                .gram = calloc((p + 2 * q) * p, sizeof(double complex)),
                .work = fast_matrix_work_create(moments->p, moments->q)};
    fast_status status = FAST_NO_MEMORY;
    if (s.excited && s.gram && s.work) {
        s.cross = s.gram + p * p;
        s.solution = s.cross + q * p;
        solution->unexcited = 0;
        status = FAST_OK;
        fast_blas_serial_begin();
        for (size_t h = 0; h < moments->modes && status == FAST_OK; h++)
            if (p == 1 && q == 1)
                solve_scalar_mode(&s, h, solution);
            else
                status = solve_mode(&s, h, solution);
        fast_blas_serial_end();
    }
    free(s.excited);
    free(s.gram);
    free(s.work);
    return status;
}
