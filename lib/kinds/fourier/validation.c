#include "kinds/fourier/validation.h"
#include "fast/support/threads.h"
#include "kinds/fourier/block_scores.h"
#include "kinds/fourier/mode_walk.h"
#include "kinds/fourier/smoothed_folds.h"
#include "kinds/fourier/smoothing.h"
#include <math.h>
#include <omp.h>
#include <stdio.h>

enum { SLOT_BUDGET = 1024, SLOT_STEP = 8, BLOCKS_PER_THREAD = 4 };
_Static_assert((int)MOST_FOLDS == (int)FAST_MOST_FOLDS && 1 << PARTITIONS == MOST_FOLDS,
               "the fits have room");

typedef struct {
    const validation_request *request;
    const fourier_backend *backend;
    solve_request solve;
    fast_fold_job fits;
    bool in_lanes;  /* fast_score_folds goes first */
    double rescale; /* from the statistical error without one fold to that with all */
    size_t modes, slots;
    mode_errors *by_mode;
} validation_job;

/* One thread's state. It takes the modes a block at a time, each mode in a slot. Slot 0 always holds the mean
 * mode, as a solver expects, and has a weight only in the first block. */
typedef struct {
    const validation_job *job;
    fast_fold_work *lanes;
    block_scorer scorer;
    size_t first; /* slot s > 0 is entry first + s */
    fast_fold_modes modes;
    fast_fold_scores scores;
    double weights[2][FAST_MOST_SCORED]; /* of the modes outside, and of those inside; zero for the others */
} validator;

int validation_unknowns(const fourier_problem *problem, const opl_options *options)
{
    double share = 1 / smoothing_modes_per_term(problem, options->smooth);
    return (int)lround(problem->input.channels * share) + (options->bias != 0);
}

static double samples_without_a_fold(const fold_plan *plan)
{
    return (double)plan->samples * (plan->count - 1) / plan->count;
}

bool validation_is_determined(const fold_plan *plan, int unknowns)
{
    return samples_without_a_fold(plan) >= unknowns + 1;
}

bool validation_has_parts(const fold_plan *plan, int unknowns, int partition)
{
    size_t parts = (size_t)2 << partition, needed = parts * ((size_t)unknowns + 3);
    return parts <= (size_t)plan->count && (plan->groups >= needed || plan->samples >= 8 * needed);
}

static int fit_to_part(int partition, int part)
{
    return FIT_TO_PART + (2 << partition) - 2 + part;
}

static void list_block(validator *v, size_t index)
{
    const validation_request *request = v->job->request;
    const fourier_problem *test = &request->test->problem;
    fast_fold_modes *modes = &v->modes;
    double share = 1.0 / test->output.channels;
    v->first = index * (v->job->slots - 1);
    modes->count = size_min(v->job->slots, v->job->modes - v->first);
    modes->parts = index == 0;
    v->weights[1][0] = index == 0 ? share : 0;
    mode_walk walk = mode_walk_from(test->input.axes, request->modes, v->first);
    for (size_t s = 1; s < modes->count; s++) {
        mode_walk_advance(&walk);
        bool inside = mode_walk_inside(&walk, request->kept);
        modes->train[s] = mode_walk_entry(&walk, request->train->problem.modes);
        modes->test[s] = mode_walk_entry(&walk, test->modes);
        modes->given[s] = v->first + s;
        modes->parts |= inside;
        v->weights[inside][s] = share * mode_walk_weight(&walk, &test->output);
        v->weights[!inside][s] = 0;
    }
}

/* The weighted sum of a - b over the slots from `first` on, in four parts so that the additions overlap. */
static double weighted_gap(const validator *v, bool inside, size_t first, const double *a, const double *b)
{
    const double *weights = v->weights[inside];
    double sums[4] = {0};
    size_t s = first;
    for (; s + 4 <= v->modes.count; s += 4)
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++)
            sums[i] += weights[s + i] * (a[s + i] - b[s + i]);
    for (; s < v->modes.count; s++)
        sums[0] += weights[s] * (a[s] - b[s]);
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

