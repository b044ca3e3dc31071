/* The general kind of model: encode the input in one basis, map the code, decode it in another. */
#ifndef KINDS_CODED_CODED_H
#define KINDS_CODED_CODED_H

#include "kinds/coded/codes/code_reader.h"
#include "kinds/coded/maps/map.h"

extern const model_kind coded_kind;

/* A bound model's state. */
typedef struct {
    coded_side sides[2];
    const coded_map *map;
    void *map_state;
    double *aligned[2]; /* copies of small sides' components */
} coded_model;

/* The map that the options name, or that their bases call for. NULL if it is not one of this kind's. */
const coded_map *coded_map_for(const opl_options *options);

/* The samples that the bases are fitted to, and those that the map is: all for both, unless --encoder-share parts
 * them. */
typedef struct {
    sample_subset bases, map;
} coded_shares;
coded_shares coded_shares_of(const sample_subset *within, size_t samples, double encoder_share);

/* The grids of fields with these shapes: a non-uniform axis keeps the model's coordinates unless it is given others. */
opl_status coded_grids(const coded_model *state, const field_shape shapes[2], const opl_options *options,
                       field_shape grids[2]);

/* The kind's operations. */
opl_status coded_check_options(const opl_options *options);
opl_status coded_diagnose(sample_pairs *pairs, const opl_options *options, findings *found);
opl_status coded_fit(sample_pairs *pairs, const opl_options *options, opl_model *model);
opl_status coded_plan_create(const opl_model *model, const field_shape shapes[2], const bool single[2],
                             const opl_options *options, void **handle);
opl_status coded_predict(void *handle, const sample_batch *batch, const fast_fields *predictions);
void coded_plan_free(void *handle);
opl_status coded_check(const opl_model *model, sample_pairs *pairs, const opl_options *options,
                       opl_check_result *result);

#endif
