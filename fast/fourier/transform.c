#include "spectrum/workers.h"
#include "support/buffer.h"
#include <math.h>
#include <omp.h>
#include <stdlib.h>

struct fast_transform {
    crew team;
};

fast_status fast_transform_create(const fast_grid *grid, const int *modes, const fast_effort *effort,
                                  fast_transform **transform)
{
    fast_transform *made = buffer_zeroed(1, sizeof *made);
    fast_status status = made ? crew_create(grid, NULL, false, modes, effort, &made->team) : FAST_NO_MEMORY;
    if (status == FAST_OK)
        *transform = made;
    else
        fast_transform_free(made);
    return status;
}

/* `entries` is slab k in a channel's complex plane. The conjugates in slab 0 are there themselves too. */
static void copy_slab(const crew *team, const double *entries, size_t k, double complex *coefficients)
{
    ptrdiff_t shift = (ptrdiff_t)k * chunks_slab_step(&team->chunks);
    for (size_t i = 0; i < team->chunks.slab_entries; i++) {
        if (team->first_slab[i] == NO_MODE)
            continue;
        ptrdiff_t h = team->first_slab[i] + shift;
        double re = entries[i], im = entries[team->chunks.length + i];
        if (h >= 0)
            coefficients[(size_t)h * team->p] = __builtin_complex(re, im);
        else if (k > 0)
            coefficients[(size_t)-h * team->p] = __builtin_complex(re, -im);
    }
}

/* With one axis a slab is one mode, and they are in order. */
static void copy_line(const crew *team, const double *plane, size_t count, double complex *coefficients)
{
    for (size_t i = 0; i < count; i++)
        coefficients[i * team->p] = __builtin_complex(plane[i], plane[team->chunks.length + i]);
}

static void copy_chunk(const crew *team, const worker *hand, size_t chunk, double complex *coefficients)
{
    const mode_chunks *chunks = &team->chunks;
    size_t first = chunk * chunks->chunk_slabs, count = chunk_slab_count(chunks, chunk);
    for (size_t channel = 0; channel < team->p; channel++) {
        const double *plane = hand->planes + 2 * channel * chunks->length;
        if (chunks->axes == 1)
            copy_line(team, plane, count, coefficients + first * team->p + channel);
        else
            for (size_t s = 0; s < count; s++)
                copy_slab(team, plane + s * chunks->slab_entries, first + s, coefficients + channel);
    }
}

static bool transform_sample(const crew *team, worker *hand, const fast_fields *fields, size_t sample,
                             double complex *coefficients, double *energies)
{
    if (!spectrum_analyse(&hand->input, fields, sample, NULL))
        return false;
    for (size_t channel = 0; channel < team->p; channel++) {
        if (!isfinite(hand->input.channels[channel].energy))
            return false;
        if (energies)
            energies[sample * team->p + channel] = hand->input.channels[channel].energy;
    }
    for (size_t chunk = 0; chunk < team->chunks.count; chunk++) {
        spectrum_read(&hand->input, chunk, hand->planes);
        copy_chunk(team, hand, chunk, coefficients + sample * team->chunks.half * team->p);
    }
    return true;
}

fast_status fast_transform_run(fast_transform *transform, const fast_fields *fields,
                               double complex *coefficients, double *energies)
{
    crew *team = &transform->team;
    size_t grain = crew_grain(team), failures = 0;
    crew_hire(team, fields->count / grain);
#pragma omp parallel for num_threads(team->working) schedule(dynamic, grain) reduction(+ : failures)
    for (size_t sample = 0; sample < fields->count; sample++)
        failures += !transform_sample(team, &team->workers[omp_get_thread_num()], fields, sample,
                                      coefficients, energies);
    return failures == 0 ? FAST_OK : FAST_NOT_FINITE;
}

void fast_transform_free(fast_transform *transform)
{
    if (transform)
        crew_release(&transform->team);
    free(transform);
}
