/* Predicting between any two grids. */
#include "fast/support/blas_threads.h"
#include "kinds/coded/codes/parameters.h"
#include "kinds/coded/plan.h"
#include "model/uneven_axes.h"
#include <math.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

enum { CACHED_VALUES = 1 << 16, LARGE_FIELD = 1 << 20, FEWEST_ROWS = 8, MOST_ROWS = 64 };

opl_status coded_grids(const coded_model *state, const field_shape shapes[2], const opl_options *options,
                       field_shape grids[2])
{
    return uneven_axes_apply((field_shape[]){state->sides[0].grid, state->sides[1].grid}, shapes, options,
                             grids);
}

static void lay_out_memory(coded_plan *plan)
{
    const coder *encoder = &plan->coders[SIDE_INPUT], *decoder = &plan->coders[SIDE_OUTPUT];
    size_t values = size_max(encoder->from, decoder->to);
    size_t rows =
        values > LARGE_FIELD ? 1 : size_min(size_max(CACHED_VALUES / values / 8 * 8, FEWEST_ROWS), MOST_ROWS);
    size_t map_work =
        whole_lines(plan->state->map->scratch_bytes(plan->state->map_state, rows) / sizeof(double) + 1);
    plan->rows = rows;
    coded_workers *w = &plan->workers;
    w->input_codes = whole_lines(rows * values);
    w->output_codes = w->input_codes + whole_lines(rows * side_whole_code(encoder->side).size);
    w->work = w->output_codes + whole_lines(rows * decoder->from);
    w->size = w->work + size_max(map_work, size_max(coder_work(encoder, rows), coder_work(decoder, rows)));
}

static opl_status prepare(coded_plan *plan, const field_shape shapes[2], const opl_options *options)
{
    const coded_side *sides = plan->state->sides;
    TRY(coded_grids(plan->state, shapes, options, plan->grids));
    TRY(encoder_create(&sides[SIDE_INPUT], &plan->grids[SIDE_INPUT], options->backend, "the inputs",
                       &plan->coders[SIDE_INPUT]));
    TRY(decoder_create(&sides[SIDE_OUTPUT], &plan->grids[SIDE_OUTPUT], options->backend,
                       &plan->coders[SIDE_OUTPUT]));
    lay_out_memory(plan);
    return OPL_OK;
}

opl_status coded_plan_create(const opl_model *model, const field_shape shapes[2], const bool single[2],
                             const opl_options *options, void **handle)
{
    (void)single;
    coded_plan *plan;
    ALLOCATE(plan, 1);
    plan->state = model->state;
    plan->by_ref = options->backend == OPL_BACKEND_REF;
    plan->threads = plan->by_ref ? 1 : options->threads;
    return HAND_OVER(prepare(plan, shapes, options), plan, handle, coded_plan_free);
}

void coded_plan_free(void *handle)
{
    coded_plan *plan = handle;
    for (int s = 0; s < 2; s++) {
        coder_release(&plan->coders[s]);
        coder_release(&plan->transposes[s]);
    }
    free(plan->workers.memory);
    free(plan->gradient_workers.memory);
    free(plan);
}

opl_status coded_reserve_workers(const coded_plan *plan, size_t samples, coded_workers *workers, int *count)
{
    *count = (int)size_min(size_max(divide_up(samples, plan->rows), 1), (size_t)plan->threads);
    if (*count <= workers->count)
        return OPL_OK;
    free(workers->memory);
    workers->count = 0;
    TRY(allocate_work(size_product(workers->size, (size_t)*count), &workers->memory));
    workers->count = *count;
    return OPL_OK;
}

/* False if a field is not finite, or is too large to square. */
static bool load(const coded_plan *plan, const fast_fields *inputs, size_t first, double *memory)
{
    size_t rows = size_min(plan->rows, inputs->count - first), values = plan->coders[SIDE_INPUT].from;
    const coded_side *input = &plan->state->sides[SIDE_INPUT];
    bool finite = true;
    for (size_t r = 0; r < rows; r++) {
        double mean_square, variance;
        side_load(input, inputs, &plan->grids[SIDE_INPUT], first + r, memory + r * values);
        field_moments(memory + r * values, values, input->missing, &mean_square, &variance);
        finite &= isfinite(mean_square) != 0;
    }
    return finite;
}

