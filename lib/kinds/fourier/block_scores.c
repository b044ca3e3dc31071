#include "kinds/fourier/block_scores.h"
#include <string.h>

enum {
    TRAIN = 0,
    TEST = FAST_MOST_FOLDS,
    LATER = 2 * FAST_MOST_FOLDS,
    EARLIER = 3 * FAST_MOST_FOLDS,
    JOINED,
    WHOLE
};

void block_scorer_release(block_scorer *scorer)
{
    for (int b = 0; b < SCORER_BLOCKS; b++)
        moments_release(&scorer->blocks[b]);
    solution_release(&scorer->solution);
    solution_release(&scorer->best_solution);
}

static opl_status make_room(block_scorer *s)
{
    fast_moments form = {.modes = s->slots, s->job->train->p, s->job->train->q, s->job->centered};
    for (int b = 0; b < SCORER_BLOCKS; b++)
        TRY(moments_allocate(form, &s->blocks[b]));
    TRY(solution_create(&form, s->solve->bias, &s->best_solution));
    return solution_create(&form, s->solve->bias, &s->solution);
}

static const fast_moments *join_members(block_scorer *s, int first, unsigned members, int into)
{
    const fast_moments *sums = &s->blocks[first + __builtin_ctz(members)];
    if (!(members & (members - 1)))
        return sums;
    block_copy(sums, &s->blocks[into]);
    while (members &= members - 1)
        s->backend->sums->merge(&s->blocks[into], &s->blocks[first + __builtin_ctz(members)]);
    return &s->blocks[into];
}

/* Sums are only ever added. Taking a fold from the total would leave rounding where a mode is unexcited. */
static void load_folds(block_scorer *s, const fast_fold_modes *modes)
{
    const fast_fold_job *job = s->job;
    for (int f = job->folds - 1; f >= 0; f--) {
        block_select(&job->train[f], modes->train, modes->count, &s->blocks[TRAIN + f]);
        if (job->test != job->train)
            block_select(&job->test[f], modes->test, modes->count, &s->blocks[TEST + f]);
        block_copy(&s->blocks[TRAIN + f], &s->blocks[LATER + f]);
        if (f < job->folds - 1)
            s->backend->sums->merge(&s->blocks[LATER + f], &s->blocks[LATER + f + 1]);
    }
}

/* Must be called for each fold in order, because it overwrites the sums of the later folds. */
static const fast_moments *all_folds_but(block_scorer *s, int fold)
{
    fast_moments *earlier = &s->blocks[EARLIER], *later = &s->blocks[LATER + fold + 1];
    if (fold == 0)
        return later;
    if (fold == 1)
        block_copy(&s->blocks[TRAIN], earlier);
    else
        s->backend->sums->merge(earlier, &s->blocks[TRAIN + fold - 1]);
    if (fold == s->job->folds - 1)
        return earlier;
    s->backend->sums->merge(later, earlier);
    return later;
}

static void select_given(const fast_fold_modes *modes, const double complex *all, size_t width,
                         double complex *slots)
{
    for (size_t slot = 0; slot < modes->count; slot++)
        memcpy(slots + slot * width, all + modes->given[slot] * width, width * sizeof *all);
}

static opl_status make_fit(block_scorer *s, const fast_fold_modes *modes, const fast_moments *samples,
                           int fit, fast_solution *solution)
{
    if (!s->job->given)
        return s->backend->solve(samples, s->solve, solution);
    select_given(modes, s->job->given[fit].multiplier, (size_t)samples->q * samples->p, solution->multiplier);
    if (solution->bias)
        select_given(modes, s->job->given[fit].bias, (size_t)samples->q, solution->bias);
    return OPL_OK;
}

static void turn_opposite(block_scorer *s, const fast_moments *block)
{
    size_t rows = block->modes * (size_t)block->q;
    for (size_t i = 0; i < rows * (size_t)block->p; i++)
        s->solution.multiplier[i] = 2 * s->best_solution.multiplier[i] - s->solution.multiplier[i];
    for (size_t i = 0; s->solution.bias && i < rows; i++)
        s->solution.bias[i] = 2 * s->best_solution.bias[i] - s->solution.bias[i];
}

opl_status block_score(block_scorer *s, const fast_fold_modes *modes, fast_fold_scores *scores)
{
    const fast_fold_job *job = s->job;
    if (!s->solution.multiplier || (s->solve->bias && !s->solution.bias)) {
        block_scorer_release(s);
        TRY(make_room(s));
    }
    load_folds(s, modes);
    bool same = job->test == job->train;
    const fast_moments *test = &s->blocks[same ? TRAIN : TEST];
    const fast_moments *whole =
        same ? &s->blocks[LATER] : join_members(s, TEST, job->members[FIT_TO_ALL], WHOLE);
    TRY(make_fit(s, modes, &s->blocks[LATER], FIT_TO_ALL, &s->best_solution));
    block_errors(whole, &s->best_solution, job->weights, scores->whole[FIT_TO_ALL]);
    for (int f = 0; f < job->folds; f++) {
        TRY(make_fit(s, modes, all_folds_but(s, f), FIT_WITHOUT + f, &s->solution));
        block_errors(whole, &s->solution, job->weights, scores->whole[FIT_WITHOUT + f]);
        block_errors(&test[f], &s->solution, job->weights, scores->held[f]);
        block_errors(&test[f], NULL, job->weights, scores->power[f]);
        if (job->opposites) {
            turn_opposite(s, whole);
            block_errors(whole, &s->solution, job->weights, scores->opposite[f]);
        }
    }
    for (int fit = FIT_TO_PART; modes->parts && fit < FITS && job->members[fit]; fit++) {
        TRY(make_fit(s, modes, join_members(s, TRAIN, job->members[fit], JOINED), fit, &s->solution));
        block_errors(whole, &s->solution, job->weights, scores->whole[fit]);
    }
    return OPL_OK;
}
