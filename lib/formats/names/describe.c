/* Listing a file's arrays as JSON. */
#include "formats/names/data_name.h"
#include "formats/table.h"
#include "oplearn/files.h"
#include "support/json.h"
#include <unistd.h>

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

static opl_status add_entry(json_t *arrays, entry *listed)
{
    json_t *type = listed->unsupported_type[0] ? json_name(listed->unsupported_type)
                                               : json_string(opl_type_name(listed->shape.type));
    json_t *object = json_pack("{sososo}", "name", json_name(listed->name), "shape",
                               json_extents(&listed->shape), "type", type);
    return json_array_append_new(arrays, object) == 0 ? OPL_OK : out_of_memory();
}

/* Lists `only`, or without it all the file's arrays. */
static opl_status describe(const char *path, entry *only, char **json)
{
    container *file;
    TRY(container_open(path, &file));
    json_t *root = json_pack("{sss[]}", "format", file->format_name, "arrays");
    opl_status status = root ? OPL_OK : out_of_memory();
    for (size_t i = 0; status == OPL_OK && i < (only ? 1 : file->count); i++)
        status = add_entry(json_object_get(root, "arrays"), only ? only : &file->entries[i]);
    if (status == OPL_OK)
        status = json_text(root, json);
    json_decref(root);
    container_close(file);
    return status;
}

static opl_status describe_data_name(const char *typed, data_name *name, char **json)
{
    TRY(data_name_parse(typed, name));
    opl_source *source;
    TRY(opl_source_open(typed, NULL, &source));
    entry selected = {.name = name->arrays, .shape = source->shape};
    opl_source_free(source);
    return describe(name->paths.items[0], &selected, json);
}

opl_status opl_file_describe(const char *path, char **json)
{
    REQUIRE(path);
    REQUIRE(json);
    if (access(path, F_OK) == 0)
        return describe(path, NULL, json);
    data_name name;
    opl_status status = describe_data_name(path, &name, json);
    data_name_free(&name);
    return status;
}
