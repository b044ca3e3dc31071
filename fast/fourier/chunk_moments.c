/* Channels are numbered with the inputs first. A chunk's products are, for each channel i in turn, the real
 * plane of |c_i|^2 and the complex plane of c_i conj(c_j) for each input j < i. */
#include "fourier/chunk_moments.h"
#include "support/buffer.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { EXPORTED_SLABS = 8 };

static size_t channel_count(const chunk_moments *sums)
{
    return sums->pool->p + sums->pool->q;
}

static size_t product_doubles(const chunk_moments *sums)
{
    size_t p = sums->pool->p, q = sums->pool->q;
    return size_product(p * p + q * (2 * p + 1), sums->pool->chunks.length);
}

static size_t mean_doubles(const chunk_moments *sums)
{
    return sums->centered ? 2 * channel_count(sums) * sums->pool->chunks.length : 0;
}

static double *products_of(const chunk_moments *sums, size_t chunk)
{
    return sums->planes + chunk * (product_doubles(sums) + mean_doubles(sums));
}

fast_status chunk_moments_create(const worker_pool *pool, bool centered, chunk_moments *sums)
{
    *sums = (chunk_moments){.pool = pool, .centered = centered};
    if (product_doubles(sums) < SIZE_MAX / 4)
        sums->planes =
            buffer_zeroed(product_doubles(sums) + mean_doubles(sums), pool->chunks.count * sizeof(double));
    sums->energy = buffer_zeroed(channel_count(sums), sizeof(double));
    sums->variance = buffer_zeroed(channel_count(sums), sizeof(double));
    return sums->planes && sums->energy && sums->variance ? FAST_OK : FAST_NO_MEMORY;
}

void chunk_moments_release(chunk_moments *sums)
{
    free(sums->planes);
    free(sums->energy);
    free(sums->variance);
}

/* Adds `count` samples that all have the coefficients in `planes`, which this overwrites. For centred sums, that is
 * Welford's update if there is one sample and Chan's if there are several. */
static void add_chunk(chunk_moments *sums, size_t chunk, size_t count, double *planes)
{
    const plane_kernels *kernels = sums->pool->kernels;
    size_t length = sums->pool->chunks.length;
    double *products = products_of(sums, chunk);
    if (sums->centered) {
        double share = (double)count / (double)(sums->samples + count);
        kernels->update_mean(mean_doubles(sums), share, sqrt((double)sums->samples * share),
                             products + product_doubles(sums), planes);
    }
    if (channel_count(sums) == 2) {
        kernels->add_pair(length, planes, products);
        return;
    }
    for (size_t i = 0; i < channel_count(sums); i++) {
        kernels->add_power(length, planes + 2 * i * length, products);
        products += length;
        for (size_t j = 0; j < size_min(i, sums->pool->p); j++, products += 2 * length)
            kernels->add_correlation(length, planes + 2 * i * length, planes + 2 * j * length, products);
    }
}

static void add_interleaved_chunk(chunk_moments *sums, pool_worker *worker, size_t chunk)
{
    const mode_chunks *chunks = &sums->pool->chunks;
    fft_output input = spectrum_read_interleaved(&worker->input, 0, chunk),
               output = spectrum_read_interleaved(&worker->output, 0, chunk);
    sums->pool->input.reals->add_pair_interleaved(&input, &output,
                                                  chunk_slab_count(chunks, chunk) * chunks->slab_entries,
                                                  chunks->length, products_of(sums, chunk));
}

bool chunk_moments_add(chunk_moments *sums, pool_worker *worker)
{
    const worker_pool *pool = sums->pool;
    for (size_t i = 0; i < channel_count(sums); i++) {
        const channel_summary *channel =
            i < pool->p ? &worker->input.channels[i] : &worker->output.channels[i - pool->p];
        if (!isfinite(channel->energy))
            return false;
        sums->energy[i] += channel->energy;
        sums->variance[i] += channel->variance;
    }
    for (size_t chunk = 0; chunk < pool->chunks.count; chunk++) {
        if (!sums->centered && pool_skips_planes(pool, chunk)) {
            add_interleaved_chunk(sums, worker, chunk);
            continue;
        }
        spectrum_read(&worker->input, chunk, worker->planes);
        spectrum_read(&worker->output, chunk, worker->planes + 2 * pool->p * pool->chunks.length);
        add_chunk(sums, chunk, 1, worker->planes);
    }
    sums->samples++;
    return true;
}

