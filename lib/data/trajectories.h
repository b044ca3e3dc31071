/* An array whose layout has the letter s holds trajectories. A model sees windows of them: `history` consecutive
 * states, oldest first, as the channels of one input, and the state after those as its output. The windows are an
 * ordinary array with a layout of their own, so nothing else needs to know of trajectories. */
#pragma once

#include "data/side.h"
#include "data/source.h"

typedef struct {
    trajectory_form form; /* its layout is empty if the array is not read as trajectories */
    window_choice choice;
    int step_axis, channel_axis; /* of the trajectories; the second may be -1 */
    size_t first, depth;         /* the state that the first window starts with, and how many a window has */

    char layout[OPL_MAX_RANK + 1];
    opl_view shape;
    int origins
        [OPL_MAX_RANK]; /* the trajectories' axis for each of the windows'; -1 for an added channel axis */
} window_plan;

/* Whether the request reads `array` as trajectories, and into which windows. It sets the request's layout to
 * theirs, which points into the plan. */
opl_status windows_plan(side_request *request, const opl_view *array, const char *name, window_plan *plan);

/* The windows of a source, which must outlive them. Reads must take whole windows, and copy what is not in memory, so
 * two of these can share a source. */
opl_status windows_open(opl_source *trajectories, const window_plan *plan, opl_source **windows);

/* How many windows are taken from each trajectory. */
size_t windows_count(const window_plan *plan);

/* State `h` of each window that `states`, a part of the trajectories, holds. It has the windows' axes. */
opl_view windows_state(const window_plan *plan, const opl_view *states, size_t h);
/* The channels that such a state takes up in an array of windows with these axes. */
opl_view windows_channels(const layout *axes, const opl_view *windows, const opl_view *state, size_t h);

/* For messages: "sample 4 (counting from 0)", or the trajectory and the steps that it is made of. */
typedef struct {
    char text[128];
} sample_text;
sample_text windows_sample_text(const window_plan *plan, size_t sample);
