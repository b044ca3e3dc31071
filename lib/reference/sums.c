/* Running statistics on the reference: copies and loops around ref/moments.h and ref/excitation.h. */
#include "reference/sums.h"

#include "ref/excitation.h"
#include "ref/moments.h"
#include "reference/pairs.h"
#include "reference/reference.h"
#include "reference/transform.h"
#include "support/memory.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    void *transform;
    size_t channels;
    ref_energy *totals; /* [channel] */
    /* Of the samples in hand. */
    double complex *coefficients; /* [sample][H][channel] */
    double *energies, *variances; /* [sample][channel] */
} side_sums;

typedef struct {
    side_sums input, output;
    size_t p, q, modes, samples;
    size_t capacity;    /* samples in hand at once */
    ref_moments *pairs; /* [H][pair] */
} running_sums;

static opl_status side_create(side_sums *side, const running_sums *sums, const fast_grid *grid,
                              const ref_frequency *modes)
{
    side->channels = (size_t)grid->channels;
    size_t fields = size_product(sums->capacity, side->channels);
    ALLOCATE(side->totals, side->channels);
    ALLOCATE(side->coefficients, size_product(fields, sums->modes));
    ALLOCATE(side->energies, fields);
    ALLOCATE(side->variances, fields);
    return ref_transform_create_at(grid, modes, (int)sums->modes, &side->transform);
}

static void side_release(side_sums *side)
{
    ref_transform_operations.free(side->transform);
    free(side->totals);
    free(side->coefficients);
    free(side->energies);
    free(side->variances);
}

static opl_status side_add(side_sums *side, const fast_fields *fields, size_t first, size_t count)
{
    fast_fields part = *fields;
    part.samples += first;
    part.count = count;
    TRY(ref_transform_measure(side->transform, &part, side->coefficients, side->energies, side->variances));
    for (size_t field = 0; field < count * side->channels; field++) {
        ref_energy *total = &side->totals[field % side->channels];
        *total = ref_energy_merge(*total, (ref_energy){side->energies[field], side->variances[field]});
        if (!isfinite(total->energy))
            return status_of_fast(FAST_NOT_FINITE);
    }
    return OPL_OK;
}

static void side_take(side_sums *side, double *energy, double *variance)
{
    for (size_t channel = 0; channel < side->channels; channel++) {
        energy[channel] = side->totals[channel].energy;
        variance[channel] = side->totals[channel].spread;
        side->totals[channel] = (ref_energy){0, 0};
    }
}

static void sums_free(void *handle)
{
    running_sums *sums = handle;
    if (!sums)
        return;
    side_release(&sums->input);
    side_release(&sums->output);
    free(sums->pairs);
    free(sums);
}

static opl_status sums_prepare(running_sums *sums, const fast_grid *input, const fast_grid *output,
                               const ref_frequency *modes, int count)
{
    sums->modes = (size_t)count;
    sums->p = (size_t)input->channels;
    sums->q = (size_t)output->channels;
    ALLOCATE(sums->pairs, size_product(sums->modes, ref_pair_count(sums->p, sums->q)));
    int capacity;
    TRY(ref_samples_at_once(size_product(sums->modes, sums->p + sums->q), &capacity));
    sums->capacity = (size_t)capacity;
    TRY(side_create(&sums->input, sums, input, modes));
    return side_create(&sums->output, sums, output, modes);
}

opl_status ref_sums_create_at(const fast_grid *input, const fast_grid *output, const ref_frequency *modes,
                              int count, void **sums)
{
    running_sums *created;
    ALLOCATE(created, 1);
    return HAND_OVER(sums_prepare(created, input, output, modes, count), created, sums, sums_free);
}

static opl_status sums_create(const fast_grid *input, const fast_grid *output, const int *modes,
                              bool centered, const opl_options *options, void **handle)
{
    (void)centered; /* The sums are always kept centred, and uncentred when taken if need be. */
    (void)options;
    AUTO_FREE ref_frequency *box = NULL;
    int size;
    TRY(ref_box_of(modes, input->axes, &box, &size));
    return ref_sums_create_at(input, output, box + size / 2, size / 2 + 1, handle);
}

