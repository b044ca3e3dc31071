/* A model is its two sides, JSON settings and named arrays. That is all its file holds; its kind says what
 * they mean. */
#ifndef MODEL_MODEL_H
#define MODEL_MODEL_H

#include "data/pairs.h"
#include "formats/archive.h"
#include "oplearn/check.h"
#include "support/json.h"

enum { SIDE_INPUT, SIDE_OUTPUT };
enum { MODEL_FORMAT_VERSION = 1 };

typedef struct {
    const char *name; /* as stored */

    /* Adds the arrays and settings. The sides and the shared settings are already there; the pairs are
     * already subsampled to the training grid. */
    opl_status (*fit)(sample_pairs *pairs, const opl_options *options, opl_model *model);
    /* After a fit or a load: checks the arrays and settings, trusting nothing, and sets model->state. */
    opl_status (*bind)(opl_model *model);
    void (*release)(void *state);

    /* The shapes have the model's axes and channels; `single` says that a side's fields will be floats. */
    opl_status (*plan)(const opl_model *model, const field_shape shapes[2], const bool single[2],
                       const opl_options *options, void **plan);
    /* OPL_ERROR_DATA, with nothing written, if an input is not finite; the caller then names the sample. */
    opl_status (*predict)(void *plan, const fast_fields *inputs, const fast_fields *predictions);
    void (*plan_free)(void *plan);

    /* Fills in all but `passed`. The pairs are on the data's own grid. */
    opl_status (*check)(const opl_model *model, sample_pairs *pairs, const opl_options *options,
                        opl_check_result *result);
} model_kind;

extern const model_kind fourier_kind;
/* The name of the kind of file that holds an accumulator's statistics. */
#define PARTIAL_KIND_NAME "statistics"

/* The kind that fits with these options; fails on options that no kind takes. */
opl_status model_kind_for(const opl_options *options, const model_kind **kind);
/* NULL if there is none. */
const model_kind *model_kind_named(const char *name);

struct opl_model {
    const model_kind *kind;
    side sides[2];
    /* Every kind has
     *   "kind", "map",
     *   "input" and "output": {"layout", "channels", "grid", "points", "basis", "modes"},
     *   "training": {"samples", "grid" (if subsampled), "mse", "output_mean_square"}.
     * A kind's fit adds "map", "basis", "modes", the last two and any keys of its own. */
    json_t *settings;
    archive_array *arrays;
    size_t array_count;
    void *state;
};

/* opl_fit_sources, on open pairs. They are left subsampled to the training grid. */
opl_status model_fit(sample_pairs *pairs, const opl_options *options, opl_model **model);

/* Loads a model, or with `only` a file of that one kind, which need not be one that predicts. */
opl_status model_load(const char *path, const model_kind *only, opl_model **model);

/* An empty model of `samples` samples, with the shared settings. `train_grid` may have no values. */
opl_status model_create(const model_kind *kind, const side sides[2], size_t samples,
                        const opl_per_axis *train_grid, opl_model **model);

/* Binds a model that `status` says was filled, and hands it over; on any failure frees it. */
opl_status model_finish(opl_status status, opl_model *made, opl_model **model);

/* Adds a zeroed row-major array that the model owns, and returns its data: NULL, with the error set, if
 * memory ran out. */
void *model_add_array(opl_model *model, const char *name, opl_type type, int rank, const size_t *extents);

/* NULL if there is none. */
const opl_view *model_find_array(const opl_model *model, const char *name);

/* For bind: the array's data, which must have this type, these extents and finite values. */
opl_status model_require_array(const opl_model *model, const char *name, opl_type type, int rank,
                               const size_t *extents, const void **data);

/* The settings' "input" or "output" object, and their "training" object. */
json_t *model_side_settings(const opl_model *model, int side_index);
json_t *model_training_settings(const opl_model *model);

/* How many samples it was fitted to; 0 if it was not fitted. */
size_t model_samples(const opl_model *model);

/* The grid that training was subsampled to; no values if it was not. */
opl_per_axis model_train_grid(const opl_model *model);

#endif
