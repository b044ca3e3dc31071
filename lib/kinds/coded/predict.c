/* Predicting between any two grids. */
#include "fast/support/blas_threads.h"
#include "kinds/coded/coded.h"
#include "kinds/coded/codes/coder.h"
#include "kinds/coded/codes/parameters.h"
#include "model/uneven_axes.h"
#include <math.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

enum { CACHED_VALUES = 1 << 16, LARGE_FIELD = 1 << 20, FEWEST_ROWS = 8, MOST_ROWS = 64 };

typedef struct {
    const coded_model *state;
    field_shape grids[2];
    coder coders[2];
    bool by_ref;
    size_t rows; /* that a thread takes at a time */
    /* A thread's memory: fields, then the two codes, then the scratch of whichever stage is running. */
    size_t input_codes, output_codes, work, worker_size;
    int threads, workers;
    double *memory;
} coded_plan;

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
    plan->input_codes = whole_lines(rows * values);
    plan->output_codes = plan->input_codes + whole_lines(rows * side_whole_code(encoder->side).size);
    plan->work = plan->output_codes + whole_lines(rows * decoder->from);
    plan->worker_size =
        plan->work + size_max(map_work, size_max(coder_work(encoder, rows), coder_work(decoder, rows)));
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
    coder_release(&plan->coders[SIDE_INPUT]);
    coder_release(&plan->coders[SIDE_OUTPUT]);
    free(plan->memory);
    free(plan);
}

static opl_status reserve_workers(coded_plan *plan, int workers)
{
    if (workers <= plan->workers)
        return OPL_OK;
    free(plan->memory);
    plan->workers = 0;
    TRY(allocate_work(size_product(plan->worker_size, (size_t)workers), &plan->memory));
    plan->workers = workers;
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

/* Returns the rows' codes, with their parameters. */
static double *encode_loaded(const coded_plan *plan, const sample_batch *batch, size_t first, size_t rows,
                             double *memory)
{
    const coder *encoder = &plan->coders[SIDE_INPUT];
    double *codes = memory + plan->input_codes;
    coder_run(encoder, rows, memory, codes, memory + plan->work);
    if (side_whole_code(encoder->side).parameters)
        parameters_append(encoder->side, batch->parameters.samples + first, rows, codes);
    return codes;
}

static void predict_loaded(const coded_plan *plan, const sample_batch *batch, const fast_fields *predictions,
                           size_t first, double *memory)
{
    const coder *encoder = &plan->coders[SIDE_INPUT], *decoder = &plan->coders[SIDE_OUTPUT];
    const coded_model *state = plan->state;
    size_t rows = size_min(plan->rows, predictions->count - first);
    double *from = encode_loaded(plan, batch, first, rows, memory);
    double *to = memory + plan->output_codes, *work = memory + plan->work;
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
        double *memory = plan->memory + (size_t)omp_get_thread_num() * plan->worker_size;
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
    int workers = (int)size_min(groups, (size_t)plan->threads);
    TRY(reserve_workers(plan, workers));
    fast_fields targets = fields_slice(predictions, 0, inputs->count);
    fast_blas_serial_begin();
    bool finite =
        groups > 1 ? predict_groups(plan, workers, batch, &targets) : load(plan, inputs, 0, plan->memory);
    if (groups == 1 && finite)
        predict_loaded(plan, batch, &targets, 0, plan->memory);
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
    int workers = (int)size_min(count / plan->rows + 1, (size_t)plan->threads);
    TRY(reserve_workers(plan, workers));
    fast_blas_serial_begin();
#pragma omp parallel for schedule(dynamic) num_threads(fast_blas_threads(workers))
    for (size_t first = 0; first < count; first += plan->rows) {
        double *memory = plan->memory + (size_t)omp_get_thread_num() * plan->worker_size;
        size_t rows = size_min(plan->rows, count - first);
        load(plan, &batch->inputs, first, memory);
        state->map->distances(state->map_state, rows, encode_loaded(plan, batch, first, rows, memory),
                              distances + first, memory + plan->work);
    }
    fast_blas_serial_end();
    return OPL_OK;
}
