/* Finding out what limits a model's accuracy. */
#ifndef OPLEARN_DIAGNOSE_H
#define OPLEARN_DIAGNOSE_H

#include "options.h"

typedef struct opl_diagnosis opl_diagnosis;

/* Estimates, from these samples alone, the test error of the model that opl_fit would make with the same
 * options, and splits it into a term for each cause. It needs two samples or more, and ignores options->team. */
OPL_API opl_status opl_diagnose(const opl_view *inputs, const opl_view *outputs, const opl_options *options,
                                opl_diagnosis **diagnosis);
OPL_API opl_status opl_diagnose_sources(opl_source *inputs, opl_source *outputs, const opl_options *options,
                                        opl_diagnosis **diagnosis);

/* One term, as a mean squared error: "irreducible", "truncation", "discretization" or "statistical" for a
 * Fourier multiplier, and "input_projection", "output_projection" or "map" for any other model.
 * `standard_error` may be NULL. */
OPL_API opl_status opl_diagnosis_term(const opl_diagnosis *diagnosis, const char *name, double *value,
                                      double *standard_error);

/* The whole report as a JSON object: the terms, the dominant one, advice, warnings, curves and spectra. */
OPL_API opl_status opl_diagnosis_describe(const opl_diagnosis *diagnosis, char **json);

/* An example to plot: the "truth" is one sample's output, and the "prediction" is that of a model fitted
 * without the sample. The view is float64 with extents (channel, space...), read-only, and lasts as long as
 * the diagnosis. */
OPL_API opl_status opl_diagnosis_array(const opl_diagnosis *diagnosis, const char *name, opl_view *array);

OPL_API void opl_diagnosis_free(opl_diagnosis *diagnosis);

#endif
