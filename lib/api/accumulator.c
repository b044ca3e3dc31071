#include "api/accumulator.h"
#include "api/fit_warnings.h"
#include "data/agreement.h"
#include "data/copies.h"
#include "kinds/registry.h"
#include "support/options.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

static opl_status require_closed_form(const opl_options *options)
{
    const model_kind *kind;
    TRY(kind_for(options, &kind));
    if (kind != &fourier_kind || options->auto_modes || options->auto_ridge ||
        options->solver != OPL_SOLVER_EXACT)
        return failure(OPL_ERROR_ARGUMENT,
                       "partial statistics serve the fourier basis with a diagonal map, given "
                       "modes and ridge, and the exact solver; fit other models in one call");
    return OPL_OK;
}

static opl_status keep_texts(opl_accumulator *self)
{
    const char **fields[] = {&self->options.layout, &self->options.output_layout, &self->options.wisdom};
    for (int i = 0; i < 3; i++)
        if (*fields[i]) {
            TRY(copy_text(*fields[i], &self->texts[i]));
            *fields[i] = self->texts[i];
        }
    return OPL_OK;
}

opl_status opl_accumulator_create(const opl_options *options, opl_accumulator **accumulator)
{
    REQUIRE(accumulator);
    opl_options chosen;
    TRY(options_read(options, &chosen));
    TRY(require_closed_form(&chosen));
    opl_accumulator *made;
    ALLOCATE(made, 1);
    made->options = chosen;
    return HAND_OVER(keep_texts(made), made, accumulator, opl_accumulator_free);
}

static void drop_batch_scratch(opl_accumulator *self)
{
    fourier_backend_for(&self->options)->sums->free(self->sums);
    self->sums = NULL;
    moments_release(&self->batch);
}

void opl_accumulator_free(opl_accumulator *accumulator)
{
    if (!accumulator)
        return;
    drop_batch_scratch(accumulator);
    moments_release(&accumulator->moments);
    for (int i = 0; i < 3; i++)
        free(accumulator->texts[i]);
    json_decref(accumulator->labels[SIDE_INPUT]);
    json_decref(accumulator->labels[SIDE_OUTPUT]);
    free(accumulator);
}

static bool same_grid(const fast_grid *a, const fast_grid *b)
{
    bool same = true;
    for (int axis = 0; axis < OPL_MAX_AXES; axis++)
        same &= a->extents[axis] == b->extents[axis] && a->offsets[axis] == b->offsets[axis];
    return same;
}

static opl_status require_same_problem(const opl_accumulator *self, const side sides[2],
                                       const fourier_problem *problem, const char *name)
{
    if (size_max(sides->trajectories.history, 1) != size_max(self->sides->trajectories.history, 1))
        return failure(OPL_ERROR_DATA, "%s has another --history than earlier samples; use the same", name);
    for (int s = 0; s < 2; s++) {
        const field_shape *mine = &self->sides[s].shape, *theirs = &sides[s].shape;
        const char *which = s == SIDE_INPUT ? "input" : "output";
        if (mine->channels != theirs->channels ||
            memcmp(mine->extents, theirs->extents, sizeof mine->extents) != 0)
            return failure(
                OPL_ERROR_DATA,
                "%s has %s fields of %s with %d channels, but earlier samples have %s with %d; join "
                "only samples on one grid",
                name, which, shape_grid_text(theirs).text, theirs->channels, shape_grid_text(mine).text,
                mine->channels);
        if (memcmp(mine->points, theirs->points, sizeof mine->points) != 0)
            return failure(OPL_ERROR_DATA, "%s has other %s --points than earlier samples; use the same",
                           name, which);
    }
    if (!same_grid(&self->problem.input, &problem->input) ||
        !same_grid(&self->problem.output, &problem->output))
        return failure(OPL_ERROR_DATA, "%s has another --train-grid than earlier samples; use the same",
                       name);
    if (memcmp(self->problem.modes, problem->modes, sizeof problem->modes) != 0)
        return failure(OPL_ERROR_DATA, "%s keeps other --modes than earlier samples; use the same", name);
    return OPL_OK;
}

opl_status accumulator_adopt_sides(opl_accumulator *accumulator, const side sides[2])
{
    for (int s = 0; s < 2; s++) {
        json_decref(accumulator->labels[s]);
        accumulator->sides[s] = sides[s];
        accumulator->sides[s].labels = accumulator->labels[s] = json_deep_copy(sides[s].labels);
        if (sides[s].labels && !accumulator->labels[s])
            return out_of_memory();
    }
    return OPL_OK;
}

/* Merges statistics that suit the accumulator. The first ones fix its problem. */
static opl_status absorb(opl_accumulator *self, const side sides[2], const fourier_problem *problem,
                         const fast_moments *moments)
{
    if (self->moments.samples == 0) {
        TRY(accumulator_adopt_sides(self, sides));
        TRY(moments_create(problem, true, &self->moments));
        self->problem = *problem;
    }
    /* The least precise input type sets the level below which a mode is only rounding noise. */
    self->problem.roundoff = fmax(self->problem.roundoff, problem->roundoff);
    fourier_backend_for(&self->options)->sums->merge(&self->moments, moments);
    return OPL_OK;
}

static opl_status prepare_sums(opl_accumulator *self, const fourier_problem *problem)
{
    if (self->problem.input.single != problem->input.single ||
        self->problem.output.single != problem->output.single)
        drop_batch_scratch(self);
    if (self->sums)
        return OPL_OK;
    self->problem.input.single = problem->input.single;
    self->problem.output.single = problem->output.single;
    TRY(moments_create(problem, true, &self->batch));
    return fourier_backend_for(&self->options)
        ->sums->create(&problem->input, &problem->output, problem->modes, true, &self->options, &self->sums);
}

