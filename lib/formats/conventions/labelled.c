#include "formats/conventions/labelled.h"
#include "data/positions.h"
#include "formats/conventions/decoded.h"
#include <limits.h>
#include <math.h>
#include <string.h>

static const char *leaf_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool is_text(const entry *listed)
{
    return strcmp(listed->unsupported_type, "string") == 0;
}

static opl_status read_attributes(container *file, const entry *chosen, json_t **attributes)
{
    *attributes = json_object();
    if (!*attributes)
        return out_of_memory();
    bool readable =
        !chosen->is_obstacle && !chosen->too_many_axes && (!chosen->unsupported_type[0] || is_text(chosen));
    return file->read_attributes && readable ? file->read_attributes(file, chosen, *attributes) : OPL_OK;
}

static opl_status open_decoded(container *file, const entry *chosen, const json_t *attributes, encoding *how,
                               stored_array **array)
{
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%s%s%s", file->input->path, *chosen->name ? ":" : "", chosen->name);
    TRY(encoding_read(attributes, chosen->shape.type, name, how));
    TRY(container_open_array(file, chosen, array));
    return array_decode(array, how);
}

/* Coordinates with gaps say nothing certain, so they are left out. */
static opl_status put_values(stored_array *array, json_t *dimension)
{
    size_t count = array->shape.extents[0];
    box whole = box_whole(&array->shape);
    opl_view part;
    AUTO_FREE double *values = NULL;
    ALLOCATE(values, count);
    TRY(array->kind->read(array, &whole, &part));
    opl_view copy = opl_view_dense(values, OPL_FLOAT64, 1, &count);
    view_copy(&part, &copy);
    for (size_t j = 0; j < count; j++)
        if (!isfinite(values[j]))
            return OPL_OK;
    return positions_put(dimension, values, count);
}

static opl_status read_coordinates(container *file, const entry *variable, json_t **dimension)
{
    json_auto_t *attributes = NULL;
    TRY(read_attributes(file, variable, &attributes));
    TRY(labels_copy_texts(attributes, dimension));
    if (json_object_get(attributes, "texts"))
        return json_put(*dimension, "texts", json_incref(json_object_get(attributes, "texts")));
    if (variable->unsupported_type[0] || variable->shape.rank > 1 || variable->shape.extents[0] == 0 ||
        variable->shape.extents[0] > MOST_POSITIONS)
        return OPL_OK;
    encoding how;
    stored_array *array = NULL;
    opl_status status = open_decoded(file, variable, attributes, &how, &array);
    if (status == OPL_OK)
        status = put_values(array, *dimension);
    array_free(array);
    if (status == OPL_OK || status == OPL_ERROR_MEMORY)
        return status;
    return json_put(*dimension, "unread", json_string_nocheck(opl_last_error()));
}

/* The variable of a dimension's name, in the array's own group or the nearest above it. */
static const entry *find_coordinates(const container *file, const entry *chosen, int axis, const char *name)
{
    for (int length = (int)(leaf_of(chosen->name) - chosen->name); length >= 0; length--) {
        if (length > 0 && chosen->name[length - 1] != '/')
            continue;
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%.*s%s", length, chosen->name, name);
        const entry *found = container_find(file, path);
        if (found && found->shape.extents[0] == chosen->shape.extents[axis] &&
            (is_text(found) ||
             (found->shape.rank == 1 && !found->unsupported_type[0] && found->shape.type != OPL_COMPLEX128)))
            return found;
    }
    return NULL;
}

static opl_status label_dimension(container *file, const entry *chosen, int axis, json_t *name,
                                  json_t **dimension)
{
    const entry *variable = find_coordinates(file, chosen, axis, json_string_value(name));
    if (!variable) {
        *dimension = json_object();
        return json_put(*dimension, "name", json_incref(name));
    }
    *dimension = json_incref(json_object_get(file->dimensions, variable->name));
    if (*dimension)
        return OPL_OK;
    TRY(read_coordinates(file, variable, dimension));
    TRY(json_put(*dimension, "name", json_incref(name)));
    file->dimensions = file->dimensions ? file->dimensions : json_object();
    return json_object_set_nocheck(file->dimensions, variable->name, *dimension) == 0 ? OPL_OK
                                                                                      : out_of_memory();
}

