/* The part of a field that a panel shows: one channel, on its first two space axes, in the middle of any others. */
#pragma once

#include "oplearn/data.h"

typedef struct {
    const char *values, *less; /* the address of the first value, and of one to subtract from it or NULL */
    size_t extents[2];
    ptrdiff_t strides[2];
    const double *positions[2]; /* along each axis; NULL to count the points */
} section;

/* The field is float64 with extents (channel, space...). Without space axes, the section runs along the channels. */
static inline section section_of(const opl_view *field, size_t channel)
{
    if (field->rank == 1)
        return (section){field->data, NULL, {field->extents[0], 1}, {field->strides[0]}};
    section s = {(const char *)field->data + (ptrdiff_t)channel * field->strides[0], NULL, {1, 1}};
    for (int a = 1; a < field->rank && a < 3; a++) {
        s.extents[a - 1] = field->extents[a];
        s.strides[a - 1] = field->strides[a];
    }
    for (int a = 3; a < field->rank; a++)
        s.values += (ptrdiff_t)(field->extents[a] / 2) * field->strides[a];
    return s;
}

/* With its axes exchanged. */
static inline section section_turned(const section *s)
{
    return (section){s->values,
                     s->less,
                     {s->extents[1], s->extents[0]},
                     {s->strides[1], s->strides[0]},
                     {s->positions[1], s->positions[0]}};
}

/* The difference of two sections with the same extents and strides. */
static inline section section_less(const section *from, const section *subtracted)
{
    section difference = *from;
    difference.less = subtracted->values;
    return difference;
}

/* Points are numbered in row-major order. */
static inline double section_value(const section *s, size_t point)
{
    ptrdiff_t offset = (ptrdiff_t)(point / s->extents[1]) * s->strides[0] +
                       (ptrdiff_t)(point % s->extents[1]) * s->strides[1];
    return *(const double *)(s->values + offset) - (s->less ? *(const double *)(s->less + offset) : 0);
}
