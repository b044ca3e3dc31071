/* An operator has two sides: its inputs and its outputs. This decides what the axes and points of one side's
 * array are, from the options and from what a model was trained on. */
#pragma once

#include "data/coordinates.h"
#include "data/layout.h"

enum { NO_SIDE = -1, SIDE_INPUT, SIDE_OUTPUT };

/* As settings, arrays and messages name it. */
static inline const char *side_word(int side_index)
{
    return side_index == SIDE_INPUT ? "input" : "output";
}

/* How trajectories were read (data/trajectories.h). All zeros for other data. */
typedef struct {
    char layout[OPL_MAX_RANK + 1];
    size_t history;
} trajectory_form;

typedef enum { WINDOWS_NONE, WINDOWS_OF_INPUTS, WINDOWS_OF_OUTPUTS, WINDOW_FIRST, WINDOW_LAST } window_choice;

/* One side as it was trained, which gives the defaults for later data. */
typedef struct {
    char layout[OPL_MAX_RANK + 1];
    field_shape shape;    /* without coordinates; extents are 0 in a model that was not fitted to data */
    const json_t *labels; /* NULL without any. They belong to the reader or model that the side describes */
    trajectory_form trajectories; /* of the inputs */
    int parameters;               /* how many numbers go with each input */
    bool has_missing;             /* some points are missing from every sample */
    /* Then their mask (data/mask.h), and the shape with any coordinates. They belong where the labels do. */
    const bool *missing;
    field_shape missing_grid;
} side;

side side_of(const layout *axes, const field_shape *shape);

/* The labels of the k-th axis of a role: 'n' for samples, 'c' for channels, 'x' for space. NULL if there are none. */
json_t *side_dimension(const side *described, char role, int k);

/* Whether a dimension that is a space axis of one side has another place in the other. */
bool sides_swap_dimensions(const side *a, const side *b);

typedef struct {
    opl_warning_callback warning;
    void *context;
} warning_target;

/* How to read one side. */
typedef struct {
    bool is_output;
    const char *layout;                 /* as given, or NULL */
    bool inherits_layout;               /* it was given for the inputs */
    opl_per_axis points;                /* as given */
    const opl_coordinates *coordinates; /* one per axis */
    const side *trained;                /* NULL without a model */
    const side *coordinates_of;         /* the trained side whose domain the coordinates lie in */
    int threads;                        /* that batches should keep busy */
    bool slow;                          /* batches take long, so they must be small for progress to show */
    warning_target warnings;
    window_choice windows;        /* what to take if the array holds trajectories */
    trajectory_form trajectories; /* the model's, or else the options' history */
} side_request;

/* What the options ask of each side. `trained` is a model's input and output sides, or NULL. Of
 * trajectories, the inputs are the last window. */
side_request request_input(const opl_options *options, const side *trained);
side_request request_output(const opl_options *options, const side *trained);

/* Refuses the options about grids that serve neither of these sides. A side without space axes ignores them. */
opl_status sides_require_grids(const opl_options *options, const field_shape shapes[2],
                               const char *const names[2]);

/* Sets the kind of points on each of the shape's axes. */
opl_status request_points(const side_request *request, field_shape *shape);

/* The layout and field shape that a request gives an array, checked against the model if there is one. The
 * shape's coordinates point into `placed`, which starts zeroed and must be released even if this fails. */
opl_status request_resolve(const side_request *request, const opl_view *array, const char *name, layout *axes,
                           field_shape *shape, placed_coordinates *placed);
