/* Applying a model, on any grid, and measuring its error. Inputs that are trajectories are continued from their last
 * states, and the predictions lack their axis of steps.
 *
 * A nonlinear or calibrated model names the inputs that are far from its training data, through options->warning. It
 * does so once in the life of a plan, and for a source once its last sample has been read. The callback's context must
 * last that long. */
#ifndef OPLEARN_PREDICT_H
#define OPLEARN_PREDICT_H

#include "model.h"

/* The type and extents that the predictions for `inputs` will have, as a row-major view without data: in the
 * outputs' layout, on options->grid. That grid defaults to the one `inputs` are on, or to the training
 * outputs' if those had another grid than the training inputs. */
OPL_API opl_status opl_predict_shape(const opl_model *model, const opl_view *inputs,
                                     const opl_options *options, opl_view *shape);

/* Fills `predictions`, which is float32 or float64 and must not overlap the inputs. Its extents give the
 * grid. Inputs must be finite; a prediction past the range of its type comes out infinite or NaN, which
 * opl_options.finite_predictions makes an error. But if a model has missing points, NaN marks those and nothing else, in inputs and predictions. If the
 * progress callback cancels the call, the samples done so far stay written. */
OPL_API opl_status opl_predict(const opl_model *model, const opl_view *inputs, const opl_options *options,
                               const opl_view *predictions);

/* Predictions that are computed as they are read, for data larger than memory. With steps = 0 they have
 * opl_predict_shape's extents. Otherwise the model is applied to its own output `steps` times, and an axis
 * of that length follows the last sample axis. The model and the inputs must outlive the result.
 * Error bands are for one step, so options->spread allows no more. */
OPL_API opl_status opl_predict_source(const opl_model *model, opl_source *inputs, size_t steps,
                                      const opl_options *options, opl_source **predictions);

/* The set-up for repeated predictions between two grids, done once. The model must outlive the plan. */
typedef struct opl_plan opl_plan;

/* Only the types and extents of the two views are used. */
OPL_API opl_status opl_plan_create(const opl_model *model, const opl_view *inputs,
                                   const opl_view *predictions, const opl_options *options, opl_plan **plan);

/* As opl_predict, for any number of samples of the planned types and grids. */
OPL_API opl_status opl_plan_predict(opl_plan *plan, const opl_view *inputs, const opl_view *predictions);

/* Copies the parameters for the predictions that follow, in place of any that the plan had from its options or from an
 * earlier call. They are as in opl_options.parameters, with a row for each sample of those predictions. */
OPL_API opl_status opl_plan_set_parameters(opl_plan *plan, const opl_view *parameters);

OPL_API void opl_plan_free(opl_plan *plan);

/* Errors averaged over the samples. |f| is the root mean square of f over its points and channels, apart from
 * missing ones. */
typedef struct opl_errors {
    size_t size; /* set by the caller */
    size_t samples;
    size_t zero_samples; /* those whose truth is zero, which the relative figures leave out */
    double relative_l2;  /* |prediction - truth| / |truth|; NaN if every truth is zero */
    double relative_mse; /* the square of that ratio, taken before averaging */
    double mse;          /* |prediction - truth|^2 */
} opl_errors;

/* Predicts on the outputs' grid and compares. */
OPL_API opl_status opl_evaluate(const opl_model *model, const opl_view *inputs, const opl_view *outputs,
                                const opl_options *options, opl_errors *errors);
OPL_API opl_status opl_evaluate_sources(const opl_model *model, opl_source *inputs, opl_source *outputs,
                                        const opl_options *options, opl_errors *errors);

/* Steps on from the first states of each trajectory, feeding the predictions back in, and sets relative_l2[t] to that
 * figure of opl_errors for step t + 1. */
OPL_API opl_status opl_evaluate_steps(const opl_model *model, opl_source *trajectories, size_t steps,
                                      const opl_options *options, double *relative_l2);

#endif
