/* Every mode of the last of several axes, by FFTW, a *tile* of a few rows at a time while they are in the cache.
 * Each pair of real rows goes as one complex row, and the result is transposed into the slab buffer, because FFTW is
 * fastest on adjacent complex numbers. The scratch holds a tile of transformed pairs, then a batch of their points,
 * then the FFT's own scratch. */
#include "spectrum/plan.h"
#include "support/buffer.h"

enum { BATCHES_AHEAD = 4 };

/* Enough rows for their pairs to fill whole vectors, and for their modes to fill a cache line of each slab. */
static size_t tile_rows(const spectrum_plan *plan)
{
    return round_up(CACHE_LINE / number_bytes(plan, 1), plan->reals->lanes);
}

/* FFTW takes a tile in batches, short enough for the prefetches made before one to cover it. */
static size_t batch_rows(const spectrum_plan *plan)
{
    enum { BATCH_BYTES = 2 << 10 };
    size_t rows = tile_rows(plan);
    while (rows > 2 && rows * plan->lead * plan->reals->size > BATCH_BYTES)
        rows /= 2;
    return rows;
}

static real_rows pairs_at(const spectrum_plan *plan, void *data, size_t rows)
{
    size_t length = 2 * plan->lead;
    return (real_rows){data, (ptrdiff_t)padded_count(length, plan->reals->size), rows / 2, length};
}

static real_rows rows_from(const spectrum_plan *plan, const real_rows *field, size_t first, size_t count)
{
    return (real_rows){row_of(plan->reals, field, first), field->stride,
                       size_min(count, field->count - first), field->length};
}

/* Where row j is, counting on into the following field. */
static const void *row_ahead(const spectrum_plan *plan, const real_rows *field, void *following, size_t j)
{
    if (j < field->count)
        return row_of(plan->reals, field, j);
    return row_of(plan->reals, &(real_rows){following ? following : field->data, field->stride},
                  j - field->count);
}

static real_rows slabs_from(const spectrum_plan *plan, void *slab_buffer, size_t first, size_t rows)
{
    return (real_rows){(char *)slab_buffer + number_bytes(plan, first), 2 * (ptrdiff_t)plan->slab_pitch,
                       plan->resolved_slabs, 2 * rows};
}

static fast_status prepare(spectrum_plan *plan)
{
    real_rows batch = pairs_at(plan, NULL, batch_rows(plan));
    size_t pitch = (size_t)batch.stride / 2;
    plan->lead_fft = (complex_fft){plan->reals,      plan->inverse, 1,     {plan->lead},
                                   {plan->lead / 2}, batch.count,   pitch, pitch};
    fast_status status = complex_fft_prepare(plan->planning, &plan->lead_fft);
    plan->scratch_bytes =
        number_bytes(plan, (tile_rows(plan) / 2 + batch.count) * pitch) + plan->lead_fft.scratch_bytes;
    return status;
}

/* Slab 0 has twice the sum of each row. */
static double sum_of_rows(const spectrum_plan *plan, const void *slab_buffer)
{
    double sum = 0;
    for (size_t j = 0; j < plan->slab_points; j++)
        sum += load_real(slab_buffer, plan->grid.single, 2 * (ptrdiff_t)j);
    return sum / 2;
}

static deviations analyse(const spectrum_plan *plan, const real_rows *field, void *following, double pivot,
                          void *scratch, void *slab_buffer)
{
    size_t tile = tile_rows(plan), batch = batch_rows(plan);
    real_rows modes = pairs_at(plan, scratch, tile),
              points = pairs_at(plan, row_of(plan->reals, &modes, modes.count), batch);
    double squares = 0;
    for (size_t first = 0; first < field->count; first += tile) {
        for (size_t j = first; j < size_min(first + tile, field->count); j += batch) {
            real_rows rows = rows_from(plan, field, j, batch);
            const void *ahead = row_ahead(plan, field, following, j + BATCHES_AHEAD * batch);
            squares += plan->reals->center_pairs(&rows, ahead, pivot, &points);
            complex_fft_run(&plan->lead_fft, points.count, points.data,
                            row_of(plan->reals, &points, points.count),
                            row_of(plan->reals, &modes, (j - first) / 2));
        }
        real_rows slabs = slabs_from(plan, slab_buffer, first, tile);
        plan->reals->unpair(&modes, &slabs, plan->prefetch_slabs);
    }
    return (deviations){sum_of_rows(plan, slab_buffer), squares};
}

static void synthesise(const spectrum_plan *plan, void *slab_buffer, double mean, void *scratch,
                       const real_rows *field, void *following)
{
    size_t tile = tile_rows(plan), batch = batch_rows(plan);
    real_rows modes = pairs_at(plan, scratch, tile),
              points = pairs_at(plan, row_of(plan->reals, &modes, modes.count), batch);
    for (size_t first = 0; first < field->count; first += tile) {
        real_rows slabs = slabs_from(plan, slab_buffer, first, tile);
        plan->reals->pair(&slabs, &modes, plan->prefetch_slabs);
        for (size_t j = first; j < size_min(first + tile, field->count); j += batch) {
            real_rows rows = rows_from(plan, field, j, batch);
            complex_fft_run(&plan->lead_fft, points.count, row_of(plan->reals, &modes, (j - first) / 2),
                            row_of(plan->reals, &points, points.count), points.data);
            plan->reals->uncenter_pairs(&points, mean, &rows,
                                        row_ahead(plan, field, following, j + BATCHES_AHEAD * batch));
        }
    }
}

const lead_method lead_fft_last_axis = {
    .last_leads = true, .gain = 2, .prepare = prepare, .analyse = analyse, .synthesise = synthesise};
