/* The preconditions of Fourier transforms and series. */
#include "ref/box.h"
#include "ref/grid.h"
#include "ref/multiplier.h"
#include "ref/point_value.h"
#include "ref/transform.h"
#include "ref/wave.h"
#include "tests/preconditions/grids.h"

WRAPS(ref_grid_points);
int checked_ref_grid_points(ref_grid grid)
{
    REQUIRES(grid, valid_grid(grid));
    return real_ref_grid_points(grid);
}

WRAPS(ref_nyquist_weight);
double checked_ref_nyquist_weight(ref_grid grid, ref_frequency m)
{
    REQUIRES(grid, valid_grid(grid));
    return real_ref_nyquist_weight(grid, m);
}

WRAPS(ref_wave_at);
ref_complex checked_ref_wave_at(ref_grid grid, ref_frequency m, int x)
{
    REQUIRES(grid, valid_grid(grid) && x >= 0);
    return real_ref_wave_at(grid, m, x);
}

static double box_size(ref_frequency highest, int axes)
{
    double size = 1;
    for (int a = 0; a < axes; a++)
        size *= 2.0 * highest.along[a] + 1;
    return size;
}

static bool valid_box(ref_frequency highest, int axes)
{
    if (axes < 1 || axes > REF_MAX_AXES)
        return false;
    for (int a = 0; a < axes; a++)
        if (highest.along[a] < 0)
            return false;
    return box_size(highest, axes) <= INT_MAX;
}

WRAPS(ref_box_size);
int checked_ref_box_size(ref_frequency highest, int axes)
{
    REQUIRES(box, valid_box(highest, axes));
    return real_ref_box_size(highest, axes);
}

WRAPS(ref_list_box);
void checked_ref_list_box(ref_frequency highest, int axes, ref_frequency *modes)
{
    REQUIRES(box, valid_box(highest, axes));
    REQUIRES(room, VALID(SPAN(modes, box_size(highest, axes))));
    real_ref_list_box(highest, axes, modes);
}

WRAPS(ref_transform);
void checked_ref_transform(ref_grid grid, const ref_frequency *modes, int mode_count, const double *fields,
                           const double *means, int count, ref_wave scratch, ref_complex *result)
{
    REQUIRES(grid, valid_grid(grid));
    double values = count * points(grid), coefficients = TIMES(mode_count, count);
    span cosines = SPAN(scratch.cosines, points(grid)), sines = SPAN(scratch.sines, points(grid));
    REQUIRES(sizes, count >= 1 && mode_count >= 0 && values <= INT_MAX && coefficients <= INT_MAX);
    REQUIRES(inputs, VALID(SPAN(modes, mode_count), SPAN(means, count), SPAN(fields, values)));
    REQUIRES(room, VALID(cosines, sines, SPAN(result, coefficients)));
    REQUIRES(apart, SEPARATED(SPAN(fields, values), SPAN(result, coefficients), cosines, sines));
    real_ref_transform(grid, modes, mode_count, fields, means, count, scratch, result);
}

WRAPS(ref_apply_multiplier);
void checked_ref_apply_multiplier(const ref_complex *multiplier, const ref_complex *bias, int q, int p,
                                  const ref_complex *input, ref_complex *output)
{
    REQUIRES(sizes, q >= 0 && p >= 0 && TIMES(q, p) <= INT_MAX);
    REQUIRES(inputs, VALID(SPAN(multiplier, q * p), SPAN(bias, q), SPAN(input, p)));
    span written = SPAN(output, q);
    REQUIRES(room, VALID(written));
    REQUIRES(apart, SEPARATED(written, SPAN(multiplier, q * p)) && SEPARATED(written, SPAN(bias, q)) &&
                        SEPARATED(written, SPAN(input, p)));
    real_ref_apply_multiplier(multiplier, bias, q, p, input, output);
}

WRAPS(ref_predict_point);
double checked_ref_predict_point(ref_grid grid, const ref_frequency *modes, int mode_count,
                                 const ref_complex *spectrum, int x)
{
    REQUIRES(grid, valid_grid(grid) && x >= 0 && mode_count >= 0);
    REQUIRES(inputs, VALID(SPAN(modes, mode_count), SPAN(spectrum, mode_count)));
    return real_ref_predict_point(grid, modes, mode_count, spectrum, x);
}
