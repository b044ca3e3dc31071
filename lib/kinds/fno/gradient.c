/* Gradients by the inputs and parameters: a prediction's steps, taken backwards. */
#include "backend/operations.h"
#include "fast/support/subnormals.h"
#include "fast/support/threads.h"
#include "kinds/fno/fast_plan.h"
#include <float.h>
#include <math.h>
#include <omp.h>

/* From the derivatives by the prediction, [channel][point], to those by the network's outputs. These are divided by the
 * power of two that it returns, so that they fit floats whatever the units. */
static double scale_weights(const fno_model *model, size_t points, const double *by_field, float *by_outputs)
{
    size_t channels = (size_t)model->design.outputs;
    const double *scales = model->scales[SIDE_OUTPUT];
    double largest = DBL_MIN;
    for (size_t c = 0; c < channels; c++)
        for (size_t p = 0; p < points; p++) {
            double size = fabs(scales[c] * by_field[c * points + p]);
            largest = size > largest ? size : largest;
        }
    double unit = ldexp(1, ilogb(largest)), gain = 1 / unit;
    for (size_t c = 0; c < channels; c++)
        for (size_t p = 0; p < points; p++)
            by_outputs[p * channels + c] = (float)(gain * (scales[c] * by_field[c * points + p]));
    return unit;
}

/* Fills the derivatives by the input on the working grid, and by the parameters, in their own units. */
static void unscale_derivatives(const fast_plan *plan, const float *by_features, double unit,
                                const double *by_field, double *by_input, double *by_parameters)
{
    const fno_design *design = &plan->model->design;
    const double *scales = plan->model->scales[SIDE_INPUT];
    size_t points = plan->grid.points, stride = round_up(plan->network.shape.features, STRIP);
    size_t inputs = (size_t)design->inputs, outputs = (size_t)design->outputs;
    for (size_t j = 0; j < inputs; j++) {
        double gain = unit / scales[j];
        for (size_t p = 0; p < points; p++)
            by_input[j * points + p] = gain * by_features[p * stride + j];
    }
    for (size_t k = 0; design->adds_input && k < outputs * points; k++)
        by_input[(inputs - outputs) * points + k] += by_field[k];
    for (size_t j = 0; j < (size_t)design->parameters; j++) {
        double sum = 0;
        for (size_t p = 0; p < points; p++)
            sum += by_features[p * stride + field_features(design) + j];
        by_parameters[j] = unit / scales[inputs + j] * sum;
    }
}

static void differentiate_sample(const fast_plan *plan, const predictor *p, const sample_batch *batch,
                                 size_t sample, const input_gradients *found)
{
    const fno_design *design = &plan->model->design;
    const field_shape *input = &plan->to_working.from;
    fno_run_forward(plan, p, batch, sample);
    fields_load(&batch->outputs, &plan->to_output.to, sample, p->rooms[0]);
    double *by_field = interpolate_transposed(&plan->to_output, (size_t)design->outputs, p->rooms);
    double unit = scale_weights(plan->model, plan->grid.points, by_field, p->outputs);
    unsigned saved = subnormals_off();
    fast_fno_backward(&plan->grid.waves, &p->pass, p->features, p->outputs,
                      &(fno_derivatives){.by_features = p->by_features});
    subnormals_restore(saved);
    double *by_input = p->rooms[by_field == p->rooms[0]];
    unscale_derivatives(plan, p->by_features, unit, by_field, by_input,
                        found->by_parameters + sample * (size_t)design->parameters);
    by_input =
        interpolate_transposed(&plan->to_working, (size_t)design->inputs, (double *[]){by_input, by_field});
    for (size_t k = 0, values = found->missing ? shape_values(input) : 0; k < values; k++)
        by_input[k] = found->missing[k] ? 0 : by_input[k];
    fields_store(&found->by_inputs, input, sample, by_input);
}

opl_status fno_gradient(void *handle, const sample_batch *batch, const input_gradients *found)
{
    fast_plan *plan = handle;
    size_t count = batch->inputs.count, threads = size_min(plan->threads, count);
    if (plan->pools[true].ready < threads)
        TRY(memory_require((double)threads * (double)fast_fno_pass_floats(&plan->grid.waves, true) *
                               sizeof(float),
                           "a gradient on this grid", "use a coarser one, or fewer --threads"));
    if (!plan->network.transposes)
        TRY(status_of_fast(fast_fno_add_transposes(&plan->network)));
    TRY(fno_reserve_predictors(plan, true, threads));
#pragma omp parallel for schedule(dynamic) num_threads(fast_threads(threads))
    for (size_t i = 0; i < count; i++)
        differentiate_sample(plan, &plan->pools[true].each[omp_get_thread_num()], batch, i, found);
    return OPL_OK;
}
