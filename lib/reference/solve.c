/* Solving on the reference. One channel on each side has a proved closed form. With more, the answer is
 * the fast solver's, and stands only if the reference accepts it. */
#include "ref/acceptance.h"
#include "ref/channels.h"
#include "ref/estimate.h"
#include "ref/excitation.h"
#include "reference/pairs.h"
#include "reference/reference.h"
#include "support/memory.h"
#include <math.h>
#include <stdlib.h>

typedef struct {
    const fast_moments *moments;
    ref_settings settings;
    size_t p, q;
    double *thresholds; /* [2][p]: for the mean mode, then for the others */
    double *prices;     /* of the bound, for each mode */
    /* For one mode's matrix. */
    ref_moments *pairs;
    ref_complex *multiplier;
} solver;

static const double *thresholds_of(const solver *work, size_t mode)
{
    return work->thresholds + (mode == 0 ? 0 : work->p);
}

static opl_status find_thresholds(solver *work, const solve_request *request)
{
    ALLOCATE(work->thresholds, 2 * work->p);
    for (size_t row = 0; row < 2; row++)
        for (size_t j = 0; j < work->p; j++) {
            ref_energy energy = {work->moments->energy[j], work->moments->variance[j]};
            work->thresholds[row * work->p + j] =
                ref_threshold(energy, (double)request->points, row == 0, request->roundoff, request->rcond);
        }
    return OPL_OK;
}

static size_t count_unexcited(const solver *work)
{
    size_t count = 0;
    for (size_t mode = 0; mode < work->moments->modes; mode++) {
        bool excited = true;
        for (size_t j = 0; j < work->p && excited; j++)
            excited = ref_is_excited(ref_pair_load(work->moments, mode, j * work->p + j),
                                     thresholds_of(work, mode)[j], work->settings);
        if (!excited)
            count += mode == 0 ? 1 : 2;
    }
    return count;
}

static opl_status solve_closed_form(solver *work, fast_solution *solution)
{
    size_t count = work->moments->modes;
    AUTO_FREE ref_mode *modes = NULL;
    AUTO_FREE ref_mode_fit *fits = NULL;
    ALLOCATE(modes, count);
    ALLOCATE(fits, count);
    for (size_t mode = 0; mode < count; mode++)
        modes[mode] = (ref_mode){.gram = ref_pair_load(work->moments, mode, 0),
                                 .cross = ref_pair_load(work->moments, mode, 1),
                                 .threshold = *thresholds_of(work, mode)};
    ref_estimate(modes, count, work->settings, fits);
    for (size_t mode = 0; mode < count; mode++) {
        solution->multiplier[mode] = complex_of_ref(fits[mode].multiplier);
        if (solution->bias)
            solution->bias[mode] = complex_of_ref(fits[mode].bias);
    }
    return OPL_OK;
}

/* Replaces the mode's bias with the reference's own, and judges the result. */
static bool finish_matrix(solver *work, size_t mode, fast_solution *solution)
{
    size_t p = work->p, q = work->q;
    for (size_t pair = 0; pair < ref_pair_count(p, q); pair++)
        work->pairs[pair] = ref_pair_load(work->moments, mode, pair);
    ref_channels channels = {.inputs = p,
                             .outputs = q,
                             .gram = work->pairs,
                             .cross = work->pairs + p * p,
                             .power = work->pairs + (p + q) * p,
                             .threshold = thresholds_of(work, mode)};
    for (size_t entry = 0; entry < q * p; entry++)
        work->multiplier[entry] = ref_complex_of(solution->multiplier[mode * q * p + entry]);
    for (size_t o = 0; solution->bias && o < q; o++)
        solution->bias[mode * q + o] =
            complex_of_ref(ref_row_bias(channels, work->settings, work->multiplier, o));
    return ref_accepts(channels, work->settings, work->multiplier, work->prices[mode]);
}

static opl_status solve_matrices(solver *work, const solve_request *request, fast_solution *solution)
{
    ALLOCATE(work->pairs, ref_pair_count(work->p, work->q));
    ALLOCATE(work->multiplier, work->q * work->p);
    ALLOCATE(work->prices, work->moments->modes);
    fast_solve_settings settings = {.bias = request->bias,
                                    .bound = request->bound,
                                    .ridge = request->ridge,
                                    .thresholds = work->thresholds};
    fast_solution priced = {solution->multiplier, solution->bias, .prices = work->prices};
    TRY(status_of_fast(fast_solve(work->moments, &settings, &priced)));
    for (size_t mode = 0; mode < work->moments->modes; mode++)
        if (!finish_matrix(work, mode, solution))
            return failure(OPL_ERROR_NUMERIC,
                           "the matrix solved for the mode %zu places after the mean mode fails the "
                           "reference's optimality check; the input channels may be nearly dependent or of "
                           "extreme size, so rescale them or add a --ridge",
                           mode);
    return OPL_OK;
}

static opl_status solve(solver *work, const solve_request *request, fast_solution *solution)
{
    TRY(find_thresholds(work, request));
    TRY(work->p == 1 && work->q == 1 ? solve_closed_form(work, solution)
                                     : solve_matrices(work, request, solution));
    solution->unexcited = count_unexcited(work);
    return OPL_OK;
}

opl_status ref_solve_operation(const fast_moments *moments, const solve_request *request,
                               fast_solution *solution)
{
    solver work = {.moments = moments,
                   .settings = {.ridge = request->ridge,
                                .bound = request->bound,
                                .bounded = isfinite(request->bound),
                                .bias = request->bias},
                   .p = (size_t)moments->p,
                   .q = (size_t)moments->q};
    opl_status status = solve(&work, request, solution);
    free(work.thresholds);
    free(work.pairs);
    free(work.multiplier);
    free(work.prices);
    return status;
}
