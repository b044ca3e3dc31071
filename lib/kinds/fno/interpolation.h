/* Carrying fields from one grid to another, axis by axis, by polynomials through the nearest points. */
#pragma once

#include "data/stencil.h"
#include "kinds/fno/fno.h"

typedef struct {
    field_shape from, to;
    stencil *stencils[FNO_MAX_AXES]; /* one for each point of `to`; NULL on an axis that stays as it is */
} interpolation;

/* It is safe to release even if this fails. */
opl_status interpolation_create(const field_shape *from, const field_shape *to, const bool *periodic,
                                interpolation *made);
void interpolation_release(interpolation *made);

/* Takes `count` fields [point] in rooms[0], and returns the room that then has them. Each room holds as many fields on
 * the larger extents of the two grids. */
double *interpolate(const interpolation *plan, size_t count, double *const rooms[2]);

/* Its transpose, from fields on plan->to to fields on plan->from, with the same rooms. */
double *interpolate_transposed(const interpolation *plan, size_t count, double *const rooms[2]);
