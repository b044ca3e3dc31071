/* Reading the windows of trajectories. */
#include "data/trajectories.h"
#include "data/view.h"
#include "oplearn/files.h"
#include "support/memory.h"
#include <stdlib.h>

typedef struct {
    opl_source *trajectories;
    window_plan plan;
    layout axes;
    scratch values;
} windowed;

opl_view windows_state(const window_plan *plan, const opl_view *states, size_t h)
{
    opl_view view = {.type = states->type, .rank = plan->shape.rank};
    view.data = (char *)states->data + (ptrdiff_t)h * states->strides[plan->step_axis];
    for (int a = 0; a < view.rank; a++) {
        int origin = plan->origins[a];
        view.extents[a] =
            origin < 0 ? 1 : states->extents[origin] - (origin == plan->step_axis ? plan->depth - 1 : 0);
        view.strides[a] = origin < 0 ? 0 : states->strides[origin];
    }
    return view;
}

opl_view windows_channels(const layout *axes, const opl_view *windows, const opl_view *state, size_t h)
{
    size_t place[OPL_MAX_RANK] = {0};
    if (h > 0)
        place[axes->channel_axis] = h * state->extents[axes->channel_axis];
    return view_part(windows, place, state->extents);
}

static opl_status read_windows(opl_source *source, const size_t *start, const size_t *count, opl_view *part)
{
    windowed *self = source->state;
    const window_plan *plan = &self->plan;
    size_t from[OPL_MAX_RANK] = {0};
    opl_view wanted = self->trajectories->shape, states;
    wanted.extents[plan->step_axis] = 1;
    for (int k = 0; k < self->axes.sample_count; k++) {
        int a = self->axes.sample_axes[k];
        from[plan->origins[a]] = start[a];
        wanted.extents[plan->origins[a]] = count[a];
    }
    from[plan->step_axis] += plan->first;
    wanted.extents[plan->step_axis] += plan->depth - 1;
    TRY(opl_source_read(self->trajectories, from, wanted.extents, &states));
    *part = windows_state(plan, &states, 0);
    if (source->in_memory)
        return OPL_OK;
    opl_view extents = opl_view_dense(NULL, states.type, part->rank, count);
    *part = layout_samples_outermost(&self->axes, &extents, states.type);
    TRY(scratch_reserve(&self->values, view_elements(part), opl_type_size(part->type)));
    part->data = self->values.data;
    for (size_t h = 0; h < plan->depth; h++) {
        opl_view state = windows_state(plan, &states, h);
        opl_view channels = windows_channels(&self->axes, part, &state, h);
        view_copy(&state, &channels);
    }
    return OPL_OK;
}

static opl_status expect_windows(opl_source *source, unsigned sample_axes, size_t *samples_per_read)
{
    const windowed *self = source->state;
    opl_source *trajectories = self->trajectories;
    unsigned axes = 1U << self->plan.step_axis;
    for (int a = 0; a < source->shape.rank; a++)
        axes |= sample_axes >> a & 1 ? 1U << self->plan.origins[a] : 0;
    return trajectories->kind->expect ? trajectories->kind->expect(trajectories, axes, samples_per_read)
                                      : OPL_OK;
}

static bool uses_file(const opl_source *source, const char *path)
{
    return opl_source_uses_file(((const windowed *)source->state)->trajectories, path);
}

static void release_windows(void *state)
{
    free(((windowed *)state)->values.data);
    free(state);
}

static opl_status label_steps(const json_t *steps, size_t first, size_t count, json_t **dimension)
{
    TRY(labels_copy_texts(steps, dimension));
    if (positions_count(steps) == 0)
        return OPL_OK;
    json_t *values = json_array();
    for (size_t j = 0; j < count; j++)
        json_push(&values, json_real(position_at(steps, first + j)));
    return json_put(*dimension, "values", values);
}

static opl_status label_windows(const window_plan *plan, json_t *whole, json_t **labels)
{
    *labels = json_copy(whole);
    TRY(json_put(*labels, "dimensions", json_array()));
    const json_t *steps = labels_dimension(whole, plan->step_axis);
    for (int a = 0; a < plan->shape.rank; a++) {
        json_auto_t *dimension = NULL;
        if (plan->origins[a] == plan->step_axis) /* a window has the coordinate of its last state */
            TRY(label_steps(steps, plan->first + plan->depth - 1, plan->shape.extents[a], &dimension));
        else
            dimension =
                plan->origins[a] < 0 ? json_object() : json_incref(labels_dimension(whole, plan->origins[a]));
        if (json_array_append(json_object_get(*labels, "dimensions"), dimension) != 0)
            return out_of_memory();
    }
    if (plan->choice != WINDOW_LAST)
        return OPL_OK;
    json_auto_t *last = NULL;
    TRY(label_steps(steps, plan->first, plan->depth, &last));
    return json_put(*labels, "last_steps", json_incref(last));
}

opl_status windows_open(opl_source *trajectories, const window_plan *plan, opl_source **windows)
{
    static const source_kind kind = {read_windows, expect_windows, uses_file, release_windows};
    layout axes;
    TRY(layout_parse(plan->layout, &axes));
    windowed *self;
    ALLOCATE(self, 1);
    *self = (windowed){trajectories, *plan, axes};
    opl_source *made;
    TRY(source_create(&kind, self, trajectories->name, &plan->shape, &made));
    made->in_memory = trajectories->in_memory && plan->depth == 1;
    made->stamp = trajectories->stamp;
    made->unwritten = trajectories->unwritten;
    opl_status status =
        trajectories->labels ? label_windows(plan, trajectories->labels, &made->labels) : OPL_OK;
    return HAND_OVER(status, made, windows, opl_source_free);
}
