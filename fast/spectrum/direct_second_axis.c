/* The kept modes of the second of two axes, by direct sums instead of an FFT of each slab.
 *
 * The sums run down real columns, so the slabs are transposed: the real and the imaginary part of each become two
 * columns. The scratch holds those columns, then their modes, then direct_analyse's own scratch. */
#include "spectrum/plan.h"
#include "support/buffer.h"

static size_t column_bytes(const direct_plan *sums)
{
    return round_up(sums->rows * sums->columns * sums->reals->size, CACHE_LINE);
}

static size_t mode_bytes(const direct_plan *sums)
{
    return round_up(sums->slabs * 2 * sums->pitch * sums->reals->size, CACHE_LINE);
}

fast_status second_axis_prepare(spectrum_plan *plan)
{
    size_t columns = round_up(2 * plan->chunks.chunk_slabs, plan->reals->lanes);
    direct_plan *sums = &plan->slab_sums;
    *sums = (direct_plan){
        plan->reals, plan->inverse, plan->slab_points, columns, (size_t)plan->chunks.modes[1] + 1,
        columns,     .cached = true};
    fast_status status = direct_prepare(sums);
    plan->second_axis_bytes = column_bytes(sums) + mode_bytes(sums) + sums->scratch_bytes;
    plan->slab_buffer_bytes += slab_bytes(plan, plan->reals->lanes / 2);
    return status;
}

/* One chunk at each stage of the transform. */
typedef struct {
    real_rows slabs, columns, modes;
} stages;

static stages stages_of(const spectrum_plan *plan, void *slabs, size_t count, char *scratch)
{
    const direct_plan *sums = &plan->slab_sums;
    return (stages){
        .slabs = {slabs, 2 * (ptrdiff_t)plan->slab_pitch, count, 2 * plan->slab_points},
        .columns = {scratch, (ptrdiff_t)sums->columns, sums->rows, 2 * count},
        .modes = {scratch + column_bytes(sums), 2 * (ptrdiff_t)sums->pitch, sums->slabs, 4 * count}};
}

void second_axis_read(const spectrum_plan *plan, void *slabs, size_t count, double scale, void *scratch,
                      double *plane)
{
    stages chunk = stages_of(plan, slabs, count, scratch);
    /* Whole vectors are faster. The slabs past `count` only reach columns that are never read. */
    chunk.slabs.count = round_up(count, plan->reals->lanes / 2);
    plan->reals->transpose_numbers(&chunk.slabs, &chunk.columns);
    direct_analyse(&plan->slab_sums, &chunk.columns, NULL, 0,
                   (char *)chunk.modes.data + mode_bytes(&plan->slab_sums), chunk.modes.data);
    plan->reals->join_columns(&chunk.modes, scale, plane, plane + plan->chunks.length);
}

void second_axis_write(const spectrum_plan *plan, const double *plane, size_t count, void *scratch,
                       void *slabs)
{
    stages chunk = stages_of(plan, slabs, count, scratch);
    plan->reals->split_columns(plane, plane + plan->chunks.length, &chunk.modes);
    direct_synthesise(&plan->slab_sums, chunk.modes.data, 0, &chunk.columns, NULL);
    plan->reals->transpose_numbers(&chunk.columns, &chunk.slabs);
}
