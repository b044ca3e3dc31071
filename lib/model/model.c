/* Building a model, and the settings that every kind has. */
#include "data/agreement.h"
#include "data/view.h"
#include "model/kind.h"
#include "model/masks.h"
#include "model/witness.h"
#include "support/options.h"
#include <stdlib.h>
#include <string.h>

json_t *model_side_settings(const opl_model *model, int side_index)
{
    return json_object_get(model->settings, side_word(side_index));
}

json_t *model_training_settings(const opl_model *model)
{
    return json_object_get(model->settings, "training");
}

/* A model that was not fitted to data has none. */
static bool has_extents(const field_shape *shape)
{
    return shape->axes == 0 || shape->extents[0] > 0;
}

/* The side whose axes a training grid is stored for. */
static const field_shape *first_with_grid(const opl_model *model)
{
    return &model->sides[shape_has_space_axes(&model->sides[SIDE_INPUT].shape) ? SIDE_INPUT : SIDE_OUTPUT]
                .shape;
}

static opl_status record_side(opl_model *model, int side_index)
{
    const field_shape *shape = &model->sides[side_index].shape;
    int points[OPL_MAX_AXES];
    for (int a = 0; a < shape->axes; a++)
        points[a] = (int)shape->points[a];
    json_t *settings = json_object();
    TRY(json_put(model->settings, side_word(side_index), settings));
    TRY(json_put(settings, "layout", json_string(model->sides[side_index].layout)));
    const trajectory_form *form = &model->sides[side_index].trajectories;
    if (form->history)
        TRY(json_put(settings, "trajectories",
                     json_pack("{sssI}", "layout", form->layout, "history", (json_int_t)form->history)));
    TRY(json_put(settings, "channels", json_integer(shape->channels)));
    if (model->sides[side_index].parameters)
        TRY(json_put(settings, "parameters", json_integer(model->sides[side_index].parameters)));
    TRY(json_put(settings, "grid",
                 has_extents(shape) ? json_integers(shape->extents, shape->axes) : json_null()));
    return json_put(settings, "points", json_words(points_names, points, shape->is_mesh ? 0 : shape->axes));
}

/* Keeps a side's labels, but for what belongs to the training samples alone. */
static opl_status record_labels(opl_model *model, const side given[2], int side_index)
{
    side *kept = &model->sides[side_index];
    if (!kept->labels)
        return OPL_OK;
    json_t *labels = json_deep_copy(kept->labels), *dimension;
    TRY(json_put(model_side_settings(model, side_index), "labels", labels));
    kept->labels = labels;
    json_object_del(labels, "missing");
    json_object_del(labels, "warnings");
    json_object_del(labels, "encoding");
    for (int a = 0; kept->layout[a]; a++) {
        json_object_del(labels_dimension(labels, a), "differs");
        json_object_del(labels_dimension(labels, a), "unread");
    }
    for (int k = 0; (dimension = side_dimension(kept, 'n', k)); k++) {
        json_t *lead = NULL;
        json_object_del(dimension, "values");
        json_object_del(dimension, "texts");
        if (side_index == SIDE_OUTPUT)
            TRY(agreement_lead(given, k, &lead));
        if (lead)
            TRY(json_put(dimension, "lead", lead));
    }
    return OPL_OK;
}

static opl_status record_shared(opl_model *model, size_t samples, const opl_per_axis *train_grid)
{
    int64_t version = FIRST_FORMAT;
    TRY(model_store_array(model, "format_version", opl_view_dense(&version, OPL_INT64, 0, NULL)));
    model->settings = json_object();
    TRY(json_put(model->settings, "kind", json_string(model->kind->name)));
    side given[2] = {model->sides[SIDE_INPUT], model->sides[SIDE_OUTPUT]};
    for (int s = 0; s < 2; s++) {
        TRY(record_side(model, s));
        TRY(record_labels(model, given, s));
    }
    TRY(masks_record(model));
    json_t *training = json_object();
    TRY(json_put(model->settings, "training", training));
    TRY(json_put(training, "samples", json_integer((json_int_t)samples)));
    if (train_grid->count == 0)
        return OPL_OK;
    int extents[OPL_MAX_AXES], axes = first_with_grid(model)->axes;
    TRY(per_axis_values(train_grid, "train-grid", axes, extents));
    return json_put(training, "grid", json_integers(extents, axes));
}

opl_status model_create(const model_kind *kind, const side sides[2], size_t samples,
                        const opl_per_axis *train_grid, opl_model **model)
{
    opl_model *made;
    ALLOCATE(made, 1);
    *made = (opl_model){.kind = kind, .sides = {sides[0], sides[1]}};
    return HAND_OVER(record_shared(made, samples, train_grid), made, model, opl_model_free);
}

