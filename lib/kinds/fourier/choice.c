#include "kinds/fourier/choice.h"
#include "estimator/mode_block.h"
#include "kinds/fourier/mode_walk.h"
#include "kinds/fourier/reach_choice.h"
#include "kinds/fourier/smoothing.h"
#include "support/options.h"
#include <float.h>
#include <math.h>
#include <string.h>

/* Errors this close tie. The margins are far above rounding, so how the sums were shared cannot matter. */
static const double TIE = 1e-4, RESOLUTION = 1e-12;
/* Folds can show a smaller gain from smoothing by chance. */
static const double LEAST_SMOOTHING_GAIN = 0.005;
/* Its product with the number of samples must not overflow. */
static const double GREATEST_RIDGE = 1e298;

enum { STEPS_PER_DECADE = 4, COARSE_STEP = 2 * STEPS_PER_DECADE, COARSE_STEPS = 12 };

static double error_of_box(const validation_request *request, const validation *found, const int *modes)
{
    double remainder[MOST_FOLDS];
    validation_remainder(request, &found->sums, remainder);
    double error = fold_estimate_of(request->plan, remainder).value;
    int axes = request->train->problem.input.axes;
    mode_walk walk = mode_walk_from(axes, request->modes, 0);
    for (size_t h = 0, count = fourier_half_count(axes, request->modes); h < count; h++) {
        error += mode_walk_inside(&walk, modes) ? found->modes[h].expected : found->modes[h].power;
        mode_walk_advance(&walk);
    }
    return fmax(error, 0);
}

/* gains[k] becomes the error saved by keeping the modes of `box` with frequency k or -k along `axis`, or, if
 * `axis` is -1, those of shell k. */
static void sum_gains(const validation_request *request, const validation *found, const int *box, int axis,
                      double *gains)
{
    int axes = request->train->problem.input.axes;
    memset(gains, 0, ((size_t)modes_widest(axes, box) + 1) * sizeof *gains);
    mode_walk walk = mode_walk_from(axes, request->modes, 0);
    for (size_t h = 1, count = fourier_half_count(axes, request->modes); h < count; h++) {
        mode_walk_advance(&walk);
        if (mode_walk_inside(&walk, box))
            gains[axis < 0 ? mode_walk_shell(&walk) : abs(walk.mode[axis])] +=
                found->modes[h].power - found->modes[h].expected;
    }
}

/* Sums run from the outside in, so that the large gains of low modes do not swallow the small ones. */
static int fewest_within(const double *gains, int most, double margin)
{
    double lost = 0, least = 0;
    int fewest = most;
    for (int k = most; k > 0; k--) {
        lost += gains[k];
        least = fmin(least, lost);
        if (lost <= least + margin)
            fewest = k - 1;
    }
    return fewest;
}

opl_status choose_modes(const validation_request *request, const validation *found, mode_choice *choice)
{
    int axes = request->train->problem.input.axes, widest = modes_widest(axes, request->modes);
    double *gains, resolved = RESOLUTION * validation_spread(request);
    ALLOCATE(gains, (size_t)widest + 1);
    sum_gains(request, found, request->modes, -1, gains);
    modes_clip(axes, request->modes, fewest_within(gains, widest, TIE * resolved), choice->modes);
    double margin = TIE * fmax(error_of_box(request, found, choice->modes), resolved);
    modes_clip(axes, request->modes, fewest_within(gains, widest, margin), choice->modes);
    for (int a = 0; axes > 1 && a < axes; a++) {
        choice->modes[a] = request->modes[a];
        sum_gains(request, found, choice->modes, a, gains);
        choice->modes[a] = fewest_within(gains, request->modes[a], margin);
    }
    choice->mse = error_of_box(request, found, choice->modes);
    free(gains);
    return OPL_OK;
}

typedef struct {
    validation_request request;
    opl_options options;
    size_t tried;
    mode_choice best;
    double ridge;
    int step;        /* the best ridge is 10^(step / STEPS_PER_DECADE), unless it is 0 */
    double resolved; /* a smaller gain may be rounding */
} search;

