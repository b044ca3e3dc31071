/* The half-width of a model's error bands (bands.h) for batches of inputs, on any grid. */
#pragma once

#include "model/bands.h"

typedef struct spread_plan spread_plan;

/* `shapes` are as for a kind's plan. It fails, saying what to do, if the model has no bands. */
opl_status spread_plan_create(const opl_model *model, const field_shape shapes[2], const opl_options *options,
                              spread_plan **plan);
void spread_plan_free(spread_plan *plan); /* takes NULL */

/* As predict_batch, with spreads in place of predictions. So missing points get numbers too, which
 * masks_mark_predictions replaces. */
opl_status spread_batch(spread_plan *plan, const sample_reader *reader, const sample_batch *batch,
                        const fast_fields *spreads);

/* Finds the cues of inputs. Start it zeroed; it is safe to release even if its creation fails. */
typedef struct {
    const opl_model *model;
    familiarity known;
    input_gauge gauge;
    void *kind_plan; /* for distances; NULL if they are not wanted */
    scratch distances;
} cue_finder;

/* Sizes are in the units that `known` gives, and distances from `model`. */
opl_status cues_create(const opl_model *model, const familiarity *known, bool with_distances,
                       const field_shape shapes[2], const opl_options *options, cue_finder *finder);
void cues_release(cue_finder *finder);

/* Checks a batch that `reader` fetched, and prepares for cues_of. */
opl_status cues_start_batch(cue_finder *finder, const sample_reader *reader, const sample_batch *batch);
/* Those of the batch's i-th input, which finder->gauge has then measured. */
void cues_of(const cue_finder *finder, const sample_batch *batch, size_t i, double cues[CUES]);
