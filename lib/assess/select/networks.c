/* The networks climb a ladder of trainings, each four times as long as the last, for as long as they may yet win. */
#include "assess/select/network_plans.h"
#include "assess/select/trial.h"
#include <math.h>

enum { RUNGS = 4, GROWTH = 4 };
/* A rung that leaves more of the error than this has stalled. */
static const double STALLED = 0.9;
/* What a rung is hoped to leave, before any has been seen. */
static const double HOPE = 0.3;

typedef struct {
    proposal next;
    trial *latest; /* NULL before the first rung */
    bool is_out;
    bool was_rescued;
} climber;

static opl_status train(selection *s, proposal network, int rung, trial **result)
{
    double operations = s->effort * LONGEST_TRAINING * pow(GROWTH, rung + 1 - RUNGS);
    size_t most = network_plan(s, operations, s->blocks.splits[0].kept.count, &network);
    return trial_run(s, &network, most, result);
}

/* Trains a variant for as long as c->latest, and takes it if it is better. */
static opl_status try_variant(selection *s, climber *c, const proposal *variant, int rung)
{
    trial *t;
    TRY(train(s, *variant, rung, &t));
    if (trial_beats(s, t, c->latest)) {
        c->latest = t;
        c->next = *variant;
    }
    return OPL_OK;
}

static bool is_too_short_to_judge(const trial *t)
{
    return t->proposed.map == OPL_MAP_FNO &&
           (double)t->proposed.epochs * (double)t->fitted_to < FEWEST_SHOWINGS;
}

static opl_status try_shifts(selection *s, climber *c, int rung)
{
    proposal shifted = c->next;
    TRY(symmetries_find(s, c->latest, OPL_AUGMENT_SHIFT, &shifted.augment));
    if (shifted.augment && is_too_short_to_judge(c->latest))
        c->next.augment = shifted.augment;
    else if (shifted.augment)
        TRY(try_variant(s, c, &shifted, rung));
    return OPL_OK;
}

static bool add_modes(const selection *s, opl_per_axis *modes)
{
    const field_shape *input = &s->pairs->input.stored, *output = &s->pairs->output.stored;
    bool grows = false;
    for (int a = 0; a < modes->count; a++) {
        int most = ((int)fmax(shape_intervals(input, a), shape_intervals(output, a)) - 1) / 2,
            now = modes->values[a];
        modes->values[a] = (int)fmax(now, fmin(now * (input->axes == 1 ? 2 : 1.5), most));
        grows |= modes->values[a] > now;
    }
    return grows;
}

/* Goes on for as long as that halves the error. */
static opl_status try_more_modes(selection *s, climber *c, int rung)
{
    for (proposal finer = c->next; add_modes(s, &finer.modes);) {
        const trial *earlier = c->latest;
        TRY(try_variant(s, c, &finer, rung));
        if (trial_ratio(s, c->latest, earlier) > 0.5)
            break;
    }
    return OPL_OK;
}

/* Unless the samples limit it, what stalls a network is a symmetry that only nearly holds, or its size. */
static opl_status rescue(selection *s, climber *c, int rung)
{
    const trial *stalled = c->latest;
    proposal plain = c->next, wider = c->next;
    plain.augment = 0;
    wider.width = 2 * network_width(s, &c->next);
    if (c->next.augment)
        TRY(try_variant(s, c, &plain, rung));
    if (c->latest == stalled)
        TRY(try_variant(s, c, &wider, rung));
    c->is_out = c->latest == stalled;
    return OPL_OK;
}

static opl_status climb(selection *s, climber *c, int rung)
{
    const trial *earlier = c->latest;
    TRY(train(s, c->next, rung, &c->latest));
    c->is_out = !c->latest;
    if (c->is_out || rung == RUNGS - 1)
        return OPL_OK;
    if (!earlier) {
        /* The FNO has chosen its modes from the outputs' spectrum. Later trainings need them to count their operations. */
        if (c->next.map == OPL_MAP_FNO)
            c->next.modes = trial_modes(c->latest);
        TRY(try_shifts(s, c, rung));
    }
    if (is_too_short_to_judge(c->latest) && rung < RUNGS - 2)
        return OPL_OK;
    /* Mirror images only cure overfitting, so a short training cannot show their gain. They are taken on trust, from a
     * model that is accurate enough to find that they hold. */
    bool overfits;
    unsigned mirrors = 0;
    int rungs_left = RUNGS - 1 - rung;
    TRY(trial_overfits(s, c->latest, &overfits));
    if (rung == 1 && !overfits && trial_is_promising(s, NULL, c->latest, rungs_left, HOPE))
        TRY(try_more_modes(s, c, rung));
    if (rung > 0 || overfits)
        TRY(symmetries_find(s, c->latest, OPL_AUGMENT_FLIP | OPL_AUGMENT_TRANSPOSE, &mirrors));
    mirrors &= symmetries_judged(s);
    bool is_cured = overfits && mirrors,
         stalls = earlier && !is_cured && trial_ratio(s, c->latest, earlier) > STALLED;
    if (stalls) {
        c->is_out = overfits || c->was_rescued || !trial_is_promising(s, NULL, c->latest, 0.5, HOPE);
        c->was_rescued = true;
    } else {
        double hope = overfits && !mirrors ? STALLED : HOPE;
        c->is_out = !trial_is_promising(s, is_cured ? NULL : earlier, c->latest, rungs_left, hope);
    }
    if (!c->is_out && stalls)
        TRY(rescue(s, c, rung));
    c->next.augment |= mirrors;
    return OPL_OK;
}

opl_status try_networks(selection *s)
{
    opl_map coded = s->given.map == OPL_MAP_MULTI_INDEX ? OPL_MAP_MULTI_INDEX : OPL_MAP_MLP;
    climber climbers[2] = {{{OPL_MAP_FNO}, .is_out = !selection_has_both_grids(s)},
                           {{coded, .basis = {1, {OPL_BASIS_PCA}}}}};
    /* Epochs that the user gave leave nothing to climb, but for the symmetries. */
    for (int rung = s->given.epochs ? 1 : 0; rung < RUNGS; rung++) {
        for (climber *c = climbers; c < climbers + 2; c++)
            if (!c->is_out)
                TRY(climb(s, c, rung));
        if (!climbers[0].latest || !climbers[1].latest)
            continue;
        /* The FNO gains more from a long training, which also gets a finer grid. The longest is for one network only. */
        const trial *fno = climbers[0].latest;
        bool is_early =
            rung == 0 || is_too_short_to_judge(fno) || (rung == 1 && fno->proposed.train_grid.count);
        double ratio = trial_ratio(s, climbers[1].latest, fno);
        climbers[0].is_out |= !is_early && ratio < 1 && !climbers[1].is_out;
        climbers[1].is_out |= ratio >= 1;
    }
    return OPL_OK;
}
