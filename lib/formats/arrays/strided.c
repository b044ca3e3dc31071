#include "formats/arrays/strided.h"
#include "fast/support/buffer.h"
#include <stdlib.h>
#include <string.h>

enum { WITH_GAPS_BYTES = 1 << 18 };

typedef struct {
    stored_array base;
    input_file *file;
    placement place;
    unpacked bytes; /* all zeros until the first read */
    scratch packed, with_gaps, widened;
} strided;

opl_status placement_validate(const placement *place, const opl_view *shape, const char *path)
{
    if (view_elements(shape) == 0)
        return OPL_OK;
    size_t end;
    bool overflow = __builtin_add_overflow(place->layout.offset, place->layout.element_size, &end);
    for (int a = 0; a < shape->rank; a++)
        overflow |=
            __builtin_add_overflow(end, size_product(shape->extents[a] - 1, place->layout.strides[a]), &end);
    if (!overflow && end <= place->bytes.size)
        return OPL_OK;
    return failure(OPL_ERROR_FORMAT,
                   "%s: the file is cut short or damaged: an array of shape %s needs more than the %zu bytes "
                   "it has; copy or download it again",
                   path, view_extents_text(shape).text, place->bytes.size);
}

static inline void reverse_words(unsigned char *bytes, size_t count, size_t size)
{
    for (size_t i = 0; i < count; i++, bytes += size)
        for (size_t low = 0, high = size - 1; low < high; low++, high--) {
            unsigned char kept = bytes[low];
            bytes[low] = bytes[high];
            bytes[high] = kept;
        }
}

void swap_bytes(void *words, size_t count, size_t size)
{
    /* With a constant size the compiler unrolls the inner loop. */
    if (size == 8)
        reverse_words(words, count, 8);
    else if (size == 4)
        reverse_words(words, count, 4);
    else
        reverse_words(words, count, size);
}

static inline void copy_words(unsigned char *to, const unsigned char *from, size_t count, size_t stride,
                              size_t size)
{
    for (size_t i = 0; i < count; i++)
        memcpy(to + i * size, from + i * stride, size);
}

/* Copies `count` entries of `level`, each with all its lower levels, leaving out the gaps. */
static void pack(const walk *order, int level, size_t count, const unsigned char *from, unsigned char *to)
{
    size_t stride = order->stride[level], size = order->packed[level];
    if (level > order->gapless)
        for (size_t i = 0; i < count; i++)
            pack(order, level - 1, order->count[level - 1], from + i * stride, to + i * size);
    else if (size == 8)
        copy_words(to, from, count, stride, 8);
    else if (size == 4)
        copy_words(to, from, count, stride, 4);
    else
        copy_words(to, from, count, stride, size);
}

/* Reads the entries of `level` and the gaps between them in few calls, then packs the entries into `to`. */
static opl_status read_through_gaps(strided *array, const walk *order, int level, size_t offset,
                                    unsigned char *to)
{
    size_t stride = order->stride[level], count = order->count[level];
    size_t at_once = stride > 0 ? (WITH_GAPS_BYTES - order->span[level]) / stride + 1 : count;
    TRY(scratch_reserve(&array->with_gaps, WITH_GAPS_BYTES, 1));
    for (size_t first = 0; first < count; first += at_once) {
        size_t taken = size_min(at_once, count - first);
        TRY(unpacked_read(&array->bytes, offset + first * stride, array->with_gaps.data,
                          (taken - 1) * stride + order->span[level]));
        pack(order, level, taken, array->with_gaps.data, to + first * order->packed[level]);
    }
    return OPL_OK;
}

/* Reads the lowest `levels` levels at `offset` into `to`, packed. */
static opl_status gather(strided *array, const walk *order, int levels, size_t offset, unsigned char *to)
{
    if (levels <= order->gapless)
        return unpacked_read(&array->bytes, offset, to, order->span[levels]);
    int top = levels - 1;
    if (levels <= order->small_gaps && order->span[top] <= WITH_GAPS_BYTES)
        return read_through_gaps(array, order, top, offset, to);
    for (size_t i = 0; i < order->count[top]; i++)
        TRY(gather(array, order, top, offset + i * order->stride[top], to + i * order->packed[top]));
    return OPL_OK;
}

static void widen(const strided *array, const void *stored, size_t count, void *values)
{
    if (array->place.storage == STORED_BFLOAT16)
        for (size_t i = 0; i < count; i++)
            ((uint32_t *)values)[i] = (uint32_t)((const uint16_t *)stored)[i] << 16;
    else if (array->place.storage == STORED_LONG_DOUBLE)
        for (size_t i = 0; i < count; i++)
            ((double *)values)[i] = (double)((const long double *)stored)[i];
    else {
        opl_view from = opl_view_dense(stored, array->place.narrower, 1, &count);
        opl_view to = opl_view_dense(values, array->base.shape.type, 1, &count);
        view_copy(&from, &to);
    }
}

static opl_status read_strided(stored_array *base, const box *entries, opl_view *part)
{
    strided *array = (strided *)base;
    const placement *place = &array->place;
    size_t count = box_elements(entries), size = place->layout.element_size;
    if (!array->bytes.file && !array->bytes.memory)
        TRY(region_unpack(array->file, &place->bytes, &array->bytes));
    TRY(scratch_reserve(&array->packed, size_product(count, size) / CACHE_LINE + 2, CACHE_LINE));
    unsigned char *values = array->packed.data;
    values += -(uintptr_t)values % CACHE_LINE;

    walk order = walk_plan(&place->layout, entries, CALL_COST_BYTES);
    TRY(gather(array, &order, order.levels, order.offset, values));
    size_t parts = base->shape.type == OPL_COMPLEX128 ? 2 : 1;
    if (place->swapped)
        swap_bytes(values, count * parts, size / parts);
    if (place->storage != STORED_AS_IS) {
        TRY(scratch_reserve(&array->widened, count, opl_type_size(base->shape.type)));
        widen(array, values, count, array->widened.data);
        values = array->widened.data;
    }
    *part = walk_packed_view(&order, entries, base->shape.type, values);
    return OPL_OK;
}

static opl_status expect_strided(stored_array *base, const reading_plan *plan, size_t *samples_per_read)
{
    const strided *array = (strided *)base;
    *samples_per_read = walk_samples_per_part(&array->place.layout, plan, CALL_COST_BYTES, *samples_per_read);
    return OPL_OK;
}

static void release_strided(stored_array *base)
{
    strided *array = (strided *)base;
    input_release(array->file);
    unpacked_free(&array->bytes);
    free(array->packed.data);
    free(array->with_gaps.data);
    free(array->widened.data);
}

opl_status strided_open(input_file *file, const placement *place, const opl_view *shape, stored_array **array)
{
    static const array_kind kind = {read_strided, expect_strided, release_strided};
    TRY(placement_validate(place, shape, file->path));
    strided *made = array_create(&kind, sizeof *made, shape);
    if (!made)
        return OPL_ERROR_MEMORY;
    made->file = input_retain(file);
    made->place = *place;
    *array = &made->base;
    return OPL_OK;
}

opl_status strided_open_dense(input_file *file, const opl_view *shape, bool column_major,
                              stored_array **array)
{
    placement place = {.bytes = region_plain(0, file->size),
                       .layout = dense_layout(shape, 0, opl_type_size(shape->type), column_major)};
    return strided_open(file, &place, shape, array);
}
