/* Figures through gnuplot. Titles and labels may be any text, such as a file's name: they are never run. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    PLOT_MARKED, /* a line with a mark at each point */
    PLOT_LINE,
    PLOT_DASHED,
    PLOT_MARKS, /* marks alone */
    PLOT_BARS,  /* y over `names`; x is not used */
    PLOT_IMAGE  /* y holds `rows` rows of `count` values over the unit square, row 0 at the bottom */
} plot_style;

/* Values that are not finite, or not positive on a log axis, are left out. */
typedef struct {
    plot_style style;
    const char *label; /* in the legend; NULL for none */
    size_t count, rows;
    const double *x, *y;
    const double *low, *high; /* both or neither: a band round a line, or error bars on bars */
    const char *const *names;
    int colour; /* 1 to 8, or PLOT_GREY; 0 picks one by the series' place in its panel */
} plot_series;

enum { PLOT_GREY = 9 };

typedef enum { LEGEND_TOP_RIGHT, LEGEND_BOTTOM_LEFT, LEGEND_BELOW } plot_legend;

typedef struct {
    const char *title, *x_label, *y_label;
    bool log_x, log_y;
    const plot_series *series;
    size_t series_count;
    plot_legend legend;
    double low, high; /* if low < high: the range of the y axis, or of an image's colours */
} plot_panel;

typedef struct {
    const char *title; /* may be NULL */
    const plot_panel *panels;
    size_t panel_count, columns; /* filled row by row */
} plot_figure;

/* A flag parser for a const char * that must end in .svg or .png. */
struct flag;
const char *parse_plot_path(const struct flag *self, const char *text);

typedef enum { PLOT_WRITTEN, PLOT_NO_GNUPLOT, PLOT_FAILED } plot_outcome;

/* Draws to `path`, replacing an existing file only once the picture is complete. Any outcome but PLOT_WRITTEN
 * has been explained on stderr. */
plot_outcome plot_write(const plot_figure *figure, const char *path);
