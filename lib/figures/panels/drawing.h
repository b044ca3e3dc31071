/* A figure in the making, with everything that its panels point to. It is large, so allocate it, zeroed. */
#pragma once

#include "figures/panels/raster.h"
#include "figures/panels/reports.h"

enum { MOST_PANELS = 12, MOST_SERIES = 8, MOST_VALUES = 512, MOST_BARS = 12, MOST_TEXTS = 64 };
enum { SHELLS_ON_A_LINEAR_AXIS = 130 };

typedef struct {
    double x[MOST_VALUES], y[MOST_VALUES], low[MOST_VALUES], high[MOST_VALUES];
    const char *names[MOST_BARS];
} series_values;

typedef struct {
    const json_t *report; /* that it is a picture of */
    plot_panel panels[MOST_PANELS];
    size_t panel_count;
    plot_series series[MOST_PANELS][MOST_SERIES];
    series_values values[MOST_PANELS][MOST_SERIES];
    raster raster; /* for the images to come */
    double images[MOST_PANELS][MOST_SIDE * MOST_SIDE];
    char texts[MOST_TEXTS][160];
    size_t text_count;
} drawing;

plot_panel *add_panel(drawing *d, plot_panel panel);

/* A new series in the last panel, with its values for the caller to fill. It has no low, high or names until the caller
 * points it to these. */
typedef struct {
    plot_series *series;
    double *x, *y, *low, *high;
    const char **names;
} open_series;
open_series add_series(drawing *d, plot_style style, const char *label, size_t count, int colour);

/* How many of its panels to put side by side. */
static inline size_t columns_for(const drawing *d)
{
    return d->panel_count == 4 ? 2 : d->panel_count < 3 ? d->panel_count : 3;
}

/* A line with marks, unless they would crowd it. */
static inline plot_style line_style_for(size_t points)
{
    return points <= 40 ? PLOT_MARKED : PLOT_LINE;
}

/* A text that lasts as long as the drawing. */
const char *add_text(drawing *d, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Whether the positive values span enough for a logarithmic axis. It sets the range of those that the axis can show. */
bool spans_decades(const double *values, size_t count, double *low, double *high);

void sort_descending(double *values, size_t count);

/* On the last panel's y axis, if logarithmic, drops values so small that they are only rounding. */
void drop_rounding(drawing *d);