static opl_status estimate_with_ridge(search *s, double ridge, mode_choice *choice)
{
    size_t planned = size_max(s->options.auto_ridge ? COARSE_STEPS + 7 : 1, s->tried + 1) +
                     (s->options.auto_smooth ? s->tried / 2 + 2 : 0);
    TRY(progress_report(&s->options, "choosing settings", s->tried++, planned));
    validation found;
    s->options.ridge = ridge;
    opl_status status = validate_folds(&s->request, &s->options, &found);
    if (status == OPL_OK && s->options.auto_modes) {
        status = choose_modes(&s->request, &found, choice);
    } else if (status == OPL_OK) {
        memcpy(choice->modes, s->request.modes, sizeof choice->modes);
        choice->mse = error_of_box(&s->request, &found, choice->modes);
    }
    free(found.modes);
    return status;
}

static opl_status try_step(search *s, int step)
{
    mode_choice choice = {0};
    double ridge = pow(10, (double)step / STEPS_PER_DECADE);
    TRY(estimate_with_ridge(s, ridge, &choice));
    if (choice.mse < (1 - TIE) * s->best.mse - s->resolved) {
        s->best = choice;
        s->ridge = ridge;
        s->step = step;
    }
    return OPL_OK;
}

/* The least and the greatest mean of |V|^2, over modes and channels: a ridge acts against these. */
static void input_range(const validation_request *request, double *least, double *greatest)
{
    const fast_moments *folds = request->train->folds;
    *least = INFINITY;
    *greatest = 0;
    for (size_t h = 0; h < folds->modes; h++)
        for (size_t j = 0; j < (size_t)folds->p; j++) {
            double power = 0;
            for (int f = 0; f < request->plan->count; f++)
                power += fold_power(request->train, f, h, j) / (double)request->plan->samples;
            *least = fmin(*least, power);
            *greatest = fmax(*greatest, power);
        }
}

/* Every second power of ten, then three halvings of the step around the best. */
static opl_status search_ridges(search *s)
{
    double least, greatest;
    input_range(&s->request, &least, &greatest);
    if (!(greatest > 0 && isfinite(greatest)))
        return OPL_OK;
    /* Off the powers of ten, where planted data sit and rounding would decide. */
    int top = STEPS_PER_DECADE * (int)ceil(log10(fmin(1.2345 * greatest, GREATEST_RIDGE)));
    for (int i = 0, step = top; i < COARSE_STEPS; i++, step -= COARSE_STEP)
        if (pow(10, (double)step / STEPS_PER_DECADE) > fmax(1.2345e-6 * least, DBL_MIN))
            TRY(try_step(s, step));
    for (int stride = COARSE_STEP / 2; stride > 0 && s->ridge > 0; stride /= 2) {
        int middle = s->step;
        TRY(try_step(s, middle - stride));
        TRY(try_step(s, middle + stride));
    }
    return OPL_OK;
}

static opl_status estimate_with_reach(void *context, int reach, double *error)
{
    search *s = context;
    mode_choice choice = {0};
    s->options.smooth = reach;
    TRY(estimate_with_ridge(s, s->ridge, &choice));
    *error = choice.mse + s->resolved;
    return OPL_OK;
}

/* Whether modes alone fit the samples to rounding. Nothing can then do better, though a fold might suggest so, if it
 * holds the one sample that tells two inputs apart. */
static opl_status is_noise_free(const search *s, const fourier_problem *problem, const fast_moments *moments,
                                bool *exact)
{
    RELEASED_BY(solution_release) fast_solution alone = {0};
    AUTO_FREE double *errors = NULL;
    ALLOCATE(errors, moments->modes);
    TRY(solution_create(moments, s->options.bias, &alone));
    TRY(fourier_solve(problem, moments, &s->options, &alone));
    block_errors(moments, &alone, s->request.weights, errors);
    double sum = 0;
    for (size_t h = 0; h < moments->modes; h++)
        sum += errors[h];
    *exact = sum <= s->resolved * (double)moments->samples * moments->q;
    return OPL_OK;
}

