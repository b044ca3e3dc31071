#include "data/trajectories.h"
#include "data/view.h"
#include "support/memory.h"
#include <string.h>

static void remove_letter(char *letter)
{
    memmove(letter, letter + 1, strlen(letter));
}

static bool takes_one_window(window_choice choice)
{
    return choice == WINDOW_FIRST || choice == WINDOW_LAST;
}

/* A model's own layout also serves for fewer sample axes, unless the array can be a list of single states. */
static void choose_letters(const side_request *request, int rank, char *letters)
{
    const trajectory_form *usual = &request->trajectories;
    snprintf(letters, OPL_MAX_RANK + 2, "%s", request->layout ? request->layout : usual->layout);
    if (request->layout || !*letters)
        return;
    if (request->windows == WINDOW_LAST && usual->history == 1 && rank < (int)strlen(letters))
        remove_letter(strchr(letters, 's'));
    while ((int)strlen(letters) > rank && strchr(letters, 'n'))
        remove_letter(strchr(letters, 'n'));
}

static void add_axis(window_plan *plan, char letter, int origin, size_t extent)
{
    int axis = plan->shape.rank++;
    plan->layout[axis] = letter;
    plan->origins[axis] = origin;
    plan->shape.extents[axis] = extent;
}

/* The windows count on the last sample axis, along which the splitter takes a trajectory to run. */
static void lay_out(window_plan *plan, const opl_view *array)
{
    const char *letters = plan->form.layout, *last_sample = strrchr(letters, 'n');
    int place = last_sample && last_sample - letters > plan->step_axis ? (int)(last_sample - letters)
                                                                       : plan->step_axis;
    for (int a = 0; a < array->rank; a++) {
        if (a != plan->step_axis)
            add_axis(plan, letters[a], a, array->extents[a] * (a == plan->channel_axis ? plan->depth : 1));
        if (a == place && !takes_one_window(plan->choice))
            add_axis(plan, 'n', plan->step_axis, array->extents[plan->step_axis] - plan->form.history);
        if (a == place && plan->depth > 1 && plan->channel_axis < 0)
            add_axis(plan, 'c', -1, plan->depth);
    }
    plan->shape = opl_view_dense(NULL, array->type, plan->shape.rank, plan->shape.extents);
}

static opl_status require_room(const window_plan *plan, const opl_view *array, const char *name)
{
    size_t history = plan->form.history, states = array->extents[plan->step_axis];
    size_t channels = plan->channel_axis < 0 ? 1 : array->extents[plan->channel_axis];
    if (size_product(history, channels) > MAX_CHANNELS)
        return failure(OPL_ERROR_DATA,
                       "%s: %zu states of %zu channels are past the limit of %d channels; shorten --history",
                       name, history, channels, MAX_CHANNELS);
    if (states < history + !takes_one_window(plan->choice))
        return failure(
            OPL_ERROR_DATA,
            "%s, %s read as '%s', has %zu states a trajectory, and a --history of %zu needs %zu; give more "
            "states, or check the layout",
            name, view_extents_text(array).text, plan->form.layout, states, history,
            history + !takes_one_window(plan->choice));
    if (history > 1 && plan->channel_axis < 0 && array->rank == OPL_MAX_RANK)
        return failure(OPL_ERROR_DATA, "%s leaves no axis for --history; slice one away", name);
    return OPL_OK;
}

opl_status windows_plan(side_request *request, const opl_view *array, const char *name, window_plan *plan)
{
    *plan = (window_plan){.choice = request->windows};
    if (request->windows == WINDOWS_NONE)
        return OPL_OK;
    char letters[OPL_MAX_RANK + 2];
    TRY(view_validate(array, name));
    choose_letters(request, array->rank, letters);
    if (!strchr(letters, 's')) {
        if (!request->layout && *letters)
            request->layout = memcpy(plan->layout, letters, sizeof plan->layout);
        return OPL_OK;
    }
    layout axes;
    TRY(layout_parse_trajectories(request->layout ? request->layout : letters, &axes));
    TRY(layout_require_rank(letters, request->layout != NULL, array, name, "--layout"));
    memcpy(plan->form.layout, letters, sizeof plan->form.layout);
    size_t history = plan->form.history = size_max(request->trajectories.history, 1);
    plan->step_axis = (int)(strchr(letters, 's') - letters);
    plan->channel_axis = axes.channel_axis;
    TRY(require_room(plan, array, name));
    plan->depth = plan->choice == WINDOWS_OF_OUTPUTS ? 1 : history;
    if (plan->choice == WINDOWS_OF_OUTPUTS || plan->choice == WINDOW_LAST)
        plan->first = plan->choice == WINDOW_LAST ? array->extents[plan->step_axis] - history : history;
    lay_out(plan, array);
    request->layout = plan->layout;
    return OPL_OK;
}

size_t windows_count(const window_plan *plan)
{
    size_t windows = 1;
    for (int a = 0; a < plan->shape.rank; a++)
        windows = plan->origins[a] == plan->step_axis ? plan->shape.extents[a] : windows;
    return windows;
}

sample_text windows_sample_text(const window_plan *plan, size_t sample)
{
    sample_text result;
    size_t windows = windows_count(plan);
    size_t trajectory = sample / windows, step = plan->first + sample % windows;
    if (!*plan->form.layout)
        snprintf(result.text, sizeof result.text, "sample %zu (counting from 0)", sample);
    else if (plan->depth == 1)
        snprintf(result.text, sizeof result.text, "step %zu of trajectory %zu (counting from 0)", step,
                 trajectory);
    else
        snprintf(result.text, sizeof result.text,
                 "the window of steps %zu to %zu of trajectory %zu (counting from 0)", step,
                 step + plan->depth - 1, trajectory);
    return result;
}