static double weighted_sum(const validator *v, bool inside, size_t first, const double *values)
{
    static const double zeros[FAST_MOST_SCORED];
    return weighted_gap(v, inside, first, values, zeros);
}

static double excess_of(const validator *v, bool inside, const double *errors)
{
    return weighted_gap(v, inside, v->first > 0, errors, v->scores.whole[FIT_TO_ALL]);
}

static void sum_fold(const validator *v, int fold, validation_sums *sums)
{
    const fast_fold_scores *scores = &v->scores;
    double excess = 0;
    for (int inside = 0; inside < 2; inside++) {
        excess = excess_of(v, inside, scores->whole[FIT_WITHOUT + fold]);
        sums->limit[inside][fold] = weighted_sum(v, inside, v->first > 0, scores->held[fold]) - excess;
        sums->power[inside][fold] = weighted_sum(v, inside, 1, scores->power[fold]);
    }
    sums->statistical[fold] = v->job->rescale * excess;
    if (v->job->fits.opposites)
        excess = (excess + excess_of(v, true, scores->opposite[fold])) / 2;
    sums->curvature[fold] = v->job->request->detailed ? v->job->rescale * excess : 0;
}

static void sum_by_mode(const validator *v, mode_errors *by_mode)
{
    const fast_fold_scores *scores = &v->scores;
    const fold_plan *plan = v->job->request->plan;
    for (size_t s = v->first > 0; s < v->modes.count; s++) {
        double share = (v->weights[0][s] + v->weights[1][s]) / (double)plan->samples;
        double power = 0, held = 0, excess = 0;
        for (int f = 0; f < plan->count; f++) {
            power += scores->power[f][s];
            held += scores->held[f][s];
            excess += scores->whole[FIT_WITHOUT + f][s] - scores->whole[FIT_TO_ALL][s];
        }
        double limit = share * (held - excess);
        by_mode[s] = (mode_errors){share * power, limit, limit + share * v->job->rescale * excess};
    }
}

static double samples_of(const fold_plan *plan, unsigned members)
{
    size_t samples = 0;
    for (int f = 0; f < plan->count; f++)
        samples += members >> f & 1 ? plan->starts[f + 1] - plan->starts[f] : 0;
    return (double)samples;
}

/* A fit to k of the n samples has an expected excess of n - k times its statistical error. */
static double error_of_parts(const validator *v, int partition)
{
    const fold_plan *plan = v->job->request->plan;
    double excess = 0, weight = 0;
    for (int fit = fit_to_part(partition, 0); fit < fit_to_part(partition + 1, 0); fit++) {
        double size = samples_of(plan, v->job->fits.members[fit]);
        excess += size * excess_of(v, true, v->scores.whole[fit]);
        weight += size * ((double)plan->samples - size);
    }
    return excess / weight;
}

/* The mean mode's channels are often dependent, and must not keep every block out of the lanes. */
static opl_status score_block(validator *v)
{
    v->modes.train[0] = v->first ? v->modes.train[1] : 0;
    if (v->job->in_lanes && fast_score_folds(v->lanes, &v->modes, &v->scores))
        return OPL_OK;
    v->modes.train[0] = 0;
    return block_score(&v->scorer, &v->modes, &v->scores);
}

static opl_status validate_block(validator *v, size_t index, validation_sums *sums)
{
    const validation_job *job = v->job;
    list_block(v, index);
    TRY(score_block(v));
    for (int f = 0; f < job->request->plan->count; f++)
        sum_fold(v, f, sums);
    if (job->by_mode)
        sum_by_mode(v, job->by_mode + v->first);
    for (int partition = 0; v->modes.parts && partition < PARTITIONS; partition++)
        if (job->fits.members[fit_to_part(partition, 0)])
            sums->parts[partition] = error_of_parts(v, partition);
    return OPL_OK;
}

static opl_status validator_prepare(validator *v, const validation_job *job)
{
    v->job = job;
    v->scorer = (block_scorer){&job->fits, job->backend, &job->solve, job->slots};
    v->lanes = job->in_lanes ? fast_fold_work_create(&job->fits) : NULL;
    return job->in_lanes && !v->lanes ? out_of_memory() : OPL_OK;
}

