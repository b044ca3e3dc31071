#include "spectrum/sheets.h"
#include <string.h>

/* In the field, a sheet's rows run `along` one axis and are numbered by the one `across`. */
typedef struct {
    int along, across;
    bool transposed; /* in the staging buffer */
    size_t count;
} sheet_stack;

/* Its count is 0 if the field has no sheets, or they are narrower than a vector. */
static sheet_stack stack_of(const spectrum_plan *plan, const field_view *field)
{
    const fast_grid *grid = &plan->grid;
    int last = grid->axes - 1;
    if (last == 0 || field->single != grid->single)
        return (sheet_stack){0};
    for (int along = last; along >= 0; along--) {
        int across = along == last ? last - 1 : last;
        size_t length = (size_t)grid->extents[along], rows = (size_t)grid->extents[across];
        if (field->strides[along] == 1 && length >= plan->reals->lanes && rows >= plan->reals->lanes)
            return (sheet_stack){along, across, along != last, plan->points / (length * rows)};
    }
    return (sheet_stack){0};
}

bool has_sheets(const spectrum_plan *plan, const field_view *field)
{
    return stack_of(plan, field).count > 0;
}

/* A sheet of any array on the plan's grid, with its rows along one of the stack's two axes. */
static real_rows sheet_at(const spectrum_plan *plan, char *data, const ptrdiff_t *strides, int along,
                          int across, size_t number)
{
    const int *extents = plan->grid.extents;
    for (int a = plan->grid.axes - 1; a >= 0; a--)
        if (a != along && a != across) {
            data += (ptrdiff_t)(number % (size_t)extents[a] * plan->reals->size) * strides[a];
            number /= (size_t)extents[a];
        }
    return (real_rows){data, strides[across], (size_t)extents[across], (size_t)extents[along]};
}

static real_rows field_sheet(const spectrum_plan *plan, const field_view *field, sheet_stack stack,
                             size_t number)
{
    return sheet_at(plan, field->data, field->strides, stack.along, stack.across, number);
}

static real_rows staged_sheet(const spectrum_plan *plan, void *staged, sheet_stack stack, size_t number)
{
    int last = plan->grid.axes - 1;
    ptrdiff_t strides[FAST_MAX_AXES] = {0}, stride = 1;
    for (int a = last; a >= 0; stride *= plan->grid.extents[a--])
        strides[a] = stride;
    return sheet_at(plan, staged, strides, last, stack.transposed ? stack.along : stack.across, number);
}

static void copy_sheet(const real_kernels *reals, bool transposed, real_rows from, real_rows to)
{
    if (transposed)
        reals->transpose_reals(&from, &to);
    else
        for (size_t j = 0; j < from.count; j++)
            memcpy(row_of(reals, &to, j), row_of(reals, &from, j), from.length * reals->size);
}

void sheets_gather(const spectrum_plan *plan, const field_view *field, void *staged)
{
    sheet_stack stack = stack_of(plan, field);
    for (size_t i = 0; i < stack.count; i++)
        copy_sheet(plan->reals, stack.transposed, field_sheet(plan, field, stack, i),
                   staged_sheet(plan, staged, stack, i));
}

void sheets_scatter(const spectrum_plan *plan, void *staged, const field_view *field)
{
    sheet_stack stack = stack_of(plan, field);
    for (size_t i = 0; i < stack.count; i++)
        copy_sheet(plan->reals, stack.transposed, staged_sheet(plan, staged, stack, i),
                   field_sheet(plan, field, stack, i));
}

bool sheets_are_finite(const spectrum_plan *plan, const field_view *field)
{
    sheet_stack stack = stack_of(plan, field);
    for (size_t i = 0; i < stack.count; i++) {
        real_rows sheet = field_sheet(plan, field, stack, i);
        if (!plan->reals->all_finite(&sheet))
            return false;
    }
    return true;
}
