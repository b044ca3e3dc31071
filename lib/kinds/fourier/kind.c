/* The Fourier multiplier as a kind of model, and its prediction plans. */
#include "kinds/fourier/multiplier.h"
#include <stdlib.h>

typedef struct {
    const predictor_operations *operations;
    void *predictor;
    field_shape shapes[2];
} fourier_plan;

static void plan_free(void *handle)
{
    fourier_plan *plan = handle;
    if (plan)
        plan->operations->free(plan->predictor);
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
    *plan = (fourier_plan){fourier_backend_for(options)->predictor, NULL, {shapes[0], shapes[1]}};
    fast_grid input = fourier_grid(&shapes[SIDE_INPUT], single[SIDE_INPUT], options);
    fast_grid output = fourier_grid(&shapes[SIDE_OUTPUT], single[SIDE_OUTPUT], options);
    opl_status status = plan->operations->create(&input, &output, state->modes, state->multiplier,
                                                 state->bias, options, &plan->predictor);
    if (status == OPL_OK)
        *handle = plan;
    else
        plan_free(plan);
    return status;
}

static opl_status predict(void *handle, const fast_fields *inputs, const fast_fields *predictions)
{
    const fourier_plan *plan = handle;
    if (!fields_ends_are_finite(inputs, &plan->shapes[SIDE_INPUT]))
        return status_of_fast(FAST_NOT_FINITE);
    TRY(plan->operations->run(plan->predictor, inputs, predictions));
    fields_repeat_ends(predictions, &plan->shapes[SIDE_OUTPUT]);
    return OPL_OK;
}

static opl_status check(const opl_model *model, sample_pairs *pairs, const opl_options *options,
                        opl_check_result *result)
{
    opl_options trained = *options;
    bool closed_form = fourier_model_options(model, &trained);
    TRY(fourier_check_points(model, pairs, &trained, result));
    return closed_form ? fourier_check_modes(model, pairs, &trained, result) : OPL_OK;
}

const model_kind fourier_kind = {.name = "fourier",
                                 .fit = fourier_fit,
                                 .bind = fourier_bind,
                                 .release = free,
                                 .plan = plan_create,
                                 .predict = predict,
                                 .plan_free = plan_free,
                                 .check = check};
