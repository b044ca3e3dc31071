/* The Fourier model: its "multiplier" and "bias" arrays, and its settings. */
#pragma once

#include "kinds/fourier/statistics.h"
#include "model/kind.h"

extern const model_kind fourier_kind;

/* What `bind` leaves in model->state. The pointers are to the mean mode, in the middle of the model's arrays. */
typedef struct {
    int modes[OPL_MAX_AXES];
    const double complex *multiplier, *bias; /* bias may be NULL */
} fourier_multiplier;

/* Adds the arrays to a model, and points `solution` at the halves that a solver fills. */
opl_status fourier_model_begin(opl_model *model, const int *modes, bool bias, fast_solution *solution);
/* Completes the arrays by symmetry, and records the fit's settings and its training error. */
opl_status fourier_model_end(opl_model *model, const fourier_problem *problem, const fast_moments *moments,
                             const opl_options *options, const fast_solution *solution);
/* fourier_model_begin, the closed-form solve, then fourier_model_end. It chooses a --smooth that is auto. */
opl_status fourier_model_solve(opl_model *model, const fourier_problem *problem, const fast_moments *moments,
                               const opl_options *options);
/* The same from the samples, by ref_fit: for one channel on each side, and no smoothing. */
opl_status fourier_model_fit_by_reference(opl_model *model, sample_pairs *pairs,
                                          const fourier_problem *problem, bool centered,
                                          const opl_options *options);

/* Fills the model by gradient descent instead. `moments`, the statistics of all the pairs, give the step
 * sizes, the unexcited modes and the means. */
opl_status fourier_descend(sample_pairs *pairs, const fourier_problem *problem, const fast_moments *moments,
                           const opl_options *options, opl_model *model);

/* Records the modes, and the options that a solve uses, in a model's settings. */
opl_status fourier_record_modes(opl_model *model, const int *modes, bool bias);
opl_status fourier_record_options(opl_model *model, const opl_options *options);

/* Reads the modes back; false if they are damaged. */
bool fourier_read_modes(const opl_model *model, int *modes);
/* Replaces the options that shaped the model with the ones it recorded. False unless it is a closed-form fit. */
bool fourier_model_options(const opl_model *model, opl_options *options);

/* The parts of fourier_kind. */
opl_status fourier_fit(sample_pairs *pairs, const opl_options *options, opl_model *model);
opl_status fourier_diagnose(sample_pairs *pairs, const opl_options *options, findings *found);
opl_status fourier_bind(opl_model *model);
opl_status fourier_check_modes(const opl_model *model, sample_pairs *pairs, const opl_options *options,
                               opl_check_result *result);
opl_status fourier_check_descent(const opl_model *model, sample_pairs *pairs, const opl_options *options,
                                 opl_check_result *result);
/* `energies` are the mean squares of a typical input's channels. */
opl_status fourier_check_spikes(const opl_model *model, const field_shape shapes[2], const double *energies,
                                const opl_options *options, opl_check_result *result);
opl_status fourier_check_points(const opl_model *model, sample_pairs *pairs, const opl_options *options,
                                opl_check_result *result);
