#include "model/masks.h"
#include "data/mask.h"
#include "model/kind.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

static const char *const array_names[2] = {"input_missing", "output_missing"};

typedef struct {
    char text[48];
} array_name;

/* Of the array with an uneven axis's positions, which say where the mask's points lie on another grid. */
static array_name positions_name(int s, int axis)
{
    array_name name;
    snprintf(name.text, sizeof name.text, "%s_coordinates_%d", array_names[s], axis + 1);
    return name;
}

static opl_status record_positions(opl_model *model, int s)
{
    field_shape *grid = &model->sides[s].missing_grid;
    for (int a = 0; a < grid->axes; a++) {
        if (!grid->coordinates[a])
            continue;
        array_name name = positions_name(s, a);
        size_t count = (size_t)grid->extents[a];
        TRY(model_store_doubles(model, name.text, grid->coordinates[a], count));
        grid->coordinates[a] = model_find_array(model, name.text)->data;
    }
    return OPL_OK;
}

static opl_status restore_positions(opl_model *model, int s)
{
    field_shape *grid = &model->sides[s].missing_grid;
    *grid = model->sides[s].shape;
    for (int a = 0; a < grid->axes; a++) {
        array_name name = positions_name(s, a);
        size_t count = (size_t)grid->extents[a];
        const void *positions = NULL;
        if (model_find_array(model, name.text))
            TRY(model_require_array(model, name.text, OPL_FLOAT64, 1, &count, &positions));
        grid->coordinates[a] = positions;
    }
    return OPL_OK;
}

opl_status masks_record(opl_model *model)
{
    for (int s = 0; s < 2; s++) {
        side *kept = &model->sides[s];
        if (!kept->has_missing)
            continue;
        TRY(model_store_array(model, array_names[s], field_dense(&kept->shape, OPL_BOOL, kept->missing)));
        kept->missing = model_find_array(model, array_names[s])->data;
        TRY(record_positions(model, s));
        size_t count = mask_count(kept->missing, shape_values(&kept->shape));
        TRY(json_put(model_side_settings(model, s), "missing", json_integer((json_int_t)count)));
    }
    return OPL_OK;
}

static opl_status restore_side(opl_model *model, int s, const json_t *stated)
{
    side *kept = &model->sides[s];
    opl_view form = field_dense(&kept->shape, OPL_BOOL, NULL);
    const void *data;
    TRY(model_require_array(model, array_names[s], OPL_BOOL, form.rank, form.extents, &data));
    const unsigned char *bytes = data;
    json_int_t count = 0;
    bool booleans = true;
    for (size_t k = 0, values = shape_values(&kept->shape); k < values; k++) {
        count += bytes[k];
        booleans &= bytes[k] <= 1;
    }
    if (!model->kind->takes_missing || !booleans || count == 0 || count != json_integer_value(stated))
        return failure(OPL_ERROR_FORMAT, "the %s does not agree with the settings", array_names[s]);
    kept->has_missing = true;
    kept->missing = data;
    return restore_positions(model, s);
}

opl_status masks_restore(opl_model *model)
{
    for (int s = 0; s < 2; s++) {
        const json_t *stated = json_object_get(model_side_settings(model, s), "missing");
        if (stated || model_find_array(model, array_names[s]))
            TRY(restore_side(model, s, stated));
    }
    return OPL_OK;
}

/* An input channel that lacked the same points in training as output channel c, or -1. The search starts at the same
 * channel of the latest state. */
static int input_like(const opl_model *model, int c)
{
    const side *in = &model->sides[SIDE_INPUT], *out = &model->sides[SIDE_OUTPUT];
    size_t points = shape_points(&out->shape);
    int channels = in->shape.channels,
        latest = channels > out->shape.channels ? channels - out->shape.channels : 0;
    for (int i = 0; i < channels; i++) {
        int candidate = (latest + c + i) % channels;
        if (memcmp(in->missing + (size_t)candidate * points, out->missing + (size_t)c * points, points) == 0)
            return candidate;
    }
    return -1;
}

opl_status masks_of_predictions(const opl_model *model, const sample_reader *inputs, const field_shape *grid,
                                const opl_options *options, bool **mask)
{
    const side *in = &model->sides[SIDE_INPUT], *out = &model->sides[SIDE_OUTPUT];
    *mask = NULL;
    if (!out->has_missing)
        return OPL_OK;
    field_shape from = shape_with_coordinates_of(&inputs->shape, &in->missing_grid),
                to = options->grid.count ? *grid : shape_with_coordinates_of(grid, &out->missing_grid);
    TRY(mask_resample(out->missing, &out->missing_grid, &to, mask));
    if (!inputs->mask.fetched || !shape_same_grid(&in->missing_grid, &out->missing_grid) ||
        !shape_same_grid(&from, &to))
        return OPL_OK;
    /* On their own grid, the inputs know the region's edge better than the model does. */
    size_t points = shape_points(grid);
    if (!*mask)
        ALLOCATE(*mask, shape_values(grid));
    for (int c = 0; c < grid->channels; c++) {
        int like = input_like(model, c);
        if (like >= 0)
            memcpy(*mask + (size_t)c * points, inputs->mask.fetched + (size_t)like * points, points);
    }
    mask_drop_if_empty(mask, shape_values(grid));
    return OPL_OK;
}

opl_status masks_mark_predictions(const opl_model *model, const bool *mask, const fast_fields *predictions,
                                  const field_shape *grid)
{
    if (!model->sides[SIDE_OUTPUT].has_missing)
        return OPL_OK;
    size_t values = shape_values(grid);
    AUTO_FREE double *field = NULL;
    ALLOCATE(field, values);
    for (size_t i = 0; i < predictions->count; i++) {
        fields_load(predictions, grid, i, field);
        for (size_t k = 0; k < values; k++)
            field[k] = mask && mask[k] ? NAN : isnan(field[k]) ? INFINITY : field[k];
        fields_store(predictions, grid, i, field);
    }
    return OPL_OK;
}

opl_status masks_require_feedback(const opl_model *model, const bool *mask, size_t values,
                                  const field_shape *window)
{
    const side *in = &model->sides[SIDE_INPUT];
    bool same = !mask;
    if (in->has_missing) {
        AUTO_FREE bool *states = NULL;
        if (mask)
            ALLOCATE(states, shape_values(window));
        for (size_t k = 0; mask && k < shape_values(window); k += values)
            memcpy(states + k, mask, values);
        field_shape grid = shape_with_coordinates_of(window, &in->missing_grid);
        TRY(mask_same_region(in->missing, &in->missing_grid, states, &grid, &same));
    }
    return same ? OPL_OK
                : failure(OPL_ERROR_DATA,
                          "--steps feeds predictions back in, but the model's outputs lack other "
                          "points than its inputs; fit it to states that all lack the same");
}
