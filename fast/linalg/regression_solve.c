/* Solving a regression through the singular values of its inputs. */
#include "linalg/factors.h"
#include "linalg/products.h"
#include "linalg/regression.h"
#include "support/blas_threads.h"
#include "support/buffer.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* In the inputs' own units, singular values this far below the greatest have few digits left. That is harmless only if
 * they are noise, or if the penalty outweighs them. */
static const double WIDEST_RANGE = 1e12;

/* The problem as |matrix directions diag(values) - targets|^2, in its first `rank` columns of `stride`. */
typedef struct {
    size_t inputs, outputs, rank, stride;
    double *directions; /* [inputs][stride], orthonormal columns */
    double *targets;    /* [outputs][stride] */
    double *values;     /* [stride] */
    double *spare;      /* [the larger of inputs and outputs][stride] */
    int threads;
} svd_problem;

/* Takes the mean out of every column. A factor has it all in its first row. */
static void center(fast_regression *r, double *means)
{
    for (size_t c = 1; c < r->width; c++) {
        double *column = r->rows + c * r->height, sum = 0;
        for (size_t i = 0; !r->factored && i < r->height; i++)
            sum += column[i] - column[0];
        means[c - 1] = r->factored ? column[0] / r->rows[0] : column[0] + sum / (double)r->height;
        for (size_t i = 0; !r->factored && i < r->height; i++)
            column[i] -= means[c - 1];
        if (r->factored)
            column[0] = 0;
    }
}

/* From inputs[inputs][height], which it destroys, and outputs[outputs][height]. */
static fast_status decompose(svd_problem *s, size_t height, double *inputs, const double *outputs)
{
    double *right = buffer_create(s->stride * height, sizeof *right);
    if (!right)
        return FAST_NO_MEMORY;
    fast_status status = fast_singular_vectors(s->inputs, height, inputs, s->directions, s->values, right);
    if (status == FAST_OK)
        fast_product(fast_plain(outputs, s->outputs, height), fast_transposed(right, s->stride, height), 0,
                     s->targets, s->threads);
    free(right);
    return status;
}

static double gain(const svd_problem *s, size_t k, double penalty)
{
    return k < s->rank && s->values[k] > 0 ? 1 / (s->values[k] + penalty / s->values[k]) : 0;
}

static void assemble(const svd_problem *s, double penalty, double *matrix)
{
    for (size_t o = 0; o < s->outputs; o++)
        for (size_t k = 0; k < s->stride; k++)
            s->spare[o * s->stride + k] = s->targets[o * s->stride + k] * gain(s, k, penalty);
    fast_product(fast_plain(s->spare, s->outputs, s->stride),
                 fast_transposed(s->directions, s->inputs, s->stride), 0, matrix, s->threads);
}

/* The solution of least norm in the scaled variables. Returns whether it is within the bound. */
static bool solve_plain(const svd_problem *s, const double *floors, double bound, double *matrix)
{
    assemble(s, 0, matrix);
    double squares = 0;
    for (size_t o = 0; o < s->outputs; o++)
        for (size_t j = 0; j < s->inputs; j++, matrix++) {
            *matrix /= floors[j];
            double share = *matrix / bound; /* the entry's own square could overflow or underflow */
            squares += share * share;
        }
    return squares <= 1;
}

/* A penalty and a bound are on the matrix itself, so they need the kept directions in the inputs' own units. */
static fast_status remove_scales(svd_problem *s, const double *floors)
{
    bool equal = true;
    for (size_t j = 0; j < s->inputs; j++)
        equal &= floors[j] == floors[0];
    for (size_t k = 0; equal && k < s->rank; k++)
        s->values[k] *= floors[0];
    if (equal || s->rank == 0)
        return FAST_OK;
    double *outputs = buffer_create(s->outputs * s->rank, sizeof *outputs);
    if (!outputs)
        return FAST_NO_MEMORY;
    for (size_t o = 0; o < s->outputs; o++)
        memcpy(outputs + o * s->rank, s->targets + o * s->stride, s->rank * sizeof *outputs);
    for (size_t j = 0; j < s->inputs; j++)
        for (size_t k = 0; k < s->rank; k++)
            s->spare[j * s->rank + k] = floors[j] * s->directions[j * s->stride + k] * s->values[k];
    s->stride = s->rank;
    fast_status status = decompose(s, s->rank, s->spare, outputs);
    free(outputs);
    return status;
}

