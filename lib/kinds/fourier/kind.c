/* The Fourier multiplier as a kind of model, and its prediction plans. */
#include "estimator/settings.h"
#include "kinds/fourier/transpose.h"
#include "support/options.h"
#include <stdlib.h>

typedef struct {
    const predictor_operations *operations;
    void *predictor;
    field_shape shapes[2];
    /* What the first gradient makes its transpose from. */
    const fourier_multiplier *state;
    bool single[2];
    opl_options running;
    fourier_transpose *transpose;
} fourier_plan;

static void plan_free(void *handle)
{
    fourier_plan *plan = handle;
    if (!plan)
        return;
    plan->operations->free(plan->predictor);
    fourier_transpose_free(plan->transpose);
    free(plan);
}

static opl_status plan_create(const opl_model *model, const field_shape shapes[2], const bool single[2],
                              const opl_options *options, void **handle)
{
    if (!shape_is_uniform(&shapes[SIDE_INPUT]) || !shape_is_uniform(&shapes[SIDE_OUTPUT]))
        return failure(OPL_ERROR_ARGUMENT,
                       "this model was fitted on uniform grids and applies only to those; "
                       "leave the coordinates out, or fit it with them");
    const fourier_multiplier *state = model->state;
    fourier_plan *plan;
    ALLOCATE(plan, 1);
    *plan = (fourier_plan){fourier_backend_for(options)->predictor,
                           NULL,
                           {shapes[0], shapes[1]},
                           state,
                           {single[0], single[1]},
                           {.threads = options->threads, .precision = options->precision}};
    fast_grid input = fourier_grid(&shapes[SIDE_INPUT], single[SIDE_INPUT], options);
    fast_grid output = fourier_grid(&shapes[SIDE_OUTPUT], single[SIDE_OUTPUT], options);
    opl_status status = plan->operations->create(&input, &output, state->modes, state->multiplier,
                                                 state->bias, options, &plan->predictor);
    return HAND_OVER(status, plan, handle, plan_free);
}

static opl_status predict(void *handle, const sample_batch *batch, const fast_fields *predictions)
{
    const fourier_plan *plan = handle;
    if (!fields_ends_are_finite(&batch->inputs, &plan->shapes[SIDE_INPUT]))
        return status_of_fast(FAST_NOT_FINITE);
    TRY(plan->operations->run(plan->predictor, &batch->inputs, predictions));
    fields_repeat_ends(predictions, &plan->shapes[SIDE_OUTPUT]);
    return OPL_OK;
}

static bool stayed_finite(const void *handle)
{
    const fourier_plan *plan = handle;
    return plan->operations->stayed_small && plan->operations->stayed_small(plan->predictor);
}

static opl_status gradient(void *handle, const sample_batch *batch, const input_gradients *found)
{
    fourier_plan *plan = handle;
    if (!plan->transpose)
        TRY(fourier_transpose_create(plan->state, plan->shapes, plan->single, &plan->running,
                                     &plan->transpose));
    return fourier_transpose_run(plan->transpose, &batch->outputs, &found->by_inputs);
}

static opl_status check(const opl_model *model, sample_pairs *pairs, const opl_options *options,
                        opl_check_result *result)
{
    opl_options trained = *options;
    bool closed_form = fourier_model_options(model, &trained);
    TRY(fourier_check_points(model, pairs, &trained, result));
    if (model_samples(model) > 0)
        return (closed_form ? fourier_check_modes : fourier_check_descent)(model, pairs, &trained, result);
    verdict_not_checked(result, "how well the multiplier fits the data: it was given, not fitted");
    return OPL_OK;
}

static const map_info multiplier = {
    OPL_MAP_DIAGONAL, "diagonal", "a closed form",
    SOLVE_OPTIONS
    " bias smooth auto_modes auto_ridge auto_smooth wisdom solver epochs batch_size learning_rate"};

/* This kind is a faster path for one case of the coded kind, which gets every fit that asks for more. */
static const map_info *map_for(const opl_options *o)
{
    bool plain = (o->map == OPL_MAP_DEFAULT || o->map == OPL_MAP_DIAGONAL) && options_have_equal_sides(o) &&
                 per_axis_equal(&o->basis, &(opl_per_axis){1, {OPL_BASIS_FOURIER}}) && !o->augment &&
                 o->energy == 0 && o->output_energy == 0 && !o->uncentered && o->encoder_share == 0;
    for (int a = 0; a < OPL_MAX_AXES; a++)
        plain &= !o->coordinates[a].count && !o->output_coordinates[a].count;
    return plain ? &multiplier : NULL;
}

static opl_status check_options(const opl_options *o)
{
    if (o->auto_modes && o->modes.count)
        return failure(OPL_ERROR_ARGUMENT, "--modes is both given and auto; choose one");
    if (o->auto_ridge && o->ridge > 0)
        return failure(OPL_ERROR_ARGUMENT, "--ridge is both given and auto; choose one");
    if (o->auto_smooth && o->smooth)
        return failure(OPL_ERROR_ARGUMENT, "--smooth is both given and auto; choose one");
    if (o->solver == OPL_SOLVER_SGD && (o->smooth || o->auto_smooth))
        return failure(OPL_ERROR_ARGUMENT,
                       "--smooth pools the sums of the closed form, and --solver sgd steps "
                       "each mode on its own; leave one of them out");
    if (o->solver == OPL_SOLVER_EXACT && (o->epochs || o->batch_size || o->learning_rate > 0))
        return failure(OPL_ERROR_ARGUMENT,
                       "--epochs, --batch-size and --learning-rate are for networks and --solver "
                       "sgd, and this fit has a closed form; leave them out");
    return OPL_OK;
}

const model_kind fourier_kind = {
    .name = "fourier",
    .options = "basis modes output_basis output_modes",
    .only_for = "the fourier basis with a diagonal map, on uniform grids and without --augment",
    .maps = (const map_info *const[]){&multiplier, NULL},
    .map_for = map_for,
    .check_options = check_options,
    .fit = fourier_fit,
    .bind = fourier_bind,
    .release = free,
    .plan = plan_create,
    .predict = predict,
    .stayed_finite = stayed_finite,
    .gradient = gradient,
    .plan_free = plan_free,
    .check = check,
    .diagnose = fourier_diagnose,
};
