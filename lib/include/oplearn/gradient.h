/* Gradients of a model's predictions by its inputs and parameters.
 *
 * `weights` is shaped as the predictions, and its extents give their grid. The number that is differentiated is the sum
 * of weights times predictions, so for the gradient of any loss, give its derivatives by the predictions. Weights must
 * be finite, except at missing points, where they are ignored.
 *
 * `by_inputs` has the extents of the inputs, and `by_parameters` those of the parameters. Both are float32 or float64,
 * and overlap nothing else; the second may be NULL. The gradient is zero at missing points, and on the states of a
 * trajectory that the model does not read. One that is past the range of its type comes out infinite or NaN.
 *
 * The reference backend has no gradients, and is refused. The other options are as for opl_predict. */
#ifndef OPLEARN_GRADIENT_H
#define OPLEARN_GRADIENT_H

#include "predict.h"

OPL_API opl_status opl_gradient(const opl_model *model, const opl_view *inputs, const opl_view *weights,
                                const opl_options *options, const opl_view *by_inputs,
                                const opl_view *by_parameters);

/* As opl_gradient, for any number of samples on a plan's grids, and with its parameters. The first call does the set-up
 * that only gradients need. */
OPL_API opl_status opl_plan_gradient(opl_plan *plan, const opl_view *inputs, const opl_view *weights,
                                     const opl_view *by_inputs, const opl_view *by_parameters);

/* As opl_gradient, back through the rollout that opl_predict_source makes with these steps and options. The weights
 * have that source's extents. With steps = 0 it is opl_gradient. */
OPL_API opl_status opl_gradient_steps(const opl_model *model, const opl_view *inputs, size_t steps,
                                      const opl_view *weights, const opl_options *options,
                                      const opl_view *by_inputs, const opl_view *by_parameters);

#endif
