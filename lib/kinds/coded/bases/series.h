/* What the bases of fixed functions share: fitting a series to the points of an axis, and evaluating it. */
#pragma once

#include "fast/bases/functions.h"
#include "kinds/coded/bases/basis.h"
#include "ref/basis_types.h"

typedef struct {
    fast_family fast;
    ref_family ref;
    bool periodic; /* 0 and 1 are the same point */
    /* For sines and cosines, function k has k times this many half periods in [0, 1], and gets a zero
     * coefficient if a uniform grid is too coarse for it. For other functions this is 0, and such a grid is
     * refused. */
    int half_turns;
} series_family;

opl_status series_step(const series_family *family, const axis_request *request, axis_step *step);

/* The part of series_step that is for the reference backend. `line` has the axis's points and weights. */
opl_status ref_series_step(const series_family *family, const axis_request *request, const fast_line *line,
                           axis_step *step);
