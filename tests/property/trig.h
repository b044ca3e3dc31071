/* Real trigonometric polynomials, whose coefficients and Sobolev norms are known exactly. */
#pragma once

#include "kinds/fourier/problem.h"
#include "tests/support/testing.h"

typedef struct {
    int m[OPL_MAX_AXES];
} trig_mode;

/* Both of a conjugate pair are listed, and no mode twice. Start it with its axes and no terms. */
enum { TRIG_MOST_TERMS = 640 };
typedef struct {
    int axes, count;
    trig_mode modes[TRIG_MOST_TERMS];
    double complex values[TRIG_MOST_TERMS];
} trig;

/* Adds c on the mode and its conjugate on the opposite one; on the mean mode, the real part of c once. */
void trig_add(trig *u, trig_mode mode, double complex c);
double complex trig_coefficient(const trig *u, trig_mode mode);

/* `waves` modes of up to `reach` on each axis, about equal in H^s, and a mean. Its H^s norm is 1. */
trig trig_random(random_stream *random, int axes, int waves, int reach, int s);

/* The paper's psi_m along the first axis, scaled to an H^s norm of 1. */
trig trig_unit_wave(int axes, int m, int s);

void trig_scale(trig *u, double factor);

/* The norm of section 2.3, and what a mode's squared coefficient counts for in its square. */
double trig_norm(const trig *u, int s);
double trig_weight(int axes, trig_mode mode, int s);

/* Adds its values on a grid to row-major `values`. */
void trig_sample(const trig *u, const fast_grid *grid, double *values);

int trig_shell(trig_mode mode); /* |m|_inf */
trig_mode trig_random_mode(random_stream *random, int axes, int reach);

/* The box -K..K in row-major order, as a model's multiplier has it. */
size_t trig_box_size(int axes, const int *modes);
trig_mode trig_box_mode(int axes, const int *modes, size_t index);

#define SAME_ON_ALL(value) ((const int[OPL_MAX_AXES]){value, value, value, value})

/* The sum of |k|_inf^-2s over all k but 0, from above and to nine digits. */
double trig_lattice_sum(int axes, int s);
double trig_shell_size(int axes, double j);

/* The least whole s > d/2. */
static inline int least_smoothness(int axes)
{
    return axes / 2 + 1;
}
