/* The fused Fourier path: statistics from fields, and fields from a multiplier. Results are the same bytes for any
 * number of threads. `modes` is each axis's K; moments.h defines K, H, p, q and the order of the modes. */
#pragma once

#include "moments.h"

/* One side of the operator. Point j of an axis sits at (j + offset) / extent. */
typedef struct {
    int axes, channels;
    int extents[FAST_MAX_AXES];
    double offsets[FAST_MAX_AXES]; /* in [0, 1) */
    bool single;                   /* transform in floats; the fields may have either type all the same */
} fast_grid;

typedef struct {
    int threads;              /* at least 1 */
    const char *wisdom;       /* NULL for estimated plans, else the file that keeps measured ones */
    bool scratch_predictions; /* a batch that fails may be partly written */
    /* Needed with `wisdom`: replaces that file with these bytes, and says whether it could. */
    bool (*save_wisdom)(const char *path, const void *bytes, size_t size);
} fast_effort;

/* The coefficients of fields. K may be past the grid's Nyquist mode, where they are zero. */
typedef struct fast_transform fast_transform;
fast_status fast_transform_create(const fast_grid *grid, const int *modes, const fast_effort *effort,
                                  fast_transform **transform);
/* Fills coefficients[sample][H][channel], and unless it is NULL energies[sample][channel], the mean squares.
 * FAST_NOT_FINITE if a value, or an energy, is not finite. */
fast_status fast_transform_run(fast_transform *transform, const fast_fields *fields,
                               double complex *coefficients, double *energies);
void fast_transform_free(fast_transform *transform);

/* Running statistics, in doubles. K is at most half of either side's extent. The bytes do not depend on how
 * the samples are split into batches. */
typedef struct fast_sums fast_sums;
fast_status fast_sums_create(const fast_grid *input, const fast_grid *output, const int *modes, bool centered,
                             const fast_effort *effort, fast_sums **sums);
/* FAST_NOT_FINITE if a value, or an energy, is not finite; the sums are then only fit to be freed. */
fast_status fast_sums_add(fast_sums *sums, const fast_fields *inputs, const fast_fields *outputs);

/* Overwrites `moments`, whose arrays the caller made, with the samples added so far, and starts again. */
void fast_sums_take(fast_sums *sums, fast_moments *moments);
void fast_sums_free(fast_sums *sums);

/* Prediction from any grid to any grid, finer or coarser than the modes need. */
typedef struct fast_predictor fast_predictor;
/* multiplier is [H][q][p] and bias [H][q] or NULL; both outlive the predictor. */
fast_status fast_predictor_create(const fast_grid *input, const fast_grid *output, const int *modes,
                                  const double complex *multiplier, const double complex *bias,
                                  const fast_effort *effort, fast_predictor **predictor);
/* FAST_NOT_FINITE if an input value is not finite. Nothing is written then, unless the effort allows it. If both
 * sides are column-major, the predictions may round differently, and the first such run may lack memory. */
fast_status fast_predictor_run(fast_predictor *predictor, const fast_fields *inputs,
                               const fast_fields *predictions);
/* Whether the last run's inputs were too small for any prediction to overflow, which saves looking at them all. */
bool fast_predictor_stayed_small(const fast_predictor *predictor);
void fast_predictor_free(fast_predictor *predictor);
