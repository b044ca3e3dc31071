/* Error bands (docs/trust.md). A band's half-width, its *spread*, is a stored field times a factor for each sample, which
 * grows with the input's *cues*. assess/calibrate.h makes them. */
#pragma once

#include "model/familiarity.h"
#include <math.h>

#define BANDS_PART "bands"

/* The input's amplitude (familiarity_size), and what the kind's `distances` gives. */
enum { CUE_SIZE, CUE_DISTANCE, CUES };

typedef struct {
    double powers[CUES];
    double knees[CUES]; /* below which a cue hardly matters */
} band_growth;

static inline double band_factor(const band_growth *growth, const double *cues)
{
    double factor = 1;
    for (int j = 0; j < CUES; j++)
        factor *= pow(1 + cues[j] / growth->knees[j], growth->powers[j]);
    return factor;
}

typedef struct {
    double coverage; /* that was asked for */
    size_t samples;
    band_growth growth;
    field_shape grid; /* of the calibration's outputs */
    const double
        *spread; /* on that grid, with numbers at missing points too; NULL if the model has no bands */
} error_bands;

static inline bool model_has_bands(const opl_model *model)
{
    return json_object_get(model->settings, BANDS_PART) != NULL;
}

/* Copies the bands into a model that has none. */
opl_status bands_record(opl_model *model, const error_bands *bands);
/* Points into the model. OPL_ERROR_FORMAT if its bands are damaged. */
opl_status bands_read(const opl_model *model, error_bands *bands);
