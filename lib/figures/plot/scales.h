/* The ranges and colours of a panel, which are the same whoever draws it. */
#pragma once

#include "figures/plot/plot.h"
#include <math.h>

typedef struct {
    double low, high;
} plot_range;

typedef struct {
    plot_range x, y;
    plot_range values; /* that an image's colours span */
} plot_ranges;

plot_ranges ranges_of(const plot_panel *panel);

static inline bool is_drawable(double value, bool logarithmic)
{
    return isfinite(value) && (!logarithmic || value > 0);
}

/* That an image fills. */
plot_box box_of(const plot_series *image);

/* Colours are spelt as in "#0072b2". This is that of the panel's index-th series. */
const char *colour_of(const plot_panel *panel, size_t index);

/* The evenly spaced colours of an image's values. */
enum { PALETTE_COLOURS = 5 };
const char *const *palette_of(const plot_panel *panel);
