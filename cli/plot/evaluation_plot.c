#include "plot/evaluation_plot.h"
#include "plot/error_panels.h"
#include "plot/field_panels.h"
#include "report/describe.h"
#include "report/evaluation_report.h"
#include "report/report.h"
#include <stdlib.h>
#include <strings.h>

enum { PARAMETERS_IN_A_HEADING = 4 };

typedef enum { AS_BARS, AS_NUMBERS, AS_NODES, AS_CURVE, AS_IMAGE } field_form;

/* How the inputs or the outputs are shown. */
typedef struct {
    const char *name; /* "input" or "output" */
    const json_t *labels;
    field_form form;
    bool has_positions; /* it is the mesh that --positions is for */
    bool is_turned;     /* its first axis is drawn upwards, as a latitude is on a map */
    size_t channel;
    const char *of_channel; /* as in ", channel 2"; empty if there is nothing to say */
} shown_side;

typedef struct {
    drawing *d;
    const opl_evaluation *evaluation;
    const json_t *examples;
    const mesh_positions *mesh;
    double *positions; /* of the nodes, in the sample at hand */
    shown_side input, output;
    bool lacks_memory;
} picture;

/* Then a panel shows all its channels. */
static bool is_table(const shown_side *side)
{
    return side->form == AS_BARS || side->form == AS_NUMBERS;
}

static opl_view array_of(const picture *p, const char *owner, const char *what)
{
    char name[48];
    snprintf(name, sizeof name, "%s_%s", owner, what);
    return evaluation_array(p->evaluation, name);
}

/* It shows the last of the states that an input holds, and there the outputs' channel if it has as many. */
static shown_side choose_view(const picture *p, const char *name, const opl_view *field)
{
    shown_side side = {name, json_object_get(p->examples, name)};
    const json_t *names = json_object_get(side.labels, "channels");
    size_t channels = json_array_size(names);
    bool is_mesh = json_is_true(json_object_get(side.labels, "mesh"));
    side.has_positions = is_mesh && field->extents[1] == p->mesh->nodes;
    if (field->rank == 1)
        side.form = field->extents[0] <= MOST_BARS ? AS_BARS : AS_NUMBERS;
    else if (field->rank > 2 || (side.has_positions && p->mesh->coordinates > 1))
        side.form = AS_IMAGE;
    else
        side.form = is_mesh ? AS_NODES : AS_CURVE;
    const char *first = json_string_value(json_array_get(json_object_get(side.labels, "axes"), 0));
    side.is_turned =
        field->rank > 2 && first && (strncasecmp(first, "lat", 3) == 0 || strcasecmp(first, "y") == 0);
    bool matches = channels == json_array_size(json_object_get(p->d->report, "channels"));
    size_t channel = matches ? (size_t)number_at(p->examples, "channel") : 0;
    side.channel = field->extents[0] - channels + channel;
    const char *given = json_string_value(json_array_get(names, channel));
    side.of_channel = channels == 1 ? ""
                      : *given      ? add_text(p->d, ", %s", given)
                                    : add_text(p->d, ", channel %zu", channel);
    return side;
}

static section section_on(const picture *p, const shown_side *side, const opl_view *field)
{
    section s = section_of(field, side->channel);
    s.positions[0] = side->has_positions ? p->positions : array_of(p, side->name, "axis_0").data;
    s.positions[1] = array_of(p, side->name, "axis_1").data;
    return side->is_turned ? section_turned(&s) : s;
}

static const char *axis_name(const shown_side *side, size_t axis)
{
    const char *given =
        json_string_value(json_array_get(json_object_get(side->labels, "axes"), axis ^ side->is_turned));
    return given && *given ? given : axis ? "y" : "x";
}

/* A panel with its axes labelled, for the first `shown` points of a curve. For an image it also lays out the raster. */
static plot_panel frame_for(picture *p, const shown_side *side, const section *s, size_t shown)
{
    drawing *d = p->d;
    const char *x = axis_name(side, 0), *y = axis_name(side, 1);
    if (side->form == AS_CURVE)
        return (plot_panel){.x_label = curve_axis_label(d, x, shown, s->extents[0])};
    if (side->form != AS_IMAGE) {
        const char *name = is_table(side) ? "channel" : side->has_positions ? x : "node";
        return (plot_panel){.x_label = marks_axis_label(d, name, s->extents[0])};
    }
    if (side->has_positions) {
        p->lacks_memory |= !raster_of_mesh(&d->raster, p->positions, p->mesh->coordinates, p->mesh->nodes);
        return (plot_panel){.x_label = x, .y_label = y};
    }
    raster_of_grid(&d->raster, s, MOST_SIDE);
    return (plot_panel){.x_label = image_axis_label(d, x, s->extents[0], MOST_SIDE),
                        .y_label = image_axis_label(d, y, s->extents[1], MOST_SIDE)};
}

