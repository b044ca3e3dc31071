/* One independent run of an experiment: fitting a stream of a problem's samples, then testing on more. */
#pragma once

#include "oplearn/fit.h"
#include "studies/experiments/experiment.h"
#include "studies/generate/sampler.h"

enum { MAX_TRIAL_MODELS = 12 };

/* Progress over a whole experiment, in samples drawn. */
typedef struct {
    const opl_options *options;
    const char *stage;
    size_t done, total;
} trial_progress;

typedef struct {
    trial_progress *progress;
    sampler samples;
    size_t drawn;
    opl_options fitting;                       /* the options of each fit, which reports no progress itself */
    size_t fit_count, steps[MAX_TRIAL_MODELS]; /* fit i sees every steps[i]-th point */
    opl_accumulator *fits[MAX_TRIAL_MODELS];
    size_t model_count;
    opl_model *models[MAX_TRIAL_MODELS]; /* the trial frees them */
} trial;

/* A request with `grid` points on each axis. Each run's `number` has its own samples and operator. */
opl_status trial_request(const char *problem, int axes, int grid, uint64_t seed, size_t number,
                         problem_request *request);

/* The trial is safe to close even if this fails. */
opl_status trial_open(trial *t, const problem_request *request, double bound, trial_progress *progress);
void trial_close(trial *t);

/* Adds a fit of `modes` that sees the samples subsampled to `grid`, which must divide the problem's. All fits
 * must be added before trial_train. */
opl_status trial_add_fit(trial *t, int grid, int modes);

/* Draws samples until every fit has seen `samples` in all, then appends each fit's model to `models`. */
opl_status trial_train(trial *t, size_t samples);

/* Each is a mean over samples of a squared distance divided by the noisy output's squared norm. */
typedef struct {
    double test[MAX_TRIAL_MODELS];   /* from each model's prediction to the noisy output */
    double excess[MAX_TRIAL_MODELS]; /* from each model's prediction to the noiseless output */
    double floor;                    /* from the noiseless output to the noisy one */
} trial_errors;

/* Tests every model on `samples` new samples. The problem must have a "noise" setting. */
opl_status trial_test(trial *t, size_t samples, trial_errors *errors);