void chunk_moments_merge(chunk_moments *from, chunk_moments *into)
{
    if (from->samples == 0)
        return;
    const plane_kernels *kernels = from->pool->kernels;
    for (size_t chunk = 0; chunk < from->pool->chunks.count; chunk++) {
        kernels->add_and_clear(product_doubles(from), products_of(from, chunk), products_of(into, chunk));
        if (from->centered) {
            double *means = products_of(from, chunk) + product_doubles(from);
            add_chunk(into, chunk, from->samples, means);
            memset(means, 0, mean_doubles(from) * sizeof(double));
        }
    }
    kernels->add_and_clear(channel_count(from), from->energy, into->energy);
    kernels->add_and_clear(channel_count(from), from->variance, into->variance);
    into->samples += from->samples;
    from->samples = 0;
}

static double complex number_at(const double *re, size_t length, ptrdiff_t mode)
{
    return __builtin_complex(re[0], mode < 0 ? -re[length] : re[length]);
}

/* `entry` points to the mode in the first of its chunk's planes. A negative `mode` is the conjugate of -mode. */
static inline __attribute__((always_inline)) void export_mode(const chunk_moments *from, size_t p, size_t q,
                                                              const double *entry, ptrdiff_t mode,
                                                              fast_moments *moments)
{
    size_t h = (size_t)labs(mode), length = from->pool->chunks.length;
    double complex *gram = moments->gram + h * p * p;
    for (size_t i = 0; i < p; i++) {
        gram[i * p + i] = *entry;
        entry += length;
        for (size_t j = 0; j < i; j++, entry += 2 * length) {
            gram[i * p + j] = number_at(entry, length, mode);
            gram[j * p + i] = conj(gram[i * p + j]);
        }
    }
    for (size_t o = 0; o < q; o++) {
        moments->power[h * q + o] = *entry;
        entry += length;
        for (size_t j = 0; j < p; j++, entry += 2 * length)
            moments->cross[(h * q + o) * p + j] = number_at(entry, length, mode);
    }
    for (size_t i = 0; from->centered && i < p + q; i++)
        moments->mean[h * (p + q) + i] = number_at(entry + 2 * i * length, length, mode);
}

/* Modes that are adjacent in fast_moments lie in consecutive slabs, so a few slabs are exported together. */
static void export_slabs(const chunk_moments *from, size_t first, fast_moments *moments)
{
    const mode_chunks *chunks = &from->pool->chunks;
    size_t count = size_min(EXPORTED_SLABS, chunks->slabs - first), p = from->pool->p, q = from->pool->q;
    const double *slabs[EXPORTED_SLABS];
    for (size_t s = 0, k = first; s < count; s++, k++)
        slabs[s] =
            products_of(from, k / chunks->chunk_slabs) + k % chunks->chunk_slabs * chunks->slab_entries;
    const ptrdiff_t *modes = chunks->first_slab;
    ptrdiff_t step = chunks->slab_step;
    for (size_t i = 0; i < chunks->slab_entries; i++) {
        if (modes[i] == NO_MODE)
            continue;
        /* Skips the conjugates in slab 0, which has those modes themselves too. */
        for (size_t s = first == 0 && modes[i] < 0; s < count; s++) {
            ptrdiff_t mode = modes[i] + (ptrdiff_t)(first + s) * step;
            if (p == 1 && q == 1)
                export_mode(from, 1, 1, slabs[s] + i, mode, moments);
            else
                export_mode(from, p, q, slabs[s] + i, mode, moments);
        }
    }
}

void chunk_moments_export(chunk_moments *from, fast_moments *moments)
{
    const mode_chunks *chunks = &from->pool->chunks;
    for (size_t first = 0; first < chunks->slabs; first += EXPORTED_SLABS)
        export_slabs(from, first, moments);
    memset(from->planes, 0, chunks->count * (product_doubles(from) + mean_doubles(from)) * sizeof(double));
    for (size_t i = 0; i < channel_count(from); i++) {
        moments->energy[i] = from->energy[i];
        moments->variance[i] = from->variance[i];
        from->energy[i] = from->variance[i] = 0;
    }
    moments->samples = from->samples;
    from->samples = 0;
}
