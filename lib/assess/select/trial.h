/* Trying one model on held-out samples, and comparing two. */
#pragma once

#include "assess/select/selection.h"

/* Fits to at most `most_samples`, tests, and makes it s->best if it is. *result is NULL if it does not suit the data or
 * the user's options, fails, or has been tried before. Unless it is a network or the best, its fits last until the next trial. */
opl_status trial_run(selection *s, const proposal *proposed, size_t most_samples, trial **result);

/* The same for the winner, without a cap or a comparison. If it needs a refit, it is tested on folds, until `wanted` samples
 * have been. The trial is the caller's to release. */
opl_status trial_assess(selection *s, const proposal *proposed, size_t wanted, trial *t);
void trial_release(trial *t);

/* The options of a fit within the search. Its progress is reported with its flags, and its warnings go to `t`, or with
 * NULL nowhere. False if the user asked for another map. */
bool trial_options(selection *s, const proposal *proposed, trial *t, fit_request *request);

/* The highest mode on each axis, as the first fit of a multiplier or an FNO chose it. */
opl_per_axis trial_modes(const trial *t);

static inline double trial_score(const trial *t)
{
    return t->score / (double)t->tested;
}

/* The score of `a` over that of `b`, on the samples that both were tested on. */
double trial_ratio(const selection *s, const trial *a, const trial *b);

/* Whether `a` is better than `b` by more than chance explains, so that a tie goes to the earlier and simpler. Either may
 * be NULL, which loses. */
bool trial_beats(const selection *s, const trial *a, const trial *b);

/* Whether `latest` could beat the best, if each of `steps` more steps gains a little more than the one from `earlier`
 * did. Without an `earlier`, each is taken to multiply the error by `hope`. */
bool trial_is_promising(const selection *s, const trial *earlier, const trial *latest, double steps,
                        double hope);

/* Whether it does much better on its own samples than on the held-out ones. It leaves the pairs on the trial's points. */
opl_status trial_overfits(selection *s, const trial *t, bool *overfits);

/* Whether the search goes on. */
static inline bool selection_is_open(const selection *s)
{
    return !s->ending && !s->interrupted;
}

/* Of the `wanted` symmetries, those under which the trial's error on the held-out samples stays the same. */
opl_status symmetries_find(selection *s, const trial *t, unsigned wanted, unsigned *holding);
/* Those that were tried on enough samples, by a model that explains enough to show a break. */
unsigned symmetries_judged(const selection *s);
