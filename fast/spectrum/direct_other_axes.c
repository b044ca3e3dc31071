/* The kept modes of the axes after the leading one, by direct sums instead of an FFT of each slab.
 *
 * The sums run down columns, so a chunk's axes take turns at the front. For s slabs of N1 x N2 points, the numbers go
 * from [s][N1][N2] to [N1][N2][s], then to [N2][s][M1] and [s][M1][M2], where M counts an axis's modes. Each number is
 * two real columns. The scratch holds the numbers, an axis's modes, and the scratch of each axis's sums. */
#include "spectrum/plan.h"
#include "support/buffer.h"

static size_t mode_count(const direct_plan *sums)
{
    return 2 * sums->modes + 1;
}

static size_t mode_pitch(const direct_plan *sums)
{
    return padded_count(sums->columns, sums->reals->size);
}

/* With two axes the slabs alone make the columns, and spare ones fill their last vector. */
static size_t slab_room(const spectrum_plan *plan, size_t count)
{
    return plan->grid.axes == 2 && count > 1 ? round_up(count, plan->reals->lanes / 2) : count;
}

fast_status other_axes_prepare(spectrum_plan *plan)
{
    size_t reals = 2 * slab_room(plan, plan->chunks.chunk_slabs) * plan->slab_points, most = reals,
           sums_bytes = 0;
    for (int a = 1; a < plan->grid.axes; a++) {
        size_t extent = (size_t)plan->grid.extents[plan->chunks.order[a]];
        direct_plan *sums = &plan->slab_sums[a - 1];
        *sums =
            (direct_plan){plan->reals, plan->inverse, extent, reals / extent, (size_t)plan->chunks.modes[a]};
        if (direct_prepare(sums) != FAST_OK)
            return FAST_NO_MEMORY;
        reals = mode_count(sums) * sums->columns;
        most = size_max(most, mode_count(sums) * mode_pitch(sums));
        sums_bytes += sums->scratch_bytes;
    }
    plan->stage_bytes = round_up(most * plan->reals->size, CACHE_LINE);
    plan->other_axes_bytes = 2 * plan->stage_bytes + sums_bytes;
    return FAST_OK;
}

/* A chunk on its way through one axis. */
typedef struct {
    const direct_plan *sums;
    void *scratch;
    real_rows points, parts, modes, turned;
} stage;

static stage stage_of(const spectrum_plan *plan, int a, size_t count, char *scratch)
{
    const direct_plan *sums = &plan->slab_sums[a - 1];
    char *own = scratch + 2 * plan->stage_bytes;
    for (const direct_plan *earlier = plan->slab_sums; earlier < sums; earlier++)
        own += earlier->scratch_bytes;
    size_t slab_columns = sums->columns / slab_room(plan, plan->chunks.chunk_slabs);
    size_t columns = slab_columns * slab_room(plan, count), modes = mode_count(sums);
    return (stage){.sums = sums,
                   .scratch = own,
                   .points = {scratch, (ptrdiff_t)columns, sums->rows, columns},
                   .parts = direct_parts(sums, columns, own),
                   .modes = {scratch + plan->stage_bytes, (ptrdiff_t)mode_pitch(sums), modes, columns},
                   .turned = {scratch, 2 * (ptrdiff_t)modes, slab_columns / 2 * count, 2 * modes}};
}

static real_rows slabs_at(const spectrum_plan *plan, void *slabs, size_t count)
{
    return (real_rows){slabs, 2 * (ptrdiff_t)plan->slab_pitch, count, 2 * plan->slab_points};
}

static real_rows turned_slabs(const spectrum_plan *plan, void *scratch, size_t count)
{
    return (real_rows){scratch, 2 * (ptrdiff_t)slab_room(plan, count), plan->slab_points, 2 * count};
}

void other_axes_read(const spectrum_plan *plan, void *slabs, size_t count, double scale, void *scratch,
                     double *plane)
{
    real_rows stored = slabs_at(plan, slabs, count), turned = turned_slabs(plan, scratch, count);
    /* One slab is its own transpose. */
    if (count > 1)
        plan->reals->transpose_numbers(&stored, &turned);
    for (int a = 1; a < plan->grid.axes; a++) {
        stage at = stage_of(plan, a, count, scratch);
        at.points.data = a == 1 && count == 1 ? slabs : scratch;
        direct_analyse(at.sums, &at.points, NULL, 0, at.scratch);
        plan->reals->join_signs(&at.parts, &at.modes);
        plan->reals->transpose_numbers(&at.modes, &at.turned);
    }
    plan->reals->split(&(fft_output){scratch, scale}, count * plan->chunks.slab_entries, plane,
                       plane + plan->chunks.length);
}

void other_axes_write(const spectrum_plan *plan, const double *plane, size_t count, void *scratch,
                      void *slabs)
{
    plan->reals->join(plane, plane + plan->chunks.length, count * plan->chunks.slab_entries, scratch);
    for (int a = plan->grid.axes - 1; a >= 1; a--) {
        stage at = stage_of(plan, a, count, scratch);
        at.points.data = a == 1 && count == 1 ? slabs : scratch;
        plan->reals->transpose_numbers(&at.turned, &at.modes);
        plan->reals->split_signs(&at.modes, &at.parts);
        direct_synthesise(at.sums, 0, at.scratch, &at.points, NULL);
    }
    real_rows stored = slabs_at(plan, slabs, count), turned = turned_slabs(plan, scratch, count);
    if (count > 1)
        plan->reals->transpose_numbers(&turned, &stored);
}
