/* A coder is an encoder, from fields on any one grid to codes, or a decoder, from codes to such fields. */
#pragma once

#include "kinds/coded/codes/side.h"

/* Immutable once made, so threads may share one. Fields are row-major [channel][point]. On a side with missing
 * points, an encoder takes NaN at those, and a decoder gives numbers: zeros on the training grid. */
typedef struct {
    const coded_side *side;
    bool decodes, transposed; /* as in axis_request */
    opl_backend backend;
    size_t from, to; /* doubles in one row: a field or a code */
    axis_step steps[OPL_MAX_AXES];
    double scale;              /* the factor that makes the grid basis orthonormal */
    field_shape given;         /* the grid that the steps start from, or if transposed end on */
    const bool *gaps;          /* if transposed: the mask on that grid, which may be NULL */
    size_t between, step_work; /* doubles: the largest array between two steps, and the steps' scratch */
} coder;

/* The side must outlive the coder, which is safe to release even if these fail. `name` is what an error calls the
 * fields. */
opl_status encoder_create(const coded_side *coded, const field_shape *grid, opl_backend backend,
                          const char *name, coder *made);
opl_status decoder_create(const coded_side *coded, const field_shape *grid, opl_backend backend, coder *made);
/* The transpose of the linear part of a fast coder that was made for `grid`, which takes gradients the other way. That of
 * an encoder needs its `gaps` set before it runs. */
opl_status coder_transpose(const coder *c, const field_shape *grid, coder *made);
void coder_release(coder *c);

/* Maps [rows][from] to [rows][to]; no row's result depends on the others. `work` is coder_work doubles from
 * allocate_work. Call it between fast_blas_serial_begin and fast_blas_serial_end. */
void coder_run(const coder *c, size_t rows, const double *in, double *out, double *work);
size_t coder_work(const coder *c, size_t rows);

/* Given an encoder, or a decoder on the reference: how far rounding can move an entry of the fast backend's result
 * from the reference's, for an input of norm 1. */
double coder_allowance(const coder *c);

/* The norm of a side's mean field, in the units of its codes. */
double side_mean_size(const coded_side *coded);

/* Zeroed doubles that start on a cache line, to free(). */
opl_status allocate_work(size_t count, double **work);

/* `count` doubles, rounded up so that what follows them starts on a cache line too. */
static inline size_t whole_lines(size_t count)
{
    return count > SIZE_MAX / 64 ? SIZE_MAX / 64 : (count + 7) / 8 * 8;
}