/* Each block has its own sums, so the total does not depend on the threads. */
static opl_status validate_blocks(validator *validators, int threads, size_t blocks, validation_sums *sums)
{
    opl_status status = OPL_OK;
    char message[512] = "";
#pragma omp parallel for num_threads(fast_threads(threads)) schedule(dynamic, BLOCKS_PER_THREAD)
    for (size_t b = 0; b < blocks; b++) {
        opl_status found = validate_block(&validators[omp_get_thread_num()], b, &sums[b]);
        if (found != OPL_OK) {
#pragma omp critical(validation_failure)
            {
                status = found;
                snprintf(message, sizeof message, "%s", opl_last_error());
            }
        }
    }
    return status == OPL_OK ? OPL_OK : failure(status, "in a fit to a part of the samples, %s", message);
}

static void add_sums(validation_sums *total, const validation_sums *block)
{
    for (int f = 0; f < MOST_FOLDS; f++) {
        for (int in = 0; in < 2; in++) {
            total->limit[in][f] += block->limit[in][f];
            total->power[in][f] += block->power[in][f];
        }
        total->statistical[f] += block->statistical[f];
        total->curvature[f] += block->curvature[f];
    }
    for (int partition = 0; partition < PARTITIONS; partition++)
        total->parts[partition] += block->parts[partition];
}

static opl_status run_job(const validation_job *job, const opl_options *options, validation_sums *total)
{
    size_t blocks = size_max(1, (job->modes + job->slots - 3) / (job->slots - 1));
    size_t most_threads = options->backend == OPL_BACKEND_REF ? 1 : (size_t)options->threads;
    int threads = (int)size_min(most_threads, size_max(1, blocks / BLOCKS_PER_THREAD));
    AUTO_FREE validator *validators = allocate((size_t)threads, sizeof *validators);
    AUTO_FREE validation_sums *sums = allocate(blocks, sizeof *sums);
    opl_status status = validators && sums ? OPL_OK : OPL_ERROR_MEMORY;
    for (int t = 0; t < threads && status == OPL_OK; t++)
        status = validator_prepare(&validators[t], job);
    if (status == OPL_OK)
        status = validate_blocks(validators, threads, blocks, sums);
    for (size_t b = 0; b < blocks && status == OPL_OK; b++)
        add_sums(total, &sums[b]);
    for (int t = 0; validators && t < threads; t++) {
        block_scorer_release(&validators[t].scorer);
        free(validators[t].lanes);
    }
    return status;
}

static void list_fits(const validation_request *request, int unknowns, unsigned *members)
{
    int count = request->plan->count;
    members[FIT_TO_ALL] = folds_between(0, count);
    for (int f = 0; f < count; f++)
        members[FIT_WITHOUT + f] = folds_between(0, count) - folds_between(f, f + 1);
    for (int partition = 0; request->detailed && partition < PARTITIONS; partition++) {
        int parts = validation_has_parts(request->plan, unknowns, partition) ? 2 << partition : 0;
        for (int part = 0; part < parts; part++)
            members[fit_to_part(partition, part)] =
                folds_between(part * count / parts, (part + 1) * count / parts);
    }
}

/* `thresholds` has room for [FITS + 1][2][p], and starts as zeros. The last is scratch. */
static void find_thresholds(const validation_job *job, double *thresholds)
{
    const fast_moments *folds = job->fits.train;
    size_t p = (size_t)folds->p;
    for (size_t fit = 0; fit < FITS; fit++) {
        double *energy = thresholds + 2 * (fit + 1) * p, *variance = energy + p;
        for (int f = 0; f < job->fits.folds; f++)
            for (size_t j = 0; job->fits.members[fit] >> f & 1 && j < p; j++) {
                energy[j] += folds[f].energy[j];
                variance[j] += folds[f].variance[j];
            }
        fourier_thresholds(&(fast_moments){.p = folds->p, .energy = energy, .variance = variance},
                           &job->solve, thresholds + 2 * fit * p);
    }
}

