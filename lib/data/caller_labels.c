/* A source's labels, as callers give and get them. Those have none of the keys that only the library uses. */
#include "data/positions.h"
#include "data/source.h"
#include "support/memory.h"

static const struct {
    const char *key, *entries;
    json_type type;
} lists[] = {{"values", "numbers", JSON_REAL},
             {"texts", "strings", JSON_STRING},
             {"variables", "objects", JSON_OBJECT}};
enum { LISTS = sizeof lists / sizeof *lists };

static opl_status copy_dimension(const json_t *from, json_t **copy)
{
    TRY(labels_copy_texts(from, copy));
    for (size_t i = 0; i < LISTS; i++) {
        const json_t *list = json_object_get(from, lists[i].key);
        if (json_array_size(list) > 0 && json_array_size(list) <= MOST_POSITIONS)
            TRY(json_put(*copy, lists[i].key, json_deep_copy(list)));
    }
    return OPL_OK;
}

static opl_status copy_public(const json_t *from, int rank, json_t **copy)
{
    TRY(labels_copy_texts(from, copy));
    if (json_object_get(from, "moved"))
        TRY(json_put(*copy, "moved", json_deep_copy(json_object_get(from, "moved"))));
    TRY(json_put(*copy, "dimensions", json_array()));
    for (int a = 0; a < rank; a++) {
        json_auto_t *dimension = NULL;
        TRY(copy_dimension(labels_dimension(from, a), &dimension));
        if (json_array_append(json_object_get(*copy, "dimensions"), dimension) != 0)
            return out_of_memory();
    }
    return OPL_OK;
}

opl_status opl_source_labels(const opl_source *source, char **json)
{
    REQUIRE(source);
    REQUIRE(json);
    json_auto_t *labels = NULL;
    TRY(copy_public(source->labels, source->shape.rank, &labels));
    return json_text(labels, json);
}

static opl_status require_texts(const opl_source *source, const json_t *described)
{
    if (!json_is_object(described))
        return failure(OPL_ERROR_ARGUMENT, "%s: its labels, and each dimension's, must be a JSON object",
                       source->name);
    for (const char *const *key = label_text_keys; *key; key++)
        if (json_object_get(described, *key) && !json_is_string(json_object_get(described, *key)))
            return failure(OPL_ERROR_ARGUMENT, "%s: \"%s\" in its labels must be a string", source->name,
                           *key);
    return OPL_OK;
}

static bool is_list_of(const json_t *list, json_type type)
{
    bool suits = json_is_array(list);
    for (size_t j = 0; suits && j < json_array_size(list); j++)
        suits = json_typeof(json_array_get(list, j)) == type;
    return suits;
}

static opl_status require_dimension(const opl_source *source, const json_t *dimension, int axis)
{
    TRY(require_texts(source, dimension));
    size_t extent = source->shape.extents[axis];
    for (size_t i = 0; i < LISTS; i++) {
        const json_t *list = json_object_get(dimension, lists[i].key);
        if (list && (!is_list_of(list, lists[i].type) || json_array_size(list) != extent))
            return failure(OPL_ERROR_ARGUMENT, "%s: \"%s\" in the labels of axis %d must be a list of %zu %s",
                           source->name, lists[i].key, axis, extent, lists[i].entries);
    }
    return OPL_OK;
}

static opl_status require_labels(const opl_source *source, const json_t *labels)
{
    TRY(require_texts(source, labels));
    const json_t *dimensions = json_object_get(labels, "dimensions"),
                 *moved = json_object_get(labels, "moved");
    if (moved && !is_list_of(moved, JSON_STRING))
        return failure(OPL_ERROR_ARGUMENT, "%s: \"moved\" in its labels must be a list of strings",
                       source->name);
    if (dimensions && json_array_size(dimensions) != (size_t)source->shape.rank)
        return failure(OPL_ERROR_ARGUMENT, "%s: \"dimensions\" in its labels must list its %d axes",
                       source->name, source->shape.rank);
    for (int a = 0; dimensions && a < source->shape.rank; a++)
        TRY(require_dimension(source, labels_dimension(labels, a), a));
    return OPL_OK;
}

opl_status opl_source_set_labels(opl_source *source, const char *json)
{
    REQUIRE(source);
    REQUIRE(json);
    json_error_t error;
    json_auto_t *given = json_loads(json, JSON_DECODE_INT_AS_REAL, &error), *labels = NULL;
    if (!given)
        return failure(OPL_ERROR_ARGUMENT, "%s: its labels are not JSON: %s", source->name, error.text);
    TRY(require_labels(source, given));
    TRY(copy_public(given, source->shape.rank, &labels));
    json_decref(source->labels);
    source->labels = json_incref(labels);
    for (int a = 0; a < source->shape.rank; a++)
        if (json_object_get(labels_dimension(labels, a), "variables"))
            source_imply_layout(source, a);
    return OPL_OK;
}
