/* A kind is a family of models with its own way to fit and predict. The rest of the library works through its
 * descriptor, and never asks which kind it has. A new kind fills one in, and is listed in kinds/registry.c.
 * Every field is required unless it is marked optional. */
#pragma once

#include "model/findings.h"
#include "model/verdict.h"

/* A value of --map, as a kind offers it. */
typedef struct {
    opl_map constant;
    const char *name;   /* as --map spells it, and as stored */
    const char *nature; /* for messages: "a closed form", "a network" */
    /* The options that it reads beyond its kind's: field names, with spaces between. The registry refuses the
     * others, except those that all models share, such as `layout` and `threads`. */
    const char *options;
    /* Optional. Whatever its kind takes, it needs every point of a grid on both sides, and no parameters. */
    bool needs_plain_fields;
    /* Optional. It may be far off for inputs unlike its training data, so a fit records those (model/familiarity.h). */
    bool is_nonlinear;
} map_info;

/* The gradient of the sum of weights times predictions, for one batch. */
typedef struct {
    const bool *missing;   /* the mask of the batch's inputs (data/mask.h) */
    fast_fields by_inputs; /* gets zero at those points */
    double *by_parameters; /* [sample][parameter] */
} input_gradients;

struct model_kind {
    const char *name;    /* as stored */
    const char *options; /* the options that all its maps read, listed as in map_info */
    /* Optional, for messages: what it covers, if another kind has a map of the same name. */
    const char *only_for;
    const map_info *const *maps; /* ends with NULL */
    /* Optional. It can leave out the points that every sample lacks. On a side that has_missing, it then gets NaN at
     * those points. It predicts numbers there too, which its callers replace (model/masks.h). */
    bool takes_missing;
    /* Optional. A side may be a mesh or a row of numbers (data/shape.h). */
    bool takes_gridless;

    /* The map that it would fit with these options; NULL leaves them to a later kind. */
    const map_info *(*map_for)(const opl_options *options);
    /* Optional. Refuses options that contradict each other, whatever the data. */
    opl_status (*check_options)(const opl_options *options);

    /* Adds the learned arrays and settings to the model, which already has its sides and shared settings. The
     * pairs are already on the training grid. */
    opl_status (*fit)(sample_pairs *pairs, const opl_options *options, opl_model *model);
    /* Makes a model ready for use, after a fit or a load: checks the arrays and settings, which may come from
     * a damaged file, and sets model->state. `release` frees that state, even if this fails. */
    opl_status (*bind)(opl_model *model);
    void (*release)(void *state);

    /* Prepares to predict from fields of shapes[0] to fields of shapes[1], which have the model's axes and channels.
     * single[s] says that a side's fields will be floats, not doubles. */
    opl_status (*plan)(const opl_model *model, const field_shape shapes[2], const bool single[2],
                       const opl_options *options, void **plan);
    /* Returns OPL_ERROR_DATA if an input is not finite; the caller then names the sample. It must then have
     * written nothing, unless the plan's options had scratch_predictions. */
    opl_status (*predict)(void *plan, const sample_batch *batch, const fast_fields *predictions);
    /* Optional. True if it knows, without reading them, that the last batch's predictions are finite. */
    bool (*stayed_finite)(const void *plan);
    /* With a plan for the fast backend. The weights are batch->outputs, with zero at missing points. They and the inputs
     * are finite otherwise. What only gradients need is set up in the first call, so that predictions do not pay. */
    opl_status (*gradient)(void *plan, const sample_batch *batch, const input_gradients *found);
    void (*plan_free)(void *plan);
    /* Optional. How far each input, which is finite, lies from the nearest that the model was fitted to, in units that fits
     * to similar samples share. Zeros if its map cannot say. */
    opl_status (*distances)(void *plan, const sample_batch *batch, double *distances);

    /* Compares the model with the reference, and records what it finds (model/verdict.h).
     * The pairs are not subsampled yet. */
    opl_status (*check)(const opl_model *model, sample_pairs *pairs, const opl_options *options,
                        opl_check_result *result);

    /* Optional. Estimates the test error of a fit with these options, and splits it by cause. */
    opl_status (*diagnose)(sample_pairs *pairs, const opl_options *options, findings *found);
};

/* Fits and binds a model, whose training error may still be missing. The pairs are left on the training grid. */
opl_status model_fit(const model_kind *kind, sample_pairs *pairs, const opl_options *options,
                     opl_model **model);
