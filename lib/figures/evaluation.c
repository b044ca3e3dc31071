/* The picture of an evaluation: a row each for its median and its worst sample, and one for all the samples. */
#include "assess/evaluation/evaluation.h"
#include "figures/mesh.h"
#include "figures/panels/error_panels.h"
#include "figures/panels/field_panels.h"
#include "figures/plot/figure.h"
#include <inttypes.h>
#include <string.h>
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
    const opl_mesh *mesh;
    double *positions; /* of the nodes, in the sample at hand */
    shown_side input, output;
    bool lacks_memory;
} picture;

/* Then a panel shows all its channels. */
static bool is_table(const shown_side *drawn)
{
    return drawn->form == AS_BARS || drawn->form == AS_NUMBERS;
}

static opl_view array_of(const picture *p, const char *owner, const char *what)
{
    char name[48];
    snprintf(name, sizeof name, "%s_%s", owner, what);
    return evaluation_find_array(p->evaluation, name);
}

/* It shows the last of the states that an input holds, and there the outputs' channel if it has as many. */
static shown_side choose_view(const picture *p, const char *name, const opl_view *field)
{
    shown_side drawn = {name, json_object_get(p->examples, name)};
    const json_t *names = json_object_get(drawn.labels, "channels");
    size_t channels = json_array_size(names);
    bool is_mesh = json_is_true(json_object_get(drawn.labels, "mesh"));
    drawn.has_positions = is_mesh && field->extents[1] == p->mesh->nodes;
    if (field->rank == 1)
        drawn.form = field->extents[0] <= MOST_BARS ? AS_BARS : AS_NUMBERS;
    else if (field->rank > 2 || (drawn.has_positions && p->mesh->coordinates > 1))
        drawn.form = AS_IMAGE;
    else
        drawn.form = is_mesh ? AS_NODES : AS_CURVE;
    const char *first = json_string_value(json_array_get(json_object_get(drawn.labels, "axes"), 0));
    drawn.is_turned =
        field->rank > 2 && first && (strncasecmp(first, "lat", 3) == 0 || strcasecmp(first, "y") == 0);
    bool matches = channels == json_array_size(json_object_get(p->d->report, "channels"));
    size_t channel = matches ? (size_t)json_number_at(p->examples, "channel") : 0;
    drawn.channel = field->extents[0] - channels + channel;
    const char *given = json_string_value(json_array_get(names, channel));
    drawn.of_channel = channels == 1 ? ""
                       : *given      ? add_text(p->d, ", %s", given)
                                     : add_text(p->d, ", channel %zu", channel);
    return drawn;
}

static section section_on(const picture *p, const shown_side *drawn, const opl_view *field)
{
    section s = section_of(field, drawn->channel);
    s.positions[0] = drawn->has_positions ? p->positions : array_of(p, drawn->name, "axis_0").data;
    s.positions[1] = array_of(p, drawn->name, "axis_1").data;
    return drawn->is_turned ? section_turned(&s) : s;
}

static const char *axis_name(const shown_side *drawn, size_t axis)
{
    const char *given =
        json_string_value(json_array_get(json_object_get(drawn->labels, "axes"), axis ^ drawn->is_turned));
    return given && *given ? given : axis ? "y" : "x";
}

/* A panel with its axes labelled, for the first `shown` points of a curve. For an image it also lays out the raster. */
static plot_panel frame_for(picture *p, const shown_side *drawn, const section *s, size_t shown)
{
    drawing *d = p->d;
    const char *x = axis_name(drawn, 0), *y = axis_name(drawn, 1);
    if (drawn->form == AS_CURVE)
        return (plot_panel){.x_label = curve_axis_label(d, x, shown, s->extents[0])};
    if (drawn->form != AS_IMAGE) {
        const char *name = is_table(drawn) ? "channel" : drawn->has_positions ? x : "node";
        return (plot_panel){.x_label = marks_axis_label(d, name, s->extents[0])};
    }
    if (drawn->has_positions) {
        p->lacks_memory |= !raster_of_mesh(&d->raster, p->positions, p->mesh->coordinates, p->mesh->nodes);
        return (plot_panel){.x_label = x, .y_label = y};
    }
    raster_of_grid(&d->raster, s, MOST_SIDE);
    return (plot_panel){.x_label = image_axis_label(d, x, s->extents[0], MOST_SIDE),
                        .y_label = image_axis_label(d, y, s->extents[1], MOST_SIDE)};
}

static void draw_alone(picture *p, const shown_side *drawn, const section *s, size_t shown, const char *title,
                       int colour)
{
    plot_panel panel = frame_for(p, drawn, s, shown);
    panel.title = title;
    if (drawn->form == AS_IMAGE) {
        add_image(p->d, panel, s);
        return;
    }
    add_panel(p->d, panel);
    if (drawn->form == AS_CURVE)
        add_curve(p->d, s, shown, PLOT_LINE, NULL, colour);
    else if (drawn->form == AS_BARS)
        add_bars(p->d, s, json_object_get(drawn->labels, "channels"), NULL, colour);
    else
        add_marks(p->d, s, PLOT_DOTS, NULL, colour);
}

