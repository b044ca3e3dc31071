/* A figure as JSON, for a program that draws it itself. */
#include "figures/plot/figure.h"
#include "figures/plot/scales.h"
#include "support/json.h"
#include "support/memory.h"
#include <float.h>

enum { TOP_LEVEL = 254, GAP_LEVEL = 255 };

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

/* Padding may have taken an end past the largest number. */
static json_t *range_json(plot_range range)
{
    return json_pack("[ff]", fmax(range.low, -DBL_MAX), fmin(range.high, DBL_MAX));
}

static json_t *axis_json(const char *label, bool logarithmic, plot_range range)
{
    range.low = logarithmic ? fmax(range.low, DBL_TRUE_MIN) : range.low;
    return json_pack("{sssbso}", "label", or_empty(label), "log", logarithmic, "range", range_json(range));
}

static json_t *texts_json(const char *const *texts, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_push(&list, json_string(texts[i]));
    return list;
}

/* Without `values`, they count from 0. Any below `foot` are raised to it. */
static json_t *values_json(const double *values, size_t count, bool logarithmic, double foot)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        double value = !values ? (double)i : values[i] < foot ? foot : values[i];
        json_push(&list, is_drawable(value, logarithmic) ? json_real(value) : json_null());
    }
    return list;
}

static opl_status add_series_json(json_t **list, const plot_panel *panel, size_t index, double foot)
{
    static const char *const styles[] = {
        [PLOT_MARKED] = "marked",     [PLOT_LINE] = "line",   [PLOT_DASHED] = "dashed",
        [PLOT_OVERLAID] = "overlaid", [PLOT_MARKS] = "marks", [PLOT_DOTS] = "dots",
        [PLOT_BARS] = "bars"};
    const plot_series *s = &panel->series[index];
    json_auto_t *series =
        json_pack("{sssssssoso}", "style", styles[s->style], "label", or_empty(s->label), "colour",
                  colour_of(panel, index), "x",
                  values_json(s->style == PLOT_BARS ? NULL : s->x, s->count, panel->log_x, -INFINITY), "y",
                  values_json(s->y, s->count, panel->log_y, -INFINITY));
    if (s->low && s->high) {
        TRY(json_put(series, "low", values_json(s->low, s->count, panel->log_y, foot)));
        TRY(json_put(series, "high", values_json(s->high, s->count, panel->log_y, -INFINITY)));
    }
    if (s->names)
        TRY(json_put(series, "names", texts_json(s->names, s->count)));
    json_push(list, json_incref(series));
    return OPL_OK;
}

/* As numbers, an evaluation's images would be ten megabytes of text. */
static json_t *levels_json(const plot_series *image, plot_range range)
{
    size_t pixels = series_value_count(image);
    AUTO_FREE char *digits = allocate(2 * pixels + 1, 1);
    for (size_t k = 0; digits && k < pixels; k++) {
        double share = (image->y[k] / 2 - range.low / 2) / (range.high / 2 - range.low / 2);
        long level = isfinite(image->y[k]) ? lround(TOP_LEVEL * fmin(fmax(share, 0), 1)) : GAP_LEVEL;
        digits[2 * k] = "0123456789abcdef"[level / 16];
        digits[2 * k + 1] = "0123456789abcdef"[level % 16];
    }
    return json_string(digits);
}

static json_t *raster_json(const plot_panel *panel, plot_range values)
{
    const plot_series *image = panel->series;
    return json_pack("{sIsIsbsososo}", "columns", (json_int_t)image->count, "rows", (json_int_t)image->rows,
                     "to_scale", box_of(image).to_scale, "range", range_json(values), "colours",
                     texts_json(palette_of(panel), PALETTE_COLOURS), "levels", levels_json(image, values));
}

static opl_status add_panel_json(json_t **list, const plot_panel *panel)
{
    static const char *const legends[] = {[LEGEND_TOP_RIGHT] = "top right",
                                          [LEGEND_BOTTOM_LEFT] = "bottom left",
                                          [LEGEND_BELOW] = "below",
                                          [LEGEND_TOP_ROW] = "top row"};
    plot_ranges ranges = ranges_of(panel);
    json_auto_t *described = json_pack("{sssoso}", "title", or_empty(panel->title), "x",
                                       axis_json(panel->x_label, panel->log_x, ranges.x), "y",
                                       axis_json(panel->y_label, panel->log_y, ranges.y));
    if (panel_style(panel) == PLOT_IMAGE) {
        TRY(json_put(described, "raster", raster_json(panel, ranges.values)));
    } else {
        json_auto_t *series = json_array();
        for (size_t i = 0; i < panel->series_count; i++)
            TRY(add_series_json(&series, panel, i, ranges.y.low));
        TRY(json_put(described, "series", json_incref(series)));
        TRY(json_put(described, "legend", json_string(legends[panel->legend])));
    }
    json_push(list, json_incref(described));
    return OPL_OK;
}

opl_status opl_figure_describe(const opl_figure *figure, char **json)
{
    REQUIRE(figure);
    REQUIRE(json);
    const plot_figure *plot = &figure->plot;
    json_auto_t *rows = json_array();
    for (size_t r = 0, next = 0; next < plot->panel_count; r++) {
        plot_row row = plot->rows ? plot->rows[r] : (plot_row){NULL, plot->columns};
        json_auto_t *panels = json_array();
        for (size_t end = size_min(next + row.length, plot->panel_count); next < end; next++)
            TRY(add_panel_json(&panels, &plot->panels[next]));
        json_push(&rows, json_pack("{sssO}", "heading", or_empty(row.heading), "panels", panels));
    }
    return json_finish(OPL_OK, json_pack("{sssO}", "title", or_empty(plot->title), "rows", rows), json);
}
