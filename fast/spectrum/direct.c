/* The rows are cut into panels (simd/kernels.h), and the scratch holds the sums from one panel to the next. */
#include "spectrum/direct.h"
#include "support/buffer.h"
#include <complex.h>
#include <math.h>

/* A panel and the one being fetched share the second-level cache with the sums. */
enum { PANEL_BYTES = 160 << 10, FEWEST_GROUPS = 8, WIDE_ROWS = 24, MOST_GROUPS = 32 };

double complex direct_wave(size_t j, size_t n)
{
    double turns = (double)(j % n) / (double)n, angle = 2 * M_PI * (turns > 0.5 ? turns - 1 : turns);
    return __builtin_complex(cos(angle), -sin(angle));
}

size_t direct_passes(const real_kernels *reals, size_t largest_mode)
{
    return largest_mode > 0 ? divide_up(largest_mode, reals->pass_modes) : 1;
}

static size_t rows_per_group(const direct_plan *plan)
{
    return plan->rows % 2 == 0 ? 4 : 2;
}

static size_t waves_per_group(const direct_plan *plan)
{
    return 2 * plan->reals->pass_modes;
}

static void fill_waves(direct_plan *plan)
{
    bool single = plan->reals->size == sizeof(float);
    size_t modes = plan->reals->pass_modes;
    double weight = plan->inverse ? 2 : 1;
    ptrdiff_t index = 0;
    for (size_t pass = 0; pass < plan->passes; pass++)
        for (size_t j = 1; j <= plan->groups; j++)
            for (size_t k = pass * modes + 1; k <= (pass + 1) * modes; k++) {
                double complex wave = direct_wave(k * j, plan->rows);
                store_real(plan->waves, single, index++, weight * creal(wave));
                store_real(plan->waves, single, index++, weight * cimag(wave));
            }
}

static void cut_into_panels(direct_plan *plan)
{
    size_t fit = PANEL_BYTES / (rows_per_group(plan) * plan->columns * plan->reals->size);
    plan->wide = fit < FEWEST_GROUPS;
    plan->groups = (plan->rows - 1) / rows_per_group(plan);
    plan->panels = plan->groups == 0 ? 1
                                     : divide_up(plan->groups, plan->wide ? WIDE_ROWS / rows_per_group(plan)
                                                                          : size_min(fit, MOST_GROUPS));
    plan->panel_groups = plan->groups / plan->panels;
    plan->longer_panels = plan->groups % plan->panels;
}

fast_status direct_prepare(direct_plan *plan)
{
    cut_into_panels(plan);
    plan->passes = direct_passes(plan->reals, plan->slabs - 1);
    size_t size = plan->reals->size, column_bytes = plan->passes * waves_per_group(plan) * size;
    plan->scratch_bytes = (round_up(plan->columns, plan->reals->lanes) + plan->reals->lanes) *
                          (column_bytes + (plan->passes + 2) * size);
    plan->waves = buffer_create(plan->groups, column_bytes);
    if (!plan->waves)
        return FAST_NO_MEMORY;
    fill_waves(plan);
    return FAST_OK;
}

static size_t groups_before(const direct_plan *plan, size_t panel)
{
    return panel * plan->panel_groups + size_min(panel, plan->longer_panels);
}

/* A panel's rows form up to four runs (simd/kernels.h). Finds the lowest row of each, over the `groups` groups
 * that follow the first `before`. */
static void find_lowest_rows(const direct_plan *plan, const real_rows *field, size_t before, size_t groups,
                             void **rows)
{
    size_t n = plan->rows, j = before + 1, last = before + groups;
    size_t numbers[4] = {j, n - last, n / 2 - last, n / 2 + j};
    for (size_t r = 0; r < rows_per_group(plan); r++)
        rows[r] = row_of(plan->reals, field, numbers[r]);
}

/* Chooses what a panel prefetches. Memory is fastest when read in order, so a panel that fits the cache is fetched
 * whole while the one before it is summed, and a field's last panel fetches the following field's first. Wider rows
 * are only fetched a few cache lines ahead. */
static void choose_prefetch(const direct_plan *plan, const real_rows *field, void *following, size_t number,
                            direct_panel *panel)
{
    if (plan->wide) {
        size_t distance = 4 * (size_t)CACHE_LINE;
        find_lowest_rows(plan, &(real_rows){(char *)field->data + distance, field->stride},
                         groups_before(plan, number), panel->groups, panel->ahead);
        panel->ahead_stride = field->stride;
        panel->edges_ahead = panel->first ? (ptrdiff_t)distance : 0;
        return;
    }
    real_rows next = {panel->last && following ? following : field->data, field->stride, 0, 0};
    size_t next_number = panel->last ? 0 : number + 1, before = groups_before(plan, next_number);
    find_lowest_rows(plan, &next, before, groups_before(plan, next_number + 1) - before, panel->ahead);
    panel->edges_ahead = bytes_between(field->data, next.data);
}

/* NumPy's arrays start 16 bytes into a cache line, so that every vector would span two. Aligning the vectors costs
 * one more step along each row, which only long rows repay. */
static size_t columns_before_alignment(const direct_plan *plan, const real_rows *field)
{
    enum { FEWEST_STEPS = 16 };
    size_t lanes = plan->reals->lanes;
    size_t size = plan->reals->size, mask = lanes * size - 1;
    if (((size_t)field->stride * size & mask) != 0 || plan->columns < FEWEST_STEPS * lanes)
        return 0;
    return (unsigned)(-(uintptr_t)field->data & mask) / (unsigned)size;
}

static direct_panel panel_at(const direct_plan *plan, const real_rows *field, void *following, size_t number,
                             void *slabs)
{
    size_t first = groups_before(plan, number), n = plan->rows, edges[4] = {0, n / 2, n / 4, n - n / 4};
    direct_panel panel = {.stride = field->stride,
                          .groups = groups_before(plan, number + 1) - first,
                          .edge_count = n - plan->groups * rows_per_group(plan),
                          .columns = plan->columns,
                          .skew = columns_before_alignment(plan, field),
                          .first = number == 0,
                          .last = number + 1 == plan->panels,
                          .cached = plan->cached,
                          .waves = (char *)plan->waves + first * waves_per_group(plan) * plan->reals->size,
                          .passes = plan->passes,
                          .pass_stride = plan->groups * waves_per_group(plan),
                          .slabs = {slabs, 2 * (ptrdiff_t)plan->pitch, plan->slabs, 2 * plan->columns}};
    for (size_t r = 0; r < panel.edge_count; r++)
        panel.edges[r] = row_of(plan->reals, field, edges[r]);
    find_lowest_rows(plan, field, first, 1, panel.rows);
    choose_prefetch(plan, field, following, number, &panel);
    return panel;
}

deviations direct_analyse(const direct_plan *plan, const real_rows *field, void *following, double pivot,
                          void *scratch, void *slabs)
{
    deviations total = {0, 0};
    for (size_t number = 0; number < plan->panels; number++) {
        direct_panel panel = panel_at(plan, field, following, number, slabs);
        deviations part = plan->reals->direct_sums(&panel, pivot, scratch);
        total.sum += part.sum;
        total.squares += part.squares;
    }
    return total;
}

void direct_synthesise(const direct_plan *plan, void *slabs, double mean, const real_rows *field,
                       void *following)
{
    for (size_t number = 0; number < plan->panels; number++) {
        direct_panel panel = panel_at(plan, field, following, number, slabs);
        plan->reals->direct_values(&panel, mean);
    }
}
