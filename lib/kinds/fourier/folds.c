#include "kinds/fourier/folds.h"
#include "data/probe.h"
#include "estimator/mode_block.h"
#include "support/options.h"
#include <math.h>
#include <string.h>

/* The jackknife's variance for groups of unequal sizes. */
error_estimate fold_estimate_of(const fold_plan *plan, const double *sums)
{
    double samples = (double)plan->samples, mean = 0, spread = 0;
    for (int f = 0; f < plan->count; f++)
        mean += sums[f] / samples;
    for (int f = 0; f < plan->count; f++) {
        double size = (double)(plan->starts[f + 1] - plan->starts[f]);
        spread = hypot(spread, (sums[f] / size - mean) * sqrt(size / (samples - size)));
    }
    return (error_estimate){mean, spread / sqrt(plan->count)};
}

opl_status fold_level_of(sample_pairs *pairs, const opl_per_axis *grid, const opl_options *options,
                         fold_level *level)
{
    *level = (fold_level){0};
    opl_status status = pairs_subsample(pairs, grid);
    if (status == OPL_OK)
        status = fourier_problem_of(pairs, options, &level->problem);
    level->shapes[0] = pairs->input.shape;
    level->shapes[1] = pairs->output.shape;
    pairs_restore_grid(pairs);
    return status;
}

void fold_level_widen(fold_level *level)
{
    for (int a = 0; a < level->problem.input.axes; a++)
        level->problem.modes[a] = fourier_largest_modes(&level->problem, a);
}

void fold_level_release(fold_level *level)
{
    moments_release(level->folds);
}

/* The first fold's mean stands for the offset. */
double fold_power(const fold_level *level, int fold, size_t h, size_t channel)
{
    const fast_moments *moments = &level->folds[fold];
    if (!level->has_offset)
        return moments_power(moments, h, channel);
    size_t place = h * ((size_t)moments->p + (size_t)moments->q) + channel;
    double complex gap = moments->mean[place] - level->folds[0].mean[place];
    return moments_stored_power(moments, h, channel) +
           (double)moments->samples * creal(times_conjugate(gap, gap));
}

double fold_level_spread(const fold_level *level, int count, int channel)
{
    double sum = 0;
    for (int f = 0; f < count; f++) {
        sum += level->has_offset ? 0 : level->folds[f].variance[channel];
        for (size_t h = 0; level->has_offset && h < level->folds[f].modes; h++)
            sum += (h ? 2 : 1) * fold_power(level, f, h, (size_t)channel);
    }
    return sum;
}

typedef struct {
    sample_pairs *pairs;
    const fold_request *request;
    const opl_options *options;
    const sums_operations *operations;
    fast_nested *nested; /* NULL, or the sums of the first levels and the centred one */
    int first_apart;     /* the first level that has sums of its own */
    void **sums;         /* one for each level */
    scratch addresses[2];
} fold_pass;

/* Points `fields` at the points of the coarse grid. */
static opl_status thin_fields(const field_shape *own, const field_shape *coarse, scratch *addresses,
                              fast_fields *fields)
{
    field_shape same;
    int firsts[OPL_MAX_AXES], steps[OPL_MAX_AXES];
    shape_subsample(own, coarse->extents, &same, firsts, steps);
    ptrdiff_t shift = 0, size = fields->single ? sizeof(float) : sizeof(double);
    for (int a = 0; a < own->axes; a++) {
        shift += firsts[a] * fields->strides[a] * size;
        fields->strides[a] *= steps[a];
    }
    if (shift == 0)
        return OPL_OK;
    TRY(scratch_reserve(addresses, fields->count, sizeof(void *)));
    void **moved = addresses->data;
    for (size_t i = 0; i < fields->count; i++)
        moved[i] = (char *)fields->samples[i] + shift;
    fields->samples = moved;
    return OPL_OK;
}

static opl_status add_to_levels(fold_pass *pass, const sample_batch *batch)
{
    const fold_request *request = pass->request;
    TRY(pass->nested ? moments_add_nested(pass->pairs, pass->nested, batch)
                     : moments_add_batch(pass->pairs, pass->options, pass->sums[0], batch));
    for (int l = pass->nested ? pass->first_apart : 1; l < request->count; l++) {
        fast_fields sides[2] = {batch->inputs, batch->outputs};
        for (int s = 0; s < 2; s++)
            TRY(thin_fields(&request->levels[0].shapes[s], &request->levels[l].shapes[s], &pass->addresses[s],
                            &sides[s]));
        TRY(pass->operations->add(pass->sums[l], &sides[0], &sides[1]));
    }
    return request->visit ? request->visit(request->context, batch) : OPL_OK;
}

/* This rank's part of the samples from `start` to `end`, which may be none. */
static opl_status add_run(fold_pass *pass, size_t start, size_t end)
{
    sample_pairs *pairs = pass->pairs;
    size_t first = size_max(start, pairs->start) - pairs->start;
    end = size_min(size_max(end, pairs->start) - pairs->start, pairs->count);
    while (first < end) {
        sample_batch batch;
        TRY(progress_report(pass->options, "reading samples", first, pairs->count));
        TRY(pairs_fetch(pairs, first, size_min(end - first, reader_batch_size(&pairs->input)), &batch));
        TRY(add_to_levels(pass, &batch));
        first += batch.inputs.count;
    }
    return OPL_OK;
}

static bool centers_all(const fold_pass *pass)
{
    return pass->options->bias || pass->request->levels->has_offset;
}

static bool is_centered(const fold_pass *pass, const fold_level *level)
{
    const fold_request *request = pass->request;
    return centers_all(pass) ||
           level == (request->centered && !pass->first_apart ? request->levels : request->centered);
}

