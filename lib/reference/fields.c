#include "reference/fields.h"
#include "backend/operations.h"
#include "ref/box.h"
#include "ref/grid.h"
#include "support/memory.h"
#include <math.h>
#include <string.h>

/* Tabulating a wave costs as much as projecting a few dozen fields on it, so fields share tables. */
enum { MOST_SAMPLES_AT_ONCE = 128, MOST_ELEMENTS_AT_ONCE = 1 << 22 };

opl_status ref_require_countable(size_t count, const char *what)
{
    if (count > INT_MAX)
        return failure(OPL_ERROR_MEMORY, "the reference takes at most %d %s; use the fast backend", INT_MAX,
                       what);
    return OPL_OK;
}

opl_status ref_grid_of(const fast_grid *grid, ref_grid *converted)
{
    ref_grid result = {.axes = grid->axes};
    size_t values = (size_t)grid->channels;
    for (int a = 0; a < grid->axes; a++) {
        result.extent[a] = grid->extents[a];
        result.offset[a] = grid->offsets[a];
        values = size_product(values, (size_t)grid->extents[a]);
    }
    TRY(ref_require_countable(values, "values in a sample"));
    *converted = result;
    return OPL_OK;
}

opl_status ref_box_of(const int *modes, int axes, ref_frequency **box, int *size)
{
    ref_frequency highest = {{0}};
    size_t count = 1;
    for (int a = 0; a < axes; a++) {
        highest.along[a] = modes[a];
        count = size_product(count, 2 * (size_t)modes[a] + 1);
    }
    TRY(ref_require_countable(count, "modes"));
    ALLOCATE(*box, count);
    ref_list_box(highest, axes, *box);
    *size = ref_box_size(highest, axes);
    return OPL_OK;
}

opl_status ref_half_box_of(const int *modes, int axes, ref_frequency **half, int *count)
{
    int size;
    TRY(ref_box_of(modes, axes, half, &size));
    *count = size / 2 + 1;
    memmove(*half, *half + size / 2, *count * sizeof **half);
    return OPL_OK;
}

opl_status ref_samples_at_once(size_t per_sample, int *samples)
{
    TRY(ref_require_countable(per_sample, "values or coefficients in a sample"));
    *samples =
        (int)size_max(1, size_min(MOST_SAMPLES_AT_ONCE, MOST_ELEMENTS_AT_ONCE / size_max(1, per_sample)));
    return OPL_OK;
}

/* A row runs along the last axis. */
static ptrdiff_t start_of_row(const fast_fields *fields, int channel, ref_grid grid, int row)
{
    ptrdiff_t start = channel * fields->channel_stride;
    for (int a = grid.axes - 2; a >= 0; a--) {
        start += row % grid.extent[a] * fields->strides[a];
        row /= grid.extent[a];
    }
    return start;
}

/* Returns whether every value is finite. */
static bool read_field(const fast_fields *fields, size_t sample, int channel, ref_grid grid, double *values)
{
    const void *data = fields->samples[sample];
    int length = grid.extent[grid.axes - 1], rows = ref_grid_points(grid) / length;
    bool finite = true;
    for (int row = 0; row < rows; row++) {
        ptrdiff_t at = start_of_row(fields, channel, grid, row);
        for (int j = 0; j < length; j++, at += fields->strides[grid.axes - 1]) {
            *values = fields->single ? ((const float *)data)[at] : ((const double *)data)[at];
            finite &= isfinite(*values++) != 0;
        }
    }
    return finite;
}

void ref_write_field(const fast_fields *fields, size_t sample, int channel, ref_grid grid,
                     const double *values)
{
    void *data = fields->samples[sample];
    int length = grid.extent[grid.axes - 1], rows = ref_grid_points(grid) / length;
    for (int row = 0; row < rows; row++) {
        ptrdiff_t at = start_of_row(fields, channel, grid, row);
        for (int j = 0; j < length; j++, at += fields->strides[grid.axes - 1], values++) {
            if (fields->single)
                ((float *)data)[at] = (float)*values;
            else
                ((double *)data)[at] = *values;
        }
    }
}

opl_status ref_read_samples(const fast_fields *fields, size_t first, int count, ref_side of, double *values)
{
    size_t points = (size_t)ref_grid_points(of.grid);
    for (int f = 0; f < count * of.channels; f++)
        if (!read_field(fields, first + f / of.channels, f % of.channels, of.grid, values + f * points))
            return status_of_fast(FAST_NOT_FINITE);
    return OPL_OK;
}
