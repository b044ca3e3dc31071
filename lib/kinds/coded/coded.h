/* The general kind of model. It encodes the input field as a vector of coefficients in a basis, called its
 * code; maps that to the output's code; and decodes the result in the output's basis. */
#pragma once

#include "kinds/coded/codes/code_reader.h"
#include "kinds/coded/maps/map.h"

extern const model_kind coded_kind;

/* What `bind` (see model/kind.h) leaves in model->state. */
typedef struct {
    coded_side sides[2];
    const coded_map *map;
    void *map_state;
    double *aligned[2]; /* cache-aligned copies of the pca components, if they are small */
    bool *masks[2];     /* that the sides point to */
} coded_model;

/* The map that the options name, or that their bases call for. NULL if it is not one of this kind's. */
const coded_map *coded_map_for(const opl_options *options);

/* Which samples fit the bases, and which the map: all do both, unless --encoder-share divides them. */
typedef struct {
    sample_subset bases, map;
} coded_shares;
coded_shares coded_shares_of(const sample_subset *within, size_t samples, double encoder_share);

/* Copies `shapes` to `grids`, with the model's coordinates on non-uniform axes that the options give none
 * for. */
opl_status coded_grids(const coded_model *state, const field_shape shapes[2], const opl_options *options,
                       field_shape grids[2]);

/* The kind's operations. */
opl_status coded_check_options(const opl_options *options);
opl_status coded_diagnose(sample_pairs *pairs, const opl_options *options, findings *found);
opl_status coded_fit(sample_pairs *pairs, const opl_options *options, opl_model *model);
opl_status coded_plan_create(const opl_model *model, const field_shape shapes[2], const bool single[2],
                             const opl_options *options, void **handle);
opl_status coded_predict(void *handle, const sample_batch *batch, const fast_fields *predictions);
opl_status coded_gradient(void *handle, const sample_batch *batch, const input_gradients *found);
void coded_plan_free(void *handle);
opl_status coded_distances(void *handle, const sample_batch *batch, double *distances);
opl_status coded_check(const opl_model *model, sample_pairs *pairs, const opl_options *options,
                       opl_check_result *result);
