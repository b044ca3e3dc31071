/* The picture of a diagnosis. */
#include "figures/panels/field_panels.h"
#include "figures/plot/figure.h"
#include "support/memory.h"

enum { MOST_TERMS = 5, IMAGE_SIDE = 128 };

static void add_line(drawing *d, const json_t *table, const char *key, plot_style style, const char *label,
                     int colour)
{
    const json_t *at = json_object_get(table, "at"), *values = json_object_get(table, key);
    open_series line = add_series(d, style, label, json_array_size(at), colour);
    for (size_t i = 0; i < line.series->count; i++) {
        line.x[i] = json_number_value(json_array_get(at, i));
        line.y[i] = json_number_value(json_array_get(values, i));
    }
}

static void draw_budget(drawing *d)
{
    add_panel(d, (plot_panel){.title = "Error budget, with standard errors", .y_label = "mse"});
    open_series bars = add_series(d, PLOT_BARS, NULL, 0, 1);
    const char *name;
    json_t *error;
    size_t i = 0;
    json_object_foreach (json_object_get(d->report, "standard_errors"), name, error) {
        bars.names[i] = name;
        bars.y[i] = json_number_value(json_object_get(d->report, name));
        bars.low[i] = fmax(bars.y[i] - json_number_value(error), 0);
        bars.high[i] = bars.y[i] + json_number_value(error);
        if (++i == MOST_TERMS)
            break;
    }
    bars.series->count = i;
    bars.series->names = bars.names;
    bars.series->low = bars.low;
    bars.series->high = bars.high;
}

/* A logarithmic axis for errors that span a decade. Otherwise one from zero, so that a small gain looks small.
 * The legend takes the corner that the falling curve leaves free. */
static void scale_errors(plot_panel *panel, const json_t *values, double marked)
{
    double least = INFINITY, greatest = marked;
    for (size_t i = 0; i < json_array_size(values); i++) {
        double value = json_number_value(json_array_get(values, i));
        least = value > 0 ? fmin(least, value) : least;
        greatest = fmax(greatest, value);
    }
    panel->log_y = greatest > 10 * least;
    panel->high = panel->log_y ? 0 : 1.1 * greatest;
    double middle = json_number_value(json_array_get(values, json_array_size(values) / 2));
    bool falls_early = middle < (panel->log_y ? sqrt(least) * sqrt(greatest) : greatest / 3);
    panel->legend = falls_early ? LEGEND_TOP_RIGHT : LEGEND_BOTTOM_LEFT;
}

/* A logarithmic axis of modes suits outputs with most of their energy in the first tenth of them. */
static bool low_modes_dominate(const json_t *spectra)
{
    const json_t *at = json_object_get(spectra, "at"), *energy = json_object_get(spectra, "output");
    double last = json_number_value(json_array_get(at, json_array_size(at) - 1)), sums[2] = {0};
    for (size_t i = 1; i < json_array_size(at); i++) {
        double mode = json_number_value(json_array_get(at, i));
        sums[mode > last / 10] += json_number_value(json_array_get(energy, i)) *
                                  (mode - json_number_value(json_array_get(at, i - 1)));
    }
    return sums[0] > sums[1];
}

static void draw_curve(drawing *d, const char *name, const char *title, const char *x_label, bool log_x,
                       double now)
{
    const json_t *curve = json_object_get(json_object_get(d->report, "curves"), name);
    const json_t *beyond = json_object_get(json_object_get(d->report, "extrapolated"), name);
    double expected = json_number_value(json_object_get(d->report, "expected_mse"));
    plot_panel *panel = add_panel(
        d, (plot_panel){.title = title, .x_label = x_label, .y_label = "expected mse", .log_x = log_x});
    scale_errors(panel, json_object_get(curve, "mse"), expected);
    bool few = json_array_size(json_object_get(curve, "at")) < 20;
    add_line(d, curve, "mse", few ? PLOT_MARKED : PLOT_LINE, "estimated", 1);
    if (beyond)
        add_line(d, beyond, "mse", PLOT_DASHED, "extrapolated", 1);
    add_line(d, beyond ? beyond : curve, "limit", PLOT_DASHED, "with endless samples", PLOT_GREY);
    open_series mark = add_series(d, PLOT_MARKS, "this model", 1, 2);
    mark.x[0] = now;
    mark.y[0] = expected;
    drop_rounding(d);
}

