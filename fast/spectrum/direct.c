/* The kept modes of the first axis by direct sums, when an FFT would mostly compute modes to throw away.
 *
 * Rows are folded by symmetry (simd/kernels.h) a panel at a time, and each fold is multiplied by its waves.
 * The waves are [part][k][group]; the scratch is a folded panel, then the sums [part][k][column]. Part 0 goes
 * with the cosines and is real, part 1 with the sines. */
#include "buffer.h"
#include "spectrum/plan.h"
#include <math.h>

/* A folded panel takes half of the first-level cache. */
enum { PANEL_GROUPS = 8, PANEL_BYTES = 512, FOLDED_BYTES = FOLDS * (PANEL_GROUPS + 1) * PANEL_BYTES };

static size_t group_count(const spectrum_plan *plan)
{
    return plan->lead / (plan->lead % 2 == 0 ? 4 : 2) + 1;
}

static double group_weight(const spectrum_plan *plan, size_t j)
{
    return j == 0 || 4 * j == plan->lead ? 0.5 : 1;
}

static size_t sums_pitch(const spectrum_plan *plan)
{
    return padded_count(plan->across, plan->reals->size);
}

static char *sums_at(const spectrum_plan *plan, void *scratch, size_t part, size_t k)
{
    return (char *)scratch + FOLDED_BYTES +
           (part * plan->resolved + k) * sums_pitch(plan) * plan->reals->size;
}

static void set_wave(spectrum_plan *plan, size_t index, double value)
{
    if (plan->grid.single)
        ((float *)plan->waves)[index] = (float)value;
    else
        ((double *)plan->waves)[index] = value;
}

static fast_status prepare(spectrum_plan *plan)
{
    size_t groups = group_count(plan), modes = plan->resolved;
    plan->scratch_bytes = FOLDED_BYTES + number_bytes(plan, modes * sums_pitch(plan));
    plan->waves = buffer_create(modes * groups, number_bytes(plan, 1));
    if (!plan->waves)
        return FAST_NO_MEMORY;
    for (size_t k = 0; k < modes; k++)
        for (size_t j = 0; j < groups; j++) {
            double turns = (double)(k * j % plan->lead) / (double)plan->lead;
            double angle = 2 * M_PI * (turns > 0.5 ? turns - 1 : turns);
            double weight = plan->inverse ? 2 : group_weight(plan, j);
            set_wave(plan, k * groups + j, weight * cos(angle));
            set_wave(plan, (modes + k) * groups + j, -weight * sin(angle));
        }
    return FAST_OK;
}

/* A walk over the panels of a field: along the columns of some groups, then on to the next groups. */
typedef struct {
    size_t group;
    row_group groups[PANEL_GROUPS + 1];
    group_panel panel;
} panel_walk;

static void list_groups(const spectrum_plan *plan, const real_rows *field, panel_walk *walk)
{
    size_t n = plan->lead, left = group_count(plan) - walk->group;
    /* A power of two has one group too many for whole panels. */
    walk->panel.count = left <= PANEL_GROUPS + 1 ? left : PANEL_GROUPS;
    for (size_t i = 0; i < walk->panel.count; i++) {
        size_t j = walk->group + i, rows[FOLDS] = {j, j == 0 ? 0 : n - j, n / 2 - j, n / 2 + j};
        walk->groups[i] = (row_group){.weight = group_weight(plan, j)};
        for (size_t r = 0; r < (n % 2 == 0 ? 4 : 2); r++)
            walk->groups[i].rows[r] =
                (char *)field->data + (ptrdiff_t)(rows[r] * plan->reals->size) * field->stride;
    }
}

