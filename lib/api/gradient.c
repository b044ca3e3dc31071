/* The public calls for gradients. */
#include "oplearn/gradient.h"
#include "api/gradient_arrays.h"
#include "data/view.h"
#include "model/prediction.h"
#include "support/options.h"
#include <string.h>

static opl_status require_arrays(const gradient_arrays *arrays)
{
    const opl_view *inputs = arrays->inputs, *weights = arrays->weights, *by_inputs = arrays->by_inputs;
    REQUIRE(inputs);
    REQUIRE(weights);
    REQUIRE(by_inputs);
    return view_validate(weights, "the weight array");
}

static opl_status require_supported(const opl_options *options)
{
    if (options->spread)
        return failure(OPL_ERROR_UNSUPPORTED,
                       "gradients are those of the predictions, and not of their bands; leave out --spread");
    return options->backend != OPL_BACKEND_REF
               ? OPL_OK
               : failure(OPL_ERROR_UNSUPPORTED,
                         "the proved reference computes no gradients; leave out --backend, and to check the "
                         "result, compare it with differences of the reference's predictions");
}

opl_status opl_plan_gradient(opl_plan *plan, const opl_view *inputs, const opl_view *weights,
                             const opl_view *by_inputs, const opl_view *by_parameters)
{
    REQUIRE(plan);
    gradient_arrays arrays = {inputs, weights, by_inputs, by_parameters};
    plan_outline outline = plan_outline_of(plan);
    TRY(require_arrays(&arrays));
    TRY(require_supported(outline.options));
    return gradient_of_arrays(&outline, 0, NULL, &arrays);
}

/* Sets `step` to the form of one step's predictions, if the model can roll out and the weights are shaped for that. */
static opl_status shape_of_step(const opl_model *model, const gradient_arrays *arrays, size_t steps,
                                const opl_options *options, opl_view *step)
{
    opl_source inputs, *states = NULL;
    TRY(source_over_view(arrays->inputs, "the input array", &inputs));
    TRY(opl_predict_source(model, &inputs, steps, options, &states));
    opl_view shape = opl_source_shape(states);
    opl_source_free(states);
    if (!view_same_extents(arrays->weights, &shape))
        return failure(OPL_ERROR_DATA,
                       "the weight array has extents %s, but the predictions of %zu --steps have %s; give it "
                       "those, or name its --grid",
                       view_extents_text(arrays->weights).text, steps, view_extents_text(&shape).text);
    return opl_predict_shape(model, arrays->inputs, options, step);
}

/* The plan's messages know the weights only as the array that predictions would fill. */
static opl_status plan_for(const opl_model *model, const opl_view *inputs, const opl_view *predictions,
                           const opl_options *options, opl_plan **plan)
{
    opl_status status = opl_plan_create(model, inputs, predictions, options, plan);
    return status != OPL_OK && strstr(opl_last_error(), "the prediction array")
               ? failure(status, "the weights must be shaped as the predictions, and %s", opl_last_error())
               : status;
}

static opl_status run_plan(const opl_plan *plan, size_t steps, bool single, const opl_options *options,
                           const gradient_arrays *arrays)
{
    plan_outline outline = plan_outline_of(plan);
    RELEASED_BY(rollout_release) rollout later = {0};
    if (steps > 1)
        TRY(rollout_create(&outline, steps, single, options, &later));
    return gradient_of_arrays(&outline, steps, &later, arrays);
}

opl_status opl_gradient_steps(const opl_model *model, const opl_view *inputs, size_t steps,
                              const opl_view *weights, const opl_options *options, const opl_view *by_inputs,
                              const opl_view *by_parameters)
{
    REQUIRE(model);
    gradient_arrays arrays = {inputs, weights, by_inputs, by_parameters};
    opl_options chosen;
    TRY(require_arrays(&arrays));
    TRY(options_read(options, &chosen));
    TRY(require_supported(&chosen));
    opl_view step = *weights;
    step.type = predicts_in_floats(model, inputs->type, &chosen) ? OPL_FLOAT32 : OPL_FLOAT64;
    if (steps > 0)
        TRY(shape_of_step(model, &arrays, steps, options, &step));
    opl_plan *plan = NULL;
    TRY(plan_for(model, inputs, &step, options, &plan));
    opl_status status = run_plan(plan, steps, step.type == OPL_FLOAT32, &chosen, &arrays);
    opl_plan_free(plan);
    return status;
}

opl_status opl_gradient(const opl_model *model, const opl_view *inputs, const opl_view *weights,
                        const opl_options *options, const opl_view *by_inputs, const opl_view *by_parameters)
{
    return opl_gradient_steps(model, inputs, 0, weights, options, by_inputs, by_parameters);
}
