/* A symmetry holds if a model that was not told of it does as well on transformed samples as on the samples themselves.
 * That costs predictions, and no fit. */
#include "assess/select/scoring.h"
#include "assess/select/trial.h"
#include <math.h>

/* The error may grow by this factor and two standard errors, but by no more than the second. */
static const double USUAL_GROWTH = 1.1, MOST_GROWTH = 1.5;
enum { FEWEST_TESTED = 5 };

typedef struct {
    const selection *s;
    tally scores;
} testing;

static void add_score(void *context, const predicted_sample *sample)
{
    testing *test = context;
    tally_add(&test->scores, score_of(test->s, sample).score);
}

/* Leaves the group with one element if the grids or the missing points lack the symmetry. */
static opl_status group_of_symmetry(const selection *s, const trial *t, unsigned symmetry,
                                    symmetry_group *group)
{
    const sample_reader *readers[2] = {&s->pairs->input, &s->pairs->output};
    const field_shape shapes[2] = {readers[0]->stored, readers[1]->stored};
    /* An FNO commutes with the shifts along all its axes, or with none. */
    bool shifted[OPL_MAX_AXES] = {0};
    for (int a = 0; t->proposed.map != OPL_MAP_FNO && a < shapes[0].axes; a++)
        shifted[a] = axis_is_periodic(&shapes[0], a);
    bool exists =
        symmetry_group_on(shapes, shifted, &(opl_options){.augment = symmetry, .seed = s->given.seed},
                          group) == OPL_OK;
    for (int i = 0; exists && i < 2; i++)
        if (readers[i]->mask.stored)
            TRY(symmetry_keeps_mask(group, &shapes[i], readers[i]->mask.stored, &exists));
    group->size = exists ? group->size : 1;
    return OPL_OK;
}

static opl_status try_symmetry(selection *s, const trial *t, unsigned symmetry, const opl_options *options,
                               symmetry_finding *found)
{
    symmetry_group group;
    testing test = {s};
    TRY(group_of_symmetry(s, t, symmetry, &group));
    for (int f = 0; group.size > 1 && f < MOST_FOLDS && t->fits[f]; f++)
        TRY(predictions_visit(s, t->fits[f], &t->splits->splits[f].held_out, SIZE_MAX, &group, options,
                              add_score, &test));
    if (test.scores.count == 0)
        return OPL_OK;
    double score = trial_score(t), growth = tally_mean(&test.scores) / score;
    *found =
        (symmetry_finding){growth, score, t->tested,
                           growth <= fmin(USUAL_GROWTH + 2 * tally_error(&test.scores) / score, MOST_GROWTH)};
    return OPL_OK;
}

opl_status symmetries_find(selection *s, const trial *t, unsigned wanted, unsigned *holding)
{
    *holding = 0;
    fit_request request;
    if (!t || s->given.augment || s->interrupted || !trial_options(s, &t->proposed, NULL, &request))
        return OPL_OK;
    TRY(selection_use_points(s, &request.options.points));
    for (int i = 0; i < SYMMETRIES; i++) {
        symmetry_finding found = {0}, *known = &s->symmetries[i];
        if (wanted >> i & 1 && !(t->proposed.augment >> i & 1))
            TRY(try_symmetry(s, t, 1U << i, &request.options, &found));
        if (found.growth == 0)
            continue;
        /* The more accurate the model, the smaller the break that it shows. */
        if (known->growth == 0 || found.model_score < known->model_score)
            *known = found;
        *holding |= (unsigned)(found.holds && known->holds) << i;
    }
    return OPL_OK;
}

unsigned symmetries_judged(const selection *s)
{
    unsigned judged = 0;
    for (int i = 0; i < SYMMETRIES; i++) {
        const symmetry_finding *found = &s->symmetries[i];
        judged |= (unsigned)(found->tested >= FEWEST_TESTED && found->model_score < 0.5 * s->variation) << i;
    }
    return judged;
}
