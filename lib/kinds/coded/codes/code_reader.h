/* Streaming the samples as codes. */
#pragma once

#include "kinds/coded/codes/symmetry.h"

typedef struct {
    sample_pairs *pairs;
    const symmetry_group *group;
    const opl_options *options;
} code_source;

/* Pass NULL for `input` or `output` to skip that side; its codes in each batch are then NULL. All the
 * arguments must outlive `codes`, which is safe to close even if this fails. */
opl_status codes_open(const code_source *source, const coded_side *input, const coded_side *output,
                      code_pairs *codes);
void codes_close(code_pairs *codes);

/* coder_allowance of a side's encoder. */
double codes_allowance(const code_pairs *codes, int side_index);

/* The mean square and the variance of `count` values. */
void field_moments(const double *values, size_t count, double *mean_square, double *variance);
