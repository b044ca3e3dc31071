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

static json_t *describe_entry(entry *listed)
{
    json_t *type = listed->unsupported_type[0] ? json_name(listed->unsupported_type)
                                               : json_string(opl_type_name(listed->shape.type));
    return json_array_listing(json_name(listed->name), &listed->shape, type);
}

/* Lists `only`, or without it all the file's arrays. */
static opl_status describe(const char *path, entry *only, char **json)
{
    container *file;
    TRY(container_open(path, &file));
    json_t *arrays = json_array();
    for (size_t i = 0; i < (only ? 1 : file->count); i++)
        json_push(&arrays, describe_entry(only ? only : &file->entries[i]));
    json_t *root = json_pack("{ssso}", "format", file->format_name, "arrays", arrays);
    container_close(file);
    return json_finish(OPL_OK, root, json);
}

opl_status opl_file_describe(const char *path, char **json)
{
    REQUIRE(path);
    REQUIRE(json);
    if (access(path, F_OK) == 0)
        return describe(path, NULL, json);
    RELEASED_BY(data_name_free) data_name name = {0};
    TRY(data_name_parse(path, &name));
    opl_source *source;
    TRY(opl_source_open(path, NULL, &source));
    entry selected = {.name = name.arrays, .shape = source->shape};
    opl_source_free(source);
    return describe(name.paths.items[0], &selected, json);
}
