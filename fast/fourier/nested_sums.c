/* Samples are cut into blocks by sample_blocks.h. Level 0 takes each chunk of a sample's transform while it is in the cache,
 * and the other levels their half spectra (half_spectrum.h) once those are complete. */
#include "fourier/nested_sums.h"
#include "fourier/half_spectrum.h"
#include "fourier/sample_blocks.h"
#include "support/buffer.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SHORTEST_BLOCK = 16 };

typedef struct {
    half_spectrum half;
    sums_form form;
    int source; /* the level whose aliases it adds up */
    alias_list aliases;
    mode_place *places;
    size_t summed;              /* how many of its numbers: the slabs past K have no sums */
    size_t spectra_at, sums_at; /* in doubles */
} nested_level;

/* The sums of every level, then each channel's energy and variance. */
typedef struct {
    size_t samples;
    double *sums;
} nested_block;

typedef struct {
    nested_block block;
    double *spectra;      /* for each level and channel, a piece */
    fft_output *channels; /* the piece at hand */
    void *scratch;
} nested_worker;

struct fast_nested {
    worker_pool pool;
    const mode_kernels *kernels;
    int count;
    nested_level levels[FAST_MOST_NESTED];
    size_t channels, spectra_length, totals_at;
    sample_blocks order;
    nested_block total;
    nested_worker *workers;
    size_t worker_count;
};

static double *block_create(const fast_nested *nested)
{
    return buffer_zeroed(nested->totals_at + 2 * nested->channels, sizeof(double));
}

static void worker_release(nested_worker *worker)
{
    free(worker->block.sums);
    free(worker->spectra);
    free(worker->channels);
    free(worker->scratch);
}

static int activate_workers(void *job, size_t tasks)
{
    fast_nested *nested = job;
    pool_activate(&nested->pool, tasks);
    for (; nested->worker_count < (size_t)nested->pool.active; nested->worker_count++) {
        nested_worker worker = {{.sums = block_create(nested)},
                                buffer_zeroed(nested->spectra_length, sizeof(double)),
                                buffer_create(nested->channels, sizeof(fft_output)),
                                buffer_create(nested->channels, MOST_LANES * sizeof(double complex))};
        if (!worker.block.sums || !worker.spectra || !worker.channels || !worker.scratch) {
            worker_release(&worker);
            break;
        }
        nested->workers[nested->worker_count] = worker;
    }
    return (int)size_min((size_t)nested->pool.active, nested->worker_count);
}

static half_spectrum own_spectrum(const spectrum_plan *plan)
{
    half_spectrum half = {plan->grid.axes, .slabs = plan->chunks.slabs, .pitch = plan->transformed_pitch,
                          .piece_slabs = plan->chunks.chunk_slabs};
    for (int a = 0; a < half.axes; a++) {
        half.order[a] = plan->chunks.order[a];
        half.extents[a] = half.spans[a] = plan->grid.extents[half.order[a]];
    }
    half.piece_length = round_up(half.piece_slabs * half.pitch, MOST_LANES);
    return half;
}

static bool plan_levels(fast_nested *nested, const fast_nested_level *wanted)
{
    const half_spectrum own = own_spectrum(&nested->pool.input);
    for (int l = 0, coarsest = 0; l < nested->count; l++) {
        nested_level *level = &nested->levels[l];
        bool coarser = memcmp(wanted[l].extents, wanted->extents, (size_t)own.axes * sizeof(int)) != 0;
        /* A grid is worth holding whole, to feed the next, only if most of it is kept. */
        bool feeds = coarser && 4 * wanted[l].modes[own.order[0]] >= wanted[l].extents[own.order[0]];
        level->half = l ? half_spectrum_on(&own, wanted[l].extents, wanted[l].modes, feeds) : own;
        level->form = (sums_form){nested->pool.p, nested->pool.q, wanted[l].centered};
        level->source = coarser ? coarsest : 0;
        coarsest = feeds ? l : coarsest;
        level->summed =
            l ? round_up(((size_t)wanted[l].modes[own.order[0]] + 1) * level->half.pitch, MOST_LANES)
              : half_spectrum_pieces(&own) * own.piece_length;
        level->spectra_at = nested->spectra_length;
        level->sums_at = nested->totals_at;
        nested->spectra_length += 2 * nested->channels * level->half.piece_length;
        nested->totals_at +=
            size_min(size_product(level->summed, spectrum_sums_width(level->form)), SIZE_MAX / 8);
        level->places = half_spectrum_places(&level->half, wanted[l].modes);
        if (!level->places ||
            (l && !half_spectrum_aliases(&nested->levels[level->source].half, &level->half, &level->aliases)))
            return false;
    }
    return true;
}

