/* The transform of one field (*analysis*), or its inverse (*synthesis*), in two stages. chunks.h defines the terms.
 *
 * The leading axis goes first, and fills a *slab buffer* with one complex slab for each kept k >= 0. The other
 * axes then go a chunk of slabs at a time, so that the caller uses a chunk while it is in the cache. */
#pragma once

#include "fourier/fourier.h"
#include "simd/kernels.h"
#include "spectrum/chunks.h"
#include "spectrum/complex_fft.h"
#include "spectrum/direct.h"

typedef struct spectrum_plan spectrum_plan;

/* A way to transform the leading axis, without dividing by its extent. The scratch is one thread's, and starts
 * zeroed. `following` is NULL, or the data of the field that comes next, to prefetch. */
typedef struct {
    bool last_leads; /* else the first axis does */
    double gain;     /* `analyse` gives this multiple of the transform */
    /* Sets scratch_bytes and whatever else the method keeps in the plan, and may enlarge slab_buffer_bytes. */
    fast_status (*prepare)(spectrum_plan *plan);
    /* Transforms the field less the pivot (simd/kernels.h). */
    deviations (*analyse)(const spectrum_plan *plan, const real_rows *field, void *following, double pivot,
                          void *scratch, void *slab_buffer);
    /* Adds up each slab, its conjugate and the mean. It may overwrite the slab buffer. */
    void (*synthesise)(const spectrum_plan *plan, void *slab_buffer, double mean, void *scratch,
                       const real_rows *field, void *following);
} lead_method;

/* Each is in the file of its name. FFTs suit many modes, and direct sums few. */
extern const lead_method lead_fft_1d, lead_chirp_1d, lead_direct_1d, lead_fft_last_axis,
    lead_direct_first_axis;

/* `count` entries of a chunk, starting at `entry`, are the numbers that start at `place` in the FFT of its slabs. */
typedef struct {
    size_t entry, place, count;
} mode_run;

/* It does not change once made, so threads share it. */
struct spectrum_plan {
    fast_grid grid;
    mode_chunks chunks;
    bool inverse;
    fft_planning *planning; /* only valid during spectrum_plan_prepare */
    const kernel_set *kernels;
    const real_kernels *reals;        /* in the grid's precision */
    size_t lead, slab_points, points; /* the leading axis's extent, the product of the others, and of all */

    const lead_method *method;
    size_t scratch_bytes;
    fft line_fft;
    chirp_plan line_chirp;
    complex_fft lead_fft;
    direct_plan lead_sums;
    double *phases; /* of lead_direct_1d's columns */

    size_t resolved_slabs; /* those up to the grid's Nyquist mode; the slab buffer has no others */
    /* Complex numbers from slab to slab: in the buffer, and after slab_fft. */
    size_t slab_pitch, transformed_pitch;
    size_t slab_buffer_bytes;
    bool prefetch_slabs;  /* the slab buffers are too large to stay in the second-level cache */
    bool sums_other_axes; /* the other axes go by slab_sums, and not by slab_fft */
    complex_fft slab_fft; /* its count is 0 if there is none */
    direct_plan slab_sums[FAST_MAX_AXES - 1];
    size_t stage_bytes, other_axes_bytes;
    mode_run *runs;
    size_t run_count;
    bool runs_overlap; /* some modes of a slab are aliases of each other on this grid */
    double *factors;   /* a complex plane per chunk of Nyquist weights and phases; NULL if all are 1 */
};

/* A plan with only `kernels`, `method` and `sums_other_axes` set: the fastest choice that suits both grids,
 * which may be the same one. */
spectrum_plan spectrum_plan_choose(const fast_grid *input, const fast_grid *output, bool inverse_output,
                                   const int *modes);
/* Completes such a plan, given its grid, chunks, inverse and planning. It is safe to release even if this fails. */
fast_status spectrum_plan_prepare(spectrum_plan *plan);
void spectrum_plan_release(spectrum_plan *plan);

/* Steps of spectrum_plan_prepare. The first makes the one choice in which a job's two sides may differ. The last sets slab_sums, stage_bytes and other_axes_bytes. */
void spectrum_plan_suit_grid(spectrum_plan *plan);
fast_status spectrum_find_runs(spectrum_plan *plan);
fast_status spectrum_find_factors(spectrum_plan *plan);
fast_status other_axes_prepare(spectrum_plan *plan);

/* The other axes by direct sums, between `count` slabs and the first entries of a chunk's complex plane.
 * The scratch has other_axes_bytes, and starts zeroed. */
void other_axes_read(const spectrum_plan *plan, void *slabs, size_t count, double scale, void *scratch,
                     double *plane);
void other_axes_write(const spectrum_plan *plan, const double *plane, size_t count, void *scratch,
                      void *slabs);

static inline size_t number_bytes(const spectrum_plan *plan, size_t numbers)
{
    return numbers * 2 * plan->reals->size;
}

static inline size_t slab_bytes(const spectrum_plan *plan, size_t slabs)
{
    return number_bytes(plan, slabs * plan->slab_pitch);
}
