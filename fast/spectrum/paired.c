/* The whole last axis by FFTW, a few rows at a time while they are in the cache. Two real rows go as one
 * complex row, and the result is transposed into the store, because FFTW is fastest on adjacent complex
 * numbers. The scratch is a tile of such rows, then a tile of their transforms. */
#include "spectrum/lookahead.h"
#include "spectrum/plan.h"

/* Whole vectors of pairs, and at least a cache line of each slab. */
static size_t tile_rows(const spectrum_plan *plan)
{
    return round_up(CACHE_LINE / number_bytes(plan, 1), plan->reals->lanes);
}

static real_rows tile_at(const spectrum_plan *plan, void *data)
{
    size_t length = 2 * plan->lead;
    return (real_rows){data, (ptrdiff_t)padded_count(length, plan->reals->size), tile_rows(plan) / 2, length};
}

static size_t tile_bytes(const spectrum_plan *plan)
{
    real_rows tile = tile_at(plan, NULL);
    return tile.count * (size_t)tile.stride * plan->reals->size;
}

static real_rows rows_from(const spectrum_plan *plan, const real_rows *field, size_t first)
{
    char *data = (char *)field->data + (ptrdiff_t)(first * plan->reals->size) * field->stride;
    return (real_rows){data, field->stride, least(tile_rows(plan), field->count - first), field->length};
}

static real_rows slabs_from(const spectrum_plan *plan, void *store, size_t first)
{
    return (real_rows){(char *)store + number_bytes(plan, first), 2 * (ptrdiff_t)plan->slab_pitch,
                       plan->resolved, 2 * tile_rows(plan)};
}

/* The first lines of each row of a tile set the processor's own prefetcher going while FFTW works. */
static void start_fetching(const spectrum_plan *plan, const real_rows *field, size_t first)
{
    enum { LINES = 3 };
    for (size_t j = first; j < least(first + tile_rows(plan), field->count); j++) {
        lookahead ahead = {(char *)field->data + (ptrdiff_t)(j * plan->reals->size) * field->stride, LINES};
        lookahead_step(&ahead);
    }
}

static fast_status prepare(spectrum_plan *plan)
{
    real_rows tile = tile_at(plan, NULL);
    plan->scratch_bytes = 2 * tile_bytes(plan);
    fft_problem problem = {.single = plan->grid.single,
                           .inverse = plan->inverse,
                           .wisdom = plan->wisdom,
                           .rank = 1,
                           .axes = {{(ptrdiff_t)plan->lead, 1, 1}},
                           .batch = {(ptrdiff_t)tile.count, tile.stride / 2, tile.stride / 2}};
    return fft_create(&problem, tile_bytes(plan), &plan->lead_fft);
}

static deviations analyse(const spectrum_plan *plan, const real_rows *field,
                          void *following __attribute__((unused)), double pivot, void *scratch, void *store)
{
    real_rows points = tile_at(plan, scratch), modes = tile_at(plan, (char *)scratch + tile_bytes(plan));
    deviations total = {0, 0};
    for (size_t first = 0; first < field->count; first += 2 * points.count) {
        real_rows rows = rows_from(plan, field, first), slabs = slabs_from(plan, store, first);
        deviations_add(&total, plan->reals->center_pairs(&rows, pivot, &points));
        start_fetching(plan, field, first + rows.count);
        fft_run(&plan->lead_fft, points.data, modes.data);
        plan->reals->unpair(&modes, &slabs);
    }
    return total;
}

static void synthesise(const spectrum_plan *plan, void *store, double mean, void *scratch,
                       const real_rows *field, void *following __attribute__((unused)))
{
    real_rows points = tile_at(plan, scratch), modes = tile_at(plan, (char *)scratch + tile_bytes(plan));
    for (size_t first = 0; first < field->count; first += 2 * points.count) {
        real_rows rows = rows_from(plan, field, first), slabs = slabs_from(plan, store, first);
        plan->reals->pair(&slabs, &modes);
        start_fetching(plan, field, first);
        fft_run(&plan->lead_fft, modes.data, points.data);
        plan->reals->uncenter_pairs(&points, mean, &rows);
    }
}

const lead_method lead_paired = {true, prepare, analyse, synthesise};
