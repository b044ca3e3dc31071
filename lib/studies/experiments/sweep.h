/* Subedi and Tewari's experiments: their random multiplier's error against one size, for each smoothness and
 * both kinds of field. */
#ifndef STUDIES_EXPERIMENTS_SWEEP_H
#define STUDIES_EXPERIMENTS_SWEEP_H

#include "studies/experiments/trial.h"

enum { MAX_SWEEP_RUNS = 5 };

typedef struct {
    double first, last;
} sweep_range;

typedef struct {
    int grid;
    size_t samples, tests, runs;
    sweep_range x;      /* the size that varies: it doubles from `first`, and its final value is `last` */
    sweep_range fitted; /* the part of that over which slopes are fitted */
} sweep_sizes;

typedef struct {
    const char *name, *x_name;
    const char *figures[2]; /* at gamma = 2, and for every gamma */
    sweep_sizes full, quick;
    double published; /* the paper's test error at the last size */
    /* Leaves a model in the trial for each of the `count` sizes in `x`. */
    opl_status (*fit)(trial *t, const sweep_sizes *sizes, const double *x, size_t count);
    double (*expected_slope)(bool cosine, double gamma);
} sweep;

opl_status sweep_run(experiment_run *run, const sweep *plan);

/* How the energy past a mode falls with it. Cosine fields jump at the boundary when taken as periodic, and the
 * jump's tail hides their own. */
double tail_slope(bool cosine, double gamma);

#endif
