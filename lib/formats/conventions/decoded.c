#include "formats/conventions/decoded.h"
#include <math.h>
#include <stdlib.h>

/* Each step is a pass of its own that can be vectorised, over a block that stays in the cache. */
enum { BLOCK = 2048 };

typedef struct {
    stored_array base;
    stored_array *stored;
    encoding how;
    scratch values;
} decoded;

static void decode_doubles(const encoding *how, double *values, size_t count)
{
    for (int k = 0; k < how->missing_count; k++) {
        double low = how->missing[k].low, high = how->missing[k].high;
        for (size_t i = 0; i < count; i++)
            values[i] = ((values[i] >= low) & (values[i] <= high)) ? NAN : values[i];
    }
    double scale = how->scale, offset = how->offset;
    if (encoding_is_packed(how))
        for (size_t i = 0; i < count; i++)
            values[i] = values[i] * scale + offset;
}

static void decode_floats(const encoding *how, float *values, size_t count)
{
    double wide[BLOCK];
    for (size_t i = 0; i < count; i++)
        wide[i] = values[i];
    decode_doubles(how, wide, count);
    for (size_t i = 0; i < count; i++)
        values[i] = (float)wide[i];
}

static opl_status read_decoded(stored_array *base, const box *entries, opl_view *part)
{
    decoded *array = (decoded *)base;
    opl_view stored;
    TRY(array->stored->kind->read(array->stored, entries, &stored));
    stored.type = array->how.stored;
    size_t count = box_elements(entries);
    TRY(box_reserve(entries, base->shape.type, &array->values, part));
    view_copy(&stored, part);
    for (size_t first = 0; first < count; first += BLOCK)
        if (part->type == OPL_FLOAT32)
            decode_floats(&array->how, (float *)part->data + first, size_min(BLOCK, count - first));
        else
            decode_doubles(&array->how, (double *)part->data + first, size_min(BLOCK, count - first));
    return OPL_OK;
}

static opl_status expect_decoded(stored_array *base, const reading_plan *plan, size_t *samples_per_read)
{
    stored_array *stored = ((decoded *)base)->stored;
    return stored->kind->expect(stored, plan, samples_per_read);
}

static void release_decoded(stored_array *base)
{
    array_free(((decoded *)base)->stored);
    free(((decoded *)base)->values.data);
}

opl_status array_decode(stored_array **array, const encoding *how)
{
    static const array_kind kind = {read_decoded, expect_decoded, release_decoded};
    stored_array *stored = *array;
    opl_view shape = stored->shape;
    if (!encoding_is_packed(how) && how->missing_count == 0 && how->stored == shape.type)
        return OPL_OK;
    shape.type = shape.type == OPL_FLOAT32 && !encoding_is_packed(how) ? OPL_FLOAT32 : OPL_FLOAT64;
    decoded *made = array_wrap(&kind, sizeof *made, &shape, array);
    if (!made)
        return OPL_ERROR_MEMORY;
    made->stored = stored;
    made->how = *how;
    return OPL_OK;
}
