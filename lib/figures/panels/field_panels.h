/* Fields as curves, marks, bars and images. All but images are added to the drawing's last panel. */
#pragma once

#include "figures/panels/drawing.h"

/* The first `points` of a line. `spread` is NULL, or the half-width of a band around it. */
void add_banded_curve(drawing *d, const section *line, const section *spread, size_t points, plot_style style,
                      const char *label, int colour);

static inline void add_curve(drawing *d, const section *line, size_t points, plot_style style,
                             const char *label, int colour)
{
    add_banded_curve(d, line, NULL, points, style, label, colour);
}

/* All the points, unless the line swings so often that, drawn whole, it would be a solid band. */
size_t points_to_show(const section *line);

/* Values in no order, thinned to MOST_VALUES. */
void add_marks(drawing *d, const section *values, plot_style style, const char *label, int colour);
/* The same for predictions against their truths, with the line on which they would be equal. */
void add_agreement(drawing *d, const section *truth, const section *prediction, plot_style style);

/* Up to MOST_BARS values. `names` has a text, or an object with a "name", for each; one without is numbered. */
void add_bars(drawing *d, const section *values, const json_t *names, const char *label, int colour);

/* A new panel with an image on the drawing's raster, and its own range of colours. */
plot_panel *add_image(drawing *d, plot_panel panel, const section *plane);
/* Gives such a panel colours with white for zero. */
void centre_on_zero(plot_panel *image);
/* Three images: the truth and the prediction in the same colours, and the error in colours centred on zero. */
void add_compared_images(drawing *d, plot_panel panel, const char *const titles[3], const section *truth,
                         const section *prediction);

/* The name of an axis, and what has been left out of it. */
const char *curve_axis_label(drawing *d, const char *name, size_t shown, size_t points);
const char *marks_axis_label(drawing *d, const char *name, size_t points);
const char *image_axis_label(drawing *d, const char *name, size_t points, size_t side);
