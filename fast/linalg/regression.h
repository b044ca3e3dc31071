/* Least squares from vectors to vectors. The samples are streamed into a triangular factor, which, unlike the
 * normal equations, keeps the small directions of smooth inputs. */
#pragma once

#include "../support/fields.h"

typedef struct {
    size_t inputs, outputs;
    bool bias;
    /* Column-major, `height` by bias + inputs + outputs: rows (1, input, output) with the same least-squares
     * problem as the samples'. With no more samples than unknowns they are the samples themselves. */
    double *rows;
    size_t height, width;
    bool factored; /* the rows are a triangular factor, not the samples */
    double *work;
} fast_regression;

/* `samples` is how many will be added in all. It is safe to release even if this fails. */
fast_status fast_regression_create(size_t inputs, size_t outputs, bool bias, size_t samples,
                                   fast_regression *r);
void fast_regression_release(fast_regression *r);

/* Adds the samples numbered from `first`. */
void fast_regression_add(fast_regression *r, size_t first, size_t count, const double *inputs,
                         const double *outputs, int threads);

/* Adds to `rows` the samples of `other`: both are the rows of regressions like `r`, whose scratch it uses. */
void fast_regression_merge(fast_regression *r, const double *other, double *rows);

typedef struct {
    double penalty, bound; /* minimise the squared errors + penalty |matrix|^2, over |matrix| <= bound */
    /* [inputs], positive: with each input divided by its own, singular values up to 1 count as zero. Where that
     * leaves a choice, the solution is the one of least norm in those variables. */
    const double *floors;
} fast_regression_settings;

typedef struct {
    double *matrix; /* [outputs][inputs] */
    double *bias;   /* [outputs]; NULL without one */
    size_t rank;
} fast_regression_solution;

/* It overwrites r->rows. */
fast_status fast_regression_solve(fast_regression *r, const fast_regression_settings *settings, int threads,
                                  fast_regression_solution *solution);
