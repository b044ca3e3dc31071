#include "formats/arrays/array.h"
#include <stdlib.h>

box box_whole(const opl_view *shape)
{
    box whole = {.rank = shape->rank};
    for (int a = 0; a < shape->rank; a++) {
        whole.count[a] = shape->extents[a];
        whole.step[a] = 1;
    }
    return whole;
}

size_t box_elements(const box *entries)
{
    size_t elements = 1;
    for (int a = 0; a < entries->rank; a++)
        elements = size_product(elements, entries->count[a]);
    return elements;
}

opl_status box_reserve(const box *entries, opl_type type, scratch *room, opl_view *view)
{
    TRY(scratch_reserve(room, box_elements(entries), opl_type_size(type)));
    *view = opl_view_dense(room->data, type, entries->rank, entries->count);
    return OPL_OK;
}

void *array_create(const array_kind *kind, size_t size, const opl_view *shape)
{
    stored_array *array = allocate(1, size);
    if (array)
        *array = (stored_array){.kind = kind,
                                .shape = opl_view_dense(NULL, shape->type, shape->rank, shape->extents)};
    return array;
}

void array_free(stored_array *array)
{
    if (!array)
        return;
    array->kind->release(array);
    text_list_free(&array->other_files);
    json_decref(array->labels);
    free(array);
}

void *array_wrap(const array_kind *kind, size_t size, const opl_view *shape, stored_array **array)
{
    stored_array *inner = *array;
    *array = array_create(kind, size, shape);
    if (!*array) {
        array_free(inner);
        return NULL;
    }
    (*array)->other_files = inner->other_files;
    inner->other_files = (text_list){0};
    return *array;
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
opl_status array_expect_nothing(stored_array *array, const reading_plan *plan, size_t *samples_per_read)
{
    (void)array, (void)plan, (void)samples_per_read;
    return OPL_OK;
}
