/* A model keeps the coordinates that it was fitted with, and uses them for later fields of as many points. */
#pragma once

#include "model/model.h"

opl_status uneven_axes_record(opl_model *model, int side_index, const field_shape *grid);
/* Points the grid, which has the training extents, to the model's coordinates. */
opl_status uneven_axes_bind(const opl_model *model, int side_index, field_shape *grid);
/* The same for one axis, whose coordinates are the array of this name. */
opl_status uneven_axis_bind(const opl_model *model, const char *name, int axis, field_shape *grid);

/* `grids` become `shapes`, with the trained coordinates wherever the options give no others. */
opl_status uneven_axes_apply(const field_shape trained[2], const field_shape shapes[2],
                             const opl_options *options, field_shape grids[2]);
/* The same from outside a kind, for any model. */
opl_status uneven_axes_resolve(const opl_model *model, const field_shape shapes[2],
                               const opl_options *options, field_shape grids[2]);
