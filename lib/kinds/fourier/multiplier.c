#include "kinds/fourier/multiplier.h"
#include "estimator/settings.h"
#include "kinds/fourier/choice.h"
#include "kinds/fourier/reach_choice.h"
#include "kinds/fourier/smoothing.h"
#include "reference/reference.h"
#include "reference/sums.h"
#include <float.h>

static const double NOTABLE_ROUNDING = 0.01; /* as a share of the training error */

/* (2K_1+1, ..., 2K_d+1, q, p); the bias has all but the last. */
static int array_extents(const opl_model *model, const int *modes, size_t *extents)
{
    int axes = model->sides[SIDE_INPUT].shape.axes;
    for (int a = 0; a < axes; a++)
        extents[a] = 2 * (size_t)modes[a] + 1;
    extents[axes] = (size_t)model->sides[SIDE_OUTPUT].shape.channels;
    extents[axes + 1] = (size_t)model->sides[SIDE_INPUT].shape.channels;
    return axes + 2;
}

opl_status fourier_model_begin(opl_model *model, const int *modes, bool bias, fast_solution *solution)
{
    size_t extents[OPL_MAX_RANK];
    int rank = array_extents(model, modes, extents);
    size_t before_mean = (fourier_half_count(rank - 2, modes) - 1) * extents[rank - 2];
    double complex *multiplier = model_add_array(model, "multiplier", OPL_COMPLEX128, rank, extents);
    if (!multiplier)
        return OPL_ERROR_MEMORY;
    *solution = (fast_solution){.multiplier = multiplier + before_mean * extents[rank - 1]};
    if (bias) {
        double complex *offsets = model_add_array(model, "bias", OPL_COMPLEX128, rank - 1, extents);
        if (!offsets)
            return OPL_ERROR_MEMORY;
        solution->bias = offsets + before_mean;
    }
    return fourier_record_modes(model, modes, bias);
}

static void mirror(double complex *half, size_t count, size_t width)
{
    for (size_t j = 0; j < width; j++)
        half[j] = creal(half[j]);
    for (size_t h = 1; h < count; h++)
        for (size_t j = 0; j < width; j++)
            (half - h * width)[j] = conj(half[h * width + j]);
}

opl_status fourier_model_end(opl_model *model, const fourier_problem *problem, const fast_moments *moments,
                             const opl_options *options, const fast_solution *solution)
{
    mirror(solution->multiplier, moments->modes, (size_t)moments->q * moments->p);
    if (solution->bias)
        mirror(solution->bias, moments->modes, (size_t)moments->q);
    double energy = 0;
    for (int o = 0; o < moments->q; o++)
        energy += moments->energy[moments->p + o] / ((double)moments->samples * moments->q);
    json_t *training = model_training_settings(model);
    TRY(fourier_record_options(model, options));
    TRY(json_put(training, "modes_kept", json_integer((json_int_t)(2 * moments->modes - 1))));
    TRY(json_put(training, "modes_unexcited", json_integer((json_int_t)solution->unexcited)));
    TRY(json_put(training, "output_mean_square", json_finite(energy)));
    double mse = moments_mse(problem, moments, solution),
           rounding = moments_mse_rounding(problem, moments, solution);
    TRY(json_put(training, "mse", json_finite(mse)));
    return rounding > NOTABLE_ROUNDING * mse ? json_put(training, "mse_rounding", json_finite(rounding))
                                             : OPL_OK;
}

static opl_status require_squares(const fast_moments *moments)
{
    for (int j = 0; j < moments->p; j++)
        if (moments->energy[j] > 0 && moments->energy[j] < DBL_MIN * (double)moments->samples)
            return failure(
                OPL_ERROR_DATA,
                "channel %d of the inputs is so small that its squares underflow; rescale the data", j);
    return OPL_OK;
}

opl_status fourier_model_fit_by_reference(opl_model *model, sample_pairs *pairs,
                                          const fourier_problem *problem, bool centered,
                                          const opl_options *options)
{
    RELEASED_BY(moments_release) fast_moments moments = {0};
    solve_request request = solve_request_of(problem, options);
    fast_solution solution;
    void *sums = NULL;
    TRY(moments_create(problem, centered, &moments));
    TRY(fourier_model_begin(model, problem->modes, request.bias, &solution));
    TRY(ref_sums_create_fitting(&problem->input, &problem->output, problem->modes, &request, &solution,
                                &sums));
    opl_status status = moments_gather(pairs, options, sums, &moments);
    ref_sums_operations.free(sums);
    TRY(status);
    TRY(require_squares(&moments));
    return fourier_model_end(model, problem, &moments, options, &solution);
}

opl_status fourier_model_solve(opl_model *model, const fourier_problem *problem, const fast_moments *moments,
                               const opl_options *options)
{
    TRY(require_squares(moments));
    opl_options chosen = *options;
    chosen.auto_smooth = 0;
    if (options->auto_smooth)
        TRY(choose_reach_from_sums(problem, moments, options, &chosen.smooth));
    fast_solution solution;
    TRY(fourier_model_begin(model, problem->modes, options->bias != 0, &solution));
    TRY(fourier_solve(problem, moments, &chosen, &solution));
    TRY(fourier_model_end(model, problem, moments, &chosen, &solution));
    return choice_record(options, model_training_settings(model));
}

/* Finds the array's second half, and requires the first to mirror it: otherwise predictions would not be real. */
static opl_status bind_array(const opl_model *model, const char *name, int axes, int rank,
                             const size_t *extents, const double complex **half)
{
    const void *data;
    TRY(model_require_array(model, name, OPL_COMPLEX128, rank, extents, &data));
    size_t box = 1, width = 1;
    for (int a = 0; a < rank; a++)
        *(a < axes ? &box : &width) *= extents[a];
    const double complex *middle = (const double complex *)data + box / 2 * width;
    for (size_t h = 0; h <= box / 2; h++)
        for (size_t j = 0; j < width; j++) {
            double complex value = middle[h * width + j], mirrored = conj((middle - h * width)[j]);
            if (value != mirrored && cabs(value - mirrored) > 0x1p-40 * cabs(value))
                return failure(OPL_ERROR_FORMAT,
                               "in the %s, mode -m is not the conjugate of mode m (entry %zu of %zu)", name,
                               box / 2 + h, box);
        }
    *half = middle;
    return OPL_OK;
}

opl_status fourier_bind(opl_model *model)
{
    fourier_multiplier *state;
    ALLOCATE(state, 1);
    model->state = state;
    int axes = model->sides[SIDE_INPUT].shape.axes;
    if (!fourier_read_modes(model, state->modes))
        return failure(OPL_ERROR_FORMAT, "the modes in its settings do not suit its axes");
    size_t extents[OPL_MAX_RANK];
    int rank = array_extents(model, state->modes, extents);
    TRY(bind_array(model, "multiplier", axes, rank, extents, &state->multiplier));
    if (model_has_bias(model))
        TRY(bind_array(model, "bias", axes, rank - 1, extents, &state->bias));
    return OPL_OK;
}
