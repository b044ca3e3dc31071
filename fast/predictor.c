#include "buffer.h"
#include "spectrum/crew.h"
#include <omp.h>
#include <stdlib.h>
#include <string.h>

/* The most memory to spend on a batch's coefficients. */
enum { STASH_BYTES = 16 << 20 };

struct fast_predictor {
    crew team;
    double *multiplier; /* complex planes [chunk][q][p] */
    double *bias;       /* complex planes [chunk][q], or NULL */
    double *stash;      /* complex planes [sample][chunk][p] */
    size_t stash_samples;
};

/* Rearranges numbers [H][width] as complex planes [chunk][width]. */
static double *planes_of(const crew *team, const double complex *numbers, size_t width)
{
    const mode_chunks *chunks = &team->chunks;
    ptrdiff_t *modes = team->workers->modes;
    double *planes = buffer_create(chunks->count * width, 2 * chunks->length * sizeof(double));
    for (size_t chunk = 0; planes && chunk < chunks->count; chunk++) {
        size_t entries = chunk_list_modes(chunks, chunk, modes);
        for (size_t column = 0; column < width; column++) {
            double *re = planes + (chunk * width + column) * 2 * chunks->length, *im = re + chunks->length;
            for (size_t i = 0; i < entries; i++) {
                double complex number = numbers[(size_t)labs(modes[i]) * width + column];
                re[i] = creal(number);
                im[i] = modes[i] < 0 ? -cimag(number) : cimag(number);
            }
            for (size_t i = entries; i < chunks->length; i++)
                re[i] = im[i] = 0;
        }
    }
    return planes;
}

static fast_status prepare(fast_predictor *predictor, const double complex *multiplier,
                           const double complex *bias)
{
    const crew *team = &predictor->team;
    predictor->multiplier = planes_of(team, multiplier, team->q * team->p);
    predictor->bias = bias ? planes_of(team, bias, team->q) : NULL;
    return predictor->multiplier && (predictor->bias || !bias) ? FAST_OK : FAST_NO_MEMORY;
}

fast_status fast_predictor_create(const fast_grid *input, const fast_grid *output, const int *modes,
                                  const double complex *multiplier, const double complex *bias,
                                  const fast_effort *effort, fast_predictor **predictor)
{
    fast_predictor *made = buffer_zeroed(1, sizeof *made);
    fast_status status = made ? crew_create(input, output, true, modes, effort, &made->team) : FAST_NO_MEMORY;
    if (status == FAST_OK)
        status = prepare(made, multiplier, bias);
    if (status == FAST_OK)
        *predictor = made;
    else
        fast_predictor_free(made);
    return status;
}

static void map_chunk(const fast_predictor *predictor, size_t chunk, const double *inputs, double *outputs)
{
    const crew *team = &predictor->team;
    size_t length = team->chunks.length, plane = 2 * length;
    if (predictor->bias)
        memcpy(outputs, predictor->bias + chunk * team->q * plane, team->q * plane * sizeof(double));
    else
        memset(outputs, 0, team->q * plane * sizeof(double));
    const double *multiplier = predictor->multiplier + chunk * team->q * team->p * plane;
    for (size_t o = 0; o < team->q; o++)
        for (size_t j = 0; j < team->p; j++, multiplier += plane)
            team->kernels->add_product(length, multiplier, inputs + j * plane, outputs + o * plane);
}

static size_t input_doubles(const crew *team)
{
    return team->p * 2 * team->chunks.length;
}

/* Nothing may be written until every input is known to be finite. With few modes, keeping the batch's
 * coefficients meanwhile saves reading it twice. */
static bool reserve_stash(fast_predictor *predictor, size_t samples)
{
    const crew *team = &predictor->team;
    size_t bytes = team->chunks.count * input_doubles(team) * sizeof(double);
    bool few_modes = 8 * team->chunks.half <= team->input.lead * team->input.across;
    if (!few_modes || samples > STASH_BYTES / bytes)
        return false;
    if (samples > predictor->stash_samples) {
        free(predictor->stash);
        predictor->stash = buffer_create(samples, bytes);
        predictor->stash_samples = predictor->stash ? samples : 0;
    }
    return predictor->stash != NULL;
}

static double *stash_of(const fast_predictor *predictor, size_t sample, size_t chunk)
{
    return predictor->stash +
           (sample * predictor->team.chunks.count + chunk) * input_doubles(&predictor->team);
}

static bool stash_sample(const fast_predictor *predictor, worker *hand, const fast_fields *inputs,
                         size_t sample)
{
    if (!spectrum_analyse(&hand->input, inputs, sample))
        return false;
    for (size_t chunk = 0; chunk < predictor->team.chunks.count; chunk++)
        spectrum_read(&hand->input, chunk, stash_of(predictor, sample, chunk));
    return true;
}

/* From the stash if `inputs` is NULL. False, with nothing written, if an input value is not finite. */
static bool predict_sample(const fast_predictor *predictor, worker *hand, const fast_fields *inputs,
                           const fast_fields *predictions, size_t sample)
{
    const crew *team = &predictor->team;
    double *outputs = hand->planes + input_doubles(team);
    if (inputs && !spectrum_analyse(&hand->input, inputs, sample))
        return false;
    for (size_t chunk = 0; chunk < team->chunks.count; chunk++) {
        if (inputs)
            spectrum_read(&hand->input, chunk, hand->planes);
        map_chunk(predictor, chunk, inputs ? hand->planes : stash_of(predictor, sample, chunk), outputs);
        spectrum_write(&hand->output, chunk, outputs);
    }
    spectrum_synthesise(&hand->output, predictions, sample);
    return true;
}

static bool sample_is_finite(const crew *team, const fast_fields *fields, size_t sample)
{
    for (size_t channel = 0; channel < team->p; channel++) {
        field_view field = field_of(&team->input, fields, sample, channel);
        if (!field_is_finite(&team->input, &field))
            return false;
    }
    return true;
}

fast_status fast_predictor_run(fast_predictor *predictor, const fast_fields *inputs,
                               const fast_fields *predictions)
{
    crew *team = &predictor->team;
    if (inputs->count == 1)
        return predict_sample(predictor, team->workers, inputs, predictions, 0) ? FAST_OK : FAST_NOT_FINITE;
    size_t grain = crew_grain(team), failures = 0;
    bool stashed = reserve_stash(predictor, inputs->count);
    crew_hire(team, inputs->count / grain);
#pragma omp parallel num_threads(team->working)
    {
        worker *hand = &team->workers[omp_get_thread_num()];
#pragma omp for schedule(dynamic, grain) reduction(+ : failures)
        for (size_t sample = 0; sample < inputs->count; sample++)
            failures += stashed ? !stash_sample(predictor, hand, inputs, sample)
                                : !sample_is_finite(team, inputs, sample);
#pragma omp for schedule(dynamic, grain) nowait
        for (size_t sample = 0; sample < (failures == 0 ? inputs->count : 0); sample++)
            predict_sample(predictor, hand, stashed ? NULL : inputs, predictions, sample);
    }
    return failures == 0 ? FAST_OK : FAST_NOT_FINITE;
}

void fast_predictor_free(fast_predictor *predictor)
{
    if (!predictor)
        return;
    crew_release(&predictor->team);
    free(predictor->multiplier);
    free(predictor->bias);
    free(predictor->stash);
    free(predictor);
}
