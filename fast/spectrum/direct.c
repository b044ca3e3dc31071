/* The scratch holds the parts, then the packed tile. */
#include "spectrum/direct.h"
#include "simd/tuning.h"
#include "support/buffer.h"
#include <complex.h>
#include <math.h>
#include <stdlib.h>

double complex direct_wave(size_t j, size_t n)
{
    double turns = (double)(j % n) / (double)n, angle = 2 * M_PI * (turns > 0.5 ? turns - 1 : turns);
    return __builtin_complex(cos(angle), -sin(angle));
}

static size_t folds_of(size_t rows)
{
    return rows % 2 == 0 ? 4 : 2;
}

size_t direct_groups(size_t rows)
{
    return rows / folds_of(rows) + 1;
}

static size_t fold_parts(size_t rows, size_t modes)
{
    return size_max(round_up(divide_up(2 * modes, folds_of(rows)), 2), FEWEST_PARTS);
}

size_t direct_part_count(size_t rows, size_t modes)
{
    return 1 + folds_of(rows) * fold_parts(rows, modes);
}

static size_t tile_columns(const direct_plan *plan)
{
    return TILE_BYTES / plan->reals->size;
}

/* A packed tile shares the first-level cache with the rows that it comes from, and with those being fetched. */
static size_t panel_count(const direct_plan *plan)
{
    size_t bytes = direct_groups(plan->rows) * folds_of(plan->rows) * TILE_BYTES;
    size_t share = fast_caches().first / 8 * 3;
    return size_max(size_min((bytes + share / 2) / share, direct_groups(plan->rows)), 1);
}

static size_t panel_rows(const direct_plan *plan)
{
    return divide_up(direct_groups(plan->rows), panel_count(plan)) * folds_of(plan->rows);
}

/* The parts, a panel and the one being fetched share the second-level cache. */
size_t direct_strip_columns(const direct_plan *plan)
{
    size_t rows = direct_part_count(plan->rows, plan->modes) + 2 * panel_rows(plan);
    size_t fit = size_max(fast_caches().second / (rows * TILE_BYTES), 1);
    size_t tiles = divide_up(plan->columns, tile_columns(plan));
    return size_min(divide_up(tiles, divide_up(tiles, fit)) * tile_columns(plan), plan->columns);
}

/* Fills in the parts first, first + folds, ... of a block, where `turns` has direct_wave of each row. Returns the index
 * of the next block. */
static ptrdiff_t fill_block(direct_plan *plan, const double complex *turns, size_t first, size_t size,
                            ptrdiff_t index)
{
    for (size_t j = 0; j < plan->groups; j++) {
        double share = !plan->inverse && (j == 0 || 4 * j == plan->rows) ? 0.5 : 1;
        for (size_t i = 0, part = first; i < size; i++, part += folds_of(plan->rows)) {
            double complex wave = share * turns[(part + 1) / 2 * j % plan->rows];
            store_real(plan->waves, plan->reals->size == sizeof(float), index++,
                       part > 0 && part % 2 == 0 ? cimag(wave) : creal(wave));
        }
    }
    return index;
}

static void fill_waves(direct_plan *plan, const double complex *turns)
{
    size_t folds = folds_of(plan->rows), count = fold_parts(plan->rows, plan->modes);
    ptrdiff_t index = fill_block(plan, turns, 0, 1, 0);
    for (size_t fold = 0; fold < folds; fold++)
        for (size_t i = 0; i < count; i += block_parts(count - i))
            index = fill_block(plan, turns, 1 + fold + i * folds, block_parts(count - i), index);
}

static size_t part_pitch(const direct_plan *plan)
{
    return padded_count(round_up(plan->columns, tile_columns(plan)), plan->reals->size);
}

static size_t part_bytes(const direct_plan *plan)
{
    return direct_part_count(plan->rows, plan->modes) * part_pitch(plan) * plan->reals->size;
}

fast_status direct_prepare(direct_plan *plan)
{
    size_t size = plan->reals->size;
    plan->groups = direct_groups(plan->rows);
    plan->panels = panel_count(plan);
    plan->scratch_bytes = part_bytes(plan) + panel_rows(plan) * TILE_BYTES;
    plan->waves = buffer_create(plan->groups, direct_part_count(plan->rows, plan->modes) * size);
    double complex *turns = buffer_create(plan->rows, sizeof *turns);
    bool made = plan->waves && turns;
    for (size_t j = 0; made && j < plan->rows; j++)
        turns[j] = 2 * j <= plan->rows ? direct_wave(j, plan->rows) : conj(turns[plan->rows - j]);
    if (made)
        fill_waves(plan, turns);
    free(turns);
    return made ? FAST_OK : FAST_NO_MEMORY;
}

real_rows direct_parts(const direct_plan *plan, size_t columns, void *scratch)
{
    return (real_rows){scratch, (ptrdiff_t)part_pitch(plan), 2 * plan->modes + 1, columns};
}

static size_t groups_before(const direct_plan *plan, size_t panel)
{
    return panel * plan->groups / plan->panels;
}

/* A panel's rows form a run for each fold. */
static void find_runs(const direct_plan *plan, const real_rows *matrix, size_t panel, const void **lowest)
{
    size_t n = plan->rows, first = groups_before(plan, panel), last = groups_before(plan, panel + 1) - 1;
    size_t rows[4] = {first, n - last, n / 2 - last, n / 2 + first};
    for (size_t r = 0; r < folds_of(n); r++)
        lowest[r] = row_of(plan->reals, matrix, rows[r]);
}

static direct_panel panel_at(const direct_plan *plan, const real_rows *matrix, void *following, size_t number,
                             char *scratch)
{
    size_t first = groups_before(plan, number);
    char *packed = scratch + part_bytes(plan);
    direct_panel panel = {.field = *matrix,
                          .first = first,
                          .groups = groups_before(plan, number + 1) - first,
                          .all_groups = plan->groups,
                          .folds = folds_of(plan->rows),
                          .fold_parts = fold_parts(plan->rows, plan->modes),
                          .waves = plan->waves,
                          .parts = direct_parts(plan, matrix->length, scratch),
                          .packed = packed,
                          .ahead = {packed, packed, packed, packed}};
    if (!following)
        return panel;
    /* The blocks of two folds share a run. */
    panel.pace = divide_up(plan->reals->lanes * plan->reals->size, divide_up(panel.fold_parts, BLOCK_PARTS));
    if (number + 1 < plan->panels)
        find_runs(plan, matrix, number + 1, panel.ahead);
    else
        find_runs(plan, &(real_rows){following, matrix->stride}, 0, panel.ahead);
    return panel;
}

double direct_analyse(const direct_plan *plan, const real_rows *matrix, void *following, double pivot,
                      void *scratch)
{
    double squares = 0;
    for (size_t number = 0; number < plan->panels; number++) {
        direct_panel panel = panel_at(plan, matrix, following, number, scratch);
        squares += plan->reals->direct_sums(&panel, pivot);
    }
    return squares;
}

void direct_synthesise(const direct_plan *plan, double mean, void *scratch, const real_rows *matrix,
                       void *following)
{
    for (size_t number = 0; number < plan->panels; number++) {
        direct_panel panel = panel_at(plan, matrix, following, number, scratch);
        plan->reals->direct_values(&panel, mean);
    }
}

double direct_total(const direct_plan *plan, const real_rows *parts)
{
    double total = 0;
    for (size_t j = 0; j < parts->length; j++)
        total += load_real(parts->data, plan->reals->size == sizeof(float), (ptrdiff_t)j);
    return total;
}
