/* Allocation and copying around ref_predict. */
#include "ref/predict.h"
#include "ref/grid.h"
#include "reference/reference.h"
#include "reference/workspace.h"
#include "support/memory.h"
#include <stdlib.h>
#include <string.h>

typedef struct {
    ref_workspace work;
    ref_complex *multiplier; /* [mode][q][p] */
    ref_complex *bias;       /* [mode][q] */
} predictor_state;

static opl_status prepare(predictor_state *state, const fast_grid *input, const fast_grid *output,
                          const int *modes, const double complex *multiplier, const double complex *bias)
{
    AUTO_FREE ref_frequency *half = NULL;
    int count;
    TRY(ref_half_box_of(modes, input->axes, &half, &count));
    size_t rows = (size_t)count * (size_t)output->channels, factors = rows * (size_t)input->channels;
    TRY(ref_require_countable(factors, "entries of a multiplier"));
    ALLOCATE(state->multiplier, factors);
    ALLOCATE(state->bias, rows);
    memcpy(state->multiplier, multiplier, factors * sizeof *multiplier);
    if (bias)
        memcpy(state->bias, bias, rows * sizeof *bias);
    return ref_workspace_init(&state->work, input, output, half, count);
}

static void destroy(void *predictor)
{
    predictor_state *state = predictor;
    if (!state)
        return;
    ref_workspace_release(&state->work);
    free(state->multiplier);
    free(state->bias);
    free(state);
}

static opl_status create(const fast_grid *input, const fast_grid *output, const int *modes,
                         const double complex *multiplier, const double complex *bias,
                         const opl_options *options, void **predictor)
{
    (void)options;
    predictor_state *state;
    ALLOCATE(state, 1);
    return HAND_OVER(prepare(state, input, output, modes, multiplier, bias), state, predictor, destroy);
}

static opl_status run(void *predictor, const fast_fields *inputs, const fast_fields *predictions)
{
    predictor_state *state = predictor;
    const ref_workspace *work = &state->work;
    ref_side input = work->problem.input, output = work->problem.output;
    /* Nothing is written unless every input is finite. */
    for (size_t s = 0; s < inputs->count; s++)
        TRY(ref_read_samples(inputs, s, 1, input, work->inputs));
    size_t points = (size_t)ref_grid_points(output.grid);
    for (size_t first = 0; first < inputs->count; first += work->capacity) {
        int count = (int)size_min(work->capacity, inputs->count - first);
        TRY(ref_read_samples(inputs, first, count, input, work->inputs));
        ref_predict(work->problem, state->multiplier, state->bias, count, work->inputs, work->room.wave,
                    work->room.input, work->outputs);
        for (int f = 0; f < count * output.channels; f++)
            ref_write_field(predictions, first + f / output.channels, f % output.channels, output.grid,
                            work->outputs + f * points);
    }
    return OPL_OK;
}

const predictor_operations ref_predictor_operations = {create, run, destroy};
