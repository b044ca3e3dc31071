/* Checking predictions: the map against the reference on a few samples, the stages together against what `predict`
 * does, and the training error against the stored one. */
#include "fast/support/blas_threads.h"
#include "kinds/coded/check.h"
#include "kinds/coded/codes/parameters.h"
#include "model/prediction.h"
#include "ref/allowance.h"
#include <stdlib.h>

/* Some at random, and last the one with the largest outputs and errors, whose rounding weighs most in the mse. */
enum { RANDOM_SAMPLES = 4, SAMPLES };
/* A bound on the map's rounding that is wider than this, relative to its outputs, is reported. */
static const double WIDE_BOUND = 1e-6;

typedef struct {
    const coded_model *state;
    const coder_pair *in, *out;
    random_stream random;
    size_t samples[SAMPLES];
    double errors[SAMPLES], total_error, largest; /* as `predict` has them */
    double *memory, *field, *code, *mapped, *expected, *allowance, *predicted, *other, *work;
    double map_discrepancy, widest_bound;
    double reach; /* the root mean square by which rounding could move a prediction, on another machine too */
} prediction_check;

static void prediction_check_release(prediction_check *c)
{
    free(c->memory);
}

static opl_status prepare(prediction_check *c, size_t samples)
{
    for (size_t i = 0; i < RANDOM_SAMPLES; i++)
        c->samples[i] = (i * samples + random_below(&c->random, samples)) / RANDOM_SAMPLES;
    const coder *encoder = &c->in->encoder, *decoder = &c->out->decoder;
    size_t work = c->state->map->scratch_bytes(c->state->map_state, 1) / sizeof(double) + 1, total = 0;
    double **parts[] = {&c->field,     &c->code,      &c->mapped, &c->expected,
                        &c->allowance, &c->predicted, &c->other,  &c->work};
    size_t sizes[] = {encoder->from, side_whole_code(c->in->side).size,
                      decoder->from, decoder->from,
                      decoder->from, decoder->to,
                      decoder->to,   work};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        total += whole_lines(sizes[i]);
    TRY(allocate_work(total, &c->memory));
    for (size_t i = 0, at = 0; i < sizeof sizes / sizeof *sizes; at += whole_lines(sizes[i++]))
        *parts[i] = c->memory + at;
    return OPL_OK;
}

static void note_error(void *context, size_t sample, const sample_error *of_sample)
{
    double error = of_sample->mse, truth = of_sample->mean_square;
    prediction_check *c = context;
    c->total_error += error;
    if (error + truth > c->largest) {
        c->largest = error + truth;
        c->samples[SAMPLES - 1] = sample;
    }
    for (size_t i = 0; i < SAMPLES; i++)
        if (c->samples[i] == sample)
            c->errors[i] = error;
}

static double largest_of(const double *values, size_t count)
{
    double largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = fmax(largest, fabs(values[i]));
    return largest;
}

/* Between c->predicted and c->other, over the points that the outputs have. */
static double rms_difference(const prediction_check *c)
{
    const bool *missing = c->out->side->missing;
    double sum = 0, count = 0;
    for (size_t i = 0; i < c->out->decoder.to; i++)
        if (!missing || !missing[i]) {
            sum += (c->predicted[i] - c->other[i]) * (c->predicted[i] - c->other[i]);
            count++;
        }
    return sqrt(sum / count);
}

/* Adds noise to each channel, of `share` times its largest value. */
static void shake(prediction_check *c, double share, int channels, size_t count, double *values)
{
    size_t each = count / (size_t)channels;
    for (double *channel = values; channel < values + count; channel += each) {
        double size = share * largest_of(channel, each);
        for (size_t i = 0; i < each; i++)
            channel[i] += size * probe_value(&c->random);
    }
}

/* Maps c->code to c->mapped by the fast code, and to c->expected by the reference. */
static void compare_maps(prediction_check *c)
{
    const coded_model *state = c->state;
    size_t count = c->out->decoder.from;
    fast_blas_serial_begin();
    state->map->apply(state->map_state, 1, c->code, c->mapped, c->work);
    fast_blas_serial_end();
    state->map->apply_ref(state->map_state, c->code, c->expected, c->allowance, c->work);
    for (size_t k = 0; k < count; k++) {
        /* A deep network's bound may overflow, and is then reported as wide. */
        double allowance = isinf(c->allowance[k]) ? DBL_MAX : c->allowance[k] + DBL_MIN;
        c->map_discrepancy =
            fmax(c->map_discrepancy, discrepancy_of(c->mapped[k] - c->expected[k], allowance));
    }
    c->widest_bound = fmax(c->widest_bound, largest_of(c->allowance, count) / largest_of(c->expected, count));
}

