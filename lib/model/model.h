/* A model is JSON settings and named arrays, with a description of its two sides (inputs and outputs). That
 * is all its file holds; its kind (model/kind.h) says what they mean. */
#pragma once

#include "data/pairs.h"
#include "formats/archive.h"
#include "oplearn/model.h"
#include "support/json.h"

/* A file has the earliest format that can express it, so that as many releases as possible open it. */
enum { FIRST_FORMAT = 1, FORMAT_WITH_SCALES, LATEST_FORMAT = FORMAT_WITH_SCALES };
/* The first release would check or merge a smoothed fit as an ordinary one. */
enum { FORMAT_WITH_SMOOTHING = FORMAT_WITH_SCALES };

/* The first release would predict numbers at missing points, and take a file with parameters or a mesh for damaged. */
enum { FORMAT_WITH_MASKS_AND_PARAMETERS = FORMAT_WITH_SCALES };

typedef struct model_kind model_kind; /* see model/kind.h */

struct opl_model {
    const model_kind *kind;
    side sides[2];
    /* Every kind has
     *   "kind", "map",
     *   "input" and "output": {"layout", "channels", "grid", "points", "basis", "modes", "labels" (if any)},
     *   "input.trajectories": {"layout", "history"} (if it was fitted to any),
     *   "input.parameters", "input.missing" and "output.missing": counts (if not 0),
     *   "training": {"samples", "grid" (if subsampled), "mse", "output_mean_square"}.
     * A kind's fit adds "map", "basis", "modes" and any keys of its own. It may add the two errors too, if it can
     * do so without another pass over the samples. */
    json_t *settings;
    archive_array *arrays;
    size_t array_count;
    void *state; /* what the kind's `bind` made of them */
    bool loaded; /* it came from a file, which may have been altered */
};

/* Loads a file. `kind_of` finds the kind for a stored name, or fails with a message on why it cannot be
 * loaded. */
typedef opl_status (*kind_finder)(const char *name, const char *path, const model_kind **kind);
opl_status model_load(const char *path, kind_finder kind_of, opl_model **model);

/* A bound copy, which counts as loaded if the model does. */
opl_status model_copy(const opl_model *model, opl_model **copy);

/* A model with only the shared settings, about to be fitted to `samples` samples. `train_grid` may have no
 * values. */
opl_status model_create(const model_kind *kind, const side sides[2], size_t samples,
                        const opl_per_axis *train_grid, opl_model **model);

/* If `status`, from filling `made`, is OPL_OK, binds it and gives it to the caller. On any failure frees it. */
opl_status model_finish(opl_status status, opl_model *made, opl_model **model);
void model_release(opl_model **model); /* opl_model_free, for RELEASED_BY */

/* For a fit: raises the model's format to at least `version`. */
void model_require_format(opl_model *model, int version);

/* The stored format_version: 0 if that is missing or not one number. */
double model_format(const opl_model *model);

/* Adds a zeroed row-major array that the model owns, and returns its data: NULL, with the error set, if
 * memory ran out. */
void *model_add_array(opl_model *model, const char *name, opl_type type, int rank, const size_t *extents);

/* Adds a copy of an array. */
opl_status model_store_array(opl_model *model, const char *name, opl_view array);
opl_status model_store_doubles(opl_model *model, const char *name, const double *values, size_t count);

/* A *part* is something that any kind of model may have: the setting PART, and the arrays named PART_*. */
bool name_is_in_part(const char *name, const char *part);
void model_remove_part(opl_model *model, const char *part);

/* NULL if there is none. */
const opl_view *model_find_array(const opl_model *model, const char *name);

/* For bind: the array's data, which must have this type, these extents and finite values. */
opl_status model_require_array(const opl_model *model, const char *name, opl_type type, int rank,
                               const size_t *extents, const void **data);

/* A model's array along one axis, with each complex number as two reals. */
opl_view array_as_reals(const opl_view *array);

/* The settings' "input" or "output" object, and their "training" object. */
json_t *model_side_settings(const opl_model *model, int side_index);
json_t *model_training_settings(const opl_model *model);

/* Sets "basis" and "modes" for a model that keeps the same Fourier modes on both sides. */
opl_status model_record_fourier_sides(opl_model *model, const int *modes);

/* How many samples it was fitted to; 0 if it was not fitted. */
size_t model_samples(const opl_model *model);

/* The grid that training was subsampled to; no values if it was not. */
opl_per_axis model_train_grid(const opl_model *model);
/* The shape of a side's fields as they were trained on. False if the settings do not give a valid one. */
bool model_training_shape(const opl_model *model, int side_index, field_shape *shape);
