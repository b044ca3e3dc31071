/* A learned operator: saving, loading and looking inside. */
#ifndef OPLEARN_MODEL_H
#define OPLEARN_MODEL_H

#include "options.h"

typedef struct opl_model opl_model;

/* Writes an .npz file that numpy.load opens. An earlier file is replaced only once the new one is whole. */
OPL_API opl_status opl_model_save(const opl_model *model, const char *path);
OPL_API opl_status opl_model_load(const char *path, opl_model **model);

/* A Fourier model from your own multiplier: complex128 with extents (2K_1+1, ..., 2K_d+1, q, p), for modes
 * -K_a..K_a on each of d space axes, q output channels and p input channels. Mode -m must be the conjugate of
 * mode m. `bias` is NULL or has extents (2K_1+1, ..., 2K_d+1, q). The options give the model's default
 * layouts and points. */
OPL_API opl_status opl_model_from_multiplier(const opl_view *multiplier, const opl_view *bias,
                                             const opl_options *options, opl_model **model);

/* The model's settings and training summary, as a JSON object. */
OPL_API opl_status opl_model_describe(const opl_model *model, char **json);

/* Views one of the model's arrays, such as "multiplier" or "bias". It is read-only and lasts as long as
 * the model. */
OPL_API opl_status opl_model_array(const opl_model *model, const char *name, opl_view *array);

OPL_API void opl_model_free(opl_model *model);

#endif