static void draw_input(picture *p, const char *which)
{
    opl_view field = array_of(p, which, "input");
    section input = section_on(p, &p->input, &field);
    const char *title = json_number_at(p->examples, "history") > 1 ? "Last input" : "Input";
    title = is_table(&p->input) ? "Input" : add_text(p->d, "%s%s", title, p->input.of_channel);
    draw_alone(p, &p->input, &input, points_to_show(&input), title, INPUT_COLOUR);
}

static void draw_output(picture *p, const char *which)
{
    drawing *d = p->d;
    const shown_side *drawn = &p->output;
    opl_view truths = array_of(p, which, "truth"), predictions = array_of(p, which, "prediction"),
             spreads = array_of(p, which, "spread");
    section truth = section_on(p, drawn, &truths), prediction = section_on(p, drawn, &predictions);
    const char *of_channel = is_table(drawn) ? "" : drawn->of_channel;
    const char *error_title = "Prediction less truth";
    size_t shown = points_to_show(&truth);
    plot_panel panel = frame_for(p, drawn, &truth, shown);
    if (drawn->form == AS_IMAGE) {
        const char *titles[] = {add_text(d, "Truth%s", of_channel), add_text(d, "Prediction%s", of_channel),
                                error_title};
        add_compared_images(d, panel, titles, &truth, &prediction);
        return;
    }
    panel.title = add_text(d, "%s%s",
                           drawn->form == AS_CURVE && spreads.data ? "Truth, prediction and error band"
                                                                   : "Truth and prediction",
                           of_channel);
    panel.legend = LEGEND_TOP_ROW;
    add_panel(d, panel);
    if (drawn->form == AS_CURVE) {
        section spread = spreads.data ? section_on(p, drawn, &spreads) : truth;
        add_curve(d, &truth, shown, PLOT_LINE, "truth", TRUTH_COLOUR);
        add_banded_curve(d, &prediction, spreads.data ? &spread : NULL, shown, PLOT_OVERLAID, "prediction",
                         PREDICTION_COLOUR);
    } else if (drawn->form == AS_BARS) {
        add_bars(d, &truth, json_object_get(drawn->labels, "channels"), "truth", PALE_TRUTH_COLOUR);
        add_marks(d, &prediction, PLOT_MARKS, "prediction", PREDICTION_COLOUR);
    } else {
        add_marks(d, &truth, PLOT_DOTS, "truth", TRUTH_COLOUR);
        add_marks(d, &prediction, PLOT_DOTS, "prediction", PREDICTION_COLOUR);
    }
    section error = section_less(&prediction, &truth);
    bool has_band = drawn->form == AS_CURVE && spreads.data;
    draw_alone(p, drawn, &error, truth.extents[0], has_band ? "Their difference, and the band" : error_title,
               ERROR_COLOUR);
    if (has_band) { /* round a good prediction it is too thin to see */
        section zero = section_less(&truth, &truth), spread = section_on(p, drawn, &spreads);
        add_banded_curve(d, &zero, &spread, truth.extents[0], PLOT_OVERLAID, NULL, PREDICTION_COLOUR);
    }
}

/* Positions that differ between the samples come, as parameters do, for each sample or each trajectory. */
static opl_status read_positions(const picture *p, size_t sample)
{
    opl_view rows = evaluation_find_array(p->evaluation, "trajectory");
    rows = rows.data ? rows : evaluation_find_array(p->evaluation, "sample");
    const int64_t *row = rows.data;
    return row ? mesh_read(p->mesh, (size_t)row[sample], (size_t)row[rows.extents[0] - 1] + 1, p->positions)
               : OPL_OK;
}

/* "sample 7", "sample 7 at (1, 3)" with several sample axes, or "trajectory 2, step 5". */
static const char *sample_in_words(const picture *p, size_t sample)
{
    char place[OPL_MAX_RANK * 24] = "";
    for (size_t k = 0; k < p->evaluation->column_count; k++) {
        const archive_array *column = &p->evaluation->arrays[k];
        if (strncmp(column->name, "index_", 6) == 0)
            snprintf(place + strlen(place), sizeof place - strlen(place), "%s%" PRId64,
                     *place ? ", " : " at (", ((const int64_t *)column->view.data)[sample]);
    }
    const int64_t *trajectories = evaluation_find_array(p->evaluation, "trajectory").data,
                  *steps = evaluation_find_array(p->evaluation, "step").data;
    if (trajectories && steps)
        return add_text(p->d, "trajectory %" PRId64 "%s%s, step %" PRId64, trajectories[sample], place,
                        *place ? ")" : "", steps[sample]);
    return add_text(p->d, "sample %zu%s%s", sample, place, *place ? ")" : "");
}

