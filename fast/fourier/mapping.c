#include "fourier/mapping.h"
#include "support/buffer.h"
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static inline __attribute__((always_inline)) void copy_modes(mode_chunks chunks,
                                                             const double complex *numbers, size_t width,
                                                             double gain, size_t chunk, double *planes)
{
    size_t length = chunks.length, count = chunk_slab_count(&chunks, chunk);
    ptrdiff_t shift = (ptrdiff_t)(chunk * chunks.chunk_slabs) * chunks.slab_step;
    for (size_t i = 0; i < chunks.slab_entries; i++) {
        if (chunks.first_slab[i] == NO_MODE)
            continue;
        ptrdiff_t h = chunks.first_slab[i] + shift;
        for (size_t s = 0; s < count; s++, h += chunks.slab_step) {
            const double complex *number = numbers + (size_t)labs(h) * width;
            double *entry = planes + s * chunks.slab_entries + i;
            for (size_t column = 0; column < width; column++, entry += 2 * length) {
                entry[0] = gain * creal(number[column]);
                entry[length] = (h < 0 ? -gain : gain) * cimag(number[column]);
            }
        }
    }
}

static void fill_planes(const mode_chunks *chunks, const double complex *numbers, size_t width, double unit,
                        size_t chunk, double *planes)
{
    memset(planes, 0, width * 2 * chunks->length * sizeof(double));
    /* A loop of its own for one channel, where this is much of a single prediction's time. */
    if (width == 1)
        copy_modes(*chunks, numbers, 1, 1 / unit, chunk, planes);
    else
        copy_modes(*chunks, numbers, width, 1 / unit, chunk, planes);
}

/* A power of two near the largest part. Divided by it, a multiplier fits floats whatever the sides' units. */
static double unit_of(const double complex *numbers, size_t count)
{
    const double *parts = (const double *)numbers;
    double largest = DBL_MIN;
    for (size_t i = 0; i < 2 * count; i++)
        largest = fabs(parts[i]) > largest ? fabs(parts[i]) : largest;
    return ldexp(1, ilogb(largest));
}

static char *interleaved_of(const mapping *map, const mode_table *table, size_t chunk)
{
    return table->interleaved +
           number_bytes(&map->pool->input, (chunk - map->planar_chunks) * map->pool->chunks.length);
}

static bool fill_table(const mapping *map, const double complex *numbers, size_t width, mode_table *table)
{
    const worker_pool *pool = map->pool;
    size_t length = pool->chunks.length;
    table->planes = buffer_create(map->planar_chunks * width, 2 * length * sizeof(double));
    table->interleaved =
        buffer_create(pool->chunks.count - map->planar_chunks, number_bytes(&pool->input, length));
    if (!table->planes || !table->interleaved)
        return false;
    for (size_t chunk = 0; chunk < map->planar_chunks; chunk++)
        fill_planes(&pool->chunks, numbers, width, 1, chunk, table->planes + chunk * width * 2 * length);
    for (size_t chunk = map->planar_chunks; chunk < pool->chunks.count; chunk++) {
        double *plane = pool->workers->planes;
        fill_planes(&pool->chunks, numbers, 1, table->unit, chunk, plane);
        pool->input.reals->join(plane, plane + length, length, interleaved_of(map, table, chunk));
    }
    return true;
}

fast_status mapping_create(const worker_pool *pool, const double complex *multiplier,
                           const double complex *bias, mapping *map)
{
    bool interleaved = pool_skips_planes(pool, 1);
    *map = (mapping){.pool = pool,
                     .planar_chunks = interleaved ? 1 : pool->chunks.count,
                     .multiplier.unit =
                         interleaved && pool->input.grid.single ? unit_of(multiplier, pool->chunks.half) : 1,
                     .bias.unit = 1};
    bool filled = fill_table(map, multiplier, pool->q * pool->p, &map->multiplier) &&
                  (!bias || fill_table(map, bias, pool->q, &map->bias));
    return filled ? FAST_OK : FAST_NO_MEMORY;
}

void mapping_release(mapping *map)
{
    free(map->multiplier.planes);
    free(map->multiplier.interleaved);
    free(map->bias.planes);
    free(map->bias.interleaved);
}

void mapping_apply(const mapping *map, size_t chunk, const double *inputs, double *outputs)
{
    const worker_pool *pool = map->pool;
    size_t length = pool->chunks.length, plane = 2 * length;
    if (map->bias.planes)
        memcpy(outputs, map->bias.planes + chunk * pool->q * plane, pool->q * plane * sizeof(double));
    else
        memset(outputs, 0, pool->q * plane * sizeof(double));
    const double *multiplier = map->multiplier.planes + chunk * pool->q * pool->p * plane;
    for (size_t o = 0; o < pool->q; o++)
        for (size_t j = 0; j < pool->p; j++, multiplier += plane)
            pool->kernels->add_product(length, multiplier, inputs + j * plane, outputs + o * plane);
}

void mapping_apply_interleaved(const mapping *map, size_t chunk, pool_worker *worker)
{
    const mode_chunks *chunks = &map->pool->chunks;
    fft_output input = spectrum_read_interleaved(&worker->input, 0, chunk);
    input.scale *= map->multiplier.unit;
    map->pool->input.reals->map_interleaved(&input, chunk_slab_count(chunks, chunk) * chunks->slab_entries,
                                            chunks->length, interleaved_of(map, &map->multiplier, chunk),
                                            map->bias.planes ? interleaved_of(map, &map->bias, chunk) : NULL,
                                            spectrum_interleaved_target(&worker->output, chunk));
    spectrum_write_interleaved(&worker->output, chunk);
}