static double *piece_of(const nested_level *level, const nested_worker *worker, size_t channel)
{
    return worker->spectra + level->spectra_at + 2 * channel * level->half.piece_length;
}

/* The FFT's own output will do if it holds whole vectors of doubles, no mean is due, and no other channel follows. */
static void read_chunk(const fast_nested *nested, nested_worker *worker, pool_worker *transforms,
                       size_t chunk)
{
    const nested_level *own = nested->levels;
    size_t count = chunk_slab_count(&nested->pool.chunks, chunk) * own->half.pitch, p = nested->pool.p;
    for (size_t c = 0; c < nested->channels; c++) {
        spectrum *side = c < p ? &transforms->input : &transforms->output;
        size_t channel = c < p ? c : c - p;
        const fast_grid *grid = &side->plan->grid;
        worker->channels[c] = spectrum_read_interleaved(side, channel, chunk);
        if (!grid->single && count % MOST_LANES == 0 && chunk > 0 && channel + 1 == (size_t)grid->channels)
            continue;
        double *piece = piece_of(own, worker, c);
        nested->kernels->widen(&worker->channels[c], grid->single, count, piece);
        if (chunk == 0) {
            piece[0] += side->channels[channel].level.shift;
            piece[1] = 0;
        }
        worker->channels[c] = (fft_output){(const char *)piece, 1};
    }
}

/* Adds the worker's channels, which are `count` numbers of a level's piece, to its sums and to the levels it feeds. */
static void add_piece(const fast_nested *nested, nested_worker *worker, int l, size_t piece, size_t count)
{
    const nested_level *level = &nested->levels[l];
    double *sums = worker->block.sums + level->sums_at +
                   piece * level->half.piece_length * spectrum_sums_width(level->form);
    nested->kernels->add_spectra(level->form, worker->channels, count, worker->block.samples, sums,
                                 worker->scratch);
    for (const nested_level *fed = level + 1; fed < nested->levels + nested->count; fed++) {
        alias_runs runs = fed->source == l ? aliases_of_piece(&fed->aliases, piece) : (alias_runs){0};
        for (size_t c = 0; runs.count > 0 && c < nested->channels; c++)
            nested->kernels->add_aliases(&worker->channels[c], &runs, piece_of(fed, worker, c));
    }
}

static bool add_sample(void *job, size_t slot)
{
    const fast_nested *nested = job;
    nested_worker *worker = &nested->workers[slot];
    pool_worker *transforms = &nested->pool.workers[slot];
    size_t p = nested->pool.p, own_length = 2 * nested->channels * nested->levels->half.piece_length;
    double *totals = worker->block.sums + nested->totals_at;
    for (size_t c = 0; c < nested->channels; c++) {
        const channel_summary *channel =
            c < p ? &transforms->input.channels[c] : &transforms->output.channels[c - p];
        if (!isfinite(channel->energy))
            return false;
        totals[c] += channel->energy;
        totals[nested->channels + c] += channel->variance;
    }
    memset(worker->spectra + own_length, 0, (nested->spectra_length - own_length) * sizeof(double));
    for (size_t chunk = 0; chunk < nested->pool.chunks.count; chunk++) {
        read_chunk(nested, worker, transforms, chunk);
        add_piece(nested, worker, 0, chunk,
                  chunk_slab_count(&nested->pool.chunks, chunk) * nested->levels->half.pitch);
    }
    for (int l = 1; l < nested->count; l++) {
        for (size_t c = 0; c < nested->channels; c++) {
            double *piece = piece_of(&nested->levels[l], worker, c);
            piece[1] = 0;
            worker->channels[c] = (fft_output){(const char *)piece, 1};
        }
        add_piece(nested, worker, l, 0, nested->levels[l].summed);
    }
    worker->block.samples++;
    return true;
}