static opl_status put_dimensions(container *file, const entry *chosen, const json_t *names, json_t *labels)
{
    TRY(json_put(labels, "dimensions", json_array()));
    for (int a = 0; a < chosen->shape.rank; a++) {
        json_t *name = json_array_get(names, (size_t)a);
        json_auto_t *dimension = json_is_string(name) ? NULL : json_object();
        if (json_is_string(name))
            TRY(label_dimension(file, chosen, a, name, &dimension));
        if (json_array_append(json_object_get(labels, "dimensions"), dimension) != 0)
            return out_of_memory();
        if (*label_text(dimension, "unread"))
            TRY(labels_add_warning(labels, "coordinates are left out: %s", label_text(dimension, "unread")));
    }
    return OPL_OK;
}

static opl_status put_encoding(const json_t *attributes, json_t *labels)
{
    json_auto_t *stated = json_object();
    for (const char *const *key = encoding_keys; *key; key++)
        if (json_object_get(attributes, *key))
            TRY(json_put(stated, *key, json_incref(json_object_get(attributes, *key))));
    return json_object_size(stated) > 0 ? json_put(labels, "encoding", json_incref(stated)) : OPL_OK;
}

static opl_status make_labels(container *file, const entry *chosen, const json_t *attributes, json_t **labels)
{
    if (json_object_size(attributes) == (json_object_get(attributes, "storage_fill") ? 1 : 0))
        return OPL_OK;
    char name[256];
    snprintf(name, sizeof name, "%s", leaf_of(chosen->name));
    TRY(labels_copy_texts(attributes, labels));
    TRY(json_put(*labels, "name", attribute_of_text(name)));
    TRY(put_encoding(attributes, *labels));
    if (*label_text(attributes, "warning"))
        TRY(labels_add_warning(*labels, "%s:%s: %s", file->input->path, chosen->name,
                               label_text(attributes, "warning")));
    return put_dimensions(file, chosen, json_object_get(attributes, "dimensions"), *labels);
}

opl_status labelled_describe(container *file, const entry *chosen, json_t **labels)
{
    json_auto_t *attributes = NULL;
    TRY(read_attributes(file, chosen, &attributes));
    return make_labels(file, chosen, attributes, labels);
}

opl_status labelled_open(container *file, const entry *chosen, stored_array **array)
{
    json_auto_t *attributes = NULL, *labels = NULL;
    TRY(read_attributes(file, chosen, &attributes));
    encoding how;
    stored_array *made = NULL;
    TRY(open_decoded(file, chosen, attributes, &how, &made));
    opl_status status = make_labels(file, chosen, attributes, &labels);
    if (status == OPL_OK && *how.marks)
        status = json_put(labels, "missing", json_string(how.marks));
    made->labels = json_incref(labels);
    made->unwritten = how.unwritten;
    return HAND_OVER(status, made, array, array_free);
}

opl_status labelled_mark_companions(container *file)
{
    for (size_t i = 0; i < file->count; i++) {
        const entry *listed = &file->entries[i];
        json_auto_t *attributes = NULL;
        TRY(read_attributes(file, listed, &attributes));
        for (const char *const *key = companion_keys; *key; key++) {
            char words[MOST_ATTRIBUTE_BYTES], path[PATH_MAX];
            snprintf(words, sizeof words, "%s", label_text(attributes, *key));
            for (char *rest = words, *word; (word = strsep(&rest, " "));) {
                snprintf(path, sizeof path, "%.*s%s", (int)(leaf_of(listed->name) - listed->name),
                         listed->name, word);
                const entry *found = container_find(file, path);
                if (found && found != listed)
                    file->entries[found - file->entries].is_secondary = true;
            }
        }
    }
    return OPL_OK;
}
