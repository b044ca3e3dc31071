/* The kept modes, cut into chunks that stay in the first-level cache.
 *
 * A slab is the modes that share one m_0 >= 0, in row-major order, and a chunk is some consecutive slabs held
 * as a complex plane (simd/kernels.h). Slab 0 holds both modes of each of its conjugate pairs, so the entries
 * before the mean mode repeat others, and entry h of moments.h comes h after the mean mode. */
#ifndef FAST_SPECTRUM_CHUNKS_H
#define FAST_SPECTRUM_CHUNKS_H

#include "fields.h"

typedef struct {
    int axes, modes[FAST_MAX_AXES];
    size_t slabs, slab_modes;
    size_t count, chunk_slabs;
    size_t length;     /* of a chunk's planes, with padding */
    size_t mean_entry; /* in chunk 0 */
    size_t half;       /* H */
} mode_chunks;

/* False if the modes are too many to count. */
bool chunks_of(int axes, const int *modes, mode_chunks *chunks);

/* The last chunk may have fewer slabs than the others. */
size_t chunk_slab_count(const mode_chunks *chunks, size_t chunk);

/* Entries first .. end - 1 of a chunk are entries h, h + 1, ... of moments.h. */
typedef struct {
    size_t first, end, h;
} chunk_span;
chunk_span chunk_span_of(const mode_chunks *chunks, size_t chunk);

#endif
