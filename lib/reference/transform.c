/* Allocation and copying only: the arithmetic is in ref/. */
#include "reference/transform.h"
#include "ref/field.h"
#include "ref/grid.h"
#include "ref/transform.h"
#include "reference/reference.h"
#include "support/memory.h"
#include <math.h>
#include <stdlib.h>

opl_status ref_transformer_init(ref_transformer *t, const fast_grid *grid, const int *modes)
{
    TRY(ref_grid_of(grid, &t->grid));
    t->channels = grid->channels;
    t->points = ref_grid_points(t->grid);
    TRY(ref_half_box_of(modes, grid->axes, &t->modes, &t->mode_count));
    TRY(ref_samples_at_once(size_max(t->points, t->mode_count) * t->channels, &t->capacity));
    size_t fields = (size_t)t->capacity * t->channels;
    ALLOCATE(t->wave.cosines, t->points);
    ALLOCATE(t->wave.sines, t->points);
    ALLOCATE(t->fields, fields * t->points);
    ALLOCATE(t->means, fields);
    ALLOCATE(t->coefficients, fields * t->mode_count);
    return OPL_OK;
}

void ref_transformer_release(ref_transformer *t)
{
    free(t->modes);
    free(t->wave.cosines);
    free(t->wave.sines);
    free(t->fields);
    free(t->means);
    free(t->coefficients);
}

opl_status ref_transformer_load(ref_transformer *t, const fast_fields *fields, size_t first, int count)
{
    TRY(ref_read_samples(fields, first, count, (ref_side){t->grid, t->channels}, t->fields));
    for (int f = 0; f < count * t->channels; f++)
        t->means[f] = ref_field_mean(t->fields + (size_t)f * t->points, t->points);
    return OPL_OK;
}

void ref_transformer_compute(ref_transformer *t, int count)
{
    ref_transform(t->grid, t->modes, t->mode_count, t->fields, t->means, count * t->channels, t->wave,
                  t->coefficients);
}

static opl_status measure_loaded(const ref_transformer *t, size_t first, int count, double *energies)
{
    for (int f = 0; f < count * t->channels; f++) {
        const double *field = t->fields + (size_t)f * t->points;
        double energy = ref_field_mean_square(field, t->points);
        if (!isfinite(energy))
            return status_of_fast(FAST_NOT_FINITE);
        if (energies)
            energies[first * t->channels + f] = energy;
    }
    return OPL_OK;
}

static void copy_by_sample(const ref_transformer *t, int count, double complex *coefficients)
{
    const ref_complex *from = t->coefficients;
    for (size_t k = 0; k < (size_t)t->mode_count; k++)
        for (size_t s = 0; s < (size_t)count; s++)
            for (int c = 0; c < t->channels; c++, from++)
                coefficients[(s * t->mode_count + k) * t->channels + c] = from->re + from->im * I;
}

static opl_status run(void *transform, const fast_fields *fields, double complex *coefficients,
                      double *energies)
{
    ref_transformer *t = transform;
    for (size_t first = 0; first < fields->count; first += t->capacity) {
        int count = (int)size_min(t->capacity, fields->count - first);
        TRY(ref_transformer_load(t, fields, first, count));
        TRY(measure_loaded(t, first, count, energies));
        ref_transformer_compute(t, count);
        copy_by_sample(t, count, coefficients + first * t->mode_count * t->channels);
    }
    return OPL_OK;
}

static void destroy(void *transform)
{
    if (transform)
        ref_transformer_release(transform);
    free(transform);
}

static opl_status create(const fast_grid *grid, const int *modes, const opl_options *options,
                         void **transform)
{
    (void)options;
    ref_transformer *state;
    ALLOCATE(state, 1);
    return HAND_OVER(ref_transformer_init(state, grid, modes), state, transform, destroy);
}

const transform_operations ref_transform_operations = {create, run, destroy};
