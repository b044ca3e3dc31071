/* What an experiment implements. A new one defines an `experiment`, and gets a row in experiments.c. It
 * measures curves, which the command writes as a table for each figure and draws on logarithmic axes. */
#pragma once

#include "support/json.h"
#include "support/options.h"

typedef struct {
    const opl_options *options; /* only the backend, threads, seed, wisdom and progress are set */
    bool quick;                 /* small sizes, for a second or two in all */
    json_t *curves;
} experiment_run;

typedef struct {
    const char *name, *summary;
    opl_status (*run)(experiment_run *run);
} experiment;

enum { MAX_CURVE_RUNS = 64 };

typedef struct {
    const char *figure; /* the name of the figure's files, without an extension */
    const char *panel;  /* curves with the same figure and panel are drawn together */
    const char *label;
    const char *x_name, *y_name;
    size_t count, runs;
    const double *x;
    const double *y; /* [runs][count]: drawn as the median, in a band from the least to the greatest */
    bool by_mean;    /* the mean instead of the median, in a band of two standard errors */
    bool reference;  /* a bound, a floor or a published number, and not a result */
    /* The range of x over which a slope is fitted, and the slope that theory predicts; 0 for none. */
    double fit_from, fit_to, expected_slope;
} experiment_curve;

/* Copies the curve into the results. */
opl_status experiment_add(experiment_run *run, const experiment_curve *curve);
