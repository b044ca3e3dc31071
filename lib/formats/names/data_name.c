#include "formats/names/data_name.h"
#include "formats/io/system.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static opl_status find_paths(const char *path, bool by_pattern, text_list *paths)
{
    if (by_pattern)
        return is_pattern(path) ? pattern_find_files(path, paths) : OPL_OK;
    return access(path, F_OK) == 0 ? text_list_add(paths, path) : OPL_OK;
}

/* Tries all of `text` as the path, then what precedes each colon, from the last. */
static opl_status split_at_colon(char *text, data_name *name)
{
    for (size_t end = strlen(text); end > 0; end--) {
        char kept = text[end];
        if (kept != ':' && kept != '\0')
            continue;
        text[end] = '\0';
        opl_status status = find_paths(text, name->by_pattern, &name->paths);
        text[end] = kept;
        if (status != OPL_OK)
            return status;
        if (name->paths.count > 0)
            return copy_text(text + end + (kept == ':'), &name->arrays);
    }
    return OPL_OK;
}

static opl_status not_found(char *text)
{
    char *colon = strrchr(text, ':');
    if (colon && colon > text)
        *colon = '\0';
    if (is_pattern(text))
        return failure(OPL_ERROR_FILE, "%s: no file matches this pattern", text);
    const char *hint = strchr(text, '[') ? "; slices go last and end with ], as in 'data.npz:y[:800]'" : "";
    return failure(OPL_ERROR_FILE, "%s: cannot be read: %s%s", text,
                   system_cause(access(text, F_OK) != 0 ? errno : ENOENT).text, hint);
}

static opl_status split_name(char *text, data_name *name)
{
    char *last = text + strlen(text) - 1, *bracket = strrchr(text, '[');
    bool has_slices = bracket && *last == ']' && access(text, F_OK) != 0;
    if (has_slices)
        *bracket = *last = '\0';
    TRY(split_at_colon(text, name));
    name->by_pattern = name->paths.count == 0;
    if (name->by_pattern)
        TRY(split_at_colon(text, name));
    if (name->paths.count == 0)
        return not_found(text);
    return has_slices ? slices_parse(bracket + 1, name->typed, &name->indices) : OPL_OK;
}

opl_status data_name_parse(const char *typed, data_name *name)
{
    *name = (data_name){0};
    if (!*typed)
        return failure(OPL_ERROR_ARGUMENT, "the name of the data is empty; give PATH[:ARRAY][[SLICES]]");
    TRY(copy_text(typed, &name->typed));
    AUTO_FREE char *text = NULL;
    TRY(copy_text(typed, &text));
    return split_name(text, name);
}

void data_name_free(data_name *name)
{
    free(name->typed);
    free(name->arrays);
    text_list_free(&name->paths);
}
