/* Visiting the entries of a box of modes (see problem.h) in order, without a division for each. */
#pragma once

#include "kinds/fourier/problem.h"
#include <stdlib.h>

typedef struct {
    int axes;
    const int *modes; /* the box's K */
    int mode[OPL_MAX_AXES];
} mode_walk;

static inline mode_walk mode_walk_from(int axes, const int *modes, size_t h)
{
    mode_walk walk = {.axes = axes, .modes = modes};
    fourier_mode_at(axes, modes, h, walk.mode);
    return walk;
}

static inline void mode_walk_advance(mode_walk *walk)
{
    for (int a = walk->axes - 1; a >= 0 && ++walk->mode[a] > walk->modes[a]; a--)
        walk->mode[a] = -walk->modes[a];
}

/* The mode's entry in another box that holds it. */
static inline size_t mode_walk_entry(const mode_walk *walk, const int *modes)
{
    ptrdiff_t h = 0;
    for (int a = 0; a < walk->axes; a++)
        h = h * (2 * (ptrdiff_t)modes[a] + 1) + walk->mode[a];
    return (size_t)h;
}

static inline bool mode_walk_inside(const mode_walk *walk, const int *modes)
{
    bool inside = true;
    for (int a = 0; a < walk->axes; a++)
        inside &= abs(walk->mode[a]) <= modes[a];
    return inside;
}

/* The mode's shell: its largest |frequency| on any axis, which is the least K that keeps it. */
static inline int mode_walk_shell(const mode_walk *walk)
{
    int shell = 0;
    for (int a = 0; a < walk->axes; a++)
        shell = abs(walk->mode[a]) > shell ? abs(walk->mode[a]) : shell;
    return shell;
}

/* What |c_m|^2 counts for in a field's mean square, for any mode but the mean: twice, for its conjugate too, and twice
 * again on each axis where it is the Nyquist mode, whose coefficient is halved. */
static inline double mode_walk_weight(const mode_walk *walk, const fast_grid *grid)
{
    double weight = 2;
    for (int a = 0; a < walk->axes; a++)
        weight *= 2 * abs(walk->mode[a]) == grid->extents[a] ? 2 : 1;
    return weight;
}

static inline int modes_widest(int axes, const int *modes)
{
    int widest = 0;
    for (int a = 0; a < axes; a++)
        widest = modes[a] > widest ? modes[a] : widest;
    return widest;
}

/* The part of a box that `--modes most` keeps. */
static inline void modes_clip(int axes, const int *modes, int most, int *clipped)
{
    for (int a = 0; a < axes; a++)
        clipped[a] = modes[a] < most ? modes[a] : most;
}
