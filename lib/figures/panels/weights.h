/* Reading a model's arrays, and drawing the sizes of their parts. */
#pragma once

#include "figures/panels/drawing.h"
#include "model/model.h"

/* NULL unless the model has such an array of floats or complex numbers, with entries and from `least` to `most` axes. A
 * file may hold arrays that its kind never checked. */
const opl_view *weights_of(const opl_model *model, const char *name, int least, int most);

/* The sum of |entry|^2 over `count` entries that are `step` apart in row-major order. It cannot overflow. */
long double sum_of_squares(const opl_view *array, size_t first, size_t count, size_t step);

/* Sizes in order, as a line, or else as bars or dots, on a logarithmic axis if they need one. */
void draw_sizes(drawing *d, plot_panel panel, const double *sizes, size_t count, bool is_ordered);

/* The root mean square of the entries at each of the first `count` places of one axis. */
opl_status draw_sizes_along(drawing *d, plot_panel panel, const opl_view *array, int axis, size_t count);

/* Sizes are coloured from zero, so that a small difference looks small, and signed values with white for zero. */
typedef enum { TABLE_OF_SIZES, TABLE_OF_LOGARITHMS, TABLE_OF_SIGNED } table_kind;

/* A row-major table as an image with its rows upwards, and its first entry at `origin` (x, y). A pixel that covers
 * several entries shows the largest, or of signed ones the farthest from zero. */
void draw_table(drawing *d, plot_panel panel, const double *entries, size_t rows, size_t columns,
                const double origin[2], table_kind kind);