/* Predicts c->field again, with more noise at each stage than rounding makes. Unlike a worst-case bound, how far
 * that moves the prediction stays small for a deep network. */
static double measure_reach(prediction_check *c)
{
    const coder *encoder = &c->in->encoder, *decoder = &c->out->decoder;
    double roundoff = coder_roundoff(decoder);
    shake(c, coder_roundoff(encoder), c->in->side->grid.channels, encoder->from, c->field);
    coder_pair_run(c->in, encoder, c->field, c->code);
    compare_maps(c);
    for (size_t k = 0; k < decoder->from; k++) {
        double by_map = fmin(c->allowance[k], 64 * fabs(c->mapped[k] - c->expected[k]));
        c->mapped[k] += (by_map + roundoff * fabs(c->mapped[k])) * probe_value(&c->random);
    }
    coder_pair_run(c->out, decoder, c->mapped, c->other);
    return rms_difference(c) + roundoff * largest_of(c->predicted, decoder->to);
}

/* `error` gets the root mean square error of the stages' prediction. */
static opl_status check_sample(prediction_check *c, sample_pairs *pairs, size_t sample, double *error)
{
    sample_batch batch;
    TRY(pairs_fetch(pairs, sample, 1, &batch));
    side_load(c->in->side, &batch.inputs, &pairs->input.shape, 0, c->field);
    fields_load(&batch.outputs, &pairs->output.shape, 0, c->other);
    coder_pair_run(c->in, &c->in->encoder, c->field, c->code);
    parameters_append(c->in->side, batch.parameters.samples, 1, c->code);
    compare_maps(c);
    coder_pair_run(c->out, &c->out->decoder, c->mapped, c->predicted);
    *error = rms_difference(c);
    c->reach = fmax(c->reach, measure_reach(c));
    return OPL_OK;
}

static double error_discrepancy(const prediction_check *c, double found, double expected, size_t terms)
{
    return discrepancy_of(found - expected, ref_rms_allowance(c->reach, (double)terms, expected));
}

static void compare_training_error(const prediction_check *c, const opl_model *model, size_t samples,
                                   opl_check_result *result)
{
    double stored = json_number_at(model_training_settings(model), "mse");
    double found = c->total_error / (double)samples;
    verdict_on_points(result,
                      error_discrepancy(c, sqrt(found), sqrt(stored), c->out->decoder.to + samples + 4),
                      "the training mse: %.6g, stored as %.6g, to within %.1g", found, stored,
                      c->reach * (2 * sqrt(stored) + c->reach));
}

opl_status check_predictions(const opl_model *model, const coder_pair sides[2], sample_pairs *pairs,
                             const opl_options *options, opl_check_result *result)
{
    RELEASED_BY(prediction_check_release)
    prediction_check c = {.state = model->state,
                          .in = &sides[SIDE_INPUT],
                          .out = &sides[SIDE_OUTPUT],
                          .random = random_start(options->seed, "check predictions", 0),
                          .largest = -1};
    opl_options measuring = *options;
    measuring.backend = OPL_BACKEND_FAST;
    measuring.precision = OPL_PRECISION_DOUBLE;
    TRY(prepare(&c, pairs->count));
    TRY(model_sample_errors(model, pairs, &measuring, note_error, &c));
    double errors[SAMPLES], worst = 0;
    for (size_t i = 0; i < SAMPLES; i++)
        TRY(check_sample(&c, pairs, c.samples[i], &errors[i]));
    /* A smooth sample says little about how the map treats high modes. */
    shake(&c, 1, c.in->side->code.channels, c.in->encoder.to, c.code);
    shake(&c, 1, 1, c.in->side->parameters.beside, c.code + c.in->encoder.to);
    compare_maps(&c);
    verdict_on_points(result, c.map_discrepancy,
                      "the map: all %zu outputs, for the codes of %d samples and a random one",
                      c.out->decoder.from, SAMPLES);
    if (c.widest_bound > WIDE_BOUND)
        verdict_not_checked(result,
                            "the map's arithmetic more finely than %.1g of its outputs, which is its "
                            "bound on rounding",
                            c.widest_bound);
    for (size_t i = 0; i < SAMPLES; i++)
        worst = fmax(worst, error_discrepancy(&c, sqrt(c.errors[i]), errors[i], c.out->decoder.to + 4));
    verdict_on_points(result, worst,
                      "the errors of those samples' predictions, with the three stages in turn");
    result->points_checked = SAMPLES * c.out->decoder.to;
    compare_training_error(&c, model, pairs->count, result);
    return OPL_OK;
}
