#include "data/view.h"
#include "support/memory.h"
#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    size_t size;
} types[] = {
    [OPL_FLOAT64] = {"float64", 8},
    [OPL_FLOAT32] = {"float32", 4},
    [OPL_FLOAT16] = {"float16", 2},
    [OPL_BOOL] = {"bool", 1},
    [OPL_INT8] = {"int8", 1},
    [OPL_INT16] = {"int16", 2},
    [OPL_INT32] = {"int32", 4},
    [OPL_INT64] = {"int64", 8},
    [OPL_UINT8] = {"uint8", 1},
    [OPL_UINT16] = {"uint16", 2},
    [OPL_UINT32] = {"uint32", 4},
    [OPL_UINT64] = {"uint64", 8},
    [OPL_COMPLEX128] = {"complex128", 16},
};

size_t opl_type_size(opl_type type)
{
    return (size_t)type < sizeof types / sizeof *types ? types[type].size : 0;
}

const char *opl_type_name(opl_type type)
{
    return opl_type_size(type) ? types[type].name : NULL;
}

opl_view opl_view_dense(const void *data, opl_type type, int rank, const size_t *extents)
{
    opl_view view = {.data = (void *)data, .type = type, .rank = rank > 0 && !extents ? -1 : rank};
    size_t stride = opl_type_size(type);
    for (int a = view.rank <= OPL_MAX_RANK ? view.rank : 0; a > 0; a--) {
        view.extents[a - 1] = extents[a - 1];
        view.strides[a - 1] = (ptrdiff_t)size_min(stride, PTRDIFF_MAX);
        stride = size_product(stride, extents[a - 1]);
    }
    return view;
}

size_t view_elements(const opl_view *view)
{
    size_t elements = 1;
    for (int a = 0; a < view->rank; a++)
        elements = size_product(elements, view->extents[a]);
    return elements;
}

static size_t magnitude(ptrdiff_t stride)
{
    return stride < 0 ? -(size_t)stride : (size_t)stride;
}

opl_status view_validate(const opl_view *view, const char *name)
{
    if (!opl_type_size(view->type))
        return failure(OPL_ERROR_ARGUMENT, "%s: %d is not an element type; use an opl_type", name,
                       view->type);
    if (view->rank < 0 || view->rank > OPL_MAX_RANK)
        return failure(OPL_ERROR_ARGUMENT, "%s has %d axes; an array has at most %d", name, view->rank,
                       OPL_MAX_RANK);
    /* Room for the widest type, and for the strides of all axes to add up. */
    const size_t limit = PTRDIFF_MAX / 16;
    size_t elements = 1;
    for (int a = 0; a < view->rank; a++) {
        size_t extent = size_max(view->extents[a], 1);
        elements = size_product(elements, extent);
        if (elements > limit || size_product(extent - 1, magnitude(view->strides[a])) > limit)
            return failure(
                OPL_ERROR_MEMORY,
                "%s: the extents %s are too large to address, past the limit of 2^59 values; check the shape",
                name, view_extents_text(view).text);
    }
    return OPL_OK;
}

int view_fastest_axis(const opl_view *view)
{
    int fastest = -1;
    for (int a = 0; a < view->rank; a++)
        if (view->extents[a] > 1 &&
            (fastest < 0 || magnitude(view->strides[a]) <= magnitude(view->strides[fastest])))
            fastest = a;
    return fastest;
}

bool view_same_extents(const opl_view *a, const opl_view *b)
{
    return a->rank == b->rank && memcmp(a->extents, b->extents, (size_t)a->rank * sizeof *a->extents) == 0;
}

bool view_is_aligned(const opl_view *view)
{
    uintptr_t bits = (uintptr_t)view->data;
    for (int a = 0; a < view->rank; a++)
        bits |= view->extents[a] > 1 ? (uintptr_t)view->strides[a] : 0;
    return (bits & (opl_type_size(view->type) - 1)) == 0;
}

opl_view view_part(const opl_view *view, const size_t *start, const size_t *count)
{
    opl_view part = *view;
    part.data = view_address(view, start);
    for (int a = 0; a < view->rank; a++)
        part.extents[a] = count[a];
    return part;
}

void view_clear(const opl_view *view)
{
    opl_view zeros = *view;
    zeros.data = &(double){0};
    zeros.type = OPL_FLOAT64;
    memset(zeros.strides, 0, sizeof zeros.strides);
    view_copy(&zeros, view);
}

extents_text view_extents_text(const opl_view *view)
{
    extents_text result = {"("};
    size_t used = 1;
    for (int a = 0; a < view->rank; a++)
        used += (size_t)snprintf(result.text + used, sizeof result.text - used, a ? ", %zu" : "%zu",
                                 view->extents[a]);
    result.text[used] = ')';
    return result;
}
