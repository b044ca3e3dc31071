/* Where each kept mode lies in a grid's transform, and the factor that relates the two. */
#include "spectrum/plan.h"
#include "support/buffer.h"
#include <math.h>
#include <stdlib.h>

static int alias_of(int m, int extent)
{
    return m % extent < 0 ? m % extent + extent : m % extent;
}

static size_t place_of(const spectrum_plan *plan, const int *mode)
{
    size_t place = 0;
    for (int a = 1; a < plan->grid.axes; a++) {
        int extent = plan->grid.extents[plan->chunks.order[a]];
        place = place * (size_t)extent + (size_t)alias_of(mode[a], extent);
    }
    return (size_t)mode[0] * plan->transformed_pitch + place;
}

/* Counts the runs, and fills them in unless `runs` is NULL. */
static size_t list_runs(const spectrum_plan *plan, mode_run *runs)
{
    if (plan->chunks.fft_order) {
        if (runs)
            runs[0] = (mode_run){0, 0, plan->chunks.chunk_slabs * plan->chunks.slab_entries};
        return 1;
    }
    int mode[FAST_MAX_AXES] = {0};
    chunks_first_mode(&plan->chunks, mode);
    size_t count = 0, following = SIZE_MAX;
    int last = plan->chunks.axes - 1, extent = plan->grid.extents[plan->chunks.order[last]];
    for (size_t entry = 0, entries = plan->chunks.chunk_slabs * plan->chunks.slab_modes; entry < entries;) {
        /* Along the last axis, as far as the last mode or the grid's wrap. */
        size_t place = place_of(plan, mode), step = entries;
        if (last > 0)
            step = size_min((size_t)(plan->chunks.modes[last] - mode[last]) + 1,
                            (size_t)(extent - alias_of(mode[last], extent)));
        bool starts = count == 0 || place != following;
        count += starts;
        if (runs && starts)
            runs[count - 1] = (mode_run){entry, place, 0};
        if (runs)
            runs[count - 1].count += step;
        following = place + step;
        entry += step;
        mode[last] += (int)step - 1;
        chunks_next_mode(&plan->chunks, mode);
    }
    return count;
}

fast_status spectrum_find_runs(spectrum_plan *plan)
{
    plan->runs = buffer_zeroed(list_runs(plan, NULL), sizeof(mode_run));
    if (!plan->runs)
        return FAST_NO_MEMORY;
    plan->run_count = list_runs(plan, plan->runs);
    for (int a = 1; a < plan->grid.axes; a++)
        plan->runs_overlap |= plan->chunks.modes[a] > (plan->grid.extents[plan->chunks.order[a]] - 1) / 2;
    return FAST_OK;
}

static double complex axis_factor(const spectrum_plan *plan, int a, int m)
{
    int axis = plan->chunks.order[a];
    double extent = plan->grid.extents[axis], angle = 2 * M_PI * m * plan->grid.offsets[axis] / extent;
    if (plan->inverse)
        return cos(angle) + sin(angle) * I;
    double weight = 2.0 * abs(m) < extent ? 1 : 2.0 * abs(m) == extent ? 0.5 : 0;
    return weight * cos(angle) - weight * sin(angle) * I;
}

static bool needs_factors(const spectrum_plan *plan)
{
    for (int a = 0; a < plan->grid.axes; a++)
        if (plan->grid.offsets[a] != 0 || axis_factor(plan, a, plan->chunks.modes[a]) != 1)
            return true;
    return false;
}

static void fill_factors(spectrum_plan *plan, double complex *slab)
{
    const mode_chunks *chunks = &plan->chunks;
    int mode[FAST_MAX_AXES] = {0};
    chunks_first_mode(chunks, mode);
    for (size_t i = 0; i < chunks->slab_modes; i++, chunks_next_mode(chunks, mode)) {
        double complex *factor = &slab[chunks_entry_in_slab(chunks, mode)];
        *factor = 1;
        for (int a = 1; a < chunks->axes; a++)
            *factor *= axis_factor(plan, a, mode[a]);
    }
    for (size_t k = 0; k < chunks->slabs; k++) {
        double complex first = axis_factor(plan, 0, (int)k);
        double *re = plan->factors + k / chunks->chunk_slabs * 2 * chunks->length +
                     k % chunks->chunk_slabs * chunks->slab_entries;
        for (size_t i = 0; i < chunks->slab_entries; i++) {
            re[i] = creal(first * slab[i]);
            re[chunks->length + i] = cimag(first * slab[i]);
        }
    }
}

fast_status spectrum_find_factors(spectrum_plan *plan)
{
    if (!needs_factors(plan))
        return FAST_OK;
    plan->factors = buffer_zeroed(plan->chunks.count, 2 * plan->chunks.length * sizeof(double));
    double complex *slab = buffer_zeroed(plan->chunks.slab_entries, sizeof(double complex));
    bool made = plan->factors && slab;
    if (made)
        fill_factors(plan, slab);
    free(slab);
    return made ? FAST_OK : FAST_NO_MEMORY;
}
