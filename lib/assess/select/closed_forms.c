/* The linear models: diagonal maps in each basis that suits the axes, then whole matrices. */
#include "assess/select/trial.h"

/* A trial reads at most so many values, but at least so many samples. */
enum { MOST_VALUES = 1 << 24, FEWEST_SAMPLES = 32 };
/* A matrix between larger codes than this costs more than principal components do. */
enum { LARGEST_CODE = 1024 };

static opl_status try_linear(selection *s, const proposal *proposed, trial **result)
{
    size_t values = shape_values(&s->pairs->input.stored) + shape_values(&s->pairs->output.stored);
    return trial_run(s, proposed, size_max((size_t)(MOST_VALUES * s->effort) / values, FEWEST_SAMPLES),
                     result);
}

/* Without a bias and with one. *leader becomes the best of these and itself. */
static opl_status try_biases(selection *s, proposal proposed, trial **leader)
{
    for (int bias = 0; bias < 2; bias++) {
        trial *t;
        proposed.bias = bias;
        TRY(try_linear(s, &proposed, &t));
        *leader = trial_beats(s, t, *leader) ? t : *leader;
    }
    return OPL_OK;
}

static opl_status try_multipliers(selection *s)
{
    trial *leader = NULL;
    TRY(try_biases(s, (proposal){OPL_MAP_DIAGONAL}, &leader));
    if (!leader)
        return OPL_OK;
    proposal tuned = leader->proposed;
    tuned.tunes = true;
    return try_linear(s, &tuned, &leader);
}

/* Sines and cosines, on the axes in `walls`. Where the points are not known, each kind of them too. */
static opl_status try_walls(selection *s, unsigned walls)
{
    int axes = s->pairs->input.stored.axes, count = __builtin_popcount(walls);
    int kinds_of_points = selection_chooses_points(s) ? OPL_POINTS_CENTERED + 1 : 1;
    trial *leader = NULL;
    for (unsigned cosines = 0; cosines <= walls; cosines++) {
        /* Past two axes there are too many mixtures. */
        if (cosines & ~walls || (count > 2 && cosines != 0 && cosines != walls))
            continue;
        for (int points = 0; points < kinds_of_points; points++) {
            proposal p = {OPL_MAP_DIAGONAL, .basis = {axes}, .points = {points ? axes : 0}};
            for (int a = 0; a < axes; a++) {
                p.basis.values[a] = cosines >> a & 1 ? OPL_BASIS_COSINE : walls >> a & 1 ? OPL_BASIS_SINE : 0;
                p.points.values[a] = walls >> a & 1 ? points : 0;
            }
            TRY(try_biases(s, p, &leader));
        }
    }
    /* A tenth of the error can come from a wrong guess at the points only if the basis suits the operator. */
    if (leader && leader == s->best && leader->proposed.points.count &&
        trial_score(leader) < 0.1 * s->variation)
        s->given.points = leader->proposed.points;
    return OPL_OK;
}

static opl_status try_diagonal_maps(selection *s)
{
    if (!selection_has_both_grids(s))
        return OPL_OK;
    unsigned walls = 0, all = (1U << s->pairs->input.stored.axes) - 1;
    for (int a = 0; a < s->pairs->input.stored.axes; a++)
        walls |= (unsigned)!s->periodic[a] << a;
    TRY(try_multipliers(s));
    /* Rough fields hide their ends, so walls are tried even where none was seen. */
    return try_walls(s, walls ? walls : all);
}

/* Fewer components do better on noisy or nonlinear data, but not by much unless the samples are few. */
static opl_status try_components(selection *s, trial **leader)
{
    proposal p = {OPL_MAP_LINEAR, .basis = {1, {OPL_BASIS_PCA}}};
    trial *t, *own_best = NULL;
    TRY(try_linear(s, &p, &t));
    if (!t)
        return OPL_OK;
    const json_t *modes = json_object_get(model_side_settings(t->fits[0], SIDE_INPUT), "modes");
    p.modes = (opl_per_axis){1, {(int)json_integer_value(modes)}};
    for (int misses = 0; t;) {
        misses = trial_beats(s, t, own_best) ? 0 : misses + 1;
        own_best = misses ? own_best : t;
        p.modes.values[0] /= 2;
        bool is_worse =
            trial_ratio(s, t, own_best) > 1.1 || (t == own_best && trial_ratio(s, t, s->best) > 4);
        if (misses == 2 || is_worse || p.modes.values[0] == 0)
            break;
        TRY(try_linear(s, &p, &t));
    }
    *leader = trial_beats(s, own_best, *leader) ? own_best : *leader;
    return OPL_OK;
}

static opl_status try_matrices(selection *s)
{
    const sample_reader *input = &s->pairs->input;
    trial *leader = NULL;
    bool periodic = true;
    for (int a = 0; a < input->stored.axes; a++)
        periodic &= s->periodic[a];
    if (shape_values(&input->stored) <= LARGEST_CODE) {
        /* A series comes first, since it carries over to other grids exactly. */
        if (selection_has_both_grids(s))
            TRY(try_biases(
                s,
                (proposal){OPL_MAP_LINEAR, .basis = {1, {periodic ? OPL_BASIS_FOURIER : OPL_BASIS_LEGENDRE}}},
                &leader));
        TRY(try_biases(s, (proposal){OPL_MAP_LINEAR, .basis = {1, {OPL_BASIS_GRID}}}, &leader));
    }
    TRY(try_components(s, &leader));
    /* A map that commutes with shifts is a diagonal one, so those have been tried. */
    unsigned symmetries;
    TRY(symmetries_find(s, leader == s->best && !s->ending ? leader : NULL,
                        OPL_AUGMENT_FLIP | OPL_AUGMENT_TRANSPOSE, &symmetries));
    if (!leader || !symmetries ||
        leader->fitted_to > LARGEST_CODE / 4) /* more samples leave copies little to gain */
        return OPL_OK;
    proposal symmetric = leader->proposed;
    symmetric.augment = symmetries;
    return try_linear(s, &symmetric, &leader);
}

opl_status try_closed_forms(selection *s)
{
    TRY(try_diagonal_maps(s));
    TRY(try_matrices(s));
    if (selection_is_open(s) && s->best && trial_score(s->best) < 1e-7 * s->variation)
        s->ending = "exact";
    return OPL_OK;
}
