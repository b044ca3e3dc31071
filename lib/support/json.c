#include "support/json.h"
#include "support/memory.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

opl_status json_put(json_t *object, const char *key, json_t *value)
{
    return json_object_set_new(object, key, value) == 0 ? OPL_OK : out_of_memory();
}

json_t *json_finite(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

void json_push(json_t **array, json_t *value)
{
    if (json_array_append_new(*array, value) != 0) {
        json_decref(*array);
        *array = NULL;
    }
}

json_t *json_integers(const int *values, int count)
{
    json_t *array = json_array();
    for (int i = 0; i < count; i++)
        json_push(&array, json_integer(values[i]));
    return array;
}

json_t *json_array_listing(json_t *name, const opl_view *shape, json_t *type)
{
    json_t *extents = json_array();
    for (int a = 0; a < shape->rank; a++)
        json_push(&extents, json_integer((json_int_t)shape->extents[a]));
    return json_pack("{sososo}", "name", name, "shape", extents, "type", type);
}

bool json_read_integers(const json_t *array, int count, int low, int high, int *values)
{
    if (!json_is_array(array) || json_array_size(array) != (size_t)count)
        return false;
    for (int i = 0; i < count; i++) {
        const json_t *entry = json_array_get(array, (size_t)i);
        if (!json_is_integer(entry) || json_integer_value(entry) < low || json_integer_value(entry) > high)
            return false;
        values[i] = (int)json_integer_value(entry);
    }
    return true;
}

double json_number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

json_int_t json_integer_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static bool json_is_text(const json_t *value, const char *text)
{
    return json_is_string(value) && strcmp(json_string_value(value), text) == 0;
}

bool json_text_is(const json_t *object, const char *key, const char *text)
{
    return json_is_text(json_object_get(object, key), text);
}

json_t *json_words(const char *const *names, const int *values, int count)
{
    json_t *array = json_array();
    for (int i = 0; i < count; i++)
        json_push(&array, json_string(names[values[i]]));
    return array;
}

int json_word_index(const json_t *value, const char *const *names)
{
    for (int i = 0; names[i]; i++)
        if (json_is_text(value, names[i]))
            return i;
    return -1;
}

bool json_read_words(const json_t *array, int count, const char *const *names, int *values)
{
    bool valid = json_is_array(array) && json_array_size(array) == (size_t)count;
    for (int i = 0; valid && i < count; i++) {
        values[i] = json_word_index(json_array_get(array, (size_t)i), names);
        valid = values[i] >= 0;
    }
    return valid;
}

opl_status json_text(const json_t *value, char **text)
{
    /* Into a buffer of our own: json_dumps 2.14 can drop a key when its buffer fails to grow. */
    size_t size = json_dumpb(value, NULL, 0, JSON_COMPACT);
    char *made;
    ALLOCATE(made, size + 1);
    if (size == 0 || json_dumpb(value, made, size, JSON_COMPACT) != size) {
        free(made);
        return out_of_memory();
    }
    *text = made;
    return OPL_OK;
}

opl_status json_finish(opl_status status, json_t *value, char **text)
{
    if (status == OPL_OK)
        status = value ? json_text(value, text) : out_of_memory();
    json_decref(value);
    return status;
}
