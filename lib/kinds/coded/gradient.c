/* Gradients: the weights go through the decoder's transpose, back through the map, and through the encoder's. */
#include "fast/support/blas_threads.h"
#include "kinds/coded/codes/parameters.h"
#include "kinds/coded/plan.h"
#include <omp.h>
#include <string.h>

/* A thread's memory is as in a prediction, with the derivatives by the input codes ahead of the scratch. */
static opl_status prepare(coded_plan *plan)
{
    const coded_model *state = plan->state;
    size_t work = whole_lines(state->map->gradient_bytes(state->map_state, plan->rows) / sizeof(double) + 1);
    for (int s = 0; s < 2; s++) {
        coder_release(&plan->transposes[s]); /* what a failure left */
        TRY(coder_transpose(&plan->coders[s], &plan->grids[s], &plan->transposes[s]));
        work = size_max(work, coder_work(&plan->transposes[s], plan->rows));
    }
    const coded_workers *forward = &plan->workers;
    size_t start = forward->work + (forward->output_codes - forward->input_codes);
    plan->gradient_workers =
        (coded_workers){forward->input_codes, forward->output_codes, start,
                        start + size_max(work, coder_work(&plan->coders[SIDE_INPUT], plan->rows))};
    return OPL_OK;
}

/* The reverse of parameters_append, for derivatives. */
static void take_parameters(const coded_side *input, size_t rows, double *by_codes, double *by_parameters)
{
    const parameter_units *units = &input->parameters;
    size_t size = input->code.size;
    for (size_t r = 0; r < rows; r++) {
        const double *whole = by_codes + r * (size + units->beside);
        for (size_t j = 0; j < units->beside; j++)
            *by_parameters++ = parameter_derivative(units, units->columns + j, whole[size + j]);
        memmove(by_codes + r * size, whole, size * sizeof *whole);
    }
}

static void differentiate_rows(const coded_plan *plan, const sample_batch *batch,
                               const input_gradients *found, size_t first, double *fields)
{
    const coded_model *state = plan->state;
    const coded_side *input = &state->sides[SIDE_INPUT];
    const coded_workers *w = &plan->gradient_workers;
    size_t rows = size_min(plan->rows, batch->inputs.count - first);
    size_t inputs = plan->coders[SIDE_INPUT].from, outputs = plan->coders[SIDE_OUTPUT].to;
    double *codes = fields + w->input_codes, *by_outputs = fields + w->output_codes;
    double *by_codes = fields + plan->workers.work, *work = fields + w->work;
    if (!state->map->is_affine) {
        for (size_t r = 0; r < rows; r++)
            side_load(input, &batch->inputs, &plan->grids[SIDE_INPUT], first + r, fields + r * inputs);
        coded_encode(plan, batch, first, rows, fields, codes, work);
    }
    for (size_t r = 0; r < rows; r++)
        fields_load(&batch->outputs, &plan->grids[SIDE_OUTPUT], first + r, fields + r * outputs);
    coder_run(&plan->transposes[SIDE_OUTPUT], rows, fields, by_outputs, work);
    state->map->gradient(state->map_state, rows, codes, by_outputs, by_codes, work);
    if (input->parameters.beside)
        take_parameters(input, rows, by_codes, found->by_parameters + first * input->parameters.beside);
    coder_run(&plan->transposes[SIDE_INPUT], rows, by_codes, fields, work);
    for (size_t r = 0; r < rows; r++, fields += inputs) {
        for (size_t j = 0; j < input->parameters.columns; j++)
            fields[j] = parameter_derivative(&input->parameters, j, fields[j]);
        fields_store(&found->by_inputs, &plan->grids[SIDE_INPUT], first + r, fields);
    }
}

opl_status coded_gradient(void *handle, const sample_batch *batch, const input_gradients *found)
{
    coded_plan *plan = handle;
    coded_workers *workers = &plan->gradient_workers;
    if (workers->size == 0)
        TRY(prepare(plan));
    int threads;
    TRY(coded_reserve_workers(plan, batch->inputs.count, workers, &threads));
    plan->transposes[SIDE_INPUT].gaps = found->missing;
    fast_blas_serial_begin();
#pragma omp parallel for schedule(dynamic) num_threads(fast_blas_threads(threads))
    for (size_t first = 0; first < batch->inputs.count; first += plan->rows)
        differentiate_rows(plan, batch, found, first,
                           workers->memory + (size_t)omp_get_thread_num() * workers->size);
    fast_blas_serial_end();
    return OPL_OK;
}
