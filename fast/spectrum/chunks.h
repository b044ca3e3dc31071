/* The kept modes, cut into pieces that stay in the first-level cache.
 *
 * One axis, the first or the last, is the *leading* axis, and is transformed before the others. Only its modes
 * k >= 0 are kept, since the rest are conjugates. A *slab* is all the modes that share one such k. Slab 0 is the
 * only one to hold both modes of its conjugate pairs. A *chunk* is some consecutive slabs, held as a complex plane
 * (simd/kernels.h).
 *
 * A slab's *entries* are its modes in row-major order, unless they nearly fill the grid. Then they are in *FFT
 * order*: each mode is where an FFT leaves it, and the entries between them stand for no mode. */
#pragma once

#include "support/fields.h"
#include <stdint.h>

#define NO_MODE PTRDIFF_MAX

/* The most rows that FFTW takes in one vector. It is slow on a number of short rows that leaves some over. */
enum { FFTW_LANES = 4 };

typedef struct {
    int axes;
    int order[FAST_MAX_AXES]; /* the leading axis, then the others */
    int modes[FAST_MAX_AXES]; /* each axis's K, in that order */
    bool fft_order;
    int extents[FAST_MAX_AXES]; /* the grid's, in that order; only if fft_order */
    size_t slabs, slab_modes, slab_entries;
    size_t count, chunk_slabs; /* the number of chunks, and of slabs in each */
    size_t length;             /* of a chunk's planes, with padding */
    size_t mean_entry;         /* where mode 0 is in chunk 0 */
    size_t half;               /* H of fourier/moments.h */
    /* Entry i of slab k is no mode if first_slab[i] is NO_MODE. Otherwise, with h = first_slab[i] + k slab_step, it
     * is mode h of fourier/moments.h, or if h is negative the conjugate of mode -h. */
    ptrdiff_t *first_slab, slab_step;
} mode_chunks;

/* A chunk may take `fewest_slabs` even if they overflow the cache. `extents` are those that all the job's grids
 * share, or NULL to rule out FFT order. False if memory runs out, or the modes are too many to count. The caller
 * frees first_slab. */
bool chunks_of(int axes, const int *modes, bool last_leads, size_t fewest_slabs, const int *extents,
               mode_chunks *chunks);

/* The distance, in complex numbers, between slabs of so many points in an FFT's output. */
size_t transformed_pitch(int axes, size_t points);

/* The last chunk may have fewer slabs than the others. */
size_t chunk_slab_count(const mode_chunks *chunks, size_t chunk);

/* Step through the modes, slab after slab. `mode` has an index for each axis, in `order`. */
void chunks_first_mode(const mode_chunks *chunks, int *mode);
void chunks_next_mode(const mode_chunks *chunks, int *mode);
size_t chunks_entry_in_slab(const mode_chunks *chunks, const int *mode);
