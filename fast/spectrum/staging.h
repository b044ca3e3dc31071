/* The kernels take rows of adjacent reals in the plan's precision. A field in any other form is *staged*: copied
 * to or from a buffer that has that form. */
#pragma once

#include "spectrum/plan.h"

/* One channel of one sample. */
typedef struct {
    void *data;
    bool single;
    const ptrdiff_t *strides;
    void *following; /* the data of the field that comes next, or NULL */
} field_view;

/* `following` is the next channel; after the last it is `next_field`, or if that is NULL the next sample. */
field_view field_of(const spectrum_plan *plan, const fast_fields *fields, size_t sample, size_t channel,
                    void *next_field);

/* The transform sees (value - shift) / scale. */
typedef struct {
    double shift, scale;
} field_level;

/* The field's own memory as rows; false if its strides or type do not allow that. */
bool rows_in_place(const spectrum_plan *plan, const field_view *field, real_rows *rows);
/* The staging buffer as rows. */
real_rows rows_staged(const spectrum_plan *plan, void *staged);

void stage_in(const spectrum_plan *plan, const field_view *field, field_level level, void *staged);
void stage_out(const spectrum_plan *plan, void *staged, double shift, const field_view *field);

/* The field's mean, and a power of two near its largest deviation. False if a value is not finite. */
bool field_measure(const spectrum_plan *plan, const field_view *field, field_level *level);
bool field_is_finite(const spectrum_plan *plan, const field_view *field);
