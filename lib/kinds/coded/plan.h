/* A plan of the coded kind, which predict.c makes and gradient.c adds to. */
#pragma once

#include "kinds/coded/coded.h"
#include "kinds/coded/codes/coder.h"

/* Each thread has `size` doubles: fields, then the two codes, then the scratch of whichever stage is running. */
typedef struct {
    size_t input_codes, output_codes, work, size;
    int count;
    double *memory;
} coded_workers;

typedef struct {
    const coded_model *state;
    field_shape grids[2];
    coder coders[2];
    bool by_ref;
    size_t rows; /* that a thread takes at a time */
    int threads;
    coded_workers workers;

    /* All zeros until a gradient is asked for. */
    coder transposes[2];
    coded_workers gradient_workers;
} coded_plan;

/* Makes room for as many threads as these samples keep busy, and sets *count to that. */
opl_status coded_reserve_workers(const coded_plan *plan, size_t samples, coded_workers *workers, int *count);

/* From `rows` loaded fields to whole codes (side_whole_code). The first goes with the batch's sample `first`. */
void coded_encode(const coded_plan *plan, const sample_batch *batch, size_t first, size_t rows,
                  const double *fields, double *codes, double *work);