void coded_encode(const coded_plan *plan, const sample_batch *batch, size_t first, size_t rows,
                  const double *fields, double *codes, double *work)
{
    const coder *encoder = &plan->coders[SIDE_INPUT];
    coder_run(encoder, rows, fields, codes, work);
    if (encoder->side->parameters.beside)
        parameters_append(encoder->side, batch->parameters.samples + first, rows, codes);
}

static void predict_loaded(const coded_plan *plan, const sample_batch *batch, const fast_fields *predictions,
                           size_t first, double *memory)
{
    const coder *encoder = &plan->coders[SIDE_INPUT], *decoder = &plan->coders[SIDE_OUTPUT];
    const coded_model *state = plan->state;
    size_t rows = size_min(plan->rows, predictions->count - first);
    const coded_workers *w = &plan->workers;
    double *from = memory + w->input_codes, *to = memory + w->output_codes, *work = memory + w->work;
    coded_encode(plan, batch, first, rows, memory, from, work);
    code_shape whole = side_whole_code(encoder->side);
    for (size_t r = 0; plan->by_ref && r < rows; r++)
        state->map->apply_ref(state->map_state, from + r * whole.size, to + r * decoder->from, NULL, work);
    if (!plan->by_ref)
        state->map->apply(state->map_state, rows, from, to, work);
    coder_run(decoder, rows, to, memory, work);
    for (size_t r = 0; r < rows; r++)
        fields_store(predictions, &plan->grids[SIDE_OUTPUT], first + r, memory + r * decoder->to);
}

/* Nothing may be written for a bad batch, so every input is looked at before any is predicted. */
static bool predict_groups(const coded_plan *plan, int workers, const sample_batch *batch,
                           const fast_fields *predictions)
{
    const fast_fields *inputs = &batch->inputs;
    bool finite = true;
#pragma omp parallel num_threads(fast_blas_threads(workers))
    {
        double *memory = plan->workers.memory + (size_t)omp_get_thread_num() * plan->workers.size;
#pragma omp for schedule(dynamic) reduction(&& : finite)
        for (size_t first = 0; first < inputs->count; first += plan->rows)
            finite = load(plan, inputs, first, memory) && finite;
#pragma omp for schedule(dynamic)
        for (size_t first = 0; first < inputs->count; first += plan->rows)
            if (finite && load(plan, inputs, first, memory))
                predict_loaded(plan, batch, predictions, first, memory);
    }
    return finite;
}

opl_status coded_predict(void *handle, const sample_batch *batch, const fast_fields *predictions)
{
    const fast_fields *inputs = &batch->inputs;
    coded_plan *plan = handle;
    size_t groups = size_max((inputs->count + plan->rows - 1) / plan->rows, 1);
    int workers;
    TRY(coded_reserve_workers(plan, inputs->count, &plan->workers, &workers));
    fast_fields targets = fields_slice(predictions, 0, inputs->count);
    fast_blas_serial_begin();
    bool finite = groups > 1 ? predict_groups(plan, workers, batch, &targets)
                             : load(plan, inputs, 0, plan->workers.memory);
    if (groups == 1 && finite)
        predict_loaded(plan, batch, &targets, 0, plan->workers.memory);
    fast_blas_serial_end();
    return finite ? OPL_OK : failure(OPL_ERROR_DATA, "an input is not finite, or is too large to square");
}

opl_status coded_distances(void *handle, const sample_batch *batch, double *distances)
{
    coded_plan *plan = handle;
    const coded_model *state = plan->state;
    size_t count = batch->inputs.count;
    memset(distances, 0, count * sizeof *distances);
    if (!state->map->distances)
        return OPL_OK;
    const coded_workers *w = &plan->workers;
    int workers;
    TRY(coded_reserve_workers(plan, count, &plan->workers, &workers));
    fast_blas_serial_begin();
#pragma omp parallel for schedule(dynamic) num_threads(fast_blas_threads(workers))
    for (size_t first = 0; first < count; first += plan->rows) {
        double *memory = w->memory + (size_t)omp_get_thread_num() * w->size;
        size_t rows = size_min(plan->rows, count - first);
        load(plan, &batch->inputs, first, memory);
        coded_encode(plan, batch, first, rows, memory, memory + w->input_codes, memory + w->work);
        state->map->distances(state->map_state, rows, memory + w->input_codes, distances + first,
                              memory + w->work);
    }
    fast_blas_serial_end();
    return OPL_OK;
}
