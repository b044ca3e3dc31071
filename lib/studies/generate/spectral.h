/* Problems that take Gaussian fields through an operator that scales each mode, and add Gaussian noise. */
#pragma once

#include "studies/generate/problem.h"
#include <complex.h>

/* The factor by which the operator scales each mode. Exactly one of the two is set. */
typedef struct {
    /* A function of -Laplacian, with periodic or (on cosine fields) Neumann boundaries. */
    double (*of_eigenvalue)(const problem_request *request, double eigenvalue);
    /* A Fourier multiplier, which takes a cosine field's values as periodic. */
    double complex (*of_mode)(const problem_request *request, const int *mode);
} spectral_operator;

enum { FIELDS_PERIODIC, FIELDS_COSINE };
extern const char *const field_kinds[];

/* clang-format off */
#define SPECTRAL_SETTINGS(usual_noise)                                                                       \
    {"fields", "periodic, or cosine series at centered points", .words = field_kinds},                       \
    {"gamma", "smoothness: mode k has variance A^2 (4 pi^2 |k|^2 + 1)^-gamma", 2, 0, 20},                    \
    {"amplitude", "the inputs' A", 10, 0, 1e30},                                                             \
    {"noise", "the A of noise on the outputs, whose smoothness is 1.5 gamma", usual_noise, 0, 1e30},         \
    TYPE_SETTING
/* clang-format on */

/* A problem_kind's functions. Its `create` calls the first with its own operator. */
opl_status spectral_create(const problem_request *request, spectral_operator map, void **state);
void spectral_sample(void *state, size_t index, double *input, double *output);
void spectral_release(void *state);
