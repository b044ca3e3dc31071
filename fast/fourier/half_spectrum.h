/* Where a real field's modes lie as an FFT leaves them, and how they add up to those of a coarser grid.
 *
 * A *half spectrum* has a slab (spectrum/chunks.h) for each k >= 0 of the leading axis. Along each other axis, mode m is
 * at m modulo the span. The slabs come in *pieces* that are padded to whole vectors. */
#pragma once

#include "../simd/modes/kernels.h"

typedef struct {
    int axes, order[FAST_MAX_AXES]; /* the leading axis, then the others */
    int extents[FAST_MAX_AXES];     /* the grid's, in that order */
    int spans[FAST_MAX_AXES];       /* the same, or 2K + 1 if only the modes -K..K are held */
    size_t slabs, pitch;            /* the pitch is from slab to slab, in numbers */
    size_t piece_slabs, piece_length;
} half_spectrum;

/* In one piece, with the same order of axes as `finer`. It holds at least -K..K, or all modes if `whole`. */
half_spectrum half_spectrum_on(const half_spectrum *finer, const int *extents, const int *modes, bool whole);

static inline size_t half_spectrum_pieces(const half_spectrum *half)
{
    return divide_up(half->slabs, half->piece_slabs);
}

/* The runs that add a half spectrum to another. Those from piece i are runs[starts[i]] .. runs[starts[i + 1] - 1]. */
typedef struct {
    alias_run *runs;
    size_t *starts, copies, stride;
} alias_list;

static inline alias_runs aliases_of_piece(const alias_list *list, size_t piece)
{
    return (alias_runs){list->runs + list->starts[piece], list->starts[piece + 1] - list->starts[piece],
                        list->copies, list->stride};
}

/* False if memory runs out. The caller frees both arrays either way. */
bool half_spectrum_aliases(const half_spectrum *from, const half_spectrum *to, alias_list *list);

/* One for each entry of the statistics on `modes`, to free(); NULL if there is no memory. */
mode_place *half_spectrum_places(const half_spectrum *half, const int *modes);
