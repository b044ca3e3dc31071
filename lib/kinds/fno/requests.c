/* What cannot be fitted as asked, and what can but is probably a mistake. */
#include "kinds/fno/recipe.h"
#include "support/options.h"
#include <math.h>

enum { FEW_POINTS = 4, FAR_LARGER = 3 };

opl_status recipe_check_request(const sample_pairs *pairs, const opl_model *model, const opl_options *options,
                                const opl_network_options *given)
{
    const field_shape *input = &pairs->input.shape, *output = &pairs->output.shape;
    if (input->axes != output->axes || input->axes > FNO_MAX_AXES)
        return failure(OPL_ERROR_DATA,
                       "--map fno needs 1 to 3 space axes, as many on both sides, but %s is %s and %s is %s; "
                       "name any channels with a c in --layout, or use --basis pca --map mlp",
                       pairs->input.source->name, shape_grid_text(input).text, pairs->output.source->name,
                       shape_grid_text(output).text);
    if (options->backend == OPL_BACKEND_REF)
        return failure(OPL_ERROR_ARGUMENT, "the reference predicts with an FNO but does not train one; leave "
                                           "out --backend ref, and check the model afterwards");
    if (given->width > FNO_MOST_WIDTH)
        return failure(OPL_ERROR_ARGUMENT, "--width is %d, and an FNO's is at most %d; 16 to 64 is usual",
                       given->width, FNO_MOST_WIDTH);
    if (given->unroll > 1 && !model->sides[SIDE_INPUT].trajectories.history)
        return failure(OPL_ERROR_ARGUMENT, "--unroll is for trajectories; give one array, with an s for the "
                                           "steps in its --layout, as in nsxy");
    size_t windows = given->unroll > 1 ? windows_count(&pairs->input.windows) : 1;
    if (given->unroll > windows)
        return failure(OPL_ERROR_DATA,
                       "%s has %zu states after those that the model starts from; give at most --unroll %zu",
                       pairs->input.source->name, windows, windows);
    return OPL_OK;
}

static void warn_of_axis(const sample_pairs *pairs, const data_survey *survey, const opl_options *options,
                         const fno_recipe *recipe, int a)
{
    const field_shape *shape = &pairs->input.shape;
    bool periodic = recipe->model.design.periodic[a];
    if (!options->layout && shape->axes > 1 && shape->extents[a] <= FEW_POINTS)
        options_warn(
            options,
            "space axis %d of %s has only %d points; if those are channels, give a --layout such as ncxy",
            a + 1, pairs->input.source->name, shape->extents[a]);
    if (periodic && !survey->periodic[a])
        options_warn(options,
                     "%s takes space axis %d for periodic, but the fields do not join up across its ends; if "
                     "it has walls, leave that out",
                     recipe->earlier ? "the model of --start-from" : "--augment shift", a + 1);
    if (!periodic && options->augment & OPL_AUGMENT_FLIP && !options->points.count && !shape->coordinates[a])
        options_warn(
            options,
            "--augment flip takes the first point of space axis %d to lie on a wall, and the last a cell "
            "short of the other; if both or neither lie on one, give --points closed or centered",
            a + 1);
}

opl_status recipe_hold_to_data(const sample_pairs *pairs, const data_survey *survey,
                               const opl_options *options, const fno_recipe *recipe)
{
    const fno_model *model = &recipe->model;
    const spread *learned = model->design.adds_input ? &survey->changes : &survey->outputs;
    for (int c = 0; recipe->earlier && c < model->design.outputs; c++)
        if (model->scales[SIDE_OUTPUT][c] == 0 &&
            ((model->design.adds_input && !survey->has_changes) || learned->deviations[c] > 0))
            return failure(OPL_ERROR_DATA,
                           "the model of --start-from had nothing to learn in output channel %d, and cannot "
                           "learn that of %s; leave out --start-from",
                           c, pairs->output.source->name);
    for (int c = 0; recipe->earlier && c < model->design.inputs; c++) {
        double scale = model->scales[SIDE_INPUT][c],
               offset = survey->inputs.means[c] - model->means[SIDE_INPUT][c];
        double size = hypot(survey->inputs.deviations[c], offset) / scale;
        if (size > FAR_LARGER)
            options_warn(options,
                         "channel %d of %s is %.2g times the size that the model of --start-from knows, so a "
                         "new model may do better; check the units",
                         c, pairs->input.source->name, size);
    }
    for (int a = 0; a < model->design.axes; a++)
        warn_of_axis(pairs, survey, options, recipe, a);
    return OPL_OK;
}
