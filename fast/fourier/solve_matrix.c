/* The usual mode, of full rank and within the bound, takes a Cholesky factorisation: these matrices are a few
 * rows wide, where a call to LAPACK costs more than the arithmetic. Every other mode is factored as
 * gram = F F^H and cross = Y F^H, through the eigenvectors that are kept, and becomes least squares on F^H.
 * Both ways are unaffected by the scale of a channel. */
#include "fourier/solve_matrix.h"
#include "support/blas_threads.h"
#include <lapacke.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NEWTON_STEPS = 200, LAPACK_BLOCK = 34 };

struct fast_matrix_work {
    int rank, lapack_size;
    double least_share, most_share; /* of noise, among the inputs */
    double *scales;                 /* [p]: the inputs' units, usually the root of gram's diagonal */
    double *eigenvalues;            /* [p], then LAPACK's real scratch */
    double complex *square;         /* [p][p]: the Cholesky factor, or an eigenvector in each row */
    double complex *targets;        /* [q][p]: Y, in the columns of the kept eigenvectors */
    double complex *stack;          /* [p][2p]: F^H over a multiple of the identity, column-major */
    double complex *sides;          /* [q][2p]: its right-hand sides */
    double complex *lapack;
    _Alignas(max_align_t) double complex memory[]; /* all of the above */
};

fast_matrix_work *fast_matrix_work_create(int p, int q)
{
    int lapack_size = LAPACK_BLOCK * (p + q);
    size_t square = (size_t)p * p, matrix = (size_t)q * p,
           numbers = 3 * (square + matrix) + (size_t)lapack_size;
    fast_matrix_work *work = calloc(1, sizeof *work + (2 * numbers + 5 * (size_t)p) * sizeof(double));
    if (!work)
        return NULL;
    work->lapack_size = lapack_size;
    work->square = work->memory;
    work->targets = work->square + square;
    work->stack = work->targets + matrix;
    work->sides = work->stack + 2 * square;
    work->lapack = work->sides + 2 * matrix;
    work->scales = (double *)(work->memory + numbers);
    work->eigenvalues = work->scales + p;
    return work;
}

static double squared_size(double complex z)
{
    return creal(z) * creal(z) + cimag(z) * cimag(z);
}

static double squared_norm(const double complex *values, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += squared_size(values[i]);
    return sum;
}

double fast_matrix_norm(const double complex *entries, int count)
{
    double norm = 0;
    for (int i = 0; i < count; i++)
        norm = hypot(norm, cabs(entries[i]));
    return norm;
}

/* The lower factor of gram with its diagonal multiplied by `factor` and raised by `shift`, with the factor's
 * own diagonal inverted. False unless that matrix is positive definite. */
static bool cholesky(const fast_matrix_problem *problem, double factor, double shift, double complex *lower)
{
    int p = problem->p;
    for (int i = 0; i < p; i++) {
        double pivot = creal(problem->gram[i * p + i]) * factor + shift;
        for (int j = 0; j < i; j++) {
            double complex sum = problem->gram[i * p + j];
            for (int k = 0; k < j; k++)
                sum -= lower[i * p + k] * conj(lower[j * p + k]);
            lower[i * p + j] = sum * creal(lower[j * p + j]);
            pivot -= squared_size(lower[i * p + j]);
        }
        if (!(pivot > 0))
            return false;
        lower[i * p + i] = 1 / sqrt(pivot);
    }
    return true;
}

/* Solves row * lower * lower^H = right. */
static void substitute(const double complex *lower, int p, const double complex *right, double complex *row)
{
    for (int j = 0; j < p; j++) {
        double complex sum = right[j];
        for (int k = 0; k < j; k++)
            sum -= row[k] * conj(lower[j * p + k]);
        row[j] = sum * creal(lower[j * p + j]);
    }
    for (int j = p - 1; j >= 0; j--) {
        double complex sum = row[j];
        for (int k = j + 1; k < p; k++)
            sum -= row[k] * lower[k * p + j];
        row[j] = sum * creal(lower[j * p + j]);
    }
}

static bool within_bound(const fast_matrix_problem *problem, const double complex *solution)
{
    return isinf(problem->bound) || fast_matrix_norm(solution, problem->q * problem->p) <= problem->bound;
}

static bool solve_full_rank(fast_matrix_work *work, const fast_matrix_problem *problem,
                            double complex *solution)
{
    /* The first succeeds exactly when every scaled eigenvalue is above the largest share. */
    if (!cholesky(problem, 1 - work->most_share, 0, work->square) ||
        !cholesky(problem, 1, problem->penalty, work->square))
        return false;
    for (int o = 0; o < problem->q; o++)
        substitute(work->square, problem->p, problem->cross + o * problem->p, solution + o * problem->p);
    return within_bound(problem, solution);
}

