/* The kept modes, cut into chunks that stay in the first-level cache.
 *
 * One axis leads: the first or the last. A slab is the modes that share one k >= 0 on that axis, in row-major
 * order of the others, and a chunk is some consecutive slabs held as a complex plane (simd/kernels.h).
 * Slab 0 holds both modes of each of its conjugate pairs, around the mean mode. */
#ifndef FAST_SPECTRUM_CHUNKS_H
#define FAST_SPECTRUM_CHUNKS_H

#include "fields.h"

typedef struct {
    int axes;
    int order[FAST_MAX_AXES]; /* the leading axis, then the others */
    int modes[FAST_MAX_AXES]; /* in that order */
    size_t slabs, slab_modes;
    size_t count, chunk_slabs;
    size_t length;     /* of a chunk's planes, with padding */
    size_t mean_entry; /* in chunk 0 */
    size_t half;       /* H */
} mode_chunks;

/* False if the modes are too many to count. */
bool chunks_of(int axes, const int *modes, bool last_leads, mode_chunks *chunks);

/* The last chunk may have fewer slabs than the others. */
size_t chunk_slab_count(const mode_chunks *chunks, size_t chunk);

/* Lists the mode of each entry of a chunk, as h for entry h of moments.h and -h for its conjugate. Returns the
 * number of entries. */
size_t chunk_list_modes(const mode_chunks *chunks, size_t chunk, ptrdiff_t *list);

/* The entries before this one only mirror later ones. */
static inline size_t chunk_first_distinct(const mode_chunks *chunks, size_t chunk)
{
    return chunk == 0 ? chunks->mean_entry : 0;
}

#endif
