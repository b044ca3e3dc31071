#include "figures/panels/weights.h"
#include "data/view.h"
#include "figures/panels/field_panels.h"
#include <limits.h>

enum { TABLE_SIDE = 128 };

const opl_view *weights_of(const opl_model *model, const char *name, int least, int most)
{
    const opl_view *array = model_find_array(model, name);
    if (!array || array->rank < least || array->rank > most || view_elements(array) == 0)
        return NULL;
    return array->type == OPL_FLOAT64 || array->type == OPL_FLOAT32 || array->type == OPL_COMPLEX128 ? array
                                                                                                     : NULL;
}

long double sum_of_squares(const opl_view *array, size_t first, size_t count, size_t step)
{
    const float *floats = array->data;
    const double *doubles = array->data;
    long double sum = 0;
    for (size_t k = first; k < first + count * step; k += step) {
        bool is_complex = array->type == OPL_COMPLEX128;
        long double real = array->type == OPL_FLOAT32 ? floats[k] : doubles[is_complex ? 2 * k : k];
        long double imaginary = is_complex ? doubles[2 * k + 1] : 0;
        sum += real * real + imaginary * imaginary;
    }
    return sum;
}

void draw_sizes(drawing *d, plot_panel panel, const double *sizes, size_t count, bool is_ordered)
{
    section values = {(const char *)sizes, NULL, {count, 1}, {sizeof *sizes}};
    double high;
    panel.log_y = spans_decades(sizes, count, &(double){0}, &high);
    panel.high = panel.log_y ? 0 : 1.06 * high; /* from zero, so that a small difference looks small */
    add_panel(d, panel);
    if (is_ordered)
        add_curve(d, &values, count, line_style_for(count), NULL, 1);
    else if (count <= MOST_BARS)
        add_bars(d, &values, NULL, NULL, 1);
    else
        add_curve(d, &values, count, PLOT_DOTS, NULL, 1);
}

opl_status draw_sizes_along(drawing *d, plot_panel panel, const opl_view *array, int axis, size_t count)
{
    size_t extent = array->extents[axis], inner = 1, all = view_elements(array);
    for (int a = axis + 1; a < array->rank; a++)
        inner *= array->extents[a];
    AUTO_FREE long double *sums = allocate(extent, sizeof *sums);
    AUTO_FREE double *sizes = allocate(extent, sizeof *sizes);
    if (!sums || !sizes)
        return OPL_ERROR_MEMORY;
    for (size_t first = 0; first < all;)
        for (size_t i = 0; i < extent; i++, first += inner)
            sums[i] += sum_of_squares(array, first, inner, 1);
    for (size_t i = 0; i < count; i++)
        sizes[i] = (double)sqrtl(sums[i] * extent / all);
    draw_sizes(d, panel, sizes, count, false);
    return OPL_OK;
}

/* The first entry whose middle lies in this pixel. */
static size_t first_entry(size_t pixel, size_t pixels, size_t entries)
{
    return (2 * pixel * entries + pixels - 1) / (2 * pixels);
}

/* Has each pixel of the raster show the extreme one of the entries that it covers. */
static void pick_extremes(raster *image, const double *entries, size_t rows, size_t columns, bool is_signed)
{
    for (size_t k = 0; k < image->rows * image->columns; k++) {
        size_t y = k / image->columns, x = k % image->columns;
        size_t left = first_entry(x, image->columns, columns),
               right = first_entry(x + 1, image->columns, columns);
        double extreme = -INFINITY;
        image->points[k] = NO_POINT;
        for (size_t row = first_entry(y, image->rows, rows); row < first_entry(y + 1, image->rows, rows);
             row++)
            for (size_t i = row * columns + left; i < row * columns + right; i++) {
                double size = is_signed ? fabs(entries[i]) : entries[i];
                if (size > extreme)
                    extreme = size, image->points[k] = (int)i;
            }
    }
}

void draw_table(drawing *d, plot_panel panel, const double *entries, size_t rows, size_t columns,
                const double origin[2], table_kind kind)
{
    if (rows * columns > INT_MAX) /* more than a raster can number */
        return;
    raster *image = &d->raster;
    image->columns = size_min(columns, TABLE_SIDE);
    image->rows = size_min(rows, TABLE_SIDE);
    image->box = (plot_box){{origin[0] - 0.5, origin[1] - 0.5},
                            {origin[0] + (double)columns - 0.5, origin[1] + (double)rows - 0.5}};
    pick_extremes(image, entries, rows, columns, kind == TABLE_OF_SIGNED);
    if (rows > TABLE_SIDE || columns > TABLE_SIDE)
        panel.title = add_text(d, "%s: largest in each pixel", panel.title);
    plot_panel *added =
        add_image(d, panel, &(section){(const char *)entries, NULL, {rows * columns, 1}, {sizeof *entries}});
    if (kind == TABLE_OF_SIGNED)
        centre_on_zero(added);
    else if (kind == TABLE_OF_SIZES)
        added->low = 0;
}
