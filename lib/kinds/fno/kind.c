#include "kinds/fno/fast_plan.h"
#include "kinds/fno/storage.h"
#include "model/uneven_axes.h"
#include "train/loop.h"
#include <math.h>
#include <stdlib.h>

typedef struct {
    const fno_backend *backend;
    void *plan;
    field_shape input;
    double *field; /* for a model that takes missing points: room for an input */
} fno_plan;

static void plan_free(void *handle)
{
    fno_plan *plan = handle;
    if (plan->plan)
        plan->backend->plan_free(plan->plan);
    free(plan->field);
    free(plan);
}

static opl_status plan_create(const opl_model *model, const field_shape shapes[2], const bool single[2],
                              const opl_options *options, void **handle)
{
    (void)single; /* the network always works in floats */
    const fno_model *state = model->state;
    field_shape grids[2];
    TRY(uneven_axes_apply(state->trained, shapes, options, grids));
    fno_plan *plan;
    ALLOCATE(plan, 1);
    *plan = (fno_plan){options->backend == OPL_BACKEND_REF ? &fno_ref_backend : &fno_fast_backend,
                       .input = shapes[0]};
    opl_status status = plan->backend->plan(state, grids, options, &plan->plan);
    if (status == OPL_OK && state->design.marks_missing &&
        !(plan->field = allocate(shape_values(&shapes[0]), sizeof *plan->field)))
        status = OPL_ERROR_MEMORY;
    return HAND_OVER(status, plan, handle, plan_free);
}

static bool inputs_are_usable(const fno_plan *plan, const fast_fields *inputs)
{
    if (!plan->field)
        return fields_find_not_finite(inputs, &plan->input) == inputs->count;
    size_t values = shape_values(&plan->input);
    for (size_t i = 0; i < inputs->count; i++) {
        fields_load(inputs, &plan->input, i, plan->field);
        for (size_t k = 0; k < values; k++)
            if (isinf(plan->field[k]))
                return false;
    }
    return true;
}

static opl_status predict(void *handle, const sample_batch *batch, const fast_fields *predictions)
{
    const fno_plan *plan = handle;
    return inputs_are_usable(plan, &batch->inputs) ? plan->backend->predict(plan->plan, batch, predictions)
                                                   : OPL_ERROR_DATA;
}

static opl_status gradient(void *handle, const sample_batch *batch, const input_gradients *found)
{
    return fno_gradient(((const fno_plan *)handle)->plan, batch, found);
}

static const map_info fno_map = {OPL_MAP_FNO, "fno", "a network",
                                 "depth width unroll start_from checkpoint " TRAINING_OPTIONS,
                                 .is_nonlinear = true};

static const map_info *map_for(const opl_options *options)
{
    return options->map == OPL_MAP_FNO ? &fno_map : NULL;
}

const model_kind fno_kind = {
    .name = "fno",
    .options = "modes augment coordinates output_coordinates parameters",
    .maps = (const map_info *const[]){&fno_map, NULL},
    .takes_missing = true,
    .map_for = map_for,
    .fit = fno_fit,
    .bind = fno_bind,
    .release = free,
    .plan = plan_create,
    .predict = predict,
    .gradient = gradient,
    .plan_free = plan_free,
    .check = fno_check,
    .diagnose = fno_diagnose,
};
