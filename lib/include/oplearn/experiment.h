/* The experiments of the papers that oplearn follows, by Subedi and Tewari and by Liu et al. */
#ifndef OPLEARN_EXPERIMENT_H
#define OPLEARN_EXPERIMENT_H

#include "options.h"

/* As JSON: [{"name": "statistical", "summary": "..."}]. */
OPL_API opl_status opl_experiment_list(char **json);

/* Runs the named experiment, at small sizes if `quick`, with the options' backend, threads, seed and
 * progress. The result is a JSON object whose "curves" each have {"figure", "panel", "label", "x_name",
 * "y_name", "runs", "reference", "x", "y", "low", "high", "slope", "slope_from", "slope_to",
 * "expected_slope"}. */
OPL_API opl_status opl_experiment(const char *name, int quick, const opl_options *options, char **json);

#endif