/* Eigenvalues ascend, so the kept ones are the last `rank`. */
static fast_status factor_in_units(fast_matrix_work *work, const fast_matrix_problem *problem, double cutoff)
{
    int p = problem->p;
    for (int i = 0; i < p; i++)
        for (int j = 0; j < p; j++)
            work->square[j * p + i] = problem->gram[i * p + j] / work->scales[i] / work->scales[j];
    if (LAPACKE_zheev_work(LAPACK_COL_MAJOR, 'V', 'L', p, work->square, p, work->eigenvalues, work->lapack,
                           work->lapack_size, work->eigenvalues + p) != 0)
        return FAST_NO_CONVERGENCE;
    work->rank = 0;
    for (int k = p - 1; k >= 0 && work->eigenvalues[k] > cutoff; k--, work->rank++)
        for (int o = 0; o < problem->q; o++) {
            double complex sum = 0;
            for (int j = 0; j < p; j++)
                sum += problem->cross[o * p + j] / work->scales[j] * work->square[k * p + j];
            work->targets[o * p + k] = sum / sqrt(work->eigenvalues[k]);
        }
    return FAST_OK;
}

static fast_status factor_by_power(fast_matrix_work *work, const fast_matrix_problem *problem, double cutoff)
{
    for (int i = 0; i < problem->p; i++)
        work->scales[i] = sqrt(creal(problem->gram[i * problem->p + i]));
    return factor_in_units(work, problem, cutoff);
}

/* In these units every input has as much noise as the cleanest. */
static fast_status factor_by_noise(fast_matrix_work *work, const fast_matrix_problem *problem)
{
    for (int i = 0; i < problem->p; i++)
        work->scales[i] = sqrt(creal(problem->gram[i * problem->p + i])) *
                          sqrt(problem->noise_shares[i] / work->least_share);
    return factor_in_units(work, problem, work->least_share);
}

/* The noisiest input sets the cutoff, which may then drop what cleaner ones determine well. */
static bool drops_more_than_noise(const fast_matrix_work *work, const fast_matrix_problem *problem)
{
    int p = problem->p;
    double dropped = 0;
    for (int k = 0; k < p - work->rank; k++)
        for (int j = 0; j < p; j++)
            dropped +=
                fabs(work->eigenvalues[k]) * squared_size(work->square[k * p + j]) / problem->noise_shares[j];
    return dropped > 1 && work->least_share < work->most_share;
}

static void solve_least_scaled_norm(const fast_matrix_work *work, int p, int q, double complex *solution)
{
    for (int o = 0; o < q; o++)
        for (int j = 0; j < p; j++) {
            double complex sum = 0;
            for (int k = p - work->rank; k < p; k++)
                sum += work->targets[o * p + k] / sqrt(work->eigenvalues[k]) * conj(work->square[k * p + j]);
            solution[o * p + j] = sum / work->scales[j];
        }
}

/* Minimises |X F - Y|^2 + penalty |X|^2. */
static fast_status solve_penalised(fast_matrix_work *work, int p, int q, double penalty,
                                   double complex *solution)
{
    int rows = work->rank + p, dropped = p - work->rank;
    memset(work->stack, 0, (size_t)rows * p * sizeof *work->stack);
    memset(work->sides, 0, (size_t)rows * q * sizeof *work->sides);
    /* Householder steps keep a small solution's digits when the rows without a target come first. */
    for (int j = 0; j < p; j++) {
        work->stack[j * rows + j] = sqrt(penalty);
        for (int k = dropped; k < p; k++)
            work->stack[j * rows + p + k - dropped] =
                sqrt(work->eigenvalues[k]) * conj(work->square[k * p + j]) * work->scales[j];
    }
    for (int o = 0; o < q; o++)
        for (int k = dropped; k < p; k++)
            work->sides[o * rows + p + k - dropped] = conj(work->targets[o * p + k]);
    if (LAPACKE_zgels_work(LAPACK_COL_MAJOR, 'N', rows, p, q, work->stack, rows, work->sides, rows,
                           work->lapack, work->lapack_size) != 0)
        return FAST_NO_CONVERGENCE;
    for (int o = 0; o < q; o++)
        for (int j = 0; j < p; j++)
            solution[o * p + j] = conj(work->sides[o * rows + j]);
    return FAST_OK;
}

/* After solve_penalised, which gave a solution of this norm: the root of minus its logarithm's derivative in the
 * penalty. NaN if LAPACK fails. */
