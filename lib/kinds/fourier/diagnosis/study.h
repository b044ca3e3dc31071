/* Diagnosing a Fourier multiplier: what is measured, and the parts that report on it. folds.h defines levels,
 * and mode_walk.h shells. The "own" grid is the data's, before any subsampling. */
#pragma once

#include "kinds/fourier/choice.h"
#include "model/findings.h"

enum { COARSER_GRIDS = FAST_MOST_NESTED - 2 };

typedef struct {
    validation_request request;
    validation found;
} validated;

/* R(K, grid, n) is the expected mse, on the own grid, of a fit of modes -K..K to n samples on `grid`. Each of
 * these adds one limitation to the one before. */
typedef struct {
    double ideal;     /* R(all, own, endless) */
    double truncated; /* R(K, own, endless) */
    double coarse;    /* R(K, training grid, endless) */
    double expected;  /* R(K, training grid, n) */
} error_levels;

typedef struct {
    opl_options options;  /* with `auto` resolved */
    bool asked_to_smooth; /* even if `auto` then chose not to */
    fold_plan plan;
    /* The own grid, coarser ones, then the --train-grid if that differs from the own grid. */
    fold_level levels[COARSER_GRIDS + 2];
    int level_count, coarser_count;
    const fold_level *train;
    fold_level
        low; /* the own grid's lowest modes, centred; it has no folds if those of the first level are */
    int axes, kept[OPL_MAX_AXES], unknowns;
    double mean_square, variance; /* of the outputs */
    double remainder;             /* the part of their mean square that no mode holds */
    validated own, subsampled;    /* for the own and the training grid, with all their modes */
    const validated *trained;     /* whichever of the two is for the training grid */
    error_levels errors;
} study;

/* The mse that is left with `modes` kept and fitted perfectly. */
double study_left_out(const study *s, const int *modes);

/* Cross-validates a fit of `modes` on a level's grid. */
opl_status study_validate(const study *s, const fold_level *level, const int *modes,
                          const opl_options *options, validation *found);

/* Does so with the study's options, and gives R for endless samples (*limit) and for these (*expected). */
opl_status study_errors(const study *s, const fold_level *level, const int *modes, double *limit,
                        double *expected);

/* The statistical error with another number of samples. */
double study_statistical(const study *s, double samples);

opl_status report_budget(study *s, json_t *report); /* sets s->errors, which the others read */
opl_status report_curves(const study *s, json_t *report);
opl_status report_spectra(const study *s, json_t *report);
opl_status report_advice(const study *s, findings *found); /* after the warnings */

/* Curves and spectra have a point for each low shell, then one for each run of shells a sixteenth as long as
 * its start. */
static inline int last_shell_of_run(int first, int widest)
{
    return widest - first > first / 16 ? first + first / 16 : widest;
}
