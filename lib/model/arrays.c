/* A model's named arrays: adding, removing and finding them. */
#include "data/view.h"
#include "model/model.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *model_add_array(opl_model *model, const char *name, opl_type type, int rank, const size_t *extents)
{
    archive_array array = {.view = opl_view_dense(NULL, type, rank, extents)};
    snprintf(array.name, sizeof array.name, "%s", name);
    archive_array *arrays = allocate(model->array_count + 1, sizeof *arrays);
    array.view.data = arrays ? allocate(view_elements(&array.view), opl_type_size(type)) : NULL;
    if (!array.view.data) {
        free(arrays);
        return NULL;
    }
    for (size_t i = 0; i < model->array_count; i++)
        arrays[i] = model->arrays[i];
    arrays[model->array_count++] = array;
    free(model->arrays);
    model->arrays = arrays;
    return array.view.data;
}

opl_status model_store_array(opl_model *model, const char *name, opl_view array)
{
    if (!model_add_array(model, name, array.type, array.rank, array.extents))
        return OPL_ERROR_MEMORY;
    view_copy(&array, model_find_array(model, name));
    return OPL_OK;
}

opl_status model_store_doubles(opl_model *model, const char *name, const double *values, size_t count)
{
    return model_store_array(model, name, opl_view_dense(values, OPL_FLOAT64, 1, &count));
}

bool name_is_in_part(const char *name, const char *part)
{
    return strncmp(name, part, strlen(part)) == 0 && name[strlen(part)] == '_';
}

void model_remove_part(opl_model *model, const char *part)
{
    size_t kept = 0;
    for (size_t i = 0; i < model->array_count; i++)
        if (name_is_in_part(model->arrays[i].name, part))
            free(model->arrays[i].view.data);
        else
            model->arrays[kept++] = model->arrays[i];
    model->array_count = kept;
    json_object_del(model->settings, part);
}

const opl_view *model_find_array(const opl_model *model, const char *name)
{
    for (size_t i = 0; i < model->array_count; i++)
        if (strcmp(model->arrays[i].name, name) == 0)
            return &model->arrays[i].view;
    return NULL;
}

opl_view array_as_reals(const opl_view *array)
{
    bool is_complex = array->type == OPL_COMPLEX128;
    size_t count = view_elements(array) * (is_complex ? 2 : 1);
    return opl_view_dense(array->data, is_complex ? OPL_FLOAT64 : array->type, 1, &count);
}

static bool array_is_finite(const opl_view *array)
{
    opl_view reals = array_as_reals(array);
    return reals.extents[0] == 0 || (reals.type != OPL_FLOAT64 && reals.type != OPL_FLOAT32) ||
           view_is_finite(&reals);
}

opl_status model_require_array(const opl_model *model, const char *name, opl_type type, int rank,
                               const size_t *extents, const void **data)
{
    const opl_view *array = model_find_array(model, name),
                   expected = opl_view_dense(NULL, type, rank, extents);
    if (!array)
        return failure(OPL_ERROR_FORMAT, "it has no array '%s'", name);
    if (array->type != type || array->rank != rank ||
        memcmp(array->extents, expected.extents, (size_t)rank * sizeof *extents) != 0)
        return failure(OPL_ERROR_FORMAT, "the %s is %s %s, where the settings call for %s %s", name,
                       opl_type_name(array->type), view_extents_text(array).text, opl_type_name(type),
                       view_extents_text(&expected).text);
    if (!array_is_finite(array))
        return failure(OPL_ERROR_FORMAT, "the %s holds a NaN or an infinity", name);
    /* Only the first call writes, since later ones may be on a model that threads share. */
    for (size_t i = 0; i < model->array_count; i++)
        if (&model->arrays[i].view == array && !model->arrays[i].in_use)
            model->arrays[i].in_use = true;
    *data = array->data;
    return OPL_OK;
}

opl_status opl_model_array(const opl_model *model, const char *name, opl_view *array)
{
    REQUIRE(model);
    REQUIRE(name);
    REQUIRE(array);
    const opl_view *found = model_find_array(model, name);
    if (!found)
        return failure(OPL_ERROR_ARGUMENT, "the model has no array '%s'; its description lists those it has",
                       name);
    *array = *found;
    return OPL_OK;
}
