/* The kept modes of the first axis by direct sums, when an FFT would mostly compute modes to throw away.
 * The field is cut into panels (simd/kernels.h), and the scratch holds the sums from one panel to the next. */
#include "buffer.h"
#include "spectrum/plan.h"
#include <math.h>

/* A panel and the one being fetched share the second-level cache with the sums. */
enum { PANEL_BYTES = 160 << 10, FEWEST_GROUPS = 8, MOST_GROUPS = 33 };

static size_t rows_per_group(const spectrum_plan *plan)
{
    return plan->lead % 2 == 0 ? 4 : 2;
}

static size_t group_count(const spectrum_plan *plan)
{
    return plan->lead / rows_per_group(plan) + 1;
}

static size_t pass_count(const spectrum_plan *plan)
{
    return plan->resolved > 1 ? divide_up(plan->resolved - 1, plan->reals->pass_modes) : 1;
}

static size_t waves_per_group(const spectrum_plan *plan)
{
    return 2 * plan->reals->pass_modes + 1;
}

static void set_wave(spectrum_plan *plan, size_t index, double value)
{
    if (plan->grid.single)
        ((float *)plan->waves)[index] = (float)value;
    else
        ((double *)plan->waves)[index] = value;
}

static void fill_waves(spectrum_plan *plan, size_t pass, size_t j)
{
    size_t index = (pass * group_count(plan) + j) * waves_per_group(plan), modes = plan->reals->pass_modes;
    bool rows_repeat = j == 0 || 4 * j == plan->lead;
    double weight = plan->inverse ? 2 : rows_repeat ? 0.5 : 1;
    set_wave(plan, index++, weight);
    for (size_t k = pass * modes + 1; k <= (pass + 1) * modes; k++) {
        double turns = (double)(k * j % plan->lead) / (double)plan->lead;
        double angle = 2 * M_PI * (turns > 0.5 ? turns - 1 : turns);
        set_wave(plan, index++, weight * cos(angle));
        set_wave(plan, index++, -weight * sin(angle));
    }
}

static fast_status prepare(spectrum_plan *plan)
{
    size_t column_bytes = pass_count(plan) * waves_per_group(plan) * plan->reals->size;
    plan->scratch_bytes = round_up(plan->across, plan->reals->lanes) * column_bytes;
    plan->waves = buffer_create(group_count(plan), column_bytes);
    if (!plan->waves)
        return FAST_NO_MEMORY;
    for (size_t pass = 0; pass < pass_count(plan); pass++)
        for (size_t j = 0; j < group_count(plan); j++)
            fill_waves(plan, pass, j);
    return FAST_OK;
}

static size_t groups_that_fit(const spectrum_plan *plan)
{
    return PANEL_BYTES / (rows_per_group(plan) * plan->across * plan->reals->size);
}

static size_t groups_per_panel(const spectrum_plan *plan)
{
    size_t fit = groups_that_fit(plan),
           most = fit < FEWEST_GROUPS ? 2 * FEWEST_GROUPS : least(fit, MOST_GROUPS);
    return divide_up(group_count(plan), divide_up(group_count(plan), most));
}

/* Column `column` of the rows of group j. */
static void find_rows(const spectrum_plan *plan, const real_rows *field, size_t j, size_t column, void **rows)
{
    size_t n = plan->lead, numbers[4] = {j, n - j, n / 2 - j, n / 2 + j};
    for (size_t r = 0; r < rows_per_group(plan); r++)
        rows[r] = (char *)field->data +
                  ((ptrdiff_t)numbers[r] * field->stride + (ptrdiff_t)column) * (ptrdiff_t)plan->reals->size;
}

/* Memory is fastest in order. So a panel that fits the cache is fetched whole while the one before is summed,
 * which for the first is the previous field's last. Wider rows are fetched a little ahead. */
static void aim_ahead(const spectrum_plan *plan, const real_rows *field, void *following, size_t first,
                      direct_panel *panel)
{
    if (groups_that_fit(plan) < FEWEST_GROUPS) {
        find_rows(plan, field, first, 4 * CACHE_LINE / plan->reals->size, panel->ahead);
        panel->ahead_stride = field->stride;
        return;
    }
    real_rows next = {panel->last && following ? following : field->data, field->stride, 0, 0};
    find_rows(plan, &next, panel->last ? 0 : first + panel->groups, 0, panel->ahead);
}

static direct_panel panel_at(const spectrum_plan *plan, const real_rows *field, void *following, size_t first,
                             void *store)
{
    size_t groups = least(groups_per_panel(plan), group_count(plan) - first);
    direct_panel panel = {
        .stride = field->stride,
        .groups = groups,
        .columns = plan->across,
        .first = first == 0,
        .last = first + groups == group_count(plan),
        .waves = (char *)plan->waves + first * waves_per_group(plan) * plan->reals->size,
        .passes = pass_count(plan),
        .pass_stride = group_count(plan) * waves_per_group(plan),
        .slabs = {store, 2 * (ptrdiff_t)plan->slab_pitch, plan->resolved, 2 * plan->across}};
    find_rows(plan, field, first, 0, panel.rows);
    aim_ahead(plan, field, following, first, &panel);
    return panel;
}

static deviations analyse(const spectrum_plan *plan, const real_rows *field, void *following, double pivot,
                          void *scratch, void *store)
{
    deviations total = {0, 0};
    for (size_t first = 0; first < group_count(plan); first += groups_per_panel(plan)) {
        direct_panel panel = panel_at(plan, field, following, first, store);
        deviations_add(&total, plan->reals->direct_sums(&panel, pivot, scratch));
    }
    return total;
}

static void synthesise(const spectrum_plan *plan, void *store, double mean,
                       void *scratch __attribute__((unused)), const real_rows *field, void *following)
{
    for (size_t first = 0; first < group_count(plan); first += groups_per_panel(plan)) {
        direct_panel panel = panel_at(plan, field, following, first, store);
        plan->reals->direct_values(&panel, mean);
    }
}

const lead_method lead_direct = {false, prepare, analyse, synthesise};
