/* Diagnosing a Fourier multiplier: what is measured, and the parts that report on it. */
#ifndef KINDS_FOURIER_DIAGNOSIS_STUDY_H
#define KINDS_FOURIER_DIAGNOSIS_STUDY_H

#include "kinds/fourier/choice.h"
#include "model/findings.h"

enum { COARSER_GRIDS = 3 };

typedef struct {
    validation_request request;
    validation found;
} validated;

/* R(K, grid, n), the expected mse on the data's own grid, as each limit is imposed in turn. */
typedef struct {
    double ideal;     /* R(all, own, endless) */
    double truncated; /* R(K, own, endless) */
    double coarse;    /* R(K, training grid, endless) */
    double expected;  /* R(K, training grid, n) */
} error_levels;

typedef struct {
    opl_options options; /* with `auto` resolved */
    fold_plan plan;
    fold_level
        levels[COARSER_GRIDS + 2]; /* the own grid, coarser ones, then a training grid if there is one */
    int level_count, coarser_count;
    const fold_level *train;
    int axes, kept[OPL_MAX_AXES], unknowns;
    double mean_square, variance; /* of the outputs */
    double remainder;             /* of their mean square, beyond every mode */
    validated own, subsampled;    /* on all the modes of each */
    const validated *trained;     /* one of those two */
    error_levels errors;
} study;

/* The mse that is left with `modes` kept and fitted perfectly. */
double study_left_out(const study *s, const int *modes);

/* Fits a box of modes on a level, and gives R for endless samples and for these. */
opl_status study_errors(const study *s, const fold_level *level, const int *modes, const opl_options *options,
                        double *limit, double *expected);

/* The statistical error with another number of samples. */
double study_statistical(const study *s, double samples);

opl_status report_budget(study *s, json_t *report); /* sets s->errors, which the others read */
opl_status report_curves(const study *s, json_t *report);
opl_status report_spectra(const study *s, json_t *report);
opl_status report_advice(const study *s, json_t *report); /* after the warnings */

/* Curves and spectra take each of the first shells, then runs that grow by a sixteenth. */
static inline int last_shell_of_run(int first, int widest)
{
    return widest - first > first / 16 ? first + first / 16 : widest;
}

#endif
