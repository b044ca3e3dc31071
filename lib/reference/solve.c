/* Solving on the reference. One channel on each side has a proved closed form. With more, the answer is
 * the fast solver's, and stands only if the reference accepts it. */
#include "reference/solve.h"
#include "ref/acceptance.h"
#include "ref/channels.h"
#include "ref/estimate.h"
#include "ref/excitation.h"
#include "ref/solve.h"
#include "reference/fields.h"
#include "reference/pairs.h"
#include "reference/reference.h"
#include "support/memory.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

ref_settings ref_settings_of(const solve_request *request)
{
    return (ref_settings){.ridge = request->ridge,
                          .bound = request->bound,
                          .bounded = isfinite(request->bound),
                          .bias = request->bias};
}

ref_noise ref_noise_of(const solve_request *request)
{
    return (ref_noise){
        .points = (double)request->points, .roundoff = request->roundoff, .rcond = request->rcond};
}

static ref_energy energy_of(const fast_moments *moments, size_t channel)
{
    return (ref_energy){moments->energy[channel], moments->variance[channel]};
}

double ref_threshold_on(const fast_moments *moments, const solve_request *request, size_t mode, size_t input)
{
    return ref_threshold(energy_of(moments, input), ref_noise_of(request), mode);
}

static size_t count_unexcited(const fast_moments *moments, const solve_request *request)
{
    size_t p = (size_t)moments->p, count = 0;
    for (size_t mode = 0; mode < moments->modes; mode++) {
        bool excited = true;
        for (size_t j = 0; j < p && excited; j++)
            excited = ref_is_excited(ref_pair_load(moments, mode, j * p + j),
                                     ref_threshold_on(moments, request, mode, j), ref_settings_of(request));
        if (!excited)
            count += mode == 0 ? 1 : 2;
    }
    return count;
}

void ref_store_solution(const fast_moments *moments, const solve_request *request,
                        const ref_complex *multiplier, const ref_complex *bias, fast_solution *solution)
{
    memcpy(solution->multiplier, multiplier, moments->modes * sizeof *multiplier);
    if (solution->bias)
        memcpy(solution->bias, bias, moments->modes * sizeof *bias);
    solution->unexcited = count_unexcited(moments, request);
}

static opl_status solve_closed_form(const fast_moments *moments, const solve_request *request,
                                    fast_solution *solution)
{
    size_t per_mode = ref_pair_count(1, 1), entries = moments->modes * per_mode;
    AUTO_FREE ref_moments *pairs = NULL;
    AUTO_FREE ref_complex *multiplier = NULL;
    AUTO_FREE ref_complex *bias = NULL;
    TRY(ref_require_countable(entries, "pairs of channels over all modes"));
    ALLOCATE(pairs, entries);
    ALLOCATE(multiplier, moments->modes);
    ALLOCATE(bias, moments->modes);
    for (size_t e = 0; e < entries; e++)
        pairs[e] = ref_pair_load(moments, e / per_mode, e % per_mode);
    ref_solve(pairs, (int)moments->modes, energy_of(moments, 0), ref_noise_of(request),
              ref_settings_of(request), multiplier, bias);
    ref_store_solution(moments, request, multiplier, bias, solution);
    return OPL_OK;
}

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
                             .threshold = work->thresholds + (mode == 0 ? 0 : p)};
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
    ALLOCATE(work->thresholds, 2 * work->p);
    for (size_t i = 0; i < 2 * work->p; i++)
        work->thresholds[i] = ref_threshold_on(work->moments, request, i / work->p, i % work->p);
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
    solution->unexcited = count_unexcited(work->moments, request);
    return OPL_OK;
}

opl_status ref_solve_operation(const fast_moments *moments, const solve_request *request,
                               fast_solution *solution)
{
    if (moments->p == 1 && moments->q == 1)
        return solve_closed_form(moments, request, solution);
    solver work = {.moments = moments,
                   .settings = ref_settings_of(request),
                   .p = (size_t)moments->p,
                   .q = (size_t)moments->q};
    opl_status status = solve_matrices(&work, request, solution);
    free(work.thresholds);
    free(work.pairs);
    free(work.multiplier);
    free(work.prices);
    return status;
}
