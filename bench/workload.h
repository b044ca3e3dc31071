/* A problem's samples in memory, as the public API takes them. */
#pragma once

#include "bench.h"
#include "oplearn.h"

typedef struct {
    opl_view inputs, outputs; /* seeded noise, with axes (sample, channel, space...) */
    opl_options options;
    char layout[OPL_MAX_RANK + 1];
} workload;

/* The grids that every job runs on, each with more samples than the caches hold. */
enum { BENCH_GRIDS = 5 };
extern const bench_problem bench_grids[BENCH_GRIDS];

void workload_create(const bench_problem *problem, workload *work);
void workload_release(workload *work);

/* The state of a job that calls the public API. These three serve as such a job's functions. */
typedef struct {
    workload samples;
    opl_model *model;
    opl_plan *plan;
} model_work;
void *model_work_start(const bench_problem *problem);
void model_work_fit(void *handle);
void model_work_stop(void *handle);

/* These end the program if the call failed, or there is no memory. */
void bench_require(opl_status status);
void *bench_allocate(size_t count, size_t size);

/* What this thread has used so far. */
double bench_cpu_seconds(void);