static ref_complex coefficient_in_hand(const running_sums *sums, size_t sample, size_t mode, size_t channel)
{
    size_t row = sample * sums->modes + mode;
    if (channel < sums->p)
        return ref_complex_of(sums->input.coefficients[row * sums->p + channel]);
    return ref_complex_of(sums->output.coefficients[row * sums->q + channel - sums->p]);
}

static void add_sample_in_hand(running_sums *sums, size_t sample)
{
    size_t pairs = ref_pair_count(sums->p, sums->q);
    for (size_t mode = 0; mode < sums->modes; mode++)
        for (size_t pair = 0; pair < pairs; pair++) {
            channel_pair of = ref_pair_channels(sums->p, sums->q, pair);
            ref_moments *value = &sums->pairs[mode * pairs + pair];
            *value = ref_moments_add(*value, coefficient_in_hand(sums, sample, mode, of.x),
                                     coefficient_in_hand(sums, sample, mode, of.y));
        }
    sums->samples++;
}

static opl_status sums_add(void *handle, const fast_fields *inputs, const fast_fields *outputs)
{
    running_sums *sums = handle;
    for (size_t first = 0; first < inputs->count; first += sums->capacity) {
        size_t count = size_min(sums->capacity, inputs->count - first);
        TRY(side_add(&sums->input, inputs, first, count));
        TRY(side_add(&sums->output, outputs, first, count));
        for (size_t sample = 0; sample < count; sample++)
            add_sample_in_hand(sums, sample);
    }
    return OPL_OK;
}

static void sums_take(void *handle, fast_moments *moments)
{
    running_sums *sums = handle;
    size_t pairs = ref_pair_count(sums->p, sums->q);
    for (size_t mode = 0; mode < sums->modes; mode++)
        for (size_t pair = 0; pair < pairs; pair++) {
            ref_pair_store_comoment(moments, mode, pair, sums->pairs[mode * pairs + pair]);
            ref_pair_store_mean(moments, mode, pair, sums->pairs[mode * pairs + pair]);
        }
    side_take(&sums->input, moments->energy, moments->variance);
    side_take(&sums->output, moments->energy + sums->p, moments->variance + sums->p);
    moments->samples = sums->samples;
    memset(sums->pairs, 0, sums->modes * pairs * sizeof *sums->pairs);
    sums->samples = 0;
}

static ref_moments merged_pair(const fast_moments *a, const fast_moments *b, size_t mode, size_t pair)
{
    return ref_moments_merge(ref_pair_load(a, mode, pair), ref_pair_load(b, mode, pair));
}

static void sums_merge(fast_moments *moments, const fast_moments *other)
{
    size_t pairs = ref_pair_count((size_t)moments->p, (size_t)moments->q);
    for (size_t mode = 0; mode < moments->modes; mode++) {
        /* Pairs share their channels' means, so those change last. */
        for (size_t pair = 0; pair < pairs; pair++)
            ref_pair_store_comoment(moments, mode, pair, merged_pair(moments, other, mode, pair));
        for (size_t pair = 0; pair < pairs; pair++)
            ref_pair_store_mean(moments, mode, pair, merged_pair(moments, other, mode, pair));
    }
    for (int channel = 0; channel < moments->p + moments->q; channel++) {
        ref_energy sum = ref_energy_merge((ref_energy){moments->energy[channel], moments->variance[channel]},
                                          (ref_energy){other->energy[channel], other->variance[channel]});
        moments->energy[channel] = sum.energy;
        moments->variance[channel] = sum.spread;
    }
    moments->samples += other->samples;
}

const sums_operations ref_sums_operations = {sums_create, sums_add, sums_take, sums_free, sums_merge};
