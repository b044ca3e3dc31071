/* The kept modes, cut into chunks that stay in the first-level cache.
 *
 * One axis leads: the first or the last. A slab is the modes that share one k >= 0 on that axis, and a chunk is
 * some consecutive slabs held as a complex plane (simd/kernels.h). Slab 0 holds both modes of each of its
 * conjugate pairs.
 *
 * A slab's modes are packed in row-major order, unless they nearly fill the grid. Then they are *raw*: each is
 * where an FFT leaves it, and the entries between them stand for no mode. */
#ifndef FAST_SPECTRUM_CHUNKS_H
#define FAST_SPECTRUM_CHUNKS_H

#include "support/fields.h"
#include <stdint.h>

#define NO_MODE PTRDIFF_MAX

typedef struct {
    int axes;
    int order[FAST_MAX_AXES]; /* the leading axis, then the others */
    int modes[FAST_MAX_AXES]; /* in that order */
    bool fft_order;
    int extents[FAST_MAX_AXES]; /* in that order, if raw */
    size_t slabs, slab_modes, slab_entries;
    size_t count, chunk_slabs;
    size_t length;     /* of a chunk's planes, with padding */
    size_t mean_entry; /* in chunk 0 */
    size_t half;       /* H */
    ptrdiff_t *first_slab;
    ptrdiff_t slab_step;
} mode_chunks;

/* The last axis leads if `last_leads`, else the first. A chunk may take `fewest_slabs` even if they overflow the
 * cache. `extents` are those that all the job's grids share, or NULL to rule out FFT order. False if the modes are
 * too many to count. */
bool chunks_of(int axes, const int *modes, bool last_leads, size_t fewest_slabs, const int *extents,
               mode_chunks *chunks);

/* From one transformed slab of so many points to the next, in complex numbers. */
size_t transformed_pitch(int axes, size_t points);

/* The last chunk may have fewer slabs than the others. */
size_t chunk_slab_count(const mode_chunks *chunks, size_t chunk);

/* A walk over the modes, with their axes in the chunks' order. After a slab's last comes the next slab's first. */
void chunks_first_mode(const mode_chunks *chunks, int *mode);
void chunks_next_mode(const mode_chunks *chunks, int *mode);
size_t chunks_entry_in_slab(const mode_chunks *chunks, const int *mode);

#endif
