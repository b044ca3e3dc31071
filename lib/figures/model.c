/* The picture of a model. It goes by the arrays and settings of the model's file, and never asks for its kind. */
#include "data/view.h"
#include "figures/panels/field_panels.h"
#include "figures/panels/mode_panels.h"
#include "figures/plot/figure.h"
#include "model/bands.h"
#include <string.h>

enum { IMAGE_SIDE = 128, WINNER_COLOUR = 7 };

static const char *const side_names[] = {[SIDE_INPUT] = "input", [SIDE_OUTPUT] = "output"};

static const opl_view *doubles_of(const opl_model *model, const char *name, int least, int most)
{
    const opl_view *array = weights_of(model, name, least, most);
    return array && array->type == OPL_FLOAT64 ? array : NULL;
}

static opl_status draw_matrix(drawing *d, const opl_model *model)
{
    const opl_view *matrix = doubles_of(model, "matrix", 2, 2);
    if (matrix)
        draw_table(d, (plot_panel){"Linear map", "entry of the input code", "entry of the output code"},
                   matrix->data, matrix->extents[0], matrix->extents[1], (double[2]){0}, TABLE_OF_SIGNED);
    return OPL_OK;
}

static opl_status draw_kernel(drawing *d, const opl_model *model)
{
    const opl_view *centres = weights_of(model, "centers", 2, 2),
                   *coefficients = weights_of(model, "coefficients", 2, 2);
    if (!centres || !coefficients)
        return OPL_OK;
    TRY(draw_sizes_along(
        d, (plot_panel){"What counts in distances", "entry of the input code", "RMS over the centres"},
        centres, 1, centres->extents[1]));
    size_t count = coefficients->extents[0], outputs = coefficients->extents[1];
    AUTO_FREE double *norms = NULL;
    ALLOCATE(norms, count);
    for (size_t j = 0; j < count; j++)
        norms[j] = (double)sqrtl(sum_of_squares(coefficients, j * outputs, outputs, 1));
    sort_descending(norms, count);
    draw_sizes(d, (plot_panel){"Coefficients", "centre, from the largest", "norm"}, norms, count, true);
    return OPL_OK;
}

static const opl_view *layer_of(const opl_model *model, size_t layer)
{
    char name[32];
    snprintf(name, sizeof name, "weights_%zu", layer);
    return weights_of(model, name, 3, 3);
}

static opl_status draw_network(drawing *d, const opl_model *model)
{
    const opl_view *first = layer_of(model, 0);
    if (!first)
        return OPL_OK;
    TRY(draw_sizes_along(d,
                         (plot_panel){"Weights of the first layer", "entry of the input code", "RMS weight"},
                         first, 1, first->extents[1]));
    double sizes[MOST_VALUES];
    size_t count = 0;
    for (const opl_view *layer; count < MOST_VALUES && (layer = layer_of(model, count)); count++)
        sizes[count] =
            (double)sqrtl(sum_of_squares(layer, 0, view_elements(layer), 1) / view_elements(layer));
    draw_sizes(d, (plot_panel){"Weights by layer", "layer", "RMS weight"}, sizes, count, false);
    return OPL_OK;
}

static opl_status draw_lift(drawing *d, const opl_model *model)
{
    const opl_view *lift = weights_of(model, "lift", 2, 2);
    if (!lift || lift->extents[0] < 3) /* its last row is the biases, and one bar would say nothing */
        return OPL_OK;
    return draw_sizes_along(d, (plot_panel){"Weights of the lift", "feature", "RMS weight"}, lift, 0,
                            lift->extents[0] - 1);
}

/* Each side's as shares of their own sum, since the two have different units. */
static opl_status draw_variances(drawing *d, const opl_model *model)
{
    const opl_view *variances[] = {doubles_of(model, "input_variances", 1, 1),
                                   doubles_of(model, "output_variances", 1, 1)};
    if (!variances[SIDE_INPUT] && !variances[SIDE_OUTPUT])
        return OPL_OK;
    add_panel(d,
              (plot_panel){"Principal components", "component", "share of the variance kept", .log_y = true});
    for (int s = 0; s < 2; s++) {
        if (!variances[s])
            continue;
        section values = section_of(variances[s], 0);
        size_t count = values.extents[0];
        long double sum = 0;
        for (size_t k = 0; k < count; k++)
            sum += section_value(&values, k);
        open_series line = add_series(d, line_style_for(count), add_text(d, "%ss", side_names[s]), count,
                                      s == SIDE_INPUT ? 3 : 1);
        for (size_t i = 0; i < line.series->count; i++) {
            size_t k = count <= MOST_VALUES ? i : i * (count - 1) / (MOST_VALUES - 1);
            line.x[i] = (double)k + 1;
            line.y[i] = (double)(section_value(&values, k) / sum);
        }
    }
    return OPL_OK;
}

