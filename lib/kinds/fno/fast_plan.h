/* The plan of the fast backend, which predict.c makes and gradient.c adds to. Each sample is one thread's task. */
#pragma once

#include "fast/fno/pass.h"
#include "kinds/fno/features.h"

/* One thread's memory. */
typedef struct {
    fast_fno_pass pass;
    double *rooms[2];
    float *features, *outputs;
    float *by_features; /* only if the pass keeps all */
} predictor;

/* Room for a predictor for each thread, of which `ready` are made. */
typedef struct {
    predictor *each;
    size_t ready;
} predictor_pool;

typedef struct {
    const fno_model *model;
    fast_fno network;
    working_grid grid;
    interpolation to_working, to_output;
    size_t threads;
    predictor_pool pools[2]; /* by whether their passes keep all, for a way back */
} fast_plan;

/* Makes sure of `count` predictors, up to plan->threads. */
opl_status fno_reserve_predictors(fast_plan *plan, bool keeps_all, size_t count);

/* Runs the network on a sample, into p->outputs unless the pass keeps all. Returns what features_form does. */
double *fno_run_forward(const fast_plan *plan, const predictor *p, const sample_batch *batch, size_t sample);

/* model_kind's entry, for such a plan. */
opl_status fno_gradient(void *handle, const sample_batch *batch, const input_gradients *found);