static double root_of_slope(fast_matrix_work *work, int p, int q, double norm)
{
    int rows = work->rank + p;
    for (int o = 0; o < q; o++)
        for (int j = 0; j < p; j++)
            work->sides[o * rows + j] /= norm;
    if (LAPACKE_ztrtrs_work(LAPACK_COL_MAJOR, 'U', 'C', 'N', p, q, work->stack, rows, work->sides, rows) != 0)
        return NAN;
    double root = 0;
    for (int o = 0; o < q; o++)
        root = hypot(root, fast_matrix_norm(work->sides + o * rows, p));
    return root;
}

/* Dependent channels need some penalty to have one solution: this much is lost in gram's own rounding. */
static double least_penalty(const fast_matrix_work *work, int p)
{
    double smallest = INFINITY;
    for (int j = 0; j < p; j++)
        smallest = fmin(smallest, work->scales[j]);
    return work->rank == p ? 0 : 0x1p-53 * smallest * smallest;
}

/* Raises the penalty until the bound holds. 1/|X| is concave in it, so only rounding makes Newton's steps
 * overshoot; it does when channels differ vastly in size, and a bracket then brings them back. */
static fast_status solve_on_disc(fast_matrix_work *work, const fast_matrix_problem *problem,
                                 double complex *solution, double *price)
{
    int entries = problem->q * problem->p;
    double low = fmax(problem->penalty, least_penalty(work, problem->p)), high = INFINITY, penalty = low;
    for (int step = 0; step < MOST_NEWTON_STEPS; step++) {
        fast_status status = solve_penalised(work, problem->p, problem->q, penalty, solution);
        if (status != FAST_OK)
            return status;
        double norm = fast_matrix_norm(solution, entries), excess = norm / problem->bound;
        *price = 0;
        if (step == 0 && excess <= 1)
            return FAST_OK;
        *price = penalty - problem->penalty;
        *(excess > 1 ? &low : &high) = penalty;
        double root = root_of_slope(work, problem->p, problem->q, norm),
               next = penalty + (excess - 1) / root / root;
        if (!isfinite(next))
            return next > 0 ? FAST_BOUND_TOO_SMALL : FAST_NO_CONVERGENCE;
        if (!(low < next && next < high))
            next = low / 2 + high / 2;
        if (fabs(excess - 1) <= 0x1p-50 || !(low < next && next < high)) {
            for (int i = 0; i < entries; i++)
                solution[i] /= excess;
            /* Dependent channels of vastly unlike sizes can leave nothing but rounding to steer by. */
            return fabs(excess - 1) <= 0x1p-20 ? FAST_OK : FAST_NO_CONVERGENCE;
        }
        penalty = next;
    }
    return FAST_NO_CONVERGENCE;
}

/* A penalty is in the channels' own units, so it may push the solution far along a dropped eigenvector. Counting
 * its eigenvalue as zero then changes the fit by more than the noise that the cutoff stands for. */
static bool leans_on_dropped(const fast_matrix_work *work, const fast_matrix_problem *problem,
                             const double complex *solution)
{
    int p = problem->p, dropped = p - work->rank;
    for (int o = 0; o < problem->q; o++) {
        double ignored = 0;
        for (int k = 0; k < dropped; k++) {
            double complex along = 0;
            for (int j = 0; j < p; j++)
                along += solution[o * p + j] * work->scales[j] * work->square[k * p + j];
            ignored += squared_size(work->eigenvalues[k] * along);
        }
        if (8 * ignored > work->least_share * squared_norm(work->targets + o * p + dropped, work->rank))
            return true;
    }
    return false;
}

fast_status fast_solve_matrix(fast_matrix_work *work, const fast_matrix_problem *problem,
                              double complex *solution, double *price)
{
    *price = 0;
    work->least_share = work->most_share = problem->noise_shares[0];
    for (int j = 1; j < problem->p; j++) {
        double share = problem->noise_shares[j];
        work->least_share = share < work->least_share ? share : work->least_share;
        work->most_share = share > work->most_share ? share : work->most_share;
    }
    if (solve_full_rank(work, problem, solution))
        return FAST_OK;
    fast_status status = fast_blas_reserve();
    if (status == FAST_OK)
        status = factor_by_power(work, problem, work->most_share);
    if (status == FAST_OK && drops_more_than_noise(work, problem))
        status = factor_by_noise(work, problem);
    if (status != FAST_OK)
        return status;
    solve_least_scaled_norm(work, problem->p, problem->q, solution);
    if (problem->penalty == 0 && within_bound(problem, solution))
        return FAST_OK;
    status = solve_on_disc(work, problem, solution, price);
    if (status != FAST_OK || work->most_share <= FAST_LEAST_CUTOFF ||
        !leans_on_dropped(work, problem, solution))
        return status;
    status = factor_by_power(work, problem, FAST_LEAST_CUTOFF);
    return status == FAST_OK ? solve_on_disc(work, problem, solution, price) : status;
}
