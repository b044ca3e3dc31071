/* Checking a model's predictions: the reference sums the series at a sample of points. It computes the inputs'
 * coefficients as well where that takes seconds. Otherwise they are the fast path's, which check_spikes.c
 * compares with the reference's. */
#include "kinds/fourier/multiplier.h"
#include "kinds/fourier/rounding.h"
#include "model/prediction.h"
#include "ref/multiplier.h"
#include "ref/point_value.h"
#include "reference/fields.h"
#include "reference/pairs.h"
#include "reference/reference.h"
#include "support/random.h"
#include <float.h>
#include <stdlib.h>

enum { SAMPLES = 3, MOST_POINTS = 16 };
/* How many sines and cosines the reference computes in about a second. */
static const double REFERENCE_WAVES = 1e7;

typedef struct {
    const opl_model *model;
    fast_grid input, output;
    size_t half, p, q;
    ref_grid grid;
    ref_frequency *box;
    int size;
    const transform_operations *transforms;
    void *transform, *plan;
    field_buffer prediction;
    double complex *coefficients; /* [H][p] */
    double *energies, *allowed;   /* [p] and [q] */
    double *gains, *sizes;        /* [p]: the 2-norms of one output's multipliers, and of the inputs */
    double *series;               /* [q]: see size_of_series */
    ref_complex *spectra;         /* [q][size] */
    ref_complex *scratch;         /* one mode's multiplier, bias, input and output */
    size_t next_channel;          /* the outputs take turns, so that none is left out */
    size_t beyond_floats;         /* points that were left out for their size */
    double worst;
} point_check;

static opl_status prepare(point_check *c, const sample_pairs *pairs, const opl_options *options)
{
    const fourier_multiplier *state = c->model->state;
    const sample_reader *input = &pairs->input, *output = &pairs->output;
    opl_options fast = *options;
    fast.backend = OPL_BACKEND_FAST;
    bool single = predicts_in_floats(c->model, input->source->shape.type, options);
    TRY(c->model->kind->plan(c->model, (field_shape[]){input->shape, output->shape},
                             (bool[]){input->single, single}, &fast, &c->plan));
    TRY(field_buffer_reserve(&c->prediction, &output->shape, 1, single));
    c->input = fourier_grid(&input->shape, input->single, options);
    c->output = fourier_grid(&output->shape, single, options);
    c->half = fourier_half_count(c->input.axes, state->modes);
    c->p = (size_t)c->input.channels;
    c->q = (size_t)c->output.channels;
    TRY(ref_grid_of(&c->output, &c->grid));
    TRY(ref_box_of(state->modes, c->input.axes, &c->box, &c->size));
    ALLOCATE(c->coefficients, c->half * c->p);
    ALLOCATE(c->energies, 3 * c->p + 2 * c->q);
    c->gains = c->energies + c->p;
    c->sizes = c->gains + c->p;
    c->allowed = c->sizes + c->p;
    c->series = c->allowed + c->q;
    ALLOCATE(c->spectra, c->q * (size_t)c->size);
    ALLOCATE(c->scratch, c->q * c->p + c->p + 2 * c->q);
    bool affordable = (double)c->half * (double)shape_values(&input->shape) * SAMPLES <= REFERENCE_WAVES;
    c->transforms = affordable ? &ref_transform_operations : fourier_fast_backend.transform;
    return c->transforms->create(&c->input, state->modes, options, &c->transform);
}

static void map_mode(point_check *c, size_t h)
{
    const fourier_multiplier *state = c->model->state;
    size_t p = c->p, q = c->q;
    ref_complex *matrix = c->scratch, *bias = matrix + q * p, *input = bias + q, *output = input + p;
    for (size_t i = 0; i < q * p; i++)
        matrix[i] = ref_complex_of(state->multiplier[h * q * p + i]);
    for (size_t o = 0; o < q; o++)
        bias[o] = ref_complex_of(state->bias ? state->bias[h * q + o] : 0);
    for (size_t j = 0; j < p; j++)
        input[j] = ref_complex_of(c->coefficients[h * p + j]);
    ref_apply_multiplier(matrix, bias, (int)q, (int)p, input, output);
    for (size_t o = 0; o < q; o++) {
        ref_complex *middle = c->spectra + o * (size_t)c->size + c->half - 1;
        *(middle - h) = (ref_complex){output[o].re, -output[o].im};
        middle[h] = output[o];
    }
}