static validation_job job_of(const validation_request *request, const opl_options *options)
{
    const fourier_problem *problem = &request->train->problem;
    size_t p = (size_t)problem->input.channels, q = (size_t)problem->output.channels;
    size_t slots = size_min(FAST_MOST_SCORED, round_up(SLOT_BUDGET / (p * (p + q)), SLOT_STEP));
    int unknowns = validation_unknowns(problem, options);
    validation_job job = {.request = request,
                          .backend = fourier_backend_for(options),
                          .solve = solve_request_of(problem, options),
                          .in_lanes = options->backend != OPL_BACKEND_REF && slots > 0,
                          .rescale = 1,
                          .modes = fourier_half_count(problem->input.axes, request->modes)};
    job.slots = size_max(2, size_min(slots, job.modes));
    /* A fit on another grid, or with a ridge, a bound or smoothing, does not minimise S. The excess then has a linear
     * part, which cancels over the folds and would swamp their spread. The opposite change of the fit removes it. */
    bool minimises =
        request->train == request->test && job.solve.ridge == 0 && isinf(job.solve.bound) && !options->smooth;
    job.fits = (fast_fold_job){request->plan->count,
                               request->train->folds,
                               request->test->folds,
                               .centered = job.solve.bias || request->train->has_offset,
                               .opposites = request->detailed && !minimises,
                               .settings = {job.solve.bias, job.solve.bound, job.solve.ridge},
                               .weights = request->weights};
    list_fits(request, unknowns, job.fits.members);
    /* Least squares with d unknowns and n samples has a statistical error in proportion to 1 / (n - d). */
    if (validation_is_determined(request->plan, unknowns))
        job.rescale =
            (samples_without_a_fold(request->plan) - unknowns) / ((double)request->plan->samples - unknowns);
    return job;
}

opl_status validate_folds(const validation_request *request, const opl_options *options, validation *result)
{
    *result = (validation){0};
    validation_job job = job_of(request, options);
    AUTO_FREE double *thresholds = NULL;
    ALLOCATE(thresholds, 2 * (size_t)(FITS + 1) * (size_t)job.fits.train->p);
    find_thresholds(&job, thresholds);
    job.fits.settings.thresholds = thresholds;
    if (request->by_mode)
        ALLOCATE(result->modes, job.modes);
    job.by_mode = result->modes;
    RELEASED_BY(smoothed_folds_release) smoothed_folds smoothed = {0};
    if (options->smooth) {
        TRY(smoothed_folds_fit(request, job.fits.members, options, &smoothed));
        job.fits.given = smoothed.fits;
    }
    return run_job(&job, options, &result->sums);
}

static double output_mean(const fast_moments *moments, const double *by_channel, const double *weights)
{
    double sum = 0;
    for (int o = 0; o < moments->q; o++)
        sum += (weights ? weights[o] : 1) * by_channel[moments->p + o] / moments->q;
    return sum;
}

void validation_remainder(const validation_request *request, const validation_sums *sums, double *remainder)
{
    const fast_grid *grid = &request->test->problem.output;
    bool covered = true;
    for (int a = 0; a < grid->axes; a++)
        covered &= request->modes[a] == grid->extents[a] / 2;
    for (int f = 0; f < request->plan->count; f++) {
        const fast_moments *fold = &request->test->folds[f];
        double variance = output_mean(fold, fold->variance, request->weights);
        double rest = variance - sums->power[0][f] - sums->power[1][f];
        /* A difference that the transform's rounding can explain is none. */
        remainder[f] = covered || rest < variance_rounding(grid) * variance ? 0 : rest;
    }
}

double validation_spread(const validation_request *request)
{
    const fast_moments *first = request->test->folds;
    double sum = 0;
    for (int o = 0; o < first->q; o++)
        sum += (request->weights ? request->weights[o] : 1) *
               fold_level_spread(request->test, request->plan->count, first->p + o);
    return sum / first->q / (double)request->plan->samples;
}

void validation_scales(const fold_plan *plan, const fold_level *level, double *mean_square, double *variance)
{
    *mean_square = *variance = 0;
    for (int f = 0; f < plan->count; f++) {
        *mean_square += output_mean(&level->folds[f], level->folds[f].energy, NULL) / (double)plan->samples;
        *variance += output_mean(&level->folds[f], level->folds[f].variance, NULL) / (double)plan->samples;
    }
}