/* Start the walk zeroed. False when there are no more panels. */
static bool next_panel(const spectrum_plan *plan, const real_rows *field, panel_walk *walk)
{
    group_panel *panel = &walk->panel;
    panel->groups = walk->groups;
    panel->pitch = plan->grid.single ? PANEL_BYTES / sizeof(float) : PANEL_BYTES / sizeof(double);
    panel->first += panel->length;
    if (panel->first == plan->across || panel->count == 0) {
        walk->group += panel->count;
        panel->first = 0;
        list_groups(plan, field, walk);
    }
    panel->length = least(panel->pitch, plan->across - panel->first);
    return panel->count > 0;
}

/* Asks for one of the four rows of each group, so that memory is busy while the sums are. */
static void prefetch_rows(const spectrum_plan *plan, const group_panel *panel, size_t r)
{
    size_t size = plan->reals->size;
    for (size_t j = 0; j < panel->count && panel->groups[j].rows[r]; j++) {
        const char *row = (const char *)panel->groups[j].rows[r] + panel->first * size;
        for (size_t byte = 0; byte < panel->length * size; byte += CACHE_LINE)
            __builtin_prefetch(row + byte, 0, 2);
    }
}

/* Between each fold of a panel and the sums of its modes, in the plan's direction. */
static void combine_folds(const spectrum_plan *plan, const panel_walk *walk, const group_panel *ahead,
                          void *scratch)
{
    const group_panel *panel = &walk->panel;
    size_t size = plan->reals->size, groups = group_count(plan);
    for (size_t fold = 0; fold < FOLDS; fold++) {
        size_t part = fold / 2, k = fold % 2;
        /* Mode 0 has no sine: its sums stay zero. */
        k += part == 1 && k == 0 ? 2 : 0;
        size_t count = (plan->resolved + 1 - k) / 2;
        k = count > 0 ? k : 0;
        const char *waves =
            (const char *)plan->waves + ((part * plan->resolved + k) * groups + walk->group) * size;
        real_rows folded = {(char *)scratch + fold * panel->count * PANEL_BYTES, (ptrdiff_t)panel->pitch,
                            panel->count, panel->length};
        real_rows sums = {sums_at(plan, scratch, part, k) + panel->first * size,
                          2 * (ptrdiff_t)sums_pitch(plan), count, panel->length};
        prefetch_rows(plan, ahead, fold);
        if (plan->inverse)
            plan->reals->combine(&(weight_matrix){waves, 1, 2 * groups}, &sums, false, &folded);
        else
            plan->reals->combine(&(weight_matrix){waves, 2 * groups, 1}, &folded, walk->group > 0, &sums);
    }
}

static deviations analyse(const spectrum_plan *plan, const real_rows *field, double pivot, void *scratch,
                          void *store)
{
    deviations total = {0, 0};
    panel_walk walk = {0}, ahead = {0};
    next_panel(plan, field, &ahead);
    while (next_panel(plan, field, &walk)) {
        next_panel(plan, field, &ahead);
        deviations_add(&total, plan->reals->fold(&walk.panel, pivot, scratch));
        combine_folds(plan, &walk, &ahead.panel, scratch);
    }
    for (size_t k = 0; k < plan->resolved; k++)
        plan->reals->zip(sums_at(plan, scratch, 0, k), sums_at(plan, scratch, 1, k), plan->across,
                         (char *)store + slab_bytes(plan, k));
    return total;
}

static void synthesise(const spectrum_plan *plan, void *store, double mean, void *scratch,
                       const real_rows *field)
{
    for (size_t k = 0; k < plan->resolved; k++)
        plan->reals->unzip((char *)store + slab_bytes(plan, k), plan->across, sums_at(plan, scratch, 0, k),
                           sums_at(plan, scratch, 1, k));
    panel_walk walk = {0}, ahead = {0};
    next_panel(plan, field, &ahead);
    while (next_panel(plan, field, &walk)) {
        next_panel(plan, field, &ahead);
        combine_folds(plan, &walk, &ahead.panel, scratch);
        plan->reals->unfold(scratch, mean, &walk.panel);
    }
}

const lead_method lead_direct = {false, prepare, analyse, synthesise};