static void draw_alone(picture *p, const shown_side *side, const section *s, size_t shown, const char *title,
                       int colour)
{
    plot_panel panel = frame_for(p, side, s, shown);
    panel.title = title;
    if (side->form == AS_IMAGE) {
        add_image(p->d, panel, s);
        return;
    }
    add_panel(p->d, panel);
    if (side->form == AS_CURVE)
        add_curve(p->d, s, shown, PLOT_LINE, NULL, colour);
    else if (side->form == AS_BARS)
        add_bars(p->d, s, json_object_get(side->labels, "channels"), NULL, colour);
    else
        add_marks(p->d, s, PLOT_DOTS, NULL, colour);
}

static void draw_input(picture *p, const char *which)
{
    opl_view field = array_of(p, which, "input");
    section input = section_on(p, &p->input, &field);
    const char *title = number_at(p->examples, "history") > 1 ? "Last input" : "Input";
    title = is_table(&p->input) ? "Input" : add_text(p->d, "%s%s", title, p->input.of_channel);
    draw_alone(p, &p->input, &input, points_to_show(&input), title, INPUT_COLOUR);
}

static void draw_output(picture *p, const char *which)
{
    drawing *d = p->d;
    const shown_side *side = &p->output;
    opl_view truths = array_of(p, which, "truth"), predictions = array_of(p, which, "prediction"),
             spreads = array_of(p, which, "spread");
    section truth = section_on(p, side, &truths), prediction = section_on(p, side, &predictions);
    const char *of_channel = is_table(side) ? "" : side->of_channel;
    const char *error_title = "Prediction less truth";
    size_t shown = points_to_show(&truth);
    plot_panel panel = frame_for(p, side, &truth, shown);
    if (side->form == AS_IMAGE) {
        const char *titles[] = {add_text(d, "Truth%s", of_channel), add_text(d, "Prediction%s", of_channel),
                                error_title};
        add_compared_images(d, panel, titles, &truth, &prediction);
        return;
    }
    panel.title = add_text(d, "%s%s",
                           side->form == AS_CURVE && spreads.data ? "Truth, prediction and error band"
                                                                  : "Truth and prediction",
                           of_channel);
    panel.legend = LEGEND_TOP_ROW;
    add_panel(d, panel);
    if (side->form == AS_CURVE) {
        section spread = spreads.data ? section_on(p, side, &spreads) : truth;
        add_curve(d, &truth, shown, PLOT_LINE, "truth", TRUTH_COLOUR);
        add_banded_curve(d, &prediction, spreads.data ? &spread : NULL, shown, PLOT_OVERLAID, "prediction",
                         PREDICTION_COLOUR);
    } else if (side->form == AS_BARS) {
        add_bars(d, &truth, json_object_get(side->labels, "channels"), "truth", PALE_TRUTH_COLOUR);
        add_marks(d, &prediction, PLOT_MARKS, "prediction", PREDICTION_COLOUR);
    } else {
        add_marks(d, &truth, PLOT_DOTS, "truth", TRUTH_COLOUR);
        add_marks(d, &prediction, PLOT_DOTS, "prediction", PREDICTION_COLOUR);
    }
    section error = section_less(&prediction, &truth);
    bool has_band = side->form == AS_CURVE && spreads.data;
    draw_alone(p, side, &error, truth.extents[0], has_band ? "Their difference, and the band" : error_title,
               ERROR_COLOUR);
    if (has_band) { /* round a good prediction it is too thin to see */
        section zero = section_less(&truth, &truth), spread = section_on(p, side, &spreads);
        add_banded_curve(d, &zero, &spread, truth.extents[0], PLOT_OVERLAID, NULL, PREDICTION_COLOUR);
    }
}

/* Positions that differ between the samples come, as parameters do, for each sample or each trajectory. */
static bool read_positions(const picture *p, size_t sample)
{
    opl_view rows = evaluation_array(p->evaluation, "trajectory");
    rows = rows.data ? rows : evaluation_array(p->evaluation, "sample");
    const int64_t *row = rows.data;
    return row && mesh_positions_read(p->mesh, (size_t)row[sample], (size_t)row[rows.extents[0] - 1] + 1,
                                      p->positions) == EXIT_SUCCESS;
}

