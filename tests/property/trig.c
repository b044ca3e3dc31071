#include "trig.h"
#include "studies/bound/theorems.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

static int find(const trig *u, trig_mode mode)
{
    int i = 0;
    while (i < u->count && memcmp(&u->modes[i], &mode, sizeof mode) != 0)
        i++;
    return i;
}

static void add_one(trig *u, trig_mode mode, double complex c)
{
    int i = find(u, mode);
    assert_true(i < TRIG_MOST_TERMS);
    u->values[i] = (i < u->count ? u->values[i] : 0) + c;
    u->modes[i] = mode;
    u->count += i == u->count;
}

void trig_add(trig *u, trig_mode mode, double complex c)
{
    add_one(u, mode, trig_shell(mode) ? c : creal(c));
    if (trig_shell(mode))
        add_one(u, (trig_mode){{-mode.m[0], -mode.m[1], -mode.m[2], -mode.m[3]}}, conj(c));
}

double complex trig_coefficient(const trig *u, trig_mode mode)
{
    int i = find(u, mode);
    return i < u->count ? u->values[i] : 0;
}

int trig_shell(trig_mode mode)
{
    int shell = 0;
    for (int a = 0; a < OPL_MAX_AXES; a++)
        shell = abs(mode.m[a]) > shell ? abs(mode.m[a]) : shell;
    return shell;
}

/* Many have a zero on some axis: those are the ones that the mixed norm lets be large. */
trig_mode trig_random_mode(random_stream *random, int axes, int reach)
{
    trig_mode mode = {{0}};
    size_t leading = random_below(random, (size_t)axes);
    for (int a = 0; a < axes; a++)
        if ((size_t)a == leading || random_below(random, 2))
            mode.m[a] = (int)random_below(random, 2 * (size_t)reach + 1) - reach;
    return mode;
}

trig trig_random(random_stream *random, int axes, int waves, int reach, int s)
{
    trig u = {.axes = axes};
    trig_add(&u, (trig_mode){{0}}, random_normal(random));
    for (int i = 0; i < waves; i++) {
        trig_mode mode = trig_random_mode(random, axes, reach);
        double size = random_normal(random) / sqrt(trig_weight(axes, mode, s));
        trig_add(&u, mode, size * cexp(2 * M_PI * I * random_uniform(random)));
    }
    trig_scale(&u, 1 / trig_norm(&u, s));
    return u;
}

trig trig_unit_wave(int axes, int m, int s)
{
    trig u = {.axes = axes};
    trig_add(&u, (trig_mode){{m}}, 1);
    trig_scale(&u, 1 / trig_norm(&u, s));
    return u;
}

void trig_scale(trig *u, double factor)
{
    for (int i = 0; i < u->count; i++)
        u->values[i] *= factor;
}

double trig_weight(int axes, trig_mode mode, int s)
{
    double weight = 1;
    for (int a = 0; a < axes; a++)
        weight *= sobolev_weight(mode.m[a], s);
    return weight;
}

double trig_norm(const trig *u, int s)
{
    double sum = 0;
    for (int i = 0; i < u->count; i++)
        sum += trig_weight(u->axes, u->modes[i], s) * pow(cabs(u->values[i]), 2);
    return sqrt(sum);
}

/* Angles are formed in full, not reduced by the grid's size, so that aliasing is found and not built in. */
void trig_sample(const trig *u, const fast_grid *grid, double *values)
{
    size_t points = fourier_grid_points(grid);
    double complex *wave = test_allocate(points, sizeof *wave);
    for (int i = 0; i < u->count; i++) {
        wave[0] = u->values[i];
        size_t filled = 1;
        for (int a = grid->axes - 1; a >= 0; filled *= (size_t)grid->extents[a--])
            for (int j = grid->extents[a] - 1; j >= 0; j--) {
                long double turns = (long double)u->modes[i].m[a] * (j + grid->offsets[a]) / grid->extents[a];
                double complex factor = cexp(2 * M_PI * I * (double)(turns - floorl(turns)));
                for (size_t k = 0; k < filled; k++)
                    wave[(size_t)j * filled + k] = factor * wave[k];
            }
        for (size_t k = 0; k < points; k++)
            values[k] += creal(wave[k]);
    }
    free(wave);
}

size_t trig_box_size(int axes, const int *modes)
{
    return 2 * fourier_half_count(axes, modes) - 1;
}

trig_mode trig_box_mode(int axes, const int *modes, size_t index)
{
    trig_mode mode = {{0}};
    for (int a = axes - 1; a >= 0; index /= 2 * (size_t)modes[a--] + 1)
        mode.m[a] = (int)(index % (2 * (size_t)modes[a] + 1)) - modes[a];
    return mode;
}

double trig_shell_size(int axes, double j)
{
    return pow(2 * j + 1, axes) - pow(2 * j - 1, axes);
}

/* The terms are convex, so the integral from half a step before bounds the tail. */
double trig_lattice_sum(int axes, int s)
{
    enum { SUMMED = 4000 };
    double last = SUMMED + 0.5;
    double sum = trig_shell_size(axes, last) * pow(last, 1 - 2 * s) / (2 * s - axes);
    for (int j = SUMMED; j > 0; j--)
        sum += trig_shell_size(axes, j) * pow(j, -2 * s);
    return sum;
}
