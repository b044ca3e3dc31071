/* One sample's way through the network, and the derivatives' way back. */
#pragma once

#include "transform.h"

/* What a forward pass leaves for the backward one, and room to work in. One thread's. */
typedef struct {
    bool keeps_all; /* else each layer overwrites the one before, and there is no way back */
    size_t field_floats;
    float *states, *sums, *gates; /* [layer][point][channel]; there is a state after the last layer too */
    float *hidden_sums;
    float *by_state, *by_sums; /* derivatives of the loss */
    float *tiles[3], *spectra[2], *work;
} fast_fno_pass;

/* How many floats a pass takes on a grid. */
size_t fast_fno_pass_floats(const fast_fno_grid *grid, bool keeps_all);

/* It also serves grids with fewer points on every axis. It is safe to release even if this fails. */
fast_status fast_fno_pass_create(const fast_fno_grid *grid, bool keeps_all, fast_fno_pass *pass);
void fast_fno_pass_release(fast_fno_pass *pass);

/* From features [point][feature] to outputs [point][output], which may be NULL if only the way back matters. `spectra`
 * is NULL, or gets the modes of each layer's state, [layer][mode][2][channel]. */
void fast_fno_forward(const fast_fno_grid *grid, const fast_fno_pass *pass, const float *features,
                      float *outputs, float *spectra);

/* The first two are both NULL if the derivatives by the weights are not wanted. */
typedef struct {
    float *pointwise;   /* laid out as the weights before the spectral ones; it is added to */
    float *by_spectra;  /* by each layer's modes after its matrices, as `spectra` is laid out */
    float *by_features; /* [point][features padded to strips]; may be NULL */
} fno_derivatives;

/* After a forward pass on the same features: from the derivatives by the outputs to the others. */
void fast_fno_backward(const fast_fno_grid *grid, const fast_fno_pass *pass, const float *features,
                       const float *by_outputs, const fno_derivatives *found);
