#include "kinds/fno/spectra.h"
#include "backend/operations.h"
#include "support/team.h"
#include <math.h>
#include <stdlib.h>

enum { MOST_SAMPLES = 64, MOST_LINES = 16 };

/* The transform of lines along one axis. */
typedef struct {
    void *transform;
    size_t ring, extent, inner; /* points in a period and on the axis, and between two of those */
    double *line, *window;
    double complex *coefficients;
} line_transform;

static void line_transform_release(line_transform *t)
{
    fourier_fast_backend.transform->free(t->transform);
    free(t->line);
    free(t->window);
    free(t->coefficients);
}

/* On an axis that is not periodic, Hann's window hides the seam. */
static opl_status line_transform_create(const field_shape *shape, int axis, bool periodic, int highest,
                                        line_transform *t)
{
    *t = (line_transform){
        .ring = (size_t)shape_intervals(shape, axis), .extent = (size_t)shape->extents[axis], .inner = 1};
    for (int a = axis + 1; a < shape->axes; a++)
        t->inner *= (size_t)shape->extents[a];
    ALLOCATE(t->line, t->ring);
    ALLOCATE(t->window, t->ring);
    ALLOCATE(t->coefficients, (size_t)highest + 1);
    for (size_t j = 0; j < t->ring; j++)
        t->window[j] =
            periodic ? 1 : sqrt(2.0 / 3) * (1 - cos(2 * M_PI * ((double)j + 0.5) / (double)t->ring));
    return fourier_fast_backend.transform->create(&(fast_grid){1, 1, {(int)t->ring}}, &highest,
                                                  &(opl_options){.threads = 1}, &t->transform);
}

/* A line with missing points is left out, as its edges would pass for roughness. */
static opl_status add_line(const line_transform *t, const double *values, double deviation, int highest,
                           double *power)
{
    double mean = 0;
    for (size_t j = 0; j < t->ring; j++)
        mean += values[j * t->inner] / (double)t->ring;
    if (isnan(mean) || deviation == 0)
        return OPL_OK;
    for (size_t j = 0; j < t->ring; j++)
        t->line[j] = t->window[j] * (values[j * t->inner] - mean) / deviation;
    fast_fields line = {(void *[]){t->line}, 1, false, 0, {1}};
    TRY(fourier_fast_backend.transform->run(t->transform, &line, t->coefficients, NULL));
    for (int m = 1; m <= highest; m++)
        power[m] += pow(cabs(t->coefficients[m]), 2);
    return OPL_OK;
}

static opl_status measure_axis(sample_pairs *pairs, int side_index, const double *deviations, int axis,
                               const line_transform *t, axis_spectra *spectra)
{
    sample_reader *reader = pairs_reader(pairs, side_index);
    size_t points = shape_points(&reader->shape), lines = points / t->extent;
    size_t samples = size_min(pairs->total, MOST_SAMPLES), taken = size_min(lines, MOST_LINES);
    AUTO_FREE double *field = NULL;
    ALLOCATE(field, shape_values(&reader->shape));
    for (size_t k = 0; k < samples; k++) {
        size_t sample = k * pairs->total / samples;
        if (sample < pairs->start || sample - pairs->start >= pairs->count)
            continue;
        fast_fields fetched;
        TRY(reader_fetch(reader, sample - pairs->start, 1, &fetched));
        fields_load(&fetched, &reader->shape, 0, field);
        for (int c = 0; c < reader->shape.channels; c++)
            for (size_t i = 0; i < taken; i++) {
                size_t line = (i * lines / taken + k) % lines;
                const double *first =
                    field + (size_t)c * points + line / t->inner * t->extent * t->inner + line % t->inner;
                TRY(add_line(t, first, deviations[c], spectra->highest[axis], spectra->power[axis]));
            }
    }
    return OPL_OK;
}

opl_status spectra_measure(sample_pairs *pairs, int side_index, const double *deviations,
                           const bool *periodic, const opl_options *options, axis_spectra *spectra)
{
    const field_shape *shape = &pairs_reader(pairs, side_index)->shape;
    *spectra = (axis_spectra){0};
    for (int a = 0; a < shape->axes; a++) {
        int highest = spectra->highest[a] = (shape_intervals(shape, a) - 1) / 2;
        ALLOCATE(spectra->power[a], (size_t)highest + 1);
        RELEASED_BY(line_transform_release) line_transform t = {0};
        TRY(line_transform_create(shape, a, periodic[a], highest, &t));
        TRY(measure_axis(pairs, side_index, deviations, a, &t, spectra));
        TRY(team_sum(options, spectra->power[a], (size_t)highest + 1));
    }
    return OPL_OK;
}

void spectra_release(axis_spectra *spectra)
{
    for (int a = 0; a < FNO_MAX_AXES; a++)
        free(spectra->power[a]);
}

double spectra_band(const axis_spectra *spectra, int axis, int from, int to)
{
    double sum = 0;
    for (int m = from + 1; m <= to && m <= spectra->highest[axis]; m++)
        sum += spectra->power[axis][m];
    return sum;
}
