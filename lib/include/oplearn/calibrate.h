/* Error bands for any model, by split conformal prediction. With opl_options.spread, the calls of predict.h then give the
 * bands' half-width. docs/trust.md says what they guarantee. */
#ifndef OPLEARN_CALIBRATE_H
#define OPLEARN_CALIBRATE_H

#include "model.h"

/* Makes a copy of the model, with bands that hold a share options->coverage of the true values, in place of any that it
 * had. The samples must be ones that it was not fitted to, and at least coverage / (1 - coverage) of them. */
OPL_API opl_status opl_calibrate(const opl_model *model, const opl_view *inputs, const opl_view *outputs,
                                 const opl_options *options, opl_model **calibrated);
OPL_API opl_status opl_calibrate_sources(const opl_model *model, opl_source *inputs, opl_source *outputs,
                                         const opl_options *options, opl_model **calibrated);

#endif
