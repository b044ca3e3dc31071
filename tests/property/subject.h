/* The library as the papers' statements meet it: one channel of doubles, on either backend. */
#pragma once

#include "trig.h"
#include <math.h>

/* Far above the rounding of fields of size 1, and far below any term of a statement. */
#define ROUNDING 1e-12

typedef struct {
    opl_options options;
    int axes, index; /* the index counts the cases with these axes and backend */
    random_stream random;
    int number;
} property_case;

/* Each backend with 1 to 4 axes, `usual` times over at the usual effort. */
#define FOR_CASES(c, usual) for (property_case c = {0}; next_property_case(&(c), __func__, usual);)
bool next_property_case(property_case *c, const char *name, int usual);

#define assert_complex_near(actual, expected, tolerance)                                                     \
    assert_at_most(cabs((actual) - (expected)), tolerance)

fast_grid subject_grid(int axes, const int *extents);
/* Extents from 1 to a size that keeps the reference quick, on periodic points. */
fast_grid subject_random_grid(random_stream *random, int axes);
/* N/2 on each axis. */
trig_mode subject_all_modes(const fast_grid *grid);
/* w_m: a half for each axis on which the mode is Nyquist's. */
double subject_nyquist_weight(const fast_grid *grid, trig_mode mode);

/* Everything below returns memory to free(), or a model to opl_model_free(). */
double *subject_noise(random_stream *random, size_t count);
double *subject_fields(const trig *fields, size_t count, const fast_grid *grid);
opl_view subject_view(const double *values, size_t samples, const fast_grid *grid);

/* The backend's coefficients of one field, over the whole box. */
double complex *subject_spectrum(const opl_options *options, const fast_grid *grid, const double *values,
                                 const int *modes);
double complex *subject_spectrum_of(const opl_options *options, const fast_grid *grid, const trig *u,
                                    const int *modes);

/* Of modulus `bound` on about half the modes, and less on the others. */
double complex *subject_random_multiplier(random_stream *random, int axes, const int *modes, double bound);
opl_model *subject_model(int axes, const int *modes, const double complex *multiplier);
double *subject_predict(const opl_options *options, const opl_model *model, const double *values,
                        const fast_grid *from, const fast_grid *to);
double subject_mse(const opl_options *options, const opl_model *model, const fast_grid *grid,
                   const trig *inputs, const trig *outputs, size_t count);

/* The paper's estimator, with K = `modes` and C = `bound`. */
opl_model *subject_fit(const opl_options *options, const fast_grid *grid, const double *inputs,
                       const double *outputs, size_t count, int modes, double bound);
/* A model's multiplier on any mode: zero beyond those it keeps. */
double complex subject_gain(const opl_model *model, trig_mode mode);