static void close_block(void *job, size_t slot)
{
    fast_nested *nested = job;
    nested_worker *worker = &nested->workers[slot];
    nested_block *block = &worker->block, *total = &nested->total, whole = *block;
    if (block->samples == 0)
        return;
    if (total->samples == 0) {
        *block = *total;
        *total = whole;
        return;
    }
    for (const nested_level *level = nested->levels; level < nested->levels + nested->count; level++)
        nested->kernels->merge_spectra(level->form, level->summed, block->samples,
                                       block->sums + level->sums_at, total->samples,
                                       total->sums + level->sums_at, worker->scratch);
    nested->pool.kernels->add_and_clear(2 * nested->channels, block->sums + nested->totals_at,
                                        total->sums + nested->totals_at);
    total->samples += block->samples;
    block->samples = 0;
}

static void hold_block(void *job, size_t slot)
{
    nested_worker *workers = ((fast_nested *)job)->workers;
    nested_block first = workers[0].block;
    workers[0].block = workers[slot].block;
    workers[slot].block = first;
}

static fast_status prepare(fast_nested *nested, const fast_nested_level *levels)
{
    nested->kernels = nested->pool.input.kernels->modes;
    nested->channels = nested->pool.p + nested->pool.q;
    size_t block = size_max(SHORTEST_BLOCK, pool_task_samples(&nested->pool));
    nested->order = (sample_blocks){&nested->pool,    block,      0,           nested,
                                    activate_workers, add_sample, close_block, hold_block};
    nested->workers = buffer_create(nested->pool.threads, sizeof(nested_worker));
    if (!nested->workers || !plan_levels(nested, levels))
        return FAST_NO_MEMORY;
    nested->total.sums = block_create(nested);
    return nested->total.sums && activate_workers(nested, 1) == 1 ? FAST_OK : FAST_NO_MEMORY;
}

fast_status fast_nested_create(const fast_grid *input, const fast_grid *output,
                               const fast_nested_level *levels, int count, const fast_effort *effort,
                               fast_nested **nested)
{
    fast_nested *made = *nested = buffer_zeroed(1, sizeof *made);
    if (!made)
        return FAST_NO_MEMORY;
    made->count = count;
    fast_status status = pool_create(input, output, false, levels->modes, effort, &made->pool);
    bool by_fft = !made->pool.input.sums_other_axes;
    if (status == FAST_OK && by_fft)
        status = prepare(made, levels);
    if (status != FAST_OK || !by_fft) {
        fast_nested_free(made);
        *nested = NULL;
    }
    return status;
}

fast_status fast_nested_add(fast_nested *nested, const fast_fields *inputs, const fast_fields *outputs)
{
    return sample_blocks_add(&nested->order, inputs, outputs);
}

void fast_nested_take(fast_nested *nested, fast_moments *const *moments)
{
    close_block(nested, 0);
    const double *totals = nested->total.sums + nested->totals_at;
    for (int l = 0; l < nested->count; l++) {
        const nested_level *level = &nested->levels[l];
        nested->kernels->export_spectra(nested->total.sums + level->sums_at, level->places, moments[l]);
        memcpy(moments[l]->energy, totals, nested->channels * sizeof *totals);
        memcpy(moments[l]->variance, totals + nested->channels, nested->channels * sizeof *totals);
        moments[l]->samples = nested->total.samples;
    }
    memset(nested->total.sums, 0, (nested->totals_at + 2 * nested->channels) * sizeof(double));
    nested->order.samples = nested->total.samples = 0;
}

void fast_nested_free(fast_nested *nested)
{
    if (!nested)
        return;
    for (size_t i = 0; i < nested->worker_count; i++)
        worker_release(&nested->workers[i]);
    for (int l = 0; l < nested->count; l++) {
        free(nested->levels[l].aliases.runs);
        free(nested->levels[l].aliases.starts);
        free(nested->levels[l].places);
    }
    free(nested->workers);
    free(nested->total.sums);
    pool_release(&nested->pool);
    free(nested);
}
