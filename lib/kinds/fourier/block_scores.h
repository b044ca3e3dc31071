/* The scores of fast/fourier/fold_scores.h by a backend's own merge and solve, which take any mode. */
#pragma once

#include "estimator/mode_block.h"
#include "fast/fourier/fold_scores.h"

/* The statistics of each fold on both grids, of each fold and those after it, and three more. */
enum { SCORER_BLOCKS = 3 * FAST_MOST_FOLDS + 3 };

/* One thread's state. Set the first four members, and the rest to zero. */
typedef struct {
    const fast_fold_job *job; /* its settings are not read */
    const fourier_backend *backend;
    const solve_request *solve;
    size_t slots; /* the most modes at a time */
    fast_moments blocks[SCORER_BLOCKS];
    fast_solution solution, best_solution;
} block_scorer;

/* The first of the modes must be the mean mode, as a solver expects. */
opl_status block_score(block_scorer *scorer, const fast_fold_modes *modes, fast_fold_scores *scores);
void block_scorer_release(block_scorer *scorer);
