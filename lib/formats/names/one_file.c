#include "formats/names/one_file.h"
#include "formats/arrays/joined.h"
#include "formats/names/pattern.h"
#include "formats/table.h"
#include <fnmatch.h>
#include <stdlib.h>

static opl_status open_real(container *file, const entry *chosen, stored_array **array)
{
    entry real = *chosen;
    if (real.shape.type == OPL_COMPLEX128)
        entry_set_unsupported(&real, opl_type_name(OPL_COMPLEX128));
    return container_open_array(file, &real, array);
}

static opl_status open_match(void *file, size_t index, stored_array **part)
{
    return open_real(file, &((container *)file)->entries[index], part);
}

static const char *match_label(const void *file, size_t index)
{
    return ((const container *)file)->entries[index].name;
}

static void close_file(void *file)
{
    container_close(file);
}

static int compare_entries(const void *a, const void *b)
{
    return natural_compare(((const entry *)a)->name, ((const entry *)b)->name);
}

/* Moves the entries that match to the front, in natural order, and counts them. */
static opl_status gather_matches(container *file, const char *pattern, size_t *matches)
{
    char *escaped;
    TRY(pattern_escape(pattern + (pattern[0] == '/'), &escaped));
    for (size_t i = 0; i < file->count; i++)
        if (fnmatch(escaped, file->entries[i].name, FNM_PATHNAME) == 0) {
            entry match = file->entries[i];
            file->entries[i] = file->entries[*matches];
            file->entries[(*matches)++] = match;
        }
    free(escaped);
    if (*matches > 1)
        qsort(file->entries, *matches, sizeof *file->entries, compare_entries);
    return OPL_OK;
}

/* A table's first row may be a header, or its first column an index. The user must say which with a slice. */
static opl_status require_unambiguous(const data_name *name, const char *path, const entry *table)
{
    if (table->possible_header_line && name->by_pattern)
        return failure(OPL_ERROR_DATA,
                       "%s: line %zu counts up like a header of column numbers; start it with #", path,
                       table->possible_header_line);
    if (table->possible_header_line && !slices_have_start(&name->indices, 2, 0))
        return failure(OPL_ERROR_DATA,
                       "%s: line %zu counts up like a header of column numbers; name the data '%s[1:]' to "
                       "leave it out, or '%s[0:]' to keep it",
                       path, table->possible_header_line, path, path);
    bool settled = slices_have_start(&name->indices, 2, 1) ||
                   (name->by_pattern && slices_have_start(&name->indices, 3, 2));
    if (table->possible_index_line && !settled)
        return failure(OPL_ERROR_DATA,
                       "%s: from line %zu on, the first column looks like an index column; name the data "
                       "'%s[:, 1:]' to leave it out, or '%s[:, 0:]' to keep it",
                       path, table->possible_index_line, path, path);
    return OPL_OK;
}

opl_status open_in_file(const data_name *name, size_t path_index, const char *arrays, stored_array **array)
{
    container *file;
    TRY(container_open(name->paths.items[path_index], &file));
    size_t matches = 0;
    opl_status status = OPL_OK;
    if (is_pattern(arrays) && !container_find(file, arrays))
        status = gather_matches(file, arrays, &matches);
    if (matches > 0) {
        part_list parts = {matches, file, open_match, match_label, close_file};
        return joined_open(&parts, &(join_rule){.axis = 0, .stacked = true}, name->typed, array);
    }
    const entry *chosen;
    if (status == OPL_OK)
        status = container_choose(file, arrays, &chosen);
    if (status == OPL_OK)
        status = require_unambiguous(name, file->input->path, chosen);
    if (status == OPL_OK)
        status = open_real(file, chosen, array);
    container_close(file);
    return status;
}
