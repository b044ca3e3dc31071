/* An experiment's curves as a figure on logarithmic axes. */
#include "plot/curves.h"
#include "report/describe.h"
#include "report/report.h"
#include <math.h>
#include <stdlib.h>

/* The memory that a plot_series points into. */
typedef struct {
    char label[160];
    double *values; /* x, y, low and high, one after another */
} series_store;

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

static bool fill_series(const json_t *curve, series_store *store, plot_series *series)
{
    static const char *const keys[] = {"x", "y", "low", "high"};
    size_t count = curve_points(curve);
    double *values = store->values = calloc(4 * count + 1, sizeof *values);
    if (!values)
        return false;
    for (size_t i = 0; i < 4 * count; i++)
        values[i] = curve_value(curve, keys[i / count], i % count);
    write_label(curve, store->label, sizeof store->label);
    bool reference = json_is_true(json_object_get(curve, "reference"));
    bool banded = !reference && figure_at(curve, "runs") > 1;
    *series = (plot_series){.style = count == 1  ? PLOT_MARKS
                                     : reference ? PLOT_DASHED
                                                 : PLOT_MARKED,
                            .label = store->label,
                            .count = count,
                            .x = values,
                            .y = values + count,
                            .low = banded ? values + 2 * count : NULL,
                            .high = banded ? values + 3 * count : NULL};
    return true;
}

static bool fill_panels(const json_t *panels, plot_panel *drawn, plot_series *series, series_store *stores)
{
    for (size_t p = 0; p < json_array_size(panels); p++) {
        const json_t *curves = json_array_get(panels, p), *first = json_array_get(curves, 0);
        drawn[p] = (plot_panel){.title = text_at(first, "panel"),
                                .x_label = text_at(first, "x_name"),
                                .y_label = text_at(first, "y_name"),
                                .log_x = true,
                                .log_y = true,
                                .series = series,
                                .series_count = json_array_size(curves),
                                .legend = LEGEND_BELOW};
        for (size_t i = 0; i < json_array_size(curves); i++)
            if (!fill_series(json_array_get(curves, i), stores++, series++))
                return false;
    }
    return true;
}

plot_outcome curves_plot(const json_t *panels, const char *path)
{
    size_t count = json_array_size(panels), total = 0;
    for (size_t p = 0; p < count; p++)
        total += json_array_size(json_array_get(panels, p));
    plot_panel *drawn = calloc(count + 1, sizeof *drawn);
    plot_series *series = calloc(total + 1, sizeof *series);
    series_store *stores = calloc(total + 1, sizeof *stores);
    size_t columns = count == 1 ? 1 : count % 3 == 0 ? 3 : 2;
    plot_outcome outcome = PLOT_FAILED;
    if (drawn && series && stores && fill_panels(panels, drawn, series, stores))
        outcome = plot_write(&(plot_figure){NULL, drawn, count, columns}, path);
    else
        report_error("%s: out of memory", path);
    for (size_t i = 0; stores && i < total; i++)
        free(stores[i].values);
    free(drawn);
    free(series);
    free(stores);
    return outcome;
}
