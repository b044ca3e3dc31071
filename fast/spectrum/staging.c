#include "spectrum/staging.h"
#include "spectrum/sheets.h"
#include <float.h>
#include <math.h>

field_view field_of(const spectrum_plan *plan, const fast_fields *fields, size_t sample, size_t channel,
                    void *next_field)
{
    ptrdiff_t step = fields->channel_stride * (ptrdiff_t)(fields->single ? sizeof(float) : sizeof(double));
    char *data = (char *)fields->samples[sample] + (ptrdiff_t)channel * step;
    if (!next_field && sample + 1 < fields->count)
        next_field = fields->samples[sample + 1];
    return (field_view){data, fields->single, fields->strides,
                        channel + 1 < (size_t)plan->grid.channels ? data + step : next_field};
}

real_rows rows_staged(const spectrum_plan *plan, void *staged)
{
    size_t length = plan->method->last_leads ? plan->lead : plan->slab_points;
    return (real_rows){staged, (ptrdiff_t)length, plan->method->last_leads ? plan->slab_points : plan->lead,
                       length};
}

/* Whether axes first .. end - 1 step through memory like one axis, and that axis's stride if it has any. */
static bool merge_axes(const fast_grid *grid, const ptrdiff_t *strides, int first, int end, ptrdiff_t *stride)
{
    ptrdiff_t count = 1;
    for (int a = end - 1; a >= first; a--) {
        if (grid->extents[a] == 1)
            continue;
        if (count == 1)
            *stride = strides[a];
        if (strides[a] != *stride * count)
            return false;
        count *= grid->extents[a];
    }
    return true;
}

bool rows_in_place(const spectrum_plan *plan, const field_view *field, real_rows *rows)
{
    const fast_grid *grid = &plan->grid;
    ptrdiff_t step = 1;
    int row_axes = plan->method->last_leads ? grid->axes - 1 : 1; /* the first axes, which number the rows */
    *rows = rows_staged(plan, field->data);
    return field->single == grid->single && merge_axes(grid, field->strides, 0, row_axes, &rows->stride) &&
           merge_axes(grid, field->strides, row_axes, grid->axes, &step) && step == 1;
}

/* The field's lines along its last axis, in row-major order. */
typedef struct {
    ptrdiff_t count, length, step;
} field_lines;

static field_lines lines_of(const spectrum_plan *plan, const field_view *field)
{
    ptrdiff_t length = plan->grid.extents[plan->grid.axes - 1];
    return (field_lines){(ptrdiff_t)plan->points / length, length, field->strides[plan->grid.axes - 1]};
}

static ptrdiff_t line_start(const spectrum_plan *plan, const field_view *field, ptrdiff_t line)
{
    ptrdiff_t start = 0;
    for (int a = plan->grid.axes - 2; a > 0; a--) {
        start += line % plan->grid.extents[a] * field->strides[a];
        line /= plan->grid.extents[a];
    }
    return start + line * field->strides[0];
}

static inline __attribute__((always_inline)) void copy_in(const spectrum_plan *plan, const field_view *field,
                                                          field_level level, bool from_single, bool to_single,
                                                          void *staged)
{
    field_lines lines = lines_of(plan, field);
    const void *data = field->data;
    double gain = 1 / level.scale;
    for (ptrdiff_t line = 0; line < lines.count; line++) {
        ptrdiff_t start = line_start(plan, field, line);
#pragma omp simd
        for (ptrdiff_t i = 0; i < lines.length; i++) {
            double value = load_real(data, from_single, start + i * lines.step);
            store_real(staged, to_single, line * lines.length + i, (value - level.shift) * gain);
        }
    }
}

void stage_in(const spectrum_plan *plan, const field_view *field, field_level level, void *staged)
{
    if (level.shift == 0 && level.scale == 1 && has_sheets(plan, field)) {
        sheets_gather(plan, field, staged);
        return;
    }
    /* A loop of its own for each pair of types. */
    if (field->single && plan->grid.single)
        copy_in(plan, field, level, true, true, staged);
    else if (field->single)
        copy_in(plan, field, level, true, false, staged);
    else if (plan->grid.single)
        copy_in(plan, field, level, false, true, staged);
    else
        copy_in(plan, field, level, false, false, staged);
}

void stage_out(const spectrum_plan *plan, void *staged, double shift, const field_view *field)
{
    if (shift == 0 && has_sheets(plan, field)) {
        sheets_scatter(plan, staged, field);
        return;
    }
    field_lines lines = lines_of(plan, field);
    void *data = field->data;
    bool from_single = plan->grid.single, to_single = field->single;
    for (ptrdiff_t line = 0; line < lines.count; line++) {
        ptrdiff_t start = line_start(plan, field, line);
        for (ptrdiff_t i = 0; i < lines.length; i++) {
            double value = load_real(staged, from_single, line * lines.length + i);
            store_real(data, to_single, start + i * lines.step, value + shift);
        }
    }
}

bool field_measure(const spectrum_plan *plan, const field_view *field, field_level *level)
{
    field_lines lines = lines_of(plan, field);
    double first = load_real(field->data, field->single, 0), share = 1 / (double)(lines.count * lines.length);
    double offset = 0, lowest = first, highest = first;
    for (ptrdiff_t line = 0; line < lines.count; line++) {
        ptrdiff_t start = line_start(plan, field, line);
        for (ptrdiff_t i = 0; i < lines.length; i++) {
            double value = load_real(field->data, field->single, start + i * lines.step);
            offset += value * share - first * share;
            lowest = value < lowest ? value : lowest;
            highest = value > highest ? value : highest;
        }
    }
    double spread = fmin(fmax(highest - lowest, DBL_MIN), DBL_MAX);
    *level = (field_level){first + offset, ldexp(1, ilogb(spread))};
    return !isnan(offset) && isfinite(lowest) && isfinite(highest);
}

bool field_is_finite(const spectrum_plan *plan, const field_view *field)
{
    real_rows rows;
    field_level level;
    if (rows_in_place(plan, field, &rows))
        return plan->reals->all_finite(&rows);
    return has_sheets(plan, field) ? sheets_are_finite(plan, field) : field_measure(plan, field, &level);
}
