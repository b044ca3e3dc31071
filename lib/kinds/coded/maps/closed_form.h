/* What the linear and diagonal maps share: their settings, what counts as noise, and the test of optimality. */
#ifndef KINDS_CODED_MAPS_CLOSED_FORM_H
#define KINDS_CODED_MAPS_CLOSED_FORM_H

#include "backend/operations.h"
#include "kinds/coded/maps/map.h"

extern const coded_map linear_map, diagonal_map;

solve_request closed_form_request(const code_pairs *codes, const opl_options *options);
opl_status closed_form_record(opl_model *model, const solve_request *request);
solve_request closed_form_recorded(const opl_model *model, const code_pairs *codes);
bool closed_form_has_bias(const opl_model *model);

/* Adds the batch's mean squares and variances to sums[2][channels]. */
void add_input_moments(const code_pairs *codes, const code_batch *batch, double *sums);

/* From those sums, for each entry of the input code: the norm over the samples below which it is only rounding. */
opl_status input_floors(const code_pairs *codes, const solve_request *request, double *sums, double *floors);

/* A map that is a separate least-squares problem on each of several blocks of coefficients. */
typedef struct {
    const coded_map *map;
    const void *state;
    size_t blocks, inputs, outputs;
    bool unit_diagonal; /* its solver cuts off the Gram matrix after scaling that to a unit diagonal */
    /* A code of `width` (inputs or outputs) times `blocks` entries as coefficients [width][blocks]. */
    void (*coefficients)(const void *state, size_t width, const double *code, double complex *coefficients);
    double complex (*entry)(const void *state, size_t block, size_t output, size_t input);
} block_map;

/* Measures the loss's gradient along a seeded direction for every output, from the reference's predictions. */
opl_status check_optimality(const block_map *map, code_pairs *codes, const solve_request *request,
                            const opl_options *options, opl_check_result *result);

#endif