/* The ratio of the greatest floor to the least, among the inputs that have a part in the kept directions. */
static double range_of_units(const svd_problem *s, const double *floors)
{
    double least = INFINITY, greatest = 0;
    for (size_t j = 0; j < s->inputs; j++)
        for (size_t k = 0; k < s->rank; k++)
            if (fabs(s->directions[j * s->stride + k]) * s->values[k] > 1) {
                least = fmin(least, floors[j]);
                greatest = fmax(greatest, floors[j]);
                break;
            }
    return greatest / least;
}

static double norm_with(const svd_problem *s, const double *sizes, double penalty)
{
    double norm = 0;
    for (size_t k = 0; k < s->rank; k++)
        norm = hypot(norm, sizes[k] * gain(s, k, penalty));
    return norm;
}

/* The least penalty, no smaller than the given one, that keeps the matrix within the bound. */
static double penalty_for_bound(const svd_problem *s, double penalty, double bound)
{
    double *sizes = s->spare, pull = 0;
    for (size_t k = 0; k < s->rank; k++) {
        sizes[k] = 0;
        for (size_t o = 0; o < s->outputs; o++)
            sizes[k] = hypot(sizes[k], s->targets[o * s->stride + k]);
        pull = hypot(pull, sizes[k] * s->values[k]);
    }
    if (norm_with(s, sizes, penalty) <= bound)
        return penalty;
    double low = penalty, high = pull / bound;
    for (;;) {
        double middle = low + (high - low) / 2;
        if (!(middle > low && middle < high))
            return high;
        *(norm_with(s, sizes, middle) > bound ? &low : &high) = middle;
    }
}

static fast_status solve(svd_problem *s, fast_regression *r, const fast_regression_settings *settings,
                         double *matrix)
{
    double *inputs = r->rows + r->bias * r->height;
    for (size_t j = 0; j < r->inputs; j++)
        for (size_t i = 0; i < r->height; i++)
            inputs[j * r->height + i] /= settings->floors[j];
    fast_status status = decompose(s, r->height, inputs, inputs + r->inputs * r->height);
    while (status == FAST_OK && s->rank < s->stride && s->values[s->rank] > 1)
        s->rank++;
    if (status != FAST_OK ||
        (settings->penalty == 0 && solve_plain(s, settings->floors, settings->bound, matrix)))
        return status;
    bool unlike = range_of_units(s, settings->floors) > WIDEST_RANGE;
    status = remove_scales(s, settings->floors);
    if (status != FAST_OK)
        return status;
    double penalty = penalty_for_bound(s, settings->penalty, settings->bound);
    if (isinf(penalty) || (unlike && sqrt(penalty) < s->values[0] / WIDEST_RANGE))
        return FAST_UNLIKE_SIZES;
    assemble(s, penalty, matrix);
    return FAST_OK;
}

static void recover_bias(const fast_regression *r, const double *means, fast_regression_solution *solution)
{
    for (size_t o = 0; o < r->outputs; o++) {
        solution->bias[o] = means[r->inputs + o];
        for (size_t j = 0; j < r->inputs; j++)
            solution->bias[o] -= solution->matrix[o * r->inputs + j] * means[j];
    }
}

fast_status fast_regression_solve(fast_regression *r, const fast_regression_settings *settings, int threads,
                                  fast_regression_solution *solution)
{
    size_t stride = size_min(r->inputs, r->height), larger = size_max(r->inputs, r->outputs);
    double *block = buffer_create(size_product(stride, r->inputs + r->outputs + 1 + larger), sizeof *block);
    if (!block)
        return FAST_NO_MEMORY;
    svd_problem s = {r->inputs, r->outputs, 0, stride, .directions = block, .threads = threads};
    s.targets = s.directions + r->inputs * stride;
    s.values = s.targets + r->outputs * stride;
    s.spare = s.values + stride;
    double *means = r->work;
    if (r->bias)
        center(r, means);
    fast_blas_serial_begin();
    fast_status status = solve(&s, r, settings, solution->matrix);
    fast_blas_serial_end();
    if (status == FAST_OK && r->bias)
        recover_bias(r, means, solution);
    solution->rank = s.rank;
    free(block);
    return status;
}