/* Sets s->options.smooth, for the ridge so far. */
static opl_status search_reaches(search *s)
{
    const fold_plan *plan = s->request.plan;
    fourier_problem problem = s->request.train->problem;
    memcpy(problem.modes, s->request.modes, (size_t)problem.input.axes * sizeof *problem.modes);
    s->options.smooth = 0;
    s->options.ridge = s->ridge;
    RELEASED_BY(moments_release) fast_moments moments = {0};
    TRY(folds_join(s->request.train, folds_between(0, plan->count), &problem, &s->options, &moments));
    /* With so few samples, a fold fewer would be far worse for modes alone than the fit itself will be. */
    if (!validation_is_determined(plan, validation_unknowns(&problem, &s->options)))
        return choose_reach_from_sums(&problem, &moments, &s->options, &s->options.smooth);
    bool exact;
    TRY(is_noise_free(s, &problem, &moments, &exact));
    if (exact)
        return OPL_OK;
    double alone;
    reach_choice best;
    TRY(estimate_with_reach(s, 0, &alone));
    TRY(choose_reach(&problem, plan->samples, estimate_with_reach, s, &best));
    s->options.smooth = best.error < (1 - LEAST_SMOOTHING_GAIN) * alone - s->resolved ? best.reach : 0;
    return OPL_OK;
}

/* Each output channel counts by its own spread, or by its size if it has none, so that its units do not matter. */
static void weigh_outputs(const fold_plan *plan, const fold_level *level, double *weights)
{
    for (int o = 0; o < level->folds->q; o++) {
        double energy = 0, spread = fold_level_spread(level, plan->count, level->folds->p + o);
        for (const fast_moments *fold = level->folds; fold < level->folds + plan->count; fold++)
            energy += fold->energy[fold->p + o];
        double size = spread > 1e-28 * energy ? spread : energy;
        weights[o] = 1 / fmax(size, DBL_MIN);
    }
}

opl_status choose_settings(const fold_plan *plan, const fold_level *train, const fold_level *test,
                           const int *modes, opl_options *options)
{
    if (!options->auto_modes && !options->auto_ridge && !options->auto_smooth)
        return OPL_OK;
    AUTO_FREE double *weights = NULL;
    if (test->folds->q > 1) {
        ALLOCATE(weights, (size_t)test->folds->q);
        weigh_outputs(plan, test, weights);
    }
    search s = {{plan, train, test, modes, modes, .by_mode = true, .weights = weights},
                *options,
                .ridge = options->ridge};
    s.resolved = RESOLUTION * validation_spread(&s.request);
    if (options->auto_smooth)
        TRY(search_reaches(&s));
    TRY(estimate_with_ridge(&s, s.ridge, &s.best));
    if (options->auto_ridge)
        TRY(search_ridges(&s));
    /* A ridge, or windows that end with fewer modes, may change the best reach. */
    bool fewer = memcmp(s.best.modes, modes, (size_t)train->problem.input.axes * sizeof *modes) != 0;
    if (options->auto_smooth && (fewer || s.ridge != options->ridge)) {
        s.request.modes = s.request.kept = s.best.modes;
        s.options.auto_modes = 0;
        TRY(search_reaches(&s));
    }
    options->smooth = s.options.smooth;
    options->modes.count = train->problem.input.axes;
    memcpy(options->modes.values, s.best.modes, sizeof s.best.modes);
    options->ridge = s.ridge;
    options->auto_modes = options->auto_ridge = options->auto_smooth = 0;
    return OPL_OK;
}

opl_status choice_record(const opl_options *options, json_t *object)
{
    static const char *const names[] = {"modes", "ridge", "smooth"};
    int chosen[3], count = 0;
    if (options->auto_modes)
        chosen[count++] = 0;
    if (options->auto_ridge)
        chosen[count++] = 1;
    if (options->auto_smooth)
        chosen[count++] = 2;
    return count ? json_put(object, "chosen", json_words(names, chosen, count)) : OPL_OK;
}
