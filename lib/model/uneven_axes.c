#include "model/uneven_axes.h"

static const char *const array_names[2][OPL_MAX_AXES] = {
    {"input_coordinates_1", "input_coordinates_2", "input_coordinates_3", "input_coordinates_4"},
    {"output_coordinates_1", "output_coordinates_2", "output_coordinates_3", "output_coordinates_4"}};

opl_status uneven_axes_record(opl_model *model, int side_index, const field_shape *grid)
{
    int uneven[OPL_MAX_AXES], count = 0;
    for (int a = 0; a < grid->axes; a++) {
        if (!grid->coordinates[a])
            continue;
        size_t extent = (size_t)grid->extents[a];
        TRY(model_store_doubles(model, array_names[side_index][a], grid->coordinates[a], extent));
        uneven[count++] = a + 1;
    }
    return json_put(model_side_settings(model, side_index), "coordinates", json_integers(uneven, count));
}

opl_status uneven_axis_bind(const opl_model *model, const char *name, int axis, field_shape *grid)
{
    const void *stored;
    TRY(model_require_array(model, name, OPL_FLOAT64, 1, &(size_t){(size_t)grid->extents[axis]}, &stored));
    const double *x = grid->coordinates[axis] = stored;
    for (int j = 0; j < grid->extents[axis]; j++)
        if (x[j] < 0 || x[j] > 1 || (j && x[j] <= x[j - 1]))
            return failure(OPL_ERROR_FORMAT, "its coordinates do not increase within [0, 1]");
    return OPL_OK;
}

opl_status uneven_axes_bind(const opl_model *model, int side_index, field_shape *grid)
{
    const json_t *listed = json_object_get(model_side_settings(model, side_index), "coordinates");
    int axes[OPL_MAX_AXES], count = (int)size_min(json_array_size(listed), OPL_MAX_AXES);
    if (!json_read_integers(listed, count, 1, shape_has_space_axes(grid) ? grid->axes : 0, axes))
        return failure(OPL_ERROR_FORMAT, "its list of axes with coordinates cannot be read");
    for (int i = 0; i < count; i++)
        TRY(uneven_axis_bind(model, array_names[side_index][axes[i] - 1], axes[i] - 1, grid));
    return OPL_OK;
}

static opl_status default_coordinates(const field_shape *trained, int axis, bool said_uniform,
                                      const char *flag, field_shape *grid)
{
    if (grid->extents[axis] == trained->extents[axis])
        grid->coordinates[axis] = trained->coordinates[axis];
    else if (trained->coordinates[axis] && !grid->coordinates[axis] && !said_uniform)
        return failure(OPL_ERROR_DATA,
                       "the model was fitted with coordinates for the %d points of space axis %d, and these "
                       "fields have %d; give their --%scoordinates, or --%spoints if they are uniform",
                       trained->extents[axis], axis + 1, grid->extents[axis], flag, flag);
    return OPL_OK;
}

opl_status uneven_axes_apply(const field_shape trained[2], const field_shape shapes[2],
                             const opl_options *options, field_shape grids[2])
{
    const field_shape *in = &trained[SIDE_INPUT], *out = &trained[SIDE_OUTPUT];
    grids[SIDE_INPUT] = shapes[SIDE_INPUT];
    grids[SIDE_OUTPUT] = shapes[SIDE_OUTPUT];
    for (int a = 0; a < in->axes; a++)
        if (!options->coordinates[a].count)
            TRY(default_coordinates(in, a, options->points.count, "", &grids[SIDE_INPUT]));
    for (int a = 0; a < out->axes && !options->grid.count; a++) {
        bool follows_inputs =
            shapes[SIDE_OUTPUT].coordinates[a] &&
            (!shape_has_space_axes(in) || (a < in->axes && axis_same_points(in, a, out, a)));
        if (!options->output_coordinates[a].count && !follows_inputs)
            TRY(default_coordinates(out, a, options->points.count || options->output_points.count, "output-",
                                    &grids[SIDE_OUTPUT]));
    }
    return OPL_OK;
}

opl_status uneven_axes_resolve(const opl_model *model, const field_shape shapes[2],
                               const opl_options *options, field_shape grids[2])
{
    field_shape trained[2];
    for (int s = 0; s < 2; s++) {
        if (!model_training_shape(model, s, &trained[s]))
            trained[s] = model->sides[s].shape;
        if (json_object_get(model_side_settings(model, s), "coordinates"))
            TRY(uneven_axes_bind(model, s, &trained[s]));
    }
    return uneven_axes_apply(trained, shapes, options, grids);
}
