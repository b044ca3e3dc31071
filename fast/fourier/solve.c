#include "fourier/solve.h"
#include "fourier/solve_matrix.h"
#include "support/blas_threads.h"
#include <math.h>
#include <stdlib.h>

/* With one channel a side, the loops would take most of the time. Inlined with constant counts, they vanish. */
#define INLINE static inline __attribute__((always_inline))

/* One mode's normal equations, in the channels that excite it. */
typedef struct {
    const fast_moments *moments;
    const fast_solve_settings *settings;
    /* Turns centred sums into sums about zero: the sample count if that is needed, else 0. */
    double mean_weight;
    double penalty;
    int *excited;
    double *noise_shares;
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
INLINE int find_excited(solver *s, int p, size_t h)
{
    int count = 0;
    const double *thresholds = s->settings->thresholds + (h == 0 ? 0 : p);
    for (int j = 0; j < p; j++) {
        double a = creal(moment(s, h, j, j, s->moments->gram[(h * p + j) * p + j]));
        if (a <= thresholds[j])
            continue;
        s->noise_shares[count] =
            thresholds[j] > FAST_LEAST_CUTOFF * a ? thresholds[j] / a : FAST_LEAST_CUTOFF;
        s->excited[count++] = j;
    }
    return count;
}

INLINE void gather(solver *s, int p, int q, size_t h, int count)
{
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

/* With one input the loss depends only on the distance from its minimum, so scaling that meets the bound best.
 * Returns the bound's price. */
INLINE double solve_one_input(const fast_matrix_problem *problem, double complex *solution)
{
    double divisor = creal(problem->gram[0]) + problem->penalty;
    double norm = isinf(problem->bound) ? 0 : fast_matrix_norm(problem->cross, problem->q);
    if (norm > problem->bound * divisor) {
        for (int o = 0; o < problem->q; o++)
            solution[o] = problem->cross[o] / norm * problem->bound;
        return fmax(norm / problem->bound - divisor, 0);
    }
    for (int o = 0; o < problem->q; o++)
        solution[o] = problem->cross[o] / divisor;
    return 0;
}

void fast_recover_bias(const fast_moments *moments, size_t h, const double complex *multiplier,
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

INLINE fast_status solve_mode(solver *s, int p, int q, size_t h, fast_solution *solution)
{
    fast_matrix_problem problem = {.q = q,
                                   .gram = s->gram,
                                   .cross = s->cross,
                                   .noise_shares = s->noise_shares,
                                   .penalty = s->penalty,
                                   .bound = s->settings->bound};
    problem.p = find_excited(s, p, h);
    gather(s, p, q, h, problem.p);
    fast_status status = FAST_OK;
    double price = 0;
    if (problem.p == 1)
        price = solve_one_input(&problem, s->solution);
    else if (problem.p > 1)
        status = fast_solve_matrix(s->work, &problem, s->solution, &price);
    if (solution->prices)
        solution->prices[h] = price;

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
        fast_recover_bias(s->moments, h, multiplier, solution->bias + h * q);
    return status;
}

/* `excited` and `noise_shares` have room for p channels, and `numbers` for p + 2 q rows of p. */
INLINE fast_status solve_modes(solver s, int p, int q, int *excited, double *noise_shares,
                               double complex *numbers, fast_solution *solution)
{
    s.excited = excited;
    s.noise_shares = noise_shares;
    s.gram = numbers;
    s.cross = s.gram + p * p;
    s.solution = s.cross + q * p;
    solution->unexcited = 0;
    fast_status status = FAST_OK;
    for (size_t h = 0; h < s.moments->modes && status == FAST_OK; h++)
        status = solve_mode(&s, p, q, h, solution);
    return status;
}

fast_status fast_solve(const fast_moments *moments, const fast_solve_settings *settings,
                       fast_solution *solution)
{
    int p = moments->p, q = moments->q;
    solver s = {.moments = moments,
                .settings = settings,
                .mean_weight = moments->centered && !settings->bias ? (double)moments->samples : 0,
                .penalty = (double)moments->samples * settings->ridge};
    if (p == 1 && q == 1)
        return solve_modes(s, 1, 1, (int[1]){0}, (double[1]){0}, (double complex[3]){0}, solution);
    int *excited = calloc((size_t)p, sizeof *excited);
    double *noise_shares = calloc((size_t)p, sizeof *noise_shares);
    double complex *numbers = calloc((size_t)(p + 2 * q) * p, sizeof *numbers);
    s.work = fast_matrix_work_create(p, q);
    fast_blas_serial_begin();
    fast_status status = excited && noise_shares && numbers && s.work
                             ? solve_modes(s, p, q, excited, noise_shares, numbers, solution)
                             : FAST_NO_MEMORY;
    fast_blas_serial_end();
    free(excited);
    free(noise_shares);
    free(numbers);
    free(s.work);
    return status;
}