/* The first channel of a field with extents (channel, space...), or all of a row of numbers. It leaves out the points
 * that the side lacks, if they are known on this grid. */
static opl_status draw_field(drawing *d, const char *title, const opl_view *field, const field_shape *grid,
                             const side *owner, bool is_signed)
{
    size_t points = field->rank == 1 ? field->extents[0] : shape_points(grid);
    AUTO_FREE double *values = allocate(points, sizeof *values);
    AUTO_FREE double *positions =
        allocate((size_t)grid->extents[0] + (size_t)grid->extents[1] + 1, sizeof *positions);
    if (!values || !positions)
        return OPL_ERROR_MEMORY;
    bool has_gaps = owner->missing && shape_same_grid(grid, &owner->missing_grid);
    for (size_t i = 0; i < points; i++)
        values[i] = has_gaps && owner->missing[i] ? NAN : ((const double *)field->data)[i];
    opl_view copy = opl_view_dense(values, OPL_FLOAT64, field->rank, field->extents);
    section s = section_of(&copy, 0);
    for (int a = 0; shape_has_space_axes(grid) && a < grid->axes && a < 2; a++) {
        double *along = positions + (a ? grid->extents[0] : 0);
        for (int j = 0; j < grid->extents[a]; j++)
            along[j] = shape_position(grid, a, j);
        s.positions[a] = along;
    }
    plot_panel panel = {add_text(d, "%s%s%s", title,
                                 field->rank > 1 && field->extents[0] > 1 ? ", channel 0" : "",
                                 field->rank > 3 ? ", middle slice" : "")};
    if (field->rank > 2) {
        raster_of_grid(&d->raster, &s, IMAGE_SIDE);
        panel.x_label = image_axis_label(d, "axis 1", s.extents[0], IMAGE_SIDE);
        panel.y_label = image_axis_label(d, "axis 2", s.extents[1], IMAGE_SIDE);
        plot_panel *added = add_image(d, panel, &s);
        if (is_signed)
            centre_on_zero(added);
        return OPL_OK;
    }
    panel.x_label = shape_has_space_axes(grid)
                        ? "position"
                        : marks_axis_label(d, grid->is_mesh ? "node" : "column", points);
    add_panel(d, panel);
    if (shape_has_space_axes(grid))
        add_curve(d, &s, points, PLOT_LINE, NULL, 1);
    else if (points <= MOST_BARS)
        add_bars(d, &s, NULL, NULL, 1);
    else
        add_marks(d, &s, PLOT_DOTS, NULL, 1);
    return OPL_OK;
}

static opl_status draw_first_components(drawing *d, const opl_model *model)
{
    for (int s = 0; s < 2; s++) {
        const opl_view *components =
            doubles_of(model, add_text(d, "%s_components", side_names[s]), 2, OPL_MAX_AXES + 2);
        field_shape grid;
        if (!components || !model_training_shape(model, s, &grid))
            continue;
        for (int a = 0; a < grid.axes; a++) {
            char name[32];
            snprintf(name, sizeof name, "%s_coordinates_%d", side_names[s], a + 1);
            const opl_view *uneven = doubles_of(model, name, 1, 1);
            grid.coordinates[a] =
                uneven && uneven->extents[0] == (size_t)grid.extents[a] ? uneven->data : NULL;
        }
        opl_view first = field_dense(&grid, OPL_FLOAT64, components->data);
        if (view_elements(&first) * components->extents[0] == view_elements(components))
            TRY(draw_field(d, add_text(d, "First %s component", side_names[s]), &first, &grid,
                           &model->sides[s], true));
    }
    return OPL_OK;
}

