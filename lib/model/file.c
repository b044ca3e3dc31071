/* Saving a model, and loading one without trusting it. */
#include "model/bands.h"
#include "model/kind.h"
#include "model/masks.h"
#include "model/witness.h"
#include "support/option_table.h"
#include <string.h>

opl_status opl_model_save(const opl_model *model, const char *path)
{
    REQUIRE(model);
    REQUIRE(path);
    AUTO_FREE char *settings = NULL;
    json_auto_t *stored = json_deep_copy(model->settings);
    TRY(stored ? witnesses_add(model, stored) : out_of_memory());
    TRY(json_text(stored, &settings));
    return archive_write(path, model->arrays, model->array_count, settings);
}

static opl_status check_version(const opl_model *model, const char *path)
{
    if (!model_find_array(model, "format_version"))
        return failure(OPL_ERROR_FORMAT,
                       "%s is not a model: it has no format_version; give a file that oplearn fit wrote",
                       path);
    double version = model_format(model);
    if (version > LATEST_FORMAT)
        return failure(OPL_ERROR_UNSUPPORTED,
                       "%s has format version %g, later than the %d that oplearn %s reads; upgrade oplearn",
                       path, version, LATEST_FORMAT, opl_version());
    if (!(version >= FIRST_FORMAT) || version != (int)version)
        return failure(OPL_ERROR_FORMAT, "%s is damaged: its format_version names no format; fit it again",
                       path);
    return OPL_OK;
}

static bool read_trajectories(const json_t *settings, json_int_t channels, trajectory_form *form)
{
    const char *letters = json_string_value(json_object_get(settings, "layout"));
    json_int_t history = json_integer_at(settings, "history");
    layout axes;
    if (!letters || !strchr(letters, 's') || layout_parse_trajectories(letters, &axes) != OPL_OK ||
        history < 1 || channels % history != 0)
        return !settings;
    snprintf(form->layout, sizeof form->layout, "%s", letters);
    form->history = (size_t)history;
    return true;
}

static bool read_side(const json_t *settings, side *read)
{
    const char *letters = json_string_value(json_object_get(settings, "layout"));
    json_int_t channels = json_integer_at(settings, "channels");
    layout axes;
    if (!letters || layout_parse(letters, &axes) != OPL_OK || channels < 1 || channels > MAX_CHANNELS ||
        (channels > 1 && axes.channel_axis < 0) ||
        !read_trajectories(json_object_get(settings, "trajectories"), channels, &read->trajectories))
        return false;
    json_int_t parameters = json_integer_at(settings, "parameters");
    if (parameters < 0 || parameters > MAX_CHANNELS)
        return false;
    read->parameters = (int)parameters;
    memcpy(read->layout, axes.letters, sizeof read->layout);
    read->labels = json_object_get(settings, "labels");
    field_shape *shape = &read->shape;
    *shape = (field_shape){.axes = axes.space_count, .channels = (int)channels, .is_mesh = axes.is_mesh};
    int points[OPL_MAX_AXES] = {0};
    if (!json_read_words(json_object_get(settings, "points"), axes.is_mesh ? 0 : shape->axes, points_names,
                         points))
        return false;
    for (int a = 0; a < shape->axes; a++)
        shape_set_points(shape, a, (opl_points)points[a]);
    const json_t *grid = json_object_get(settings, "grid");
    return json_is_null(grid) ||
           (json_read_integers(grid, shape->axes, 1, MAX_FIELD_VALUES, shape->extents) &&
            shape_validate(shape, "") == OPL_OK);
}

static opl_status read_settings(opl_model *model, const char *text)
{
    json_error_t error = {0};
    model->settings = text ? json_loads(text, JSON_REJECT_DUPLICATES, &error) : NULL;
    if (text && !model->settings && (json_error_code(&error) == json_error_out_of_memory || !*error.text))
        return out_of_memory();
    if (!json_is_string(json_object_get(model->settings, "kind")) ||
        !json_is_object(model_training_settings(model)) ||
        !read_side(model_side_settings(model, SIDE_INPUT), &model->sides[SIDE_INPUT]) ||
        !read_side(model_side_settings(model, SIDE_OUTPUT), &model->sides[SIDE_OUTPUT]))
        return failure(OPL_ERROR_FORMAT, "its settings are missing or cannot be read");
    return OPL_OK;
}

static opl_status check_layouts(const opl_model *model)
{
    for (const side *kept = model->sides; kept < model->sides + 2; kept++)
        if (!shape_has_space_axes(&kept->shape) && !model->kind->takes_gridless)
            return failure(OPL_ERROR_FORMAT, "its layout '%s' does not suit its kind", kept->layout);
    return OPL_OK;
}

static opl_status restore(opl_model *model)
{
    TRY(check_layouts(model));
    TRY(masks_restore(model));
    TRY(model->kind->bind(model));
    TRY(familiarity_read(model, &(familiarity){0}));
    return bands_read(model, &(error_bands){0});
}

static opl_status load(opl_model *model, const char *path, kind_finder kind_of)
{
    AUTO_FREE char *settings = NULL;
    TRY(archive_read(path, &model->arrays, &model->array_count, &settings));
    TRY(check_version(model, path));
    opl_status status = read_settings(model, settings);
    if (status == OPL_OK)
        status = kind_of(json_string_value(json_object_get(model->settings, "kind")), path, &model->kind);
    if (status == OPL_OK)
        status = restore(model);
    if (status == OPL_ERROR_FORMAT || status == OPL_ERROR_DATA || status == OPL_ERROR_ARGUMENT)
        return failure(OPL_ERROR_FORMAT, "%s is damaged: %s; restore it or fit it again", path,
                       opl_last_error());
    return status;
}

opl_status model_load(const char *path, kind_finder kind_of, opl_model **model)
{
    opl_model *made;
    ALLOCATE(made, 1);
    made->loaded = true;
    return HAND_OVER(load(made, path, kind_of), made, model, opl_model_free);
}

static opl_status fill_copy(const opl_model *model, opl_model *copy)
{
    for (const archive_array *array = model->arrays; array < model->arrays + model->array_count; array++)
        TRY(model_store_array(copy, array->name, array->view));
    AUTO_FREE char *settings = NULL;
    TRY(json_text(model->settings, &settings));
    TRY(read_settings(copy, settings));
    return restore(copy);
}

opl_status model_copy(const opl_model *model, opl_model **copy)
{
    opl_model *made;
    ALLOCATE(made, 1);
    *made = (opl_model){.kind = model->kind, .loaded = model->loaded};
    return HAND_OVER(fill_copy(model, made), made, copy, opl_model_free);
}
