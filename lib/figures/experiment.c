/* An experiment's curves as a figure on logarithmic axes, and as a table. */
#include "figures/panels/reports.h"
#include "figures/plot/figure.h"
#include "formats/io/output.h"
#include "formats/text/cells.h"
#include "support/json.h"
#include "support/memory.h"
#include <string.h>

static double curve_value(const json_t *curve, const char *key, size_t point)
{
    return number_or_nan(json_array_get(json_object_get(curve, key), point));
}

static size_t curve_points(const json_t *curve)
{
    return json_array_size(json_object_get(curve, "x"));
}

static opl_status curves_of_figure(const char *json, const char *name, json_t **chosen)
{
    json_auto_t *result = json_loads(json, 0, NULL);
    const json_t *curves = json_object_get(result, "curves");
    *chosen = json_array();
    for (size_t i = 0; i < json_array_size(curves); i++)
        if (json_text_is(json_array_get(curves, i), "figure", name))
            json_push(chosen, json_incref(json_array_get(curves, i)));
    if (!*chosen)
        return out_of_memory();
    if (json_array_size(*chosen) == 0)
        return failure(OPL_ERROR_ARGUMENT,
                       "no curve is of the figure '%s'; give the JSON of opl_experiment, and "
                       "the \"figure\" of one of its curves",
                       name);
    return OPL_OK;
}

typedef struct {
    char text[160];
} curve_label;

static void write_label(const json_t *curve, char *label, size_t size)
{
    const char *name = text_at(curve, "label");
    double slope = figure_at(curve, "slope"), expected = figure_at(curve, "expected_slope");
    if (isnan(slope))
        snprintf(label, size, "%s", name);
    else if (isnan(expected))
        snprintf(label, size, "%s: slope %.2f", name, slope);
    else
        snprintf(label, size, "%s: slope %.2f (expected %.2g)", name, slope, expected);
}

/* `values` gets x, y, low and high, one after another. */
static plot_series series_of(const json_t *curve, curve_label *label, double *values)
{
    static const char *const keys[] = {"x", "y", "low", "high"};
    size_t count = curve_points(curve);
    for (size_t i = 0; i < 4 * count; i++)
        values[i] = curve_value(curve, keys[i / count], i % count);
    write_label(curve, label->text, sizeof label->text);
    bool reference = json_is_true(json_object_get(curve, "reference"));
    bool banded = !reference && figure_at(curve, "runs") > 1;
    return (plot_series){.style = count == 1  ? PLOT_MARKS
                                  : reference ? PLOT_DASHED
                                              : PLOT_MARKED,
                         .label = label->text,
                         .count = count,
                         .x = values,
                         .y = values + count,
                         .low = banded ? values + 2 * count : NULL,
                         .high = banded ? values + 3 * count : NULL};
}

/* Starts a panel, still without series, for each that the curves name. Returns how many there are. */
static size_t list_panels(const json_t *curves, plot_panel *panels)
{
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(curves); i++) {
        const json_t *curve = json_array_get(curves, i);
        size_t p = 0;
        while (p < count && strcmp(panels[p].title, text_at(curve, "panel")) != 0)
            p++;
        if (p == count)
            panels[count++] = (plot_panel){.title = text_at(curve, "panel"),
                                           .x_label = text_at(curve, "x_name"),
                                           .y_label = text_at(curve, "y_name"),
                                           .log_x = true,
                                           .log_y = true,
                                           .legend = LEGEND_BELOW};
    }
    return count;
}

opl_status opl_experiment_figure(const char *json, const char *name, opl_figure **figure)
{
    REQUIRE(json);
    REQUIRE(name);
    REQUIRE(figure);
    json_auto_t *curves = NULL;
    TRY(curves_of_figure(json, name, &curves));
    size_t total = json_array_size(curves), points = 0;
    for (size_t i = 0; i < total; i++)
        points += curve_points(json_array_get(curves, i));
    AUTO_FREE plot_panel *panels = allocate(total, sizeof *panels);
    AUTO_FREE plot_series *series = allocate(total, sizeof *series);
    AUTO_FREE curve_label *labels = allocate(total, sizeof *labels);
    AUTO_FREE double *values = allocate(4 * points + 1, sizeof *values);
    if (!panels || !series || !labels || !values)
        return OPL_ERROR_MEMORY;
    size_t count = list_panels(curves, panels), next = 0;
    double *unused = values;
    for (plot_panel *panel = panels; panel < panels + count; panel++) {
        panel->series = &series[next];
        for (size_t i = 0; i < total; i++) {
            if (strcmp(text_at(json_array_get(curves, i), "panel"), panel->title) != 0)
                continue;
            series[next] = series_of(json_array_get(curves, i), &labels[i], unused);
            unused += 4 * series[next++].count;
            panel->series_count++;
        }
    }
    return figure_keep(&(plot_figure){NULL, panels, count, count == 1 ? 1 : count % 3 == 0 ? 3 : 2}, figure);
}

static void put_quoted(FILE *stream, const char *text)
{
    fputc('"', stream);
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', stream);
        fputc(*text, stream);
    }
    fputc('"', stream);
}

static void put_cell(FILE *stream, double value)
{
    fputc(',', stream);
    if (!isnan(value))
        fprintf(stream, "%.9g", value);
}

static const char *const text_columns[] = {"panel", "label", "x_name", "y_name", NULL};
static const char *const point_columns[] = {"x", "y", "low", "high", NULL};
static const char *const curve_columns[] = {"runs",     "slope",          "slope_from",
                                            "slope_to", "expected_slope", NULL};

static void put_row(FILE *stream, const json_t *curve, size_t point)
{
    for (const char *const *key = text_columns; *key; key++) {
        fputs(key == text_columns ? "" : ",", stream);
        put_quoted(stream, text_at(curve, *key));
    }
    for (const char *const *key = point_columns; *key; key++)
        put_cell(stream, curve_value(curve, *key, point));
    for (const char *const *key = curve_columns; *key; key++)
        put_cell(stream, figure_at(curve, *key));
    fputc('\n', stream);
}

static opl_status put_table(FILE *stream, const json_t *curves)
{
    locale_t hosts;
    TRY(c_locale_enter(&hosts));
    const char *const *columns[] = {text_columns, point_columns, curve_columns};
    for (int group = 0; group < 3; group++)
        for (const char *const *key = columns[group]; *key; key++)
            fprintf(stream, "%s%s", key == text_columns ? "" : ",", *key);
    fputc('\n', stream);
    for (size_t i = 0; i < json_array_size(curves); i++)
        for (size_t point = 0; point < curve_points(json_array_get(curves, i)); point++)
            put_row(stream, json_array_get(curves, i), point);
    c_locale_leave(hosts);
    return OPL_OK;
}

opl_status opl_experiment_write_csv(const char *json, const char *name, const char *path)
{
    REQUIRE(json);
    REQUIRE(name);
    REQUIRE(path);
    json_auto_t *curves = NULL;
    TRY(curves_of_figure(json, name, &curves));
    output_file output;
    TRY(output_open(path, &output));
    return output_close(&output, put_table(output.stream, curves));
}