static opl_status draw_bands(drawing *d, const opl_model *model)
{
    error_bands bands = {0};
    TRY(bands_read(model, &bands));
    if (!bands.spread)
        return OPL_OK;
    opl_view spread = field_dense(&bands.grid, OPL_FLOAT64, bands.spread);
    return draw_field(d, add_text(d, "%.3g%% band, before a sample's factor", 100 * bands.coverage), &spread,
                      &bands.grid, &model->sides[SIDE_OUTPUT], false);
}

/* The last panel's series of dots with this label, which is added if there is room for it and one more. */
static plot_series *dots_for(drawing *d, const char *label)
{
    size_t panel = d->panel_count - 1, count = d->panels[panel].series_count;
    for (size_t i = 0; i < count; i++)
        if (strcmp(d->series[panel][i].label, label) == 0)
            return &d->series[panel][i];
    return count + 1 < MOST_SERIES ? add_series(d, PLOT_DOTS, label, 0, 0).series : NULL;
}

static opl_status draw_candidates(drawing *d, const opl_model *model)
{
    const json_t *candidates = json_object_get(model->settings, "candidates");
    if (json_array_size(candidates) == 0)
        return OPL_OK;
    bool relative = json_is_number(json_object_get(json_array_get(candidates, 0), "relative_l2"));
    const char *key = relative ? "relative_l2" : "mse";
    plot_panel *panel =
        add_panel(d, (plot_panel){"Trials of the search", "trial",
                                  relative ? "held-out relative L2 error" : "held-out mean squared error",
                                  .log_y = true, .legend = LEGEND_BELOW});
    for (size_t i = 0; i < json_array_size(candidates); i++) {
        const json_t *candidate = json_array_get(candidates, i);
        plot_series *dots = dots_for(d, text_at(candidate, "map"));
        if (!dots || dots->count == MOST_VALUES)
            continue;
        series_values *values = &d->values[d->panel_count - 1][dots - panel->series];
        values->x[dots->count] = (double)i;
        values->y[dots->count++] = figure_at(candidate, key);
        panel->log_y &= figure_at(candidate, key) != 0;
    }
    size_t winner = (size_t)json_integer_at(json_object_get(model->settings, "auto"), "winner");
    open_series mark = add_series(d, PLOT_MARKS, "this model", 1, WINNER_COLOUR);
    mark.x[0] = (double)winner;
    mark.y[0] = figure_at(json_array_get(candidates, winner), key);
    return OPL_OK;
}

static const char *title_of(drawing *d, const opl_model *model)
{
    const json_t *training = model_training_settings(model);
    const char *map = text_at(model->settings, "map");
    size_t samples = model_samples(model);
    if (samples == 0)
        return add_text(d, "%s map", map);
    const char *title = add_text(d, "%s map from %zu sample%s", map, samples, samples == 1 ? "" : "s");
    double rounding = json_number_at(training, "mse_rounding");
    double share = sqrt((figure_at(training, "mse") + rounding) / figure_at(training, "output_mean_square"));
    if (!isfinite(share))
        return title;
    return add_text(d, "%s: training error %s%.3g%% of the outputs' rms", title,
                    rounding > 0 ? "at most " : "", 100 * share);
}

opl_status opl_model_figure(const opl_model *model, opl_figure **figure)
{
    /* Each draws the panels that the model has the arrays for, which are at most MOST_OF_A_PART. */
    static opl_status (*const parts[])(drawing *, const opl_model *) = {
        draw_multiplier, draw_matrix,    draw_kernel,           draw_network, draw_spectral_weights,
        draw_lift,       draw_variances, draw_first_components, draw_bands,   draw_candidates};
    enum { MOST_OF_A_PART = 3 };
    REQUIRE(model);
    REQUIRE(figure);
    AUTO_FREE drawing *d = NULL;
    ALLOCATE(d, 1);
    for (size_t i = 0; i < sizeof parts / sizeof *parts && d->panel_count + MOST_OF_A_PART <= MOST_PANELS;
         i++)
        TRY(parts[i](d, model));
    if (d->panel_count == 0)
        add_panel(d, (plot_panel){"No weights to draw"});
    return figure_keep(&(plot_figure){title_of(d, model), d->panels, d->panel_count, columns_for(d)}, figure);
}
