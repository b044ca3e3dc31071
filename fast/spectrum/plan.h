/* The transform of one field, or its inverse, in two stages.
 *
 * The first axis goes first, and leaves a store of complex slabs, one for each kept m_0 >= 0. The other axes
 * then go a chunk of slabs at a time, so that the caller uses each chunk's modes while they are in the cache. */
#ifndef FAST_SPECTRUM_PLAN_H
#define FAST_SPECTRUM_PLAN_H

#include "fourier.h"
#include "simd/kernels.h"
#include "spectrum/chunks.h"
#include "spectrum/fft.h"

typedef struct spectrum_plan spectrum_plan;

/* A way to transform the first axis. Sums are not normalised. Slabs in a buffer are slab_pitch apart. */
typedef struct {
    /* Sets store_bytes, and whatever else the method keeps in the plan. */
    fast_status (*prepare)(spectrum_plan *plan);
    /* Forward: fills the store from a field less the pivot, then slabs from the store. */
    deviations (*analyse)(const spectrum_plan *plan, const real_rows *field, double pivot, void *store);
    void (*read_slabs)(const spectrum_plan *plan, const void *store, size_t first, size_t count, void *slabs);
    /* Inverse: takes every slab in order, each standing for its conjugate too, then fills a field. */
    void (*write_slabs)(const spectrum_plan *plan, const void *slabs, size_t first, size_t count,
                        void *store);
    void (*synthesise)(const spectrum_plan *plan, void *store, double mean, const real_rows *field);
} first_axis_method;

extern const first_axis_method first_axis_line, first_axis_paired;

/* `count` entries of a chunk from `entry` are the numbers from `place` in its transformed slabs. */
typedef struct {
    size_t entry, place, count;
} mode_run;

/* It does not change once made, so threads share it. */
struct spectrum_plan {
    fast_grid grid;
    mode_chunks chunks;
    bool inverse, measured;
    const kernel_set *kernels;
    const real_kernels *reals; /* in the grid's precision */
    size_t rows, columns;      /* the first extent, and the product of the others */

    const first_axis_method *method;
    size_t store_bytes, store_pitch;
    fft first_fft;

    size_t slab_pitch; /* in complex numbers */
    fft slab_fft;
    mode_run *runs;
    size_t run_count;
    double *factors; /* a complex plane per chunk of Nyquist weights and phases; NULL if all are 1 */
};

/* Start the plan zeroed. It is safe to release even if this fails. */
fast_status spectrum_plan_create(const fast_grid *grid, const mode_chunks *chunks, bool inverse,
                                 bool measured, spectrum_plan *plan);
void spectrum_plan_release(spectrum_plan *plan);

/* The bytes of a chunk's slabs. */
size_t spectrum_slab_bytes(const spectrum_plan *plan);

/* Parts of spectrum_plan_create: the runs, and the factors. */
fast_status spectrum_find_runs(spectrum_plan *plan);
fast_status spectrum_find_factors(spectrum_plan *plan);

#endif
