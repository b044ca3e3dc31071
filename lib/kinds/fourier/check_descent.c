/* Checking a multiplier from gradient descent. It minimises nothing exactly, so all that the data can confirm is its
 * training error, and that it left the unexcited modes at zero. */
#include "kinds/fourier/multiplier.h"
#include "kinds/fourier/rounding.h"
#include "ref/refit_allowance.h"

/* Bounds on the norms, over the samples, of an output channel and its prediction together. */
typedef struct {
    double whole, varying; /* with the fields' means, and without */
} output_size;

static output_size size_of_output(const fourier_multiplier *state, const fast_moments *m, size_t o)
{
    size_t p = (size_t)m->p, q = (size_t)m->q;
    double offsets = 0;
    for (size_t h = 1; state->bias && h < m->modes; h++)
        offsets = hypot(offsets, 2 * cabs(state->bias[h * q + o]));
    double root = sqrt((double)m->samples), varying = sqrt(m->variance[p + o]) + root * offsets;
    double means = sqrt(m->energy[p + o]) + root * (state->bias ? cabs(state->bias[o]) : 0);
    for (size_t j = 0; j < p; j++) {
        double gain = 0;
        for (size_t h = 1; h < m->modes; h++)
            gain = fmax(gain, cabs(state->multiplier[(h * q + o) * p + j]));
        varying += gain * sqrt(m->variance[j]);
        means += cabs(state->multiplier[o * p + j]) * sqrt(m->energy[j]);
    }
    return (output_size){means + varying, varying};
}

static double allowance_of(const fourier_multiplier *state, const fourier_problem *problem,
                           const fast_moments *m, double mse)
{
    double rounding = transform_rounding(&problem->input) + transform_rounding(&problem->output);
    double values = (double)m->samples * m->q, of_squares = 0;
    for (size_t o = 0; o < (size_t)m->q; o++) {
        output_size size = size_of_output(state, m, o);
        of_squares += ref_squares_allowance(rounding, size.whole, size.varying, sqrt(mse * values),
                                            (double)(m->samples + m->modes));
    }
    return ref_mse_allowance(of_squares, values);
}

static opl_status check_unexcited(const fourier_multiplier *state, const fast_moments *m,
                                  const solve_request *request, opl_check_result *result)
{
    size_t p = (size_t)m->p, q = (size_t)m->q, count = 0;
    AUTO_FREE double *thresholds = NULL;
    ALLOCATE(thresholds, 2 * p);
    fourier_thresholds(m, request, thresholds);
    double worst = 0;
    for (size_t i = 0; i < m->modes * q * p; i++) {
        size_t h = i / (q * p), j = i % p;
        if (ref_far_below_threshold(creal(m->gram[(h * p + j) * p + j]), thresholds[(h ? p : 0) + j])) {
            worst = fmax(worst, discrepancy_of(cabs(state->multiplier[i]), 0));
            count += h ? 2 : 1;
        }
    }
    if (count > 0)
        verdict_on_modes(result, worst, "the entries on unexcited modes (%zu), with zero", count);
    return OPL_OK;
}

opl_status fourier_check_descent(const opl_model *model, sample_pairs *pairs, const opl_options *options,
                                 opl_check_result *result)
{
    const fourier_multiplier *state = model->state;
    opl_options fast = *options;
    fast.backend = OPL_BACKEND_FAST;
    fourier_problem problem;
    RELEASED_BY(moments_release) fast_moments moments = {0};
    TRY(pairs_subsample(pairs, &options->train_grid));
    TRY(fourier_problem_of(pairs, options, &problem));
    TRY(moments_of_pairs(pairs, &problem, state->bias != NULL, &fast, &moments));
    fast_solution stored = {.multiplier = (double complex *)state->multiplier,
                            .bias = (double complex *)state->bias};
    double found = moments_mse(&problem, &moments, &stored);
    double recorded = json_number_at(model_training_settings(model), "mse");
    double allowance = allowance_of(state, &problem, &moments, recorded);
    verdict_on_points(result, discrepancy_of(found - recorded, allowance),
                      "the training mse: %.6g, stored as %.6g, to within %.1g", found, recorded, allowance);
    verdict_not_checked(result, "that the multiplier is the best fit: gradient descent only approaches that");
    solve_request request = solve_request_of(&problem, options);
    return check_unexcited(state, &moments, &request, result);
}
