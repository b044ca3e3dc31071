#include "data/fields.h"
#include "data/view.h"
#include "fast/simd/kernels.h"
#include <math.h>
#include <stdlib.h>

opl_status fields_of_array(const opl_view *array, const layout *axes, scratch *addresses, fast_fields *fields)
{
    size_t count = layout_samples(axes, array);
    TRY(scratch_reserve(addresses, count, sizeof(void *)));
    layout_addresses(axes, array, addresses->data);
    ptrdiff_t size = (ptrdiff_t)opl_type_size(array->type);
    *fields = (fast_fields){.samples = addresses->data, .count = count, .single = array->type == OPL_FLOAT32};
    if (axes->channel_axis >= 0)
        fields->channel_stride = array->strides[axes->channel_axis] / size;
    for (int a = 0; a < axes->space_count; a++)
        fields->strides[a] = array->strides[axes->space_axes[a]] / size;
    return OPL_OK;
}

opl_view field_dense(const field_shape *shape, opl_type type, const void *values)
{
    size_t extents[OPL_MAX_RANK] = {(size_t)shape->channels};
    for (int a = 0; a < shape->axes; a++)
        extents[a + 1] = (size_t)shape->extents[a];
    return opl_view_dense(values, type, shape->axes + 1, extents);
}

opl_view fields_view(const fast_fields *fields, const field_shape *shape, size_t sample)
{
    opl_view view = field_dense(shape, fields->single ? OPL_FLOAT32 : OPL_FLOAT64, fields->samples[sample]);
    ptrdiff_t size = (ptrdiff_t)opl_type_size(view.type);
    view.strides[0] = fields->channel_stride * size;
    for (int a = 0; a < shape->axes; a++)
        view.strides[a + 1] = fields->strides[a] * size;
    return view;
}

/* The number of values in a field if it is of floats in row-major order, and otherwise 0. Making views of a small
 * one takes longer than converting it. */
static size_t dense_floats(const fast_fields *fields, const field_shape *shape)
{
    size_t count = 1;
    for (int a = shape->axes; a-- > 0; count *= (size_t)shape->extents[a])
        if (fields->strides[a] != (ptrdiff_t)count)
            return 0;
    bool dense = shape->channels == 1 || fields->channel_stride == (ptrdiff_t)count;
    return fields->single && dense ? count * (size_t)shape->channels : 0;
}

void fields_load(const fast_fields *fields, const field_shape *shape, size_t sample, double *values)
{
    size_t count = dense_floats(fields, shape);
    if (count == 0) {
        opl_view from = fields_view(fields, shape, sample), to = field_dense(shape, OPL_FLOAT64, values);
        view_copy(&from, &to);
        return;
    }
    const float *floats = fields->samples[sample];
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        values[i] = floats[i];
}

void fields_store(const fast_fields *fields, const field_shape *shape, size_t sample, const double *values)
{
    size_t count = dense_floats(fields, shape);
    if (count == 0) {
        opl_view from = field_dense(shape, OPL_FLOAT64, values), to = fields_view(fields, shape, sample);
        view_copy(&from, &to);
        return;
    }
    float *floats = fields->samples[sample];
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        floats[i] = (float)values[i];
}

fast_fields fields_slice(const fast_fields *fields, size_t first, size_t count)
{
    fast_fields slice = *fields;
    slice.samples += first;
    slice.count = count;
    return slice;
}

static bool row_is_finite(const char *row, ptrdiff_t step, size_t count, bool single)
{
    const real_kernels *reals = single ? kernels_beside_fftw()->floats : kernels_beside_fftw()->doubles;
    if (step == (ptrdiff_t)reals->size)
        return reals->all_finite(&(real_rows){(void *)row, 0, 1, count});
    bool finite = true;
    for (ptrdiff_t i = 0; i < (ptrdiff_t)count; i++)
        finite &=
            isfinite(single ? *(const float *)(row + i * step) : *(const double *)(row + i * step)) != 0;
    return finite;
}

bool view_is_finite(const opl_view *field)
{
    opl_view rows = *field;
    int along = view_fastest_axis(field);
    along = along < 0 ? 0 : along;
    rows.extents[along] = 1;
    /* Rows that follow each other count as one. */
    size_t count = field->extents[along];
    for (int a = along - 1; a >= 0 && field->strides[a] == (ptrdiff_t)count * field->strides[along]; a--) {
        count *= field->extents[a];
        rows.extents[a] = 1;
    }
    size_t index[OPL_MAX_RANK] = {0};
    do
        if (!row_is_finite(view_address(&rows, index), field->strides[along], count,
                           field->type == OPL_FLOAT32))
            return false;
    while (index_advance(rows.rank, rows.extents, index));
    return true;
}

size_t fields_find_not_finite(const fast_fields *fields, const field_shape *shape)
{
    for (size_t i = 0; i < fields->count; i++) {
        opl_view field = fields_view(fields, shape, i);
        if (!view_is_finite(&field))
            return i;
    }
    return fields->count;
}

static opl_view face(const fast_fields *fields, const field_shape *shape, size_t sample, int axis, int j)
{
    opl_view view = fields_view(fields, shape, sample);
    view.data = (char *)view.data + j * view.strides[axis + 1];
    view.extents[axis + 1] = 1;
    return view;
}

bool fields_ends_are_finite(const fast_fields *fields, const field_shape *shape)
{
    for (int a = 0; a < shape->axes; a++)
        for (size_t i = 0; shape->points[a] == OPL_POINTS_CLOSED && i < fields->count; i++) {
            opl_view end = face(fields, shape, i, a, shape->extents[a] - 1);
            if (!view_is_finite(&end))
                return false;
        }
    return true;
}

void fields_repeat_ends(const fast_fields *fields, const field_shape *shape)
{
    for (int a = 0; a < shape->axes; a++)
        for (size_t i = 0; shape->points[a] == OPL_POINTS_CLOSED && i < fields->count; i++) {
            opl_view start = face(fields, shape, i, a, 0),
                     end = face(fields, shape, i, a, shape->extents[a] - 1);
            view_copy(&start, &end);
        }
}

void fields_clear_ends(const fast_fields *fields, const field_shape *shape)
{
    for (int a = 0; a < shape->axes; a++)
        for (size_t i = 0; shape->points[a] == OPL_POINTS_CLOSED && i < fields->count; i++) {
            opl_view end = face(fields, shape, i, a, shape->extents[a] - 1);
            view_clear(&end);
        }
}

opl_status field_buffer_reserve(field_buffer *buffer, const field_shape *shape, size_t count, bool single)
{
    size_t extents[OPL_MAX_RANK] = {count, (size_t)shape->channels};
    layout axes = {.channel_axis = 1, .space_count = shape->axes, .sample_count = 1};
    for (int a = 0; a < shape->axes; a++) {
        axes.space_axes[a] = a + 2;
        extents[a + 2] = (size_t)shape->extents[a];
    }
    opl_view array = opl_view_dense(NULL, single ? OPL_FLOAT32 : OPL_FLOAT64, shape->axes + 2, extents);
    TRY(scratch_reserve(&buffer->values, view_elements(&array), opl_type_size(array.type)));
    array.data = buffer->values.data;
    return fields_of_array(&array, &axes, &buffer->addresses, &buffer->fields);
}

void field_buffer_release(field_buffer *buffer)
{
    free(buffer->values.data);
    free(buffer->addresses.data);
    *buffer = (field_buffer){0};
}