static opl_status add_pairs(opl_accumulator *self, sample_pairs *pairs)
{
    const opl_options *options = &self->options;
    fourier_problem problem;
    side sides[2] = {reader_side(&pairs->input), reader_side(&pairs->output)};
    if (kind_require_takes(&fourier_kind, pairs, options) != OPL_OK)
        return failure(OPL_ERROR_DATA, "%s, in one fit: those have no partial statistics", opl_last_error());
    TRY(pairs_require_one_copy(pairs, options));
    pairs_share(pairs, options);
    TRY(pairs_subsample(pairs, &options->train_grid));
    TRY(fourier_problem_of(pairs, options, &problem));
    if (self->moments.samples > 0)
        TRY(require_same_problem(self, sides, &problem, pairs->input.source->name));
    TRY(prepare_sums(self, &problem));
    TRY(moments_gather(pairs, options, self->sums, &self->batch));
    TRY(moments_join_team(options, &self->batch));
    return absorb(self, sides, &problem, &self->batch);
}

opl_status opl_accumulator_add_sources(opl_accumulator *accumulator, opl_source *inputs, opl_source *outputs)
{
    REQUIRE(accumulator);
    REQUIRE(inputs);
    RELEASED_BY(pairs_close) sample_pairs pairs = {0};
    const side *earlier = accumulator->moments.samples > 0 ? accumulator->sides : NULL;
    TRY(pairs_open(&pairs, inputs, outputs, &accumulator->options, earlier));
    opl_status status = add_pairs(accumulator, &pairs);
    if (status != OPL_OK)
        drop_batch_scratch(accumulator);
    return status;
}

opl_status opl_accumulator_add(opl_accumulator *accumulator, const opl_view *inputs, const opl_view *outputs)
{
    opl_source sources[2];
    TRY(sources_over_views(inputs, outputs, sources));
    return opl_accumulator_add_sources(accumulator, &sources[0], outputs ? &sources[1] : NULL);
}

/* An empty accumulator adopts the grids and modes of the part merged into it, unless its options differ. */
static opl_status require_options_allow(const opl_options *options, const opl_accumulator *part)
{
    side sides[2] = {part->sides[SIDE_INPUT], part->sides[SIDE_OUTPUT]};
    side_request input = request_input(options, part->sides), output = request_output(options, part->sides);
    TRY(request_points(&input, &sides[SIDE_INPUT].shape));
    TRY(request_points(&output, &sides[SIDE_OUTPUT].shape));
    fourier_problem asked = part->problem;
    field_shape trained = sides[SIDE_INPUT].shape;
    TRY(per_axis_values(&options->modes, "modes", trained.axes, asked.modes));
    TRY(per_axis_values(&options->train_grid, "train-grid", trained.axes, trained.extents));
    if (options->train_grid.count)
        memcpy(asked.input.extents, fourier_grid(&trained, false, options).extents,
               sizeof asked.input.extents);
    return require_same_problem(part, sides, &asked, "the accumulator");
}

opl_status opl_accumulator_merge(opl_accumulator *accumulator, const opl_accumulator *other)
{
    REQUIRE(accumulator);
    REQUIRE(other);
    if (accumulator == other)
        return failure(OPL_ERROR_ARGUMENT, "an accumulator cannot be merged into itself");
    if (other->moments.samples == 0)
        return OPL_OK;
    if (accumulator->moments.samples > 0)
        TRY(require_same_problem(accumulator, other->sides, &other->problem, "the part"));
    else
        TRY(require_options_allow(&accumulator->options, other));
    for (int s = 0; s < 2 && accumulator->moments.samples > 0; s++)
        TRY(agreement_check_trained(&other->sides[s], "the part", &accumulator->sides[s], s == SIDE_OUTPUT,
                                    &accumulator->options));
    TRY(absorb(accumulator, other->sides, &other->problem, &other->moments));
    accumulator->options.modes = other->options.modes;
    accumulator->options.train_grid = other->options.train_grid;
    /* The statistics are only as precise as their least precise part. */
    if (other->options.precision == OPL_PRECISION_AUTO)
        accumulator->options.precision = OPL_PRECISION_AUTO;
    return OPL_OK;
}

opl_status accumulator_require_samples(const opl_accumulator *accumulator, const char *action)
{
    if (accumulator->moments.samples == 0)
        return failure(OPL_ERROR_DATA, "there are no samples to %s; add some first", action);
    return OPL_OK;
}

opl_status accumulator_model(const opl_accumulator *accumulator, const model_kind *kind, opl_model **model)
{
    return model_create(kind, accumulator->sides, accumulator->moments.samples,
                        &accumulator->options.train_grid, model);
}

opl_status opl_accumulator_solve(const opl_accumulator *accumulator, const opl_options *options,
                                 opl_model **model)
{
    REQUIRE(accumulator);
    REQUIRE(model);
    opl_options chosen = accumulator->options;
    if (options) {
        TRY(options_read(options, &chosen));
        TRY(require_closed_form(&chosen));
        chosen.precision = accumulator->options.precision;
    }
    TRY(accumulator_require_samples(accumulator, "solve for"));
    opl_model *made = NULL;
    TRY(accumulator_model(accumulator, &fourier_kind, &made));
    TRY(model_finish(fourier_model_solve(made, &accumulator->problem, &accumulator->moments, &chosen), made,
                     model));
    warn_if_undetermined(*model, &chosen);
    return OPL_OK;
}