static const char *example_heading(const picture *p, const char *which, const char *name, size_t sample)
{
    const char *heading = add_text(p->d, "%s: %s", name, name_sample(p->evaluation, sample).text);
    double error = sample_figure(p->evaluation, "relative_l2", sample);
    if (!isnan(error))
        heading = add_text(p->d, "%s; relative L2 error %.3g%s", heading, error,
                           *p->output.of_channel ? " over all channels" : "");
    opl_view parameters = array_of(p, which, "parameters");
    const double *values = parameters.data;
    for (size_t k = 0; values && k < parameters.extents[0] && k < PARAMETERS_IN_A_HEADING; k++)
        heading = add_text(p->d, "%s%s %.3g", heading, k ? "," : "; parameters", values[k]);
    return parameters.extents[0] > PARAMETERS_IN_A_HEADING ? add_text(p->d, "%s, ...", heading) : heading;
}

/* These two return false after reporting an error. */
static bool draw_example(picture *p, const char *which, const char *name, plot_row *row)
{
    size_t sample = (size_t)number_at(p->examples, which), before = p->d->panel_count;
    if (!read_positions(p, sample))
        return false;
    draw_input(p, which);
    draw_output(p, which);
    *row = (plot_row){example_heading(p, which, name, sample), p->d->panel_count - before};
    return true;
}

static bool draw_summary(picture *p, plot_row *row)
{
    drawing *d = p->d;
    const shown_side *side = &p->output;
    size_t before = d->panel_count;
    if (!read_positions(p, (size_t)number_at(p->examples, "median")))
        return false;
    draw_error_spread(d, p->evaluation);
    if (json_array_size(json_object_get(d->report, "channels")) > 1)
        draw_error_by_channel(d);
    if (json_object_get(d->report, "steps"))
        draw_error_growth(d);
    else
        draw_error_spectrum(d, p->evaluation, side->channel, side->of_channel);
    draw_predicted_numbers(d, p->evaluation, side->channel, side->of_channel);
    opl_view rms = evaluation_array(p->evaluation, "rms_error");
    if (rms.data) {
        section by_point = section_on(p, side, &rms);
        draw_alone(p, side, &by_point, by_point.extents[0], add_text(d, "RMS error%s", side->of_channel),
                   ERROR_COLOUR);
    }
    *row = (plot_row){add_text(d, "All samples (%.0f)", number_at(d->report, "samples")),
                      d->panel_count - before};
    return true;
}

static bool draw_all(picture *p, const char *subject, const char *path)
{
    opl_view input = array_of(p, "worst", "input"), truth = array_of(p, "worst", "truth");
    p->input = choose_view(p, "input", &input);
    p->output = choose_view(p, "output", &truth);
    plot_row rows[3];
    if (!draw_example(p, "median", "Median", &rows[0]) || !draw_example(p, "worst", "Worst", &rows[1]) ||
        !draw_summary(p, &rows[2]))
        return false;
    if (p->lacks_memory)
        return report_error("%s: out of memory", path) == EXIT_SUCCESS;
    bool is_sliced = input.rank > 3 || truth.rank > 3 || p->mesh->coordinates > 2;
    double error = figure_at(p->d->report, "relative_l2");
    char title[512];
    snprintf(
        title, sizeof title, "%s: %s error %.3g%s", subject, isnan(error) ? "mean squared" : "relative L2",
        isnan(error) ? figure_at(p->d->report, "mse") : error, is_sliced ? ", shown in middle slices" : "");
    plot_figure figure = {title, p->d->panels, p->d->panel_count, .rows = rows, .row_count = 3};
    return plot_write(&figure, path) == PLOT_WRITTEN;
}

bool plot_evaluation(const opl_evaluation *evaluation, const json_t *report, const mesh_positions *mesh,
                     const char *subject, const char *path)
{
    picture p = {calloc(1, sizeof *p.d), evaluation, json_object_get(report, "examples"), mesh,
                 calloc(mesh->coordinates * mesh->nodes + 1, sizeof *p.positions)};
    bool drawn = false;
    if (p.d && p.positions) {
        p.d->report = report;
        drawn = draw_all(&p, subject, path);
    } else {
        report_error("%s: out of memory", path);
    }
    free(p.d);
    free(p.positions);
    return drawn;
}
