/* The memory that ref_gather, ref_fit and ref_predict work in. */
#pragma once

#include "ref/fit_types.h"
#include "reference/fields.h"

typedef struct {
    ref_problem problem;
    int capacity;             /* samples at once */
    double *inputs, *outputs; /* [sample][channel][point] */
    ref_room room;
} ref_workspace;

/* `work` starts zeroed, and is released whether or not this succeeds. It keeps a copy of the modes. */
opl_status ref_workspace_init(ref_workspace *work, const fast_grid *input, const fast_grid *output,
                              const ref_frequency *modes, int mode_count);
void ref_workspace_release(ref_workspace *work);
