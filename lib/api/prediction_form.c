#include "api/prediction_form.h"
#include "data/view.h"
#include "model/prediction.h"
#include "oplearn/predict.h"
#include "support/options.h"
#include <string.h>

static opl_status choose_grid(const opl_model *model, const field_shape *input, const side_request *request,
                              const opl_options *options, int *extents)
{
    const field_shape *from = &model->sides[SIDE_INPUT].shape, *to = &model->sides[SIDE_OUTPUT].shape;
    TRY(sides_require_grids(options, (field_shape[]){*from, *to},
                            (const char *[]){"the model's input", "the model's output"}));
    bool one_grid = shape_same_axes(from, to) && memcmp(from->extents, to->extents, sizeof to->extents) == 0;
    memcpy(extents, one_grid ? input->extents : to->extents, sizeof to->extents);
    for (int a = 0; !to->is_mesh && a < to->axes; a++)
        if (request->coordinates[a].count)
            extents[a] = (int)size_min(request->coordinates[a].count, INT32_MAX);
    return per_axis_values(&options->grid, "grid", to->axes, extents);
}

opl_status prediction_layout(const side_request *request, const layout *input_axes, layout *axes)
{
    layout named;
    TRY(layout_parse(request->layout ? request->layout : request->trained->layout, &named));
    const field_shape *trained = &request->trained->shape;
    if (named.space_count != trained->axes || named.is_mesh != trained->is_mesh ||
        (trained->channels > 1 && named.channel_axis < 0))
        return failure(OPL_ERROR_DATA,
                       "the layout '%s' cannot hold the model's outputs; give an --output-layout like '%s'",
                       named.letters, request->trained->layout);
    return layout_with_sample_axes(&named, input_axes->sample_count, axes);
}

opl_status prediction_form_of(const opl_model *model, const opl_view *inputs, const layout *input_axes,
                              const field_shape *input_shape, const opl_options *options,
                              prediction_form *form)
{
    side_request request = request_output(options, model->sides);
    layout axes;
    int grid[OPL_MAX_AXES];
    TRY(prediction_layout(&request, input_axes, &axes));
    TRY(choose_grid(model, input_shape, &request, options, grid));
    size_t extents[OPL_MAX_RANK];
    for (int i = 0; i < axes.sample_count; i++)
        extents[axes.sample_axes[i]] = inputs->extents[input_axes->sample_axes[i]];
    for (int a = 0; a < axes.space_count; a++)
        extents[axes.space_axes[a]] = (size_t)grid[a];
    if (axes.channel_axis >= 0)
        extents[axes.channel_axis] = (size_t)request.trained->shape.channels;
    opl_type type = predicts_in_floats(model, inputs->type, options) ? OPL_FLOAT32 : OPL_FLOAT64;
    form->array = opl_view_dense(NULL, type, axes.rank, extents);
    request.layout = axes.letters;
    return request_resolve(&request, &form->array, "the prediction", &form->axes, &form->shape,
                           &form->placed);
}

void prediction_form_release(prediction_form *form)
{
    placed_coordinates_release(&form->placed);
}

opl_status opl_predict_shape(const opl_model *model, const opl_view *inputs, const opl_options *options,
                             opl_view *shape)
{
    REQUIRE(model);
    REQUIRE(inputs);
    REQUIRE(shape);
    opl_options chosen;
    TRY(options_read(options, &chosen));
    side_request request = request_input(&chosen, model->sides);
    layout axes;
    field_shape fields;
    RELEASED_BY(placed_coordinates_release) placed_coordinates placed = {0};
    RELEASED_BY(prediction_form_release) prediction_form form = {0};
    window_plan windows;
    TRY(windows_plan(&request, inputs, "the input array", &windows));
    inputs = *windows.form.layout ? &windows.shape : inputs;
    TRY(request_resolve(&request, inputs, "the input array", &axes, &fields, &placed));
    TRY(prediction_form_of(model, inputs, &axes, &fields, &chosen, &form));
    *shape = form.array;
    return OPL_OK;
}
