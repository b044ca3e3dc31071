/* The operations of a Fourier fit, which each backend (fast or reference) provides. fourier.h, moments.h,
 * solve.h and smooth.h in fast/fourier/ define the data and what each operation does.
 *
 * Where those say FAST_NOT_FINITE, an operation here returns OPL_ERROR_DATA, and its caller, who knows the
 * file's name, writes the message. */
#pragma once

#include "fast/fourier/nested_sums.h"
#include "fast/fourier/smooth.h"
#include "oplearn/options.h"

typedef struct {
    opl_status (*create)(const fast_grid *grid, const int *modes, const opl_options *options,
                         void **transform);
    opl_status (*run)(void *transform, const fast_fields *fields, double complex *coefficients,
                      double *energies);
    void (*free)(void *transform);
} transform_operations;

typedef struct {
    opl_status (*create)(const fast_grid *input, const fast_grid *output, const int *modes, bool centered,
                         const opl_options *options, void **sums);
    opl_status (*add)(void *sums, const fast_fields *inputs, const fast_fields *outputs);
    void (*take)(void *sums, fast_moments *moments);
    void (*free)(void *sums);
    void (*merge)(fast_moments *moments, const fast_moments *other);
} sums_operations;

typedef struct {
    bool bias;
    double bound; /* may be infinite */
    double ridge;
    double rcond;    /* 0 for the threshold that rounding gives */
    double roundoff; /* the unit roundoff of the inputs' type */
    size_t points;   /* how many the inputs' grid has */
} solve_request;

typedef opl_status (*solve_operation)(const fast_moments *moments, const solve_request *request,
                                      fast_solution *solution);
typedef opl_status (*smooth_operation)(const fast_moments *moments, const solve_request *request,
                                       const fast_windows *windows, int threads, fast_solution *solution,
                                       const fast_window_record *record);

typedef struct {
    opl_status (*create)(const fast_grid *input, const fast_grid *output, const int *modes,
                         const double complex *multiplier, const double complex *bias,
                         const opl_options *options, void **predictor);
    opl_status (*run)(void *predictor, const fast_fields *inputs, const fast_fields *predictions);
    void (*free)(void *predictor);
    bool (*stayed_small)(const void *predictor); /* NULL if it cannot tell */
} predictor_operations;

/* Each `free` accepts NULL. */
typedef struct {
    const transform_operations *transform;
    const sums_operations *sums;
    solve_operation solve;
    const predictor_operations *predictor;
    smooth_operation smooth;
} fourier_backend;

extern const fourier_backend fourier_fast_backend;

/* fast_nested_create, which the reference has no twin of. */
opl_status nested_sums_create(const fast_grid *input, const fast_grid *output,
                              const fast_nested_level *levels, int count, const opl_options *options,
                              fast_nested **nested);

/* Converts a status from fast/, and sets the error message. */
opl_status status_of_fast(fast_status status);

/* For each of the p input channels, the power at or below which a mode is unexcited (holds only noise):
 * thresholds[0][p] for the mean mode, and thresholds[1][p] for the others. */
void fourier_thresholds(const fast_moments *moments, const solve_request *request, double *thresholds);
