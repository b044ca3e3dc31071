/* One independent run of an experiment: a problem's samples, fitted as a stream and tested on fresh ones. */
#ifndef STUDIES_EXPERIMENTS_TRIAL_H
#define STUDIES_EXPERIMENTS_TRIAL_H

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
    opl_options fitting; /* without progress */
    size_t fit_count, steps[MAX_TRIAL_MODELS];
    opl_accumulator *fits[MAX_TRIAL_MODELS];
    size_t model_count;
    opl_model *models[MAX_TRIAL_MODELS]; /* the trial frees them */
} trial;

/* A request on `grid` points along each axis, whose samples and operator are those of run `number`. */
opl_status trial_request(const char *problem, int axes, int grid, uint64_t seed, size_t number,
                         problem_request *request);

/* The trial is safe to close even if this fails. */
opl_status trial_open(trial *t, const problem_request *request, double bound, trial_progress *progress);
void trial_close(trial *t);

/* Before any training: adds a fit of `modes` to the samples as seen on a grid that divides theirs. */
opl_status trial_add_fit(trial *t, int grid, int modes);

/* Gives every fit further samples until it has `samples` of them, then appends each one's model. */
opl_status trial_train(trial *t, size_t samples);

/* Means over samples of a squared distance divided by the noisy output's mean square. */
typedef struct {
    double test[MAX_TRIAL_MODELS];   /* from each model's prediction to the noisy output */
    double excess[MAX_TRIAL_MODELS]; /* from it to the true operator's */
    double floor;                    /* from the true operator's to the noisy output */
} trial_errors;

/* For a problem with a "noise" setting. */
opl_status trial_test(trial *t, size_t samples, trial_errors *errors);

#endif
