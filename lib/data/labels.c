#include "data/labels.h"
#include "support/memory.h"
#include <stdarg.h>
#include <string.h>
#include <strings.h>

const char *const label_text_keys[] = {"name", "units", "long_name", "standard_name", "calendar", NULL};

/* Labels that say nothing yet about `rank` axes; NULL if there is no memory. */
static json_t *labels_blank(int rank)
{
    json_t *dimensions = json_array();
    for (int a = 0; a < rank; a++)
        json_push(&dimensions, json_object());
    return json_pack("{so}", "dimensions", dimensions);
}

opl_status labels_copy(const json_t *labels, int rank, json_t **copy)
{
    *copy = labels ? json_deep_copy(labels) : labels_blank(rank);
    return *copy ? OPL_OK : out_of_memory();
}

opl_status labels_copy_texts(const json_t *described, json_t **copy)
{
    json_auto_t *made = json_object();
    for (const char *const *key = label_text_keys; *key; key++)
        if (*label_text(described, *key))
            TRY(json_put(made, *key, json_string(label_text(described, *key))));
    *copy = json_incref(made);
    return made ? OPL_OK : out_of_memory();
}

json_t *labels_dimension(const json_t *labels, int axis)
{
    return json_array_get(json_object_get(labels, "dimensions"), (size_t)axis);
}

const char *label_text(const json_t *described, const char *key)
{
    const char *text = json_string_value(json_object_get(described, key));
    return text ? text : "";
}

bool label_texts_differ(const json_t *a, const json_t *b, const char *key)
{
    return *label_text(a, key) && *label_text(b, key) && strcmp(label_text(a, key), label_text(b, key)) != 0;
}

opl_status labels_add_warning(json_t *labels, const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (!json_object_get(labels, "warnings"))
        TRY(json_put(labels, "warnings", json_array()));
    /* It may hold a path, which need not be UTF-8. Warnings are never stored. */
    json_t *warning = json_string_nocheck(text);
    return json_array_append_new(json_object_get(labels, "warnings"), warning) == 0 ? OPL_OK
                                                                                    : out_of_memory();
}

bool dimension_is_angle(const json_t *dimension)
{
    return strncmp(label_text(dimension, "units"), "degree", 6) == 0;
}

/* 'N' for a latitude and 'E' for a longitude, in any of CF's spellings of their units; else 0. */
static char compass_direction(const json_t *dimension)
{
    const char *units = label_text(dimension, "units");
    if (!dimension_is_angle(dimension))
        return 0;
    units += 6 + strspn(units + 6, "s_");
    return (char)(*units == 'n' || *units == 'N' ? 'N' : *units == 'e' || *units == 'E' ? 'E' : 0);
}

bool dimension_texts_differ(const json_t *a, const json_t *b)
{
    const json_t *mine = json_object_get(a, "texts"), *theirs = json_object_get(b, "texts");
    return mine && theirs && !json_equal(mine, theirs);
}

const char *dimension_entry_name(const json_t *dimension, size_t j)
{
    const char *text = json_string_value(json_array_get(json_object_get(dimension, "texts"), j));
    return text ? text : label_text(json_array_get(json_object_get(dimension, "variables"), j), "name");
}

static size_t named_entries(const json_t *dimension)
{
    return size_max(json_array_size(json_object_get(dimension, "texts")),
                    json_array_size(json_object_get(dimension, "variables")));
}

/* A mesh may have a million names, so only its first few that differ are looked for. */
bool dimension_entry_moved(const json_t *a, const json_t *b, size_t *in_a, size_t *in_b)
{
    size_t count = named_entries(b), searches = count ? (1U << 22) / count + 1 : 0;
    for (*in_a = 0; *in_a < named_entries(a) && searches > 0; ++*in_a) {
        const char *name = dimension_entry_name(a, *in_a);
        if (!*name || strcmp(name, dimension_entry_name(b, *in_a)) == 0)
            continue;
        for (*in_b = 0; *in_b < count; ++*in_b)
            if (strcmp(name, dimension_entry_name(b, *in_b)) == 0)
                return true;
        searches--;
    }
    return false;
}

bool dimension_is_date(const json_t *dimension)
{
    return strstr(label_text(dimension, "units"), " since ") != NULL;
}

bool dimensions_match(const json_t *a, const json_t *b)
{
    if (dimension_is_date(a) && dimension_is_date(b))
        return true;
    if (compass_direction(a) && compass_direction(b))
        return compass_direction(a) == compass_direction(b);
    const char *name = label_text(a, "name");
    /* xarray's dim_0, dim_1, ... say only where an axis stands. */
    return *name && strncmp(name, "dim_", 4) != 0 && strcasecmp(name, label_text(b, "name")) == 0;
}

dimensions_text labels_dimensions_text(const json_t *labels)
{
    dimensions_text result = {"("};
    size_t rank = size_min(json_array_size(json_object_get(labels, "dimensions")), OPL_MAX_RANK), used = 1;
    for (size_t a = 0; a < rank; a++) {
        const char *name = label_text(labels_dimension(labels, (int)a), "name");
        used += (size_t)snprintf(result.text + used, sizeof result.text - used, "%s%.28s", a ? ", " : "",
                                 *name ? name : "?");
    }
    result.text[used] = ')';
    return result;
}