static void draw_curves_and_spectra(drawing *d)
{
    const json_t *modes = json_object_get(d->report, "modes"), *grid = json_object_get(d->report, "grid");
    double widest = 0, points = 1;
    for (size_t a = 0; a < json_array_size(modes); a++) {
        widest = fmax(widest, json_number_value(json_array_get(modes, a)));
        points *= json_number_value(json_array_get(grid, a));
    }
    const json_t *spectra = json_object_get(d->report, "spectra");
    bool log_modes = low_modes_dominate(spectra);
    draw_curve(d, "modes", "Error against modes", "K", log_modes && widest > 0, widest);
    draw_curve(d, "samples", "Error against samples", "samples", true,
               json_number_value(json_object_get(d->report, "samples")));
    draw_curve(d, "grid", "Error against training grid", "points in a field", true, points);

    plot_panel panel = {.title = "Spectrum of the inputs",
                        .x_label = "largest |m| over the axes",
                        .y_label = "mean square",
                        .log_x = log_modes,
                        .log_y = true,
                        .legend = LEGEND_BOTTOM_LEFT};
    add_panel(d, panel);
    add_line(d, spectra, "input", PLOT_LINE, "inputs", 3);
    drop_rounding(d);
    panel.title = "Spectra of the outputs and the error";
    panel.legend = LEGEND_TOP_RIGHT;
    add_panel(d, panel);
    add_line(d, spectra, "output", PLOT_LINE, "outputs", 1);
    add_line(d, spectra, "error", PLOT_LINE, "expected error", 2);
    drop_rounding(d);
}

static void draw_lines(drawing *d, const char *title, const section *truth, const section *prediction)
{
    size_t points = truth->extents[0], shown = points_to_show(truth);
    add_panel(d, (plot_panel){.title = title,
                              .x_label = curve_axis_label(d, "point", shown, points),
                              .y_label = "output",
                              .legend = LEGEND_BELOW});
    add_curve(d, truth, shown, PLOT_LINE, "truth", 1);
    add_curve(d, prediction, shown, PLOT_DASHED, "prediction", 2);
    add_panel(d, (plot_panel){.title = "Prediction less truth", .x_label = "point", .y_label = "difference"});
    section error = section_less(prediction, truth);
    add_curve(d, &error, points, PLOT_LINE, NULL, 2);
}

/* The values of a mesh, or a row of numbers, are in no order, so no line joins them. */
static void draw_marks(drawing *d, const char *title, const char *axis, const section *truth,
                       const section *prediction)
{
    add_panel(
        d, (plot_panel){.title = title, .x_label = "truth", .y_label = "prediction", .legend = LEGEND_BELOW});
    add_agreement(d, truth, prediction, PLOT_MARKS);
    add_panel(d, (plot_panel){.title = "Prediction less truth",
                              .x_label = marks_axis_label(d, axis, truth->extents[0]),
                              .y_label = "difference"});
    section error = section_less(prediction, truth);
    add_marks(d, &error, PLOT_MARKS, NULL, 2);
}

static void draw_images(drawing *d, const char *title, const section *truth, const section *prediction)
{
    raster_of_grid(&d->raster, truth, IMAGE_SIDE);
    plot_panel panel = {.x_label = image_axis_label(d, "axis 1", truth->extents[0], IMAGE_SIDE),
                        .y_label = image_axis_label(d, "axis 2", truth->extents[1], IMAGE_SIDE)};
    add_compared_images(d, panel, (const char *[]){title, "Its prediction", "Prediction less truth"}, truth,
                        prediction);
}

static void draw_example(drawing *d, const opl_diagnosis *diagnosis)
{
    opl_view fields[2];
    if (opl_diagnosis_array(diagnosis, "truth", &fields[0]) != OPL_OK ||
        opl_diagnosis_array(diagnosis, "prediction", &fields[1]) != OPL_OK)
        return;
    const char *title =
        add_text(d, "Held-out sample %.0f%s%s", json_number_value(json_object_get(d->report, "example")),
                 fields[0].rank > 1 && fields[0].extents[0] > 1 ? ", channel 0" : "",
                 fields[0].rank > 3 ? ", middle slice" : "");
    section truth = section_of(&fields[0], 0), prediction = section_of(&fields[1], 0);
    if (fields[0].rank == 1 || json_object_get(d->report, "outputs_on_mesh"))
        draw_marks(d, title, fields[0].rank == 1 ? "column" : "point", &truth, &prediction);
    else if (fields[0].rank == 2)
        draw_lines(d, title, &truth, &prediction);
    else
        draw_images(d, title, &truth, &prediction);
}

opl_status opl_diagnosis_figure(const opl_diagnosis *diagnosis, opl_figure **figure)
{
    REQUIRE(diagnosis);
    REQUIRE(figure);
    AUTO_FREE char *text = NULL;
    TRY(opl_diagnosis_describe(diagnosis, &text));
    json_auto_t *report = json_loads(text, 0, NULL);
    if (!report)
        return out_of_memory();
    AUTO_FREE drawing *d = NULL;
    ALLOCATE(d, 1);
    d->report = report;
    draw_budget(d);
    if (json_object_get(report, "curves"))
        draw_curves_and_spectra(d);
    draw_example(d, diagnosis);
    return figure_keep(&(plot_figure){NULL, d->panels, d->panel_count, columns_for(d)}, figure);
}
