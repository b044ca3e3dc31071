/* The source that a data name opens. */
#include "data/source.h"
#include "formats/names/assemble.h"
#include "oplearn/files.h"
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

typedef struct {
    data_name name;
    stored_array *array;
} file_source;

static opl_status read_file(opl_source *source, const size_t *start, const size_t *count, opl_view *part)
{
    stored_array *array = ((file_source *)source->state)->array;
    box entries = box_whole(&array->shape);
    memcpy(entries.start, start, (size_t)entries.rank * sizeof *start);
    memcpy(entries.count, count, (size_t)entries.rank * sizeof *count);
    return array->kind->read(array, &entries, part);
}

static opl_status expect_file(opl_source *source, unsigned sample_axes, size_t *samples_per_read)
{
    stored_array *array = ((file_source *)source->state)->array;
    reading_plan plan = {box_whole(&array->shape), sample_axes};
    return box_elements(&plan.entries) > 0 ? array->kind->expect(array, &plan, samples_per_read) : OPL_OK;
}

static bool uses_file(const opl_source *source, const char *path)
{
    const file_source *file = source->state;
    return paths_cover(&file->name.paths, path) || paths_cover(&file->array->other_files, path);
}

/* Machines number a shared disk differently, so the device is left out. */
static uLong stamp_files(uLong stamp, const text_list *paths)
{
    for (size_t i = 0; i < paths->count; i++) {
        struct stat file = {0};
        stat(paths->items[i], &file);
        uint64_t facts[] = {file.st_ino, (uint64_t)file.st_size, (uint64_t)file.st_ctim.tv_sec,
                            (uint64_t)file.st_ctim.tv_nsec};
        stamp = crc32_z(stamp, (const Bytef *)facts, sizeof facts);
    }
    return stamp;
}

static uint64_t stamp_of(const file_source *file, const char *name)
{
    uLong named = crc32_z(0, (const Bytef *)name, strlen(name));
    return 1 + (uint64_t)stamp_files(stamp_files(named, &file->name.paths), &file->array->other_files);
}

static void release_file(void *state)
{
    file_source *file = state;
    array_free(file->array);
    data_name_free(&file->name);
    free(file);
}

opl_status opl_source_open(const char *name, const char *layout, opl_source **source)
{
    static const source_kind kind = {
        .read = read_file, .expect = expect_file, .uses_file = uses_file, .release = release_file};
    REQUIRE(name);
    REQUIRE(source);
    file_source *file;
    ALLOCATE(file, 1);
    int channel_axis = -1;
    opl_status status = data_name_parse(name, &file->name);
    file->name.has_no_space = layout && *layout == 'n' && !strpbrk(layout, "pxyzt");
    if (status == OPL_OK)
        status = assemble(&file->name, layout, &file->array, &channel_axis);
    if (status != OPL_OK) {
        release_file(file);
        return status;
    }
    TRY(source_create(&kind, file, name, &file->array->shape, source));
    (*source)->labels = json_incref(file->array->labels);
    (*source)->unwritten = file->array->unwritten;
    source_imply_layout(*source, channel_axis);
    (*source)->stamp = stamp_of(file, name);
    return OPL_OK;
}

int opl_source_uses_file(const opl_source *source, const char *path)
{
    return source && path && source->kind->uses_file && source->kind->uses_file(source, path);
}
