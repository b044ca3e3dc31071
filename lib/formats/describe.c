/* Listing a file's arrays as JSON. */
#include "formats/container.h"
#include "oplearn/files.h"
#include "support/json.h"

/* JSON must be UTF-8, which a name in a file need not be. */
static json_t *json_name(char *name)
{
    json_t *text = json_string(name);
    if (text)
        return text;
    for (char *at = name; *at; at++)
        if (*at & 0x80)
            *at = '?';
    return json_string(name);
}

static json_t *json_extents(const opl_view *shape)
{
    json_t *extents = json_array();
    for (int a = 0; a < shape->rank; a++)
        if (json_array_append_new(extents, json_integer((json_int_t)shape->extents[a])) != 0) {
            json_decref(extents);
            return NULL;
        }
    return extents;
}

static opl_status describe_entry(entry *listed, json_t *arrays)
{
    json_t *object = json_object();
    if (json_array_append_new(arrays, object) != 0)
        return out_of_memory();
    TRY(json_put(object, "name", json_name(listed->name)));
    TRY(json_put(object, "shape", json_extents(&listed->shape)));
    return json_put(object, "type",
                    listed->foreign_type[0] ? json_name(listed->foreign_type)
                                            : json_string(opl_type_name(listed->shape.type)));
}

static opl_status describe(const container *file, json_t *root, char **json)
{
    TRY(json_put(root, "format", json_string(file->format->name)));
    TRY(json_put(root, "arrays", json_array()));
    for (size_t i = 0; i < file->count; i++)
        TRY(describe_entry(&file->entries[i], json_object_get(root, "arrays")));
    return json_text(root, json);
}

opl_status opl_file_describe(const char *path, char **json)
{
    REQUIRE(path);
    REQUIRE(json);
    container *file;
    TRY(container_open(path, &file));
    json_t *root = json_object();
    opl_status status = describe(file, root, json);
    json_decref(root);
    container_close(file);
    return status;
}
