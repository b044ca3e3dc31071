/* Random problems for the Fourier path, and the variants of the fast backend to try them on. */
#pragma once

#include "../support/testing.h"
#include "fast/simd/tuning.h"
#include "kinds/fourier/statistics.h"

extern const opl_options on_fast, on_ref; /* one thread each */

/* Forces each instruction set with FFTs and with direct sums in turn, then a mix of the two, and last leaves the choice free. Start `variant` at 0. */
bool next_variant(int *variant);

/* 1 to 3 channels on at most `most_points` points, with extents that are odd, even, prime or 1. */
fast_grid random_grid(random_stream *random, int axes, int most_points);

/* Few, all or the Nyquist mode of the coarser grid on each axis; with `beyond`, sometimes more than that. */
void random_modes(random_stream *random, const fast_grid *a, const fast_grid *b, bool beyond, int *modes);

/* One channel on one grid, too large for random_grid, that takes a path of its own. */
typedef struct {
    int axes, extents[FAST_MAX_AXES], modes[FAST_MAX_AXES];
    double offset; /* of the first axis */
} shaped_case;

enum { SHAPED_CASES = 15 };
extern const shaped_case shaped_cases[SHAPED_CASES];
fast_grid shaped_grid(const shaped_case *shape, bool single);

/* Fields in memory of their own, with NaN between them. */
typedef struct {
    fast_grid grid;
    fast_fields fields;
    size_t points, bytes;
    void *memory;
} test_fields;

/* Row-major if `random` is NULL; else often with axes permuted, reversed or spread out, or of the other type. */
test_fields fields_create(random_stream *random, const fast_grid *grid, size_t count);
/* `order` has the axes' digits, from the longest stride to the shortest. Each end of an axis has `ghosts` unused cells. */
test_fields fields_in_order(const fast_grid *grid, size_t count, const char *order, int ghosts);
void fields_destroy(test_fields *batch);

/* Points are numbered in row-major order. */
double field_get(const test_fields *batch, size_t sample, int channel, size_t point);
void field_set(const test_fields *batch, size_t sample, int channel, size_t point, double value);

/* Noise in each channel's own units, often around a far larger mean. */
void fields_fill(random_stream *random, const test_fields *batch);

typedef struct {
    double variance, energy;
    double proved; /* the bound on the error of the reference's coefficients */
} field_size;
field_size field_size_of(const test_fields *batch, size_t sample, int channel);

/* coefficients[sample][H][channel], to free(). */
double complex *coefficients_on(const opl_options *options, const test_fields *batch, const int *modes,
                                double *energies);

/* A fitting problem with its samples. */
typedef struct {
    fourier_problem problem;
    test_fields inputs, outputs;
    bool centered;
} test_pairs;

test_pairs random_pairs(random_stream *random, int most_points, size_t count);
void pairs_destroy(test_pairs *pairs);

/* The statistics of `count` pairs from `first`, in batches of at most `batch`. */
fast_moments moments_on(const opl_options *options, const test_pairs *pairs, size_t first, size_t count,
                        size_t batch);
