#include "formats/archive.h"
#include "formats/numpy/npz_writer.h"
#include "formats/table.h"
#include <stdlib.h>
#include <string.h>

static const char settings_name[] = "settings";

static opl_status make_members(const archive_array *arrays, size_t count, const char *settings,
                               npz_member *members)
{
    for (size_t i = 0; i < count; i++) {
        members[i] = (npz_member){.name = arrays[i].name, .header = npy_array_header(&arrays[i].view)};
        TRY(opl_source_from_view(&arrays[i].view, arrays[i].name, &members[i].values));
    }
    if (!settings)
        return OPL_OK;
    size_t length = strlen(settings);
    opl_view text = opl_view_dense(settings, OPL_UINT8, 1, &length);
    members[count] = (npz_member){.name = settings_name, .header = npy_text_header(length)};
    return opl_source_from_view(&text, settings_name, &members[count].values);
}

opl_status archive_write(const char *path, const archive_array *arrays, size_t count, const char *settings)
{
    npz_member *members;
    ALLOCATE(members, count + 1);
    output_file output;
    opl_status status = make_members(arrays, count, settings, members);
    if (status == OPL_OK)
        status = output_open(path, &output);
    if (status == OPL_OK)
        status =
            output_close(&output, npz_write(&output, members, count + (settings != NULL), &(opl_options){0}));
    for (size_t i = 0; i <= count; i++)
        opl_source_free(members[i].values);
    free(members);
    return status;
}

static opl_status copy_whole(stored_array *stored, opl_view *view)
{
    *view = stored->shape;
    view->data = allocate(view_elements(view), opl_type_size(view->type));
    if (!view->data)
        return OPL_ERROR_MEMORY;
    if (view_elements(view) == 0)
        return OPL_OK;
    box whole = box_whole(view);
    opl_view read;
    TRY(stored->kind->read(stored, &whole, &read));
    view_copy(&read, view);
    return OPL_OK;
}

static opl_status load_array(container *file, const entry *chosen, archive_array *loaded)
{
    stored_array *stored;
    TRY(container_open_array(file, chosen, &stored));
    snprintf(loaded->name, sizeof loaded->name, "%s", chosen->name);
    opl_status status = copy_whole(stored, &loaded->view);
    array_free(stored);
    return status;
}

static opl_status load_settings(container *file, char **settings)
{
    const entry *found = container_find(file, settings_name);
    if (!found || strcmp(found->unsupported_type, "bytes") != 0 || found->shape.rank != 0)
        return OPL_OK;
    const placement *place = &found->place;
    TRY(placement_validate(place, &found->shape, file->input->path));
    unsigned char *bytes;
    TRY(region_load(file->input, &place->bytes, &bytes));
    memmove(bytes, bytes + place->layout.offset, place->layout.element_size);
    bytes[place->layout.element_size] = '\0';
    *settings = (char *)bytes;
    return OPL_OK;
}

static opl_status load_all(container *file, archive_array *arrays, size_t *count, char **settings)
{
    if (strcmp(file->format_name, "npz") != 0)
        return failure(OPL_ERROR_FORMAT,
                       "%s: is not a model, but a data file (%s); models come from `oplearn fit`",
                       file->input->path, file->format_name);
    for (size_t i = 0; i < file->count; i++) {
        const entry *found = &file->entries[i];
        if (!found->unsupported_type[0] && !found->too_many_axes && strlen(found->name) < sizeof arrays->name)
            TRY(load_array(file, found, &arrays[(*count)++]));
    }
    return load_settings(file, settings);
}

opl_status archive_read(const char *path, archive_array **arrays, size_t *count, char **settings)
{
    container *file;
    TRY(container_open(path, &file));
    archive_array *loaded = allocate(file->count, sizeof *loaded);
    size_t loaded_count = 0;
    char *text = NULL;
    opl_status status = loaded ? load_all(file, loaded, &loaded_count, &text) : OPL_ERROR_MEMORY;
    container_close(file);
    if (status == OPL_OK) {
        *arrays = loaded;
        *count = loaded_count;
        *settings = text;
        return OPL_OK;
    }
    for (size_t i = 0; i < loaded_count; i++)
        free(loaded[i].view.data);
    free(loaded);
    return status;
}
