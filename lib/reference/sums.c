/* Streaming samples through ref_gather or ref_fit, and copying their statistics out. */
#include "reference/sums.h"

#include "ref/excitation.h"
#include "ref/fit.h"
#include "ref/gather.h"
#include "ref/moments.h"
#include "reference/pairs.h"
#include "reference/reference.h"
#include "reference/solve.h"
#include "reference/workspace.h"
#include "support/memory.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    ref_workspace work;
    ref_statistics statistics;
    size_t channels, samples;
    size_t pairs; /* on one mode */
    /* Only while fitting. */
    fast_solution *solution;
    solve_request request;
    ref_complex *multiplier, *bias;
} running_sums;

static void sums_free(void *handle)
{
    running_sums *sums = handle;
    if (!sums)
        return;
    ref_workspace_release(&sums->work);
    free(sums->statistics.pairs);
    free(sums->statistics.energies);
    free(sums->multiplier);
    free(sums->bias);
    free(sums);
}

static opl_status sums_prepare(running_sums *sums, const fast_grid *input, const fast_grid *output,
                               const ref_frequency *modes, int count)
{
    sums->channels = (size_t)input->channels + (size_t)output->channels;
    sums->pairs = ref_pair_count((size_t)input->channels, (size_t)output->channels);
    TRY(ref_require_countable(size_product(count, sums->pairs), "pairs of channels over all modes"));
    ALLOCATE(sums->statistics.pairs, count * sums->pairs);
    ALLOCATE(sums->statistics.energies, sums->channels);
    if (sums->solution) {
        ALLOCATE(sums->multiplier, count);
        ALLOCATE(sums->bias, count);
    }
    return ref_workspace_init(&sums->work, input, output, modes, count);
}

static opl_status create_from(running_sums start, const fast_grid *input, const fast_grid *output,
                              const ref_frequency *modes, int count, void **sums)
{
    running_sums *created;
    ALLOCATE(created, 1);
    *created = start;
    return HAND_OVER(sums_prepare(created, input, output, modes, count), created, sums, sums_free);
}

opl_status ref_sums_create_at(const fast_grid *input, const fast_grid *output, const ref_frequency *modes,
                              int count, void **sums)
{
    return create_from((running_sums){0}, input, output, modes, count, sums);
}

opl_status ref_sums_create_fitting(const fast_grid *input, const fast_grid *output, const int *modes,
                                   const solve_request *request, fast_solution *solution, void **sums)
{
    AUTO_FREE ref_frequency *half = NULL;
    int count;
    TRY(ref_half_box_of(modes, input->axes, &half, &count));
    running_sums start = {.solution = solution, .request = *request};
    return create_from(start, input, output, half, count, sums);
}

static opl_status sums_create(const fast_grid *input, const fast_grid *output, const int *modes,
                              bool centered, const opl_options *options, void **handle)
{
    (void)centered; /* The sums are always kept centred, and uncentred when taken if need be. */
    (void)options;
    AUTO_FREE ref_frequency *half = NULL;
    int count;
    TRY(ref_half_box_of(modes, input->axes, &half, &count));
    return ref_sums_create_at(input, output, half, count, handle);
}

static opl_status sums_add(void *handle, const fast_fields *inputs, const fast_fields *outputs)
{
    running_sums *sums = handle;
    const ref_workspace *work = &sums->work;
    for (size_t first = 0; first < inputs->count; first += work->capacity) {
        int count = (int)size_min(work->capacity, inputs->count - first);
        TRY(ref_read_samples(inputs, first, count, work->problem.input, work->inputs));
        TRY(ref_read_samples(outputs, first, count, work->problem.output, work->outputs));
        if (sums->solution)
            ref_fit(work->problem, ref_settings_of(&sums->request), ref_noise_of(&sums->request), count,
                    work->inputs, work->outputs, work->room, sums->statistics, sums->multiplier, sums->bias);
        else
            ref_gather(work->problem, count, work->inputs, work->outputs, work->room, sums->statistics);
        sums->samples += (size_t)count;
        for (size_t channel = 0; channel < sums->channels; channel++)
            if (!isfinite(sums->statistics.energies[channel].energy))
                return status_of_fast(FAST_NOT_FINITE);
    }
    return OPL_OK;
}

static void sums_take(void *handle, fast_moments *moments)
{
    running_sums *sums = handle;
    size_t entries = (size_t)sums->work.problem.mode_count * sums->pairs;
    for (size_t e = 0; e < entries; e++) {
        ref_pair_store_comoment(moments, e / sums->pairs, e % sums->pairs, sums->statistics.pairs[e]);
        ref_pair_store_mean(moments, e / sums->pairs, e % sums->pairs, sums->statistics.pairs[e]);
    }
    for (size_t channel = 0; channel < sums->channels; channel++) {
        moments->energy[channel] = sums->statistics.energies[channel].energy;
        moments->variance[channel] = sums->statistics.energies[channel].spread;
    }
    moments->samples = sums->samples;
    if (sums->solution)
        ref_store_solution(moments, &sums->request, sums->multiplier, sums->bias, sums->solution);
    memset(sums->statistics.pairs, 0, entries * sizeof *sums->statistics.pairs);
    memset(sums->statistics.energies, 0, sums->channels * sizeof *sums->statistics.energies);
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
