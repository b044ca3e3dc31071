/* What the network sees of a sample. */
#pragma once

#include "kinds/fno/interpolation.h"
#include "kinds/fno/working_grid.h"

/* How many features come from the input field. The parameters follow them. */
size_t field_features(const fno_design *design);

/* How many doubles each of the two rooms below takes. They also suffice to interpolate an output. */
size_t features_room(const fno_design *design, const field_shape *working);

/* Number j of a batch's sample. */
double parameter_of(const sample_batch *batch, size_t sample, int j);

/* Takes that sample's input [channel][point] in rooms[0], and fills features [point][feature]. Returns the room that has
 * the scaled channels on the whole working shape. */
double *features_form(const fno_model *model, const interpolation *to_working, const working_grid *grid,
                      const sample_batch *batch, size_t sample, double *const rooms[2], float *features);
