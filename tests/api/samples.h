/* Small data sets for the tests of the public interface. */
#pragma once

#include "tests/support/testing.h"
#include <complex.h>

#define EXTENTS(...)                                                                                         \
    (int)(sizeof((size_t[]){__VA_ARGS__}) / sizeof(size_t)), (const size_t[])                                \
    {                                                                                                        \
        __VA_ARGS__                                                                                          \
    }
#define OPTIONS(...) (&(opl_options){.size = sizeof(opl_options), __VA_ARGS__})
#define ALL_AXES(value)                                                                                      \
    {                                                                                                        \
        1,                                                                                                   \
        {                                                                                                    \
            value                                                                                            \
        }                                                                                                    \
    }
#define FOR_BACKENDS(backend)                                                                                \
    for (opl_backend backend = OPL_BACKEND_FAST; (backend) <= OPL_BACKEND_REF; (backend)++)

/* Row-major float64 arrays. They, and the models below, last until release_samples. */
opl_view zeros(int rank, const size_t *extents);
opl_view noise(int seed, int rank, const size_t *extents);
/* One sample of cos(2 pi <m, x> + phase) on periodic points; the extents start with that 1. */
opl_view wave(const int *mode, double phase, int rank, const size_t *extents);
/* a x + b, as float64 or float32. */
opl_view affine(const opl_view *x, double a, double b, opl_type type);
/* `count` samples from `first`. */
opl_view some_samples(opl_view array, size_t first, size_t count);

static inline double *values_of(const opl_view *array)
{
    return array->data;
}

const opl_model *fitted(const opl_view *x, const opl_view *y, const opl_options *options);
/* Takes over a model made otherwise. */
const opl_model *kept(opl_model *model);
/* In float64. */
opl_view predicted(const opl_model *model, const opl_view *x, const opl_options *options);
const double complex *multiplier_of(const opl_model *model);
/* A number of the description's "training" object. */
double training_figure(const opl_model *model, const char *key);
opl_check_result checked(const opl_model *model, const opl_view *x, const opl_view *y,
                         const opl_options *options);

double largest_difference(const opl_view *a, const opl_view *b);
/* Of the two models' arrays of this name. */
double array_difference(const opl_model *a, const opl_model *b, const char *name);

/* A CMocka teardown. */
int release_samples(void **state);
#define API_TEST(name) cmocka_unit_test_teardown(name, release_samples)