static const char *example_heading(const picture *p, const char *which, const char *name, size_t sample)
{
    const char *heading = add_text(p->d, "%s: %s", name, sample_in_words(p, sample));
    const double *errors = evaluation_find_array(p->evaluation, "relative_l2").data;
    double error = errors ? errors[sample] : NAN;
    if (!isnan(error))
        heading = add_text(p->d, "%s; relative L2 error %.3g%s", heading, error,
                           *p->output.of_channel ? " over all channels" : "");
    opl_view parameters = array_of(p, which, "parameters");
    const double *values = parameters.data;
    for (size_t k = 0; values && k < parameters.extents[0] && k < PARAMETERS_IN_A_HEADING; k++)
        heading = add_text(p->d, "%s%s %.3g", heading, k ? "," : "; parameters", values[k]);
    return parameters.extents[0] > PARAMETERS_IN_A_HEADING ? add_text(p->d, "%s, ...", heading) : heading;
}

static opl_status draw_example(picture *p, const char *which, const char *name, plot_row *row)
{
    size_t sample = (size_t)json_number_at(p->examples, which), before = p->d->panel_count;
    TRY(read_positions(p, sample));
    draw_input(p, which);
    draw_output(p, which);
    *row = (plot_row){example_heading(p, which, name, sample), p->d->panel_count - before};
    return OPL_OK;
}

/* What every evaluation has, with or without examples. */
static opl_status draw_errors(drawing *d, const opl_evaluation *evaluation)
{
    TRY(draw_error_spread(d, evaluation));
    if (json_array_size(json_object_get(d->report, "channels")) > 1)
        draw_error_by_channel(d);
    if (json_object_get(d->report, "steps"))
        draw_error_growth(d);
    return OPL_OK;
}

static opl_status draw_summary(picture *p, plot_row *row)
{
    drawing *d = p->d;
    const shown_side *drawn = &p->output;
    size_t before = d->panel_count;
    TRY(read_positions(p, (size_t)json_number_at(p->examples, "median")));
    TRY(draw_errors(d, p->evaluation));
    if (!json_object_get(d->report, "steps"))
        draw_error_spectrum(d, p->evaluation, drawn->channel, drawn->of_channel);
    draw_predicted_numbers(d, p->evaluation, drawn->channel, drawn->of_channel);
    opl_view rms = evaluation_find_array(p->evaluation, "rms_error");
    if (rms.data) {
        section by_point = section_on(p, drawn, &rms);
        draw_alone(p, drawn, &by_point, by_point.extents[0], add_text(d, "RMS error%s", drawn->of_channel),
                   ERROR_COLOUR);
    }
    *row = (plot_row){add_text(d, "All samples (%.0f)", json_number_at(d->report, "samples")),
                      d->panel_count - before};
    return OPL_OK;
}

static const char *title_of(drawing *d, const char *ending)
{
    double error = figure_at(d->report, "relative_l2");
    return add_text(d, "%s error %.3g%s", isnan(error) ? "mean squared" : "relative L2",
                    isnan(error) ? figure_at(d->report, "mse") : error, ending);
}

static opl_status figure_with_examples(picture *p, opl_figure **figure)
{
    opl_view input = array_of(p, "worst", "input"), truth = array_of(p, "worst", "truth");
    p->input = choose_view(p, "input", &input);
    p->output = choose_view(p, "output", &truth);
    if (p->mesh->nodes && !p->input.has_positions && !p->output.has_positions)
        return failure(OPL_ERROR_DATA,
                       "the positions are of %zu nodes, but the data has no such mesh; make "
                       "them for the model that was evaluated",
                       p->mesh->nodes);
    plot_row rows[3];
    TRY(draw_example(p, "median", "Median", &rows[0]));
    TRY(draw_example(p, "worst", "Worst", &rows[1]));
    TRY(draw_summary(p, &rows[2]));
    if (p->lacks_memory)
        return out_of_memory();
    bool is_sliced = input.rank > 3 || truth.rank > 3 || p->mesh->coordinates > 2;
    const char *title = title_of(p->d, is_sliced ? ", shown in middle slices" : "");
    return figure_keep(&(plot_figure){title, p->d->panels, p->d->panel_count, .rows = rows, .row_count = 3},
                       figure);
}

opl_status opl_evaluation_figure(const opl_evaluation *evaluation, const opl_mesh *mesh, opl_figure **figure)
{
    REQUIRE(evaluation);
    REQUIRE(figure);
    AUTO_FREE drawing *d = NULL;
    ALLOCATE(d, 1);
    d->report = evaluation->report;
    const json_t *examples = json_object_get(d->report, "examples");
    if (!examples) {
        TRY(draw_errors(d, evaluation));
        TRY(draw_error_by_sample(d, evaluation));
        return figure_keep(&(plot_figure){title_of(d, ""), d->panels, d->panel_count, columns_for(d)},
                           figure);
    }
    static const opl_mesh no_positions;
    mesh = mesh ? mesh : &no_positions;
    AUTO_FREE double *positions = NULL;
    ALLOCATE(positions, mesh->coordinates * mesh->nodes + 1);
    return figure_with_examples(&(picture){d, evaluation, examples, mesh, positions}, figure);
}