/* The sum of the moduli of output o's terms, which no value exceeds. */
static double size_of_series(const point_check *c, size_t o)
{
    double size = 0;
    for (size_t k = 0; k < (size_t)c->size; k++)
        size += cabs(complex_of_ref(c->spectra[o * (size_t)c->size + k]));
    return size;
}

/* The allowance is relative, and floats round like that only while the terms neither underflow nor overflow. */
static bool is_beyond_floats(const point_check *c, size_t o)
{
    double size = c->series[o];
    return c->output.single && isfinite(size) && size > 0 &&
           (size < FLT_MIN * (double)c->size || size > FLT_MAX);
}

/* The inputs' rounding passes through the multiplier by Cauchy-Schwarz, over both halves of the modes. */
static double allowance(const point_check *c, size_t o)
{
    const fourier_multiplier *state = c->model->state;
    for (size_t j = 0; j < c->p; j++) {
        double half = 0;
        for (size_t h = 0; h < c->half; h++)
            half = hypot(half, cabs(state->multiplier[(h * c->q + o) * c->p + j]));
        c->gains[j] = hypot(half, half);
        c->sizes[j] = sqrt(c->energies[j]);
    }
    return ref_point_allowance(transform_rounding(&c->input), ref_with_carried(0, c->gains, c->sizes, c->p),
                               transform_rounding(&c->output), c->size, c->series[o]);
}

static double predicted_value(const point_check *c, size_t o, size_t point)
{
    const fast_fields *fields = &c->prediction.fields;
    ptrdiff_t offset = (ptrdiff_t)o * fields->channel_stride;
    for (int a = c->output.axes - 1; a >= 0; a--) {
        offset += (ptrdiff_t)(point % (size_t)c->output.extents[a]) * fields->strides[a];
        point /= (size_t)c->output.extents[a];
    }
    return fields->single ? ((const float *)fields->samples[0])[offset]
                          : ((const double *)fields->samples[0])[offset];
}

static opl_status check_sample(point_check *c, sample_reader *reader, random_stream *random,
                               opl_check_result *result)
{
    size_t sample = random_below(random, reader->count);
    sample_batch batch;
    TRY(reader_fetch_inputs(reader, sample, 1, &batch));
    TRY(predict_batch(c->model, c->plan, reader, &batch, &c->prediction.fields));
    TRY(c->transforms->run(c->transform, &batch.inputs, c->coefficients, c->energies));
    for (size_t h = 0; h < c->half; h++)
        map_mode(c, h);
    for (size_t o = 0; o < c->q; o++) {
        c->series[o] = size_of_series(c, o);
        c->allowed[o] = allowance(c, o);
    }
    size_t points = (size_t)fmax(1, fmin(MOST_POINTS, REFERENCE_WAVES / SAMPLES / c->size));
    for (size_t i = 0; i < points; i++) {
        size_t o = c->next_channel, point = random_below(random, fourier_grid_points(&c->output));
        c->next_channel = o + 1 < c->q ? o + 1 : 0;
        if (is_beyond_floats(c, o)) {
            c->beyond_floats++;
            continue;
        }
        result->points_checked++;
        double expected =
            ref_predict_point(c->grid, c->box, c->size, c->spectra + o * (size_t)c->size, (int)point);
        c->worst = fmax(c->worst, discrepancy_of(predicted_value(c, o, point) - expected, c->allowed[o]));
    }
    return OPL_OK;
}

opl_status fourier_check_points(const opl_model *model, sample_pairs *pairs, const opl_options *options,
                                opl_check_result *result)
{
    point_check c = {.model = model};
    random_stream random = random_start(options->seed, "check points", 0);
    opl_status status = prepare(&c, pairs, options);
    for (int i = 0; i < SAMPLES && status == OPL_OK; i++)
        status = check_sample(&c, &pairs->input, &random, result);
    if (status == OPL_OK) {
        verdict_on_points(result, c.worst, "%zu predicted values of %d samples%s", result->points_checked,
                          SAMPLES,
                          c.transforms == &ref_transform_operations ? "" : ", from their fast transforms");
        if (c.beyond_floats)
            verdict_not_checked(result, "%zu predicted values that are too small or large for float32",
                                c.beyond_floats);
        status = fourier_check_spikes(model, (field_shape[]){pairs->input.shape, pairs->output.shape},
                                      c.energies, options, result);
    }
    if (c.transform)
        c.transforms->free(c.transform);
    model->kind->plan_free(c.plan);
    field_buffer_release(&c.prediction);
    free(c.box);
    free(c.coefficients);
    free(c.energies);
    free(c.spectra);
    free(c.scratch);
    return status;
}
