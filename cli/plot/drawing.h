/* A figure in the making, with everything that its panels point to. It is large, so allocate it, zeroed. */
#pragma once

#include "plot/raster.h"
#include <jansson.h>

enum { MOST_PANELS = 12, MOST_SERIES = 4, MOST_VALUES = 512, MOST_BARS = 12, MOST_TEXTS = 64 };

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

/* A text that lasts as long as the drawing. */
const char *add_text(drawing *d, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* On the last panel's y axis, if logarithmic, drops values so small that they are only rounding. */
void drop_rounding(drawing *d);
