/* Moving batches of fields (fast_fields) in and out of plain arrays. */
#pragma once

#include "data/layout.h"
#include "fast/support/fields.h"
#include "support/memory.h"

/* Describes the samples of an aligned float32 or float64 array, without copying. `addresses` gets a pointer
 * to each, and must outlive `fields`. */
opl_status fields_of_array(const opl_view *array, const layout *axes, scratch *addresses,
                           fast_fields *fields);

/* A row-major array with extents (channel, space...). */
opl_view field_dense(const field_shape *shape, opl_type type, const void *values);

/* One sample, with extents (channel, space...). */
opl_view fields_view(const fast_fields *fields, const field_shape *shape, size_t sample);

/* The value that lies `offset` elements from a sample's first. */
static inline double fields_value(const fast_fields *fields, size_t sample, ptrdiff_t offset)
{
    const void *values = fields->samples[sample];
    return fields->single ? ((const float *)values)[offset] : ((const double *)values)[offset];
}

/* Copy one sample to and from row-major doubles [channel][point]. */
void fields_load(const fast_fields *fields, const field_shape *shape, size_t sample, double *values);
void fields_store(const fast_fields *fields, const field_shape *shape, size_t sample, const double *values);

fast_fields fields_slice(const fast_fields *fields, size_t first, size_t count);

/* For a non-empty, aligned float32 or float64 view of at least one axis. */
bool view_is_finite(const opl_view *field);

/* The first sample with a NaN or an infinity, or fields->count. */
size_t fields_find_not_finite(const fast_fields *fields, const field_shape *shape);

/* The last point of a closed axis repeats the first, and the Fourier kernels skip it. So these check it in
 * inputs, fill it in in predictions, and make it zero in gradients. */
bool fields_ends_are_finite(const fast_fields *fields, const field_shape *shape);
void fields_repeat_ends(const fast_fields *fields, const field_shape *shape);
void fields_clear_ends(const fast_fields *fields, const field_shape *shape);

/* A batch in memory of its own, row-major [sample][channel][point]. Start it zeroed. */
typedef struct {
    fast_fields fields;
    scratch values, addresses;
} field_buffer;
opl_status field_buffer_reserve(field_buffer *buffer, const field_shape *shape, size_t count, bool single);
void field_buffer_release(field_buffer *buffer);
