/* The result of opl_bound. */
#pragma once

#include "studies/bound/theorems.h"
#include <stdbool.h>

typedef struct {
    bool norm, bound;   /* whether each was estimated from data */
    double norm_growth; /* if the norm was: its ratio to the estimate from half the grid's modes */
} bound_estimates;

opl_status bound_report(const bound_case *given, const bound_estimates *estimates, char **json);