opl_status model_finish(opl_status status, opl_model *made, opl_model **model)
{
    if (status == OPL_OK)
        status = made->kind->bind(made);
    return HAND_OVER(status, made, model, opl_model_free);
}

opl_status model_fit(const model_kind *kind, sample_pairs *pairs, const opl_options *options,
                     opl_model **model)
{
    TRY(pairs_subsample(pairs, &options->train_grid));
    side sides[2] = {reader_side(&pairs->input), reader_side(&pairs->output)};
    opl_model *made = NULL;
    TRY(model_create(kind, sides, pairs->total, &options->train_grid, &made));
    opl_status fitted = kind->fit(pairs, options, made), status = model_finish(fitted, made, model);
    if (fitted == OPL_OK && status == OPL_ERROR_FORMAT)
        return failure(OPL_ERROR_NUMERIC, "the fit of %s to %s overflowed (%s); rescale the data",
                       pairs->input.source->name, pairs->output.source->name, opl_last_error());
    return status;
}

opl_per_axis model_train_grid(const opl_model *model)
{
    opl_per_axis grid = {.count = first_with_grid(model)->axes};
    const json_t *extents = json_object_get(model_training_settings(model), "grid");
    if (!json_read_integers(extents, grid.count, 1, MAX_FIELD_VALUES, grid.values))
        return (opl_per_axis){0};
    /* Sides with different numbers of axes can only have been given one extent for all. */
    const field_shape *output = &model->sides[SIDE_OUTPUT].shape;
    grid.count = grid.count == output->axes || !shape_has_space_axes(output) ? grid.count : 1;
    return grid;
}

bool model_training_shape(const opl_model *model, int side_index, field_shape *shape)
{
    const field_shape *data = &model->sides[side_index].shape;
    opl_per_axis train_grid = shape_has_space_axes(data) ? model_train_grid(model) : (opl_per_axis){0};
    int extents[OPL_MAX_AXES], firsts[OPL_MAX_AXES], steps[OPL_MAX_AXES];
    memcpy(extents, data->extents, sizeof extents);
    return has_extents(data) && per_axis_values(&train_grid, "train-grid", data->axes, extents) == OPL_OK &&
           shape_subsample(data, extents, shape, firsts, steps);
}

opl_status model_record_fourier_sides(opl_model *model, const int *modes)
{
    for (int s = 0; s < 2; s++) {
        json_t *settings = model_side_settings(model, s);
        int axes = model->sides[s].shape.axes;
        TRY(json_put(settings, "basis",
                     json_words((const char *[]){"fourier"}, (int[OPL_MAX_AXES]){0}, axes)));
        TRY(json_put(settings, "modes", json_integers(modes, axes)));
    }
    return OPL_OK;
}

size_t model_samples(const opl_model *model)
{
    return (size_t)json_integer_at(model_training_settings(model), "samples");
}

void model_require_format(opl_model *model, int version)
{
    int64_t *stored = model_find_array(model, "format_version")->data;
    *stored = version > *stored ? version : *stored;
}

double model_format(const opl_model *model)
{
    const opl_view *stored = model_find_array(model, "format_version");
    double version = 0;
    if (stored && stored->type != OPL_COMPLEX128 && view_elements(stored) == 1) {
        opl_view number = opl_view_dense(&version, OPL_FLOAT64, stored->rank, stored->extents);
        view_copy(stored, &number);
    }
    return version;
}

static opl_status describe(const opl_model *model, json_t *description)
{
    TRY(witnesses_add(model, description));
    TRY(json_put(description, "format_version", json_integer((json_int_t)model_format(model))));
    json_t *arrays = json_array();
    for (const archive_array *array = model->arrays; array < model->arrays + model->array_count; array++)
        json_push(&arrays, json_array_listing(json_string(array->name), &array->view,
                                              json_string(opl_type_name(array->view.type))));
    return json_put(description, "arrays", arrays);
}

opl_status opl_model_describe(const opl_model *model, char **json)
{
    REQUIRE(model);
    REQUIRE(json);
    /* A deep copy, since a shallow one would count references in a model that threads share. */
    json_t *description = json_deep_copy(model->settings);
    return json_finish(describe(model, description), description, json);
}

void model_release(opl_model **model)
{
    opl_model_free(*model);
}

void opl_model_free(opl_model *model)
{
    if (!model)
        return;
    if (model->state)
        model->kind->release(model->state);
    for (size_t i = 0; i < model->array_count; i++)
        free(model->arrays[i].view.data);
    free(model->arrays);
    json_decref(model->settings);
    free(model);
}
