/* What a figure is made of. Titles and labels may be any text, such as a file's name: they are never run. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    PLOT_MARKED, /* a line with a mark at each point */
    PLOT_LINE,
    PLOT_DASHED,
    PLOT_OVERLAID, /* a heavier dashed line, to be seen on top of a solid one */
    PLOT_MARKS,    /* marks alone */
    PLOT_DOTS,     /* small marks, for many */
    PLOT_BARS,     /* y over `names`; x is not used */
    PLOT_IMAGE     /* y holds `rows` rows of `count` values, row 0 at the bottom */
} plot_style;

typedef struct {
    double low[2], high[2]; /* of x and y */
    bool to_scale;          /* both have the same unit */
} plot_box;

/* Values that are not finite, or not positive on a log axis, are left out. */
typedef struct {
    plot_style style;
    const char *label; /* in the legend; NULL for none */
    size_t count, rows;
    const double *x, *y;
    const double *low, *high; /* both or neither: a band round a line, or error bars on bars */
    const char *const *names;
    int colour;   /* 1 to 8, or PLOT_GREY; 0 picks one by the series' place in its panel */
    plot_box box; /* that an image fills; all zeros for the unit square */
} plot_series;

enum { PLOT_GREY = 9 };

typedef enum { LEGEND_TOP_RIGHT, LEGEND_BOTTOM_LEFT, LEGEND_BELOW, LEGEND_TOP_ROW } plot_legend;

typedef struct {
    const char *title, *x_label, *y_label;
    bool log_x, log_y;
    const plot_series *series;
    size_t series_count;
    plot_legend legend;
    double low, high; /* if low < high: the range of the y axis, or of an image's colours */
    bool diverging;   /* an image's colours go from blue through white to red */
} plot_panel;

typedef struct {
    const char *heading;
    size_t length; /* in panels */
} plot_row;

typedef struct {
    const char *title; /* may be NULL */
    const plot_panel *panels;
    size_t panel_count, columns; /* filled row by row */
    /* Optional, in place of `columns`. Such a figure has smaller panels, and stays legible at the width of a page. */
    const plot_row *rows;
    size_t row_count;
} plot_figure;

static inline size_t series_value_count(const plot_series *series)
{
    return series->count * (series->style == PLOT_IMAGE ? series->rows : 1);
}

/* The first series decides a panel's axes. */
static inline plot_style panel_style(const plot_panel *panel)
{
    return panel->series_count ? panel->series->style : PLOT_LINE;
}
