#include "fourier/mapping.h"
#include "support/buffer.h"
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void fill_planes(const crew *team, const double complex *numbers, size_t width, double unit,
                        size_t chunk, double *planes)
{
    const mode_chunks *chunks = &team->chunks;
    size_t length = chunks->length, first = chunk * chunks->chunk_slabs,
           count = chunk_slab_count(chunks, chunk);
    ptrdiff_t step = chunks_slab_step(chunks);
    double gain = 1 / unit;
    memset(planes, 0, width * 2 * length * sizeof(double));
    for (size_t i = 0; i < chunks->slab_entries; i++)
        for (size_t s = 0; s < count && team->first_slab[i] != NO_MODE; s++) {
            ptrdiff_t h = team->first_slab[i] + (ptrdiff_t)(first + s) * step;
            const double complex *number = numbers + (size_t)labs(h) * width;
            double *entry = planes + s * chunks->slab_entries + i;
            for (size_t column = 0; column < width; column++, entry += 2 * length) {
                entry[0] = gain * creal(number[column]);
                entry[length] = (h < 0 ? -gain : gain) * cimag(number[column]);
            }
        }
}

/* A multiplier in floats must not leave their range just because the two sides have different units. */
static double unit_of(const double complex *numbers, size_t count)
{
    const double *parts = (const double *)numbers;
    double largest = DBL_MIN;
    for (size_t i = 0; i < 2 * count; i++)
        largest = fabs(parts[i]) > largest ? fabs(parts[i]) : largest;
    return ldexp(1, ilogb(largest));
}

static char *raw_of(const mapping *map, const mode_table *table, size_t chunk)
{
    return table->raw +
           number_bytes(&map->team->input, (chunk - map->plain_chunks) * map->team->chunks.length);
}

static bool fill_table(const mapping *map, const double complex *numbers, size_t width, mode_table *table)
{
    const crew *team = map->team;
    size_t length = team->chunks.length;
    table->planes = buffer_create(map->plain_chunks * width, 2 * length * sizeof(double));
    table->raw = buffer_create(team->chunks.count - map->plain_chunks, number_bytes(&team->input, length));
    if (!table->planes || !table->raw)
        return false;
    for (size_t chunk = 0; chunk < map->plain_chunks; chunk++)
        fill_planes(team, numbers, width, 1, chunk, table->planes + chunk * width * 2 * length);
    for (size_t chunk = map->plain_chunks; chunk < team->chunks.count; chunk++) {
        double *plane = team->workers->planes;
        fill_planes(team, numbers, 1, table->unit, chunk, plane);
        team->input.reals->join(plane, plane + length, length, raw_of(map, table, chunk));
    }
    return true;
}

fast_status mapping_create(const crew *team, const double complex *multiplier, const double complex *bias,
                           mapping *map)
{
    bool raw = crew_takes_raw(team, 1);
    *map = (mapping){.team = team,
                     .plain_chunks = raw ? 1 : team->chunks.count,
                     .multiplier.unit =
                         raw && team->input.grid.single ? unit_of(multiplier, team->chunks.half) : 1,
                     .bias.unit = 1};
    bool filled = fill_table(map, multiplier, team->q * team->p, &map->multiplier) &&
                  (!bias || fill_table(map, bias, team->q, &map->bias));
    return filled ? FAST_OK : FAST_NO_MEMORY;
}

void mapping_release(mapping *map)
{
    free(map->multiplier.planes);
    free(map->multiplier.raw);
    free(map->bias.planes);
    free(map->bias.raw);
}

void mapping_apply(const mapping *map, size_t chunk, const double *inputs, double *outputs)
{
    const crew *team = map->team;
    size_t length = team->chunks.length, plane = 2 * length;
    if (map->bias.planes)
        memcpy(outputs, map->bias.planes + chunk * team->q * plane, team->q * plane * sizeof(double));
    else
        memset(outputs, 0, team->q * plane * sizeof(double));
    const double *multiplier = map->multiplier.planes + chunk * team->q * team->p * plane;
    for (size_t o = 0; o < team->q; o++)
        for (size_t j = 0; j < team->p; j++, multiplier += plane)
            team->kernels->add_product(length, multiplier, inputs + j * plane, outputs + o * plane);
}

void mapping_apply_raw(const mapping *map, size_t chunk, worker *hand)
{
    const mode_chunks *chunks = &map->team->chunks;
    raw_chunk input = spectrum_read_raw(&hand->input, chunk);
    input.scale *= map->multiplier.unit;
    map->team->input.reals->map_raw(&input, chunk_slab_count(chunks, chunk) * chunks->slab_entries,
                                    chunks->length, raw_of(map, &map->multiplier, chunk),
                                    map->bias.planes ? raw_of(map, &map->bias, chunk) : NULL,
                                    spectrum_raw_room(&hand->output, chunk));
    spectrum_write_raw(&hand->output, chunk);
}
