/* Kernel regression, which chooses its own settings. What is left to find is which symmetries help it, and how many samples
 * are worth their cost. */
#include "assess/select/trial.h"
#include "data/symmetry.h"
#include "kinds/coded/maps/kernel/kernel.h"
#include <math.h>

/* In operations: for each of the first trials, and for the largest. */
static const double FIRST_LOOK = 3e11, LARGEST = 1.5e12;
enum { FEWEST_SAMPLES = 16, MOST_CENTRES = 2048, LONGEST_CODE = 2048 };

/* Roughly what a fit does: many solves for a few rows, a few for all the centres, and then the other samples. */
static double fit_operations(const selection *s, unsigned augment, size_t samples)
{
    const field_shape shapes[2] = {s->pairs->input.stored, s->pairs->output.stored};
    bool shifted[OPL_MAX_AXES] = {0};
    for (int a = 0; a < shapes[0].axes; a++)
        shifted[a] = axis_is_periodic(&shapes[0], a);
    symmetry_group group;
    if (symmetry_group_on(shapes, shifted, &(opl_options){.augment = augment}, &group) != OPL_OK)
        return 0;
    double elements = (double)group.size;
    symmetry_solve_shifts(&group);
    double shifts = elements / (double)group.size, rows = (double)samples * (double)group.copies;
    double centres = fmin(rows, fmin(MOST_CENTRES, sqrt(7e7 / shifts))),
           systems = shifts > 1 ? 2 * shifts : 1;
    double of_pair = 150 * shifts +
                     (shifts > 1 ? 10 : 2) * fmin((double)shape_values(&shapes[0]), LONGEST_CODE) +
                     2 * (double)shape_values(&shapes[1]);
    double few = centres;
    while (few >= 2 * KERNEL_FEWEST_ROWS)
        few /= 2;
    return KERNEL_FIRST_TRIALS * few * few * (systems * few * 2 / 3 + of_pair) +
           centres * (4 * centres * (systems * centres * 2 / 3 + of_pair) +
                      (rows > centres ? rows * (systems * centres * 2 + 2 * of_pair) : 0));
}

/* 0 if too few are, unless there is no other map to turn to. */
static size_t affordable_samples(const selection *s, unsigned augment, double operations)
{
    size_t samples = selection_kept(s);
    augment = s->given.augment ? s->given.augment : augment;
    for (; fit_operations(s, augment, samples) * s->usual->count > operations * s->effort;
         samples = samples * 9 / 10)
        if (samples <= FEWEST_SAMPLES)
            return augment == s->given.augment || s->given.map ? samples : 0;
    return samples;
}

static opl_status first_look(selection *s, unsigned augment, trial **result)
{
    size_t samples = affordable_samples(s, augment, FIRST_LOOK);
    *result = NULL;
    return samples ? trial_run(s, &(proposal){OPL_MAP_KERNEL, .augment = augment}, samples, result) : OPL_OK;
}

/* A trial that had fewer samples is judged as if more would gain in proportion. */
static bool is_ahead(const selection *s, const trial *a, const trial *b)
{
    return a &&
           (a->fitted_to < b->fitted_to ? trial_ratio(s, a, b) * (double)a->fitted_to < (double)b->fitted_to
                                        : trial_beats(s, a, b));
}

opl_status try_kernels(selection *s, trial **leader)
{
    const unsigned mirrors = OPL_AUGMENT_FLIP | OPL_AUGMENT_TRANSPOSE;
    const trial *linear = s->best;
    unsigned symmetries;
    trial *t;
    TRY(first_look(s, 0, leader));
    if (!*leader)
        return OPL_OK;
    TRY(symmetries_find(s, *leader, OPL_AUGMENT_SHIFT | mirrors, &symmetries));
    if (linear && trial_ratio(s, s->best, linear) > 0.8)
        TRY(end_at_noise_floor(s));
    if (symmetries & OPL_AUGMENT_SHIFT) {
        TRY(first_look(s, OPL_AUGMENT_SHIFT, &t));
        if (is_ahead(s, t, *leader)) {
            *leader = t;
            TRY(symmetries_find(s, t, symmetries & mirrors, &symmetries));
        }
    }
    if (!(symmetries & mirrors))
        return OPL_OK;
    TRY(first_look(s, (*leader)->proposed.augment | (symmetries & mirrors), &t));
    *leader = is_ahead(s, t, *leader) ? t : *leader;
    return OPL_OK;
}

opl_status try_larger_kernels(selection *s, trial *leader)
{
    const double hope = 0.25; /* for twice the samples */
    if (!leader || !leader->is_capped || leader == s->best)
        return OPL_OK;
    size_t most = affordable_samples(s, leader->proposed.augment, LARGEST);
    double doublings = log2((double)most / (double)leader->fitted_to);
    trial *t;
    if (!trial_is_promising(s, NULL, leader, doublings, hope))
        return OPL_OK;
    TRY(trial_run(s, &leader->proposed, leader->fitted_to / 2, &t));
    return trial_is_promising(s, t, leader, doublings, hope) ? trial_run(s, &leader->proposed, most, &t)
                                                             : OPL_OK;
}
