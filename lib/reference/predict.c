/* Allocation and copying only: the arithmetic is in ref/, which sums over the whole box of modes. */
#include "ref/predict.h"
#include "ref/grid.h"
#include "ref/multiplier.h"
#include "reference/reference.h"
#include "reference/transform.h"
#include "support/memory.h"
#include <stdlib.h>

typedef struct {
    ref_frequency *box;
    int size, p, q;
    int capacity; /* samples at once */
    ref_transformer inputs;
    ref_grid output;
    ref_complex *multiplier; /* [mode][q][p] */
    ref_complex *bias;       /* [mode][q] */
    ref_complex *mapped;     /* [q] */
    ref_complex *spectra;    /* [sample][q][mode] */
    ref_complex *waves;      /* [mode] */
    double *values;          /* [point][sample][q] */
} predictor_state;

/* From `width` numbers for each mode of the box's second half, to the same for the whole box. */
static void mirror(const double complex *half, size_t size, size_t width, ref_complex *whole)
{
    size_t middle = size / 2;
    for (size_t h = 0; h <= middle; h++)
        for (size_t j = 0; j < width; j++, half++) {
            whole[(middle - h) * width + j] = (ref_complex){creal(*half), -cimag(*half)};
            whole[(middle + h) * width + j] = (ref_complex){creal(*half), cimag(*half)};
        }
}

static opl_status prepare(predictor_state *state, const fast_grid *input, const fast_grid *output,
                          const int *modes, const double complex *multiplier, const double complex *bias)
{
    TRY(ref_box_of(modes, input->axes, &state->box, &state->size));
    TRY(ref_transformer_init(&state->inputs, input, state->box, state->size));
    TRY(ref_grid_of(output, &state->output));
    state->p = input->channels;
    state->q = output->channels;
    size_t size = state->size, q = state->q, points = ref_grid_points(state->output);
    TRY(ref_samples_at_once(size_max(size_max(points, size), state->p) * q, &state->capacity));
    state->capacity = (int)size_min(state->capacity, state->inputs.capacity);
    ALLOCATE(state->multiplier, size * q * state->p);
    ALLOCATE(state->bias, size * q);
    ALLOCATE(state->mapped, q);
    ALLOCATE(state->spectra, state->capacity * q * size);
    ALLOCATE(state->waves, size);
    ALLOCATE(state->values, state->capacity * q * points);
    mirror(multiplier, size, q * state->p, state->multiplier);
    if (bias)
        mirror(bias, size, q, state->bias);
    return OPL_OK;
}

static void destroy(void *predictor)
{
    predictor_state *state = predictor;
    if (!state)
        return;
    ref_transformer_release(&state->inputs);
    free(state->box);
    free(state->multiplier);
    free(state->bias);
    free(state->mapped);
    free(state->spectra);
    free(state->waves);
    free(state->values);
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

static void map_modes(predictor_state *state, size_t count)
{
    size_t size = state->size, p = state->p, q = state->q;
    for (size_t k = 0; k < size; k++)
        for (size_t s = 0; s < count; s++) {
            ref_apply_multiplier(state->multiplier + k * q * p, state->bias + k * q, state->q, state->p,
                                 state->inputs.coefficients + (k * count + s) * p, state->mapped);
            for (size_t o = 0; o < q; o++)
                state->spectra[(s * q + o) * size + k] = state->mapped[o];
        }
}

static void predict_loaded(predictor_state *state, const fast_fields *predictions, size_t first, int count)
{
    int fields = count * state->q;
    ref_transformer_compute(&state->inputs, count);
    map_modes(state, count);
    ref_predict_grid(state->output, state->box, state->size, state->spectra, fields, state->waves,
                     state->values);
    for (int f = 0; f < fields; f++)
        ref_write_field(predictions, first + f / state->q, f % state->q, state->output, state->values + f,
                        fields);
}

static opl_status run(void *predictor, const fast_fields *inputs, const fast_fields *predictions)
{
    predictor_state *state = predictor;
    /* Nothing is written unless every input is finite. */
    for (size_t s = 0; s < inputs->count; s++)
        TRY(ref_transformer_load(&state->inputs, inputs, s, 1));
    for (size_t first = 0; first < inputs->count; first += state->capacity) {
        int count = (int)size_min(state->capacity, inputs->count - first);
        TRY(ref_transformer_load(&state->inputs, inputs, first, count));
        predict_loaded(state, predictions, first, count);
    }
    return OPL_OK;
}

const predictor_operations ref_predictor_operations = {create, run, destroy};
