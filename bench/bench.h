/* Benchmark cases. Each file in cases/ adds its own from a BENCH_CASES function. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Samples on a grid with the same extent on every axis, and how to work on them. */
typedef struct {
    int axes, extent;
    size_t samples;
    int modes;    /* K, or 0 for all */
    int channels; /* on each side; 0 means 1 */
    int threads;  /* 0 means 1 */
    bool single, bias, reference;
    bool network; /* two epochs of an mlp, in place of the multiplier */
} bench_problem;

/* Only `run` is measured. `sides` arrays of the problem's samples are what it reads or writes. */
typedef struct {
    const char *name;
    void *(*start)(const bench_problem *problem);
    void (*run)(void *state);
    void (*stop)(void *state);
    int sides;
} bench_job;

typedef struct {
    char name[96];
    const bench_job *job;
    bench_problem problem;
    /* Consecutive cases of one name are a series, whose times are fitted to a power or to N log N of this. */
    size_t size;
} bench_case;

/* Names the case PREFIX JOB/GRID/SAMPLES/MODES/TYPE/THREADS. Cases whose prefix is "guard/" are small, and are
 * the ones that bench-compare watches. */
void bench_add(const char *prefix, const bench_job *job, bench_problem problem);
void bench_add_to_series(const char *name, size_t size, const bench_job *job, bench_problem problem);

const bench_case *bench_cases(size_t *count);
bool bench_is_guard(const bench_case *which);
size_t bench_points(const bench_problem *problem);
size_t bench_array_bytes(const bench_problem *problem);

#define BENCH_CASES __attribute__((constructor)) static void add_cases(void)

#ifdef __cplusplus
}
#endif
