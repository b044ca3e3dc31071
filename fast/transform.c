#include "buffer.h"
#include "spectrum/crew.h"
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

static void copy_chunk(const crew *team, worker *hand, size_t chunk, double complex *coefficients)
{
    size_t entries = chunk_list_modes(&team->chunks, chunk, true, hand->modes), length = team->chunks.length;
    for (size_t channel = 0; channel < team->p; channel++) {
        const double *re = hand->planes + 2 * channel * length, *im = re + length;
        for (size_t i = 0; i < entries; i++) {
            ptrdiff_t h = hand->modes[i];
            if (h != NO_MODE)
                coefficients[(size_t)labs(h) * team->p + channel] =
                    __builtin_complex(re[i], h < 0 ? -im[i] : im[i]);
        }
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