/* Returns how many they are. */
static int list_nested(const fold_pass *pass, fold_level **levels)
{
    int count = 0;
    for (; count < pass->first_apart; count++)
        levels[count] = &pass->request->levels[count];
    if (pass->request->centered && !centers_all(pass))
        levels[count++] = pass->request->centered;
    return count;
}

/* One transform serves every grid if both sides have the same points, which start at the origin. */
static opl_status nest_levels(fold_pass *pass)
{
    const fourier_problem *own = &pass->request->levels->problem;
    bool nests = pass->request->nested > 0 && pass->options->backend != OPL_BACKEND_REF;
    for (int a = 0; a < own->input.axes; a++)
        nests &= own->input.extents[a] == own->output.extents[a] &&
                 own->modes[a] == own->input.extents[a] / 2 && own->input.offsets[a] == 0 &&
                 own->output.offsets[a] == 0;
    if (!nests)
        return OPL_OK;
    pass->first_apart = 1 + pass->request->nested;
    fold_level *levels[FAST_MOST_NESTED];
    fast_nested_level wanted[FAST_MOST_NESTED];
    int count = list_nested(pass, levels);
    for (int l = 0; l < count; l++) {
        memcpy(wanted[l].extents, levels[l]->problem.input.extents, sizeof wanted->extents);
        memcpy(wanted[l].modes, levels[l]->problem.modes, sizeof wanted->modes);
        wanted[l].centered = is_centered(pass, levels[l]);
    }
    TRY(nested_sums_create(&own->input, &own->output, wanted, count, pass->options, &pass->nested));
    pass->first_apart = pass->nested ? pass->first_apart : 0;
    return OPL_OK;
}

static opl_status reserve_folds(const fold_pass *pass, int count, fold_level *level)
{
    return moments_reserve(moments_form(&level->problem, is_centered(pass, level)), count, level->folds);
}

static void take_nested(fold_pass *pass, int fold)
{
    fold_level *levels[FAST_MOST_NESTED];
    fast_moments *moments[FAST_MOST_NESTED];
    for (int l = 0, count = list_nested(pass, levels); l < count; l++)
        moments[l] = &levels[l]->folds[fold];
    fast_nested_take(pass->nested, moments);
}

static opl_status close_fold(fold_pass *pass, int fold)
{
    if (pass->nested)
        take_nested(pass, fold);
    for (int l = 0; l < pass->request->count; l++) {
        fast_moments *moments = &pass->request->levels[l].folds[fold];
        if (l >= pass->first_apart)
            pass->operations->take(pass->sums[l], moments);
        TRY(moments_join_team(pass->options, moments));
        for (int c = 0; c < moments->p + moments->q; c++)
            if (!isfinite(MOST_FOLDS * moments->energy[c]))
                return pairs_blame_values(pass->pairs, &(sample_batch){0});
    }
    return OPL_OK;
}

static opl_status run_pass(fold_pass *pass, const fold_plan *plan)
{
    TRY(nest_levels(pass));
    for (int l = 0; l < pass->request->count; l++)
        TRY(reserve_folds(pass, plan->count, &pass->request->levels[l]));
    if (pass->nested && pass->request->centered && !centers_all(pass))
        TRY(reserve_folds(pass, plan->count, pass->request->centered));
    for (int l = pass->first_apart; l < pass->request->count; l++) {
        const fold_level *level = &pass->request->levels[l];
        TRY(pass->operations->create(&level->problem.input, &level->problem.output, level->problem.modes,
                                     is_centered(pass, level), pass->options, &pass->sums[l]));
    }
    for (int f = 0; f < plan->count; f++) {
        TRY(add_run(pass, plan->starts[f], plan->starts[f + 1]));
        TRY(close_fold(pass, f));
    }
    return progress_report(pass->options, "reading samples", pass->pairs->count, pass->pairs->count);
}

opl_status folds_gather(sample_pairs *pairs, const fold_plan *plan, const fold_request *request,
                        const opl_options *options)
{
    TRY(pairs_require_sizes(pairs, true, options));
    TRY(pairs_have_offset(pairs, options, &request->levels[0].has_offset));
    for (int l = 1; l < request->count; l++)
        request->levels[l].has_offset = request->levels[0].has_offset;
    fold_pass pass = {pairs, request, options, .operations = fourier_backend_for(options)->sums};
    ALLOCATE(pass.sums, (size_t)request->count);
    opl_status status = run_pass(&pass, plan);
    for (int l = 0; l < request->count; l++)
        pass.operations->free(pass.sums[l]);
    fast_nested_free(pass.nested);
    free(pass.sums);
    free(pass.addresses[0].data);
    free(pass.addresses[1].data);
    return status;
}

opl_status folds_join(const fold_level *level, unsigned chosen, const fourier_problem *problem,
                      const opl_options *options, fast_moments *moments)
{
    RELEASED_BY(moments_release) fast_moments selected = {0};
    TRY(moments_create(problem, options->bias || level->has_offset, moments));
    /* A box that is narrower only on axis 0 has the first entries of the wider one. */
    bool in_place = level->folds->centered == moments->centered;
    for (int a = 1; a < problem->input.axes; a++)
        in_place &= problem->modes[a] == level->problem.modes[a];
    if (!in_place)
        TRY(moments_create(problem, moments->centered, &selected));
    for (int f = 0; f < MOST_FOLDS; f++)
        if (chosen >> f & 1) {
            fast_moments first_entries = level->folds[f];
            first_entries.modes = moments->modes;
            if (!in_place)
                TRY(moments_select_box(&level->folds[f], level->problem.modes, problem, &selected));
            fourier_backend_for(options)->sums->merge(moments, in_place ? &first_entries : &selected);
        }
    return OPL_OK;
}
