/* A map from input codes to output codes (codes/codes.h defines codes, rows and ranks). A new map is a file
 * that fills in a coded_map, and an entry in table.c. Every field is required unless it is marked optional. */
#pragma once

#include "kinds/coded/codes/side.h"

/* The fewest components that hold this share of the energy, but no more than `most`. */
typedef struct {
    double energy;
    size_t most;
} pca_size;

typedef struct {
    map_info info;
    bool keeps_modes;  /* it takes each mode to itself, so both sides need the same bases and modes */
    bool has_one_loss; /* its outputs compete, so the fit needs code_pairs.loss_scales */
    /* Between Fourier bases it needs no shifted copies: see symmetry_group.solved_shifts. */
    bool solves_shifts;

    /* For diagnose: why the map may be what limits the error, as a clause. */
    const char *shortcoming;
    /* Optional: a likelier reason that one fit has, or NULL. */
    const char *(*shortcoming_of)(const opl_model *model);
    /* For diagnose: how many times it may refit the map with a larger input code. */
    int larger_fits;
    /* For diagnose: it can learn any map given enough samples, so a refit on half of them shows what their number costs. */
    bool follows_samples;

    /* Optional, in place of sides_choose, for a map with default bases of its own. Every rank calls it. */
    opl_status (*choose_sides)(sample_pairs *pairs, const opl_options *options, coded_side sides[2]);

    /* How many components a pca side keeps if neither --modes nor --energy says. Optional with keeps_modes. */
    pca_size (*default_pca)(int side_index, size_t samples, size_t copies);

    /* Adds the map's own arrays and settings to the model. The caller stores "map", the bases, the training
     * "mse", and the arrays "settings", "format_version", input_* and output_*. Every rank calls it, and must get the same model. */
    opl_status (*fit)(code_pairs *codes, const opl_options *options, opl_model *model);

    /* After a fit or a load: checks those arrays and settings (OPL_ERROR_FORMAT if damaged), and makes the
     * state for the functions below. The state is immutable, may point into the model, and is released even
     * if this fails. */
    opl_status (*bind)(const opl_model *model, const code_shape shapes[2], void **state);
    void (*release)(void *state);

    /* The scratch that `apply` needs for up to `rows` rows, and `apply_ref` for one. It comes 64-byte aligned. */
    size_t (*scratch_bytes)(const void *state, size_t rows);

    /* [rows][input size] to [rows][output size]. Several threads call it at once, each with its own scratch
     * and with BLAS held to one thread. No row's result may depend on the other rows or on their number. */
    void (*apply)(const void *state, size_t rows, const double *inputs, double *outputs, void *work);

    /* The same for one row, computed by ref/. Unless it is NULL, `allowance` gets, for each output, how far
     * rounding can move the result of `apply` from this one. */
    void (*apply_ref)(const void *state, const double *input, double *output, double *allowance, void *work);

    /* Optional. As `apply`, but it gives one number for each row: the kind's `distances` (model/kind.h). */
    void (*distances)(const void *state, size_t rows, const double *inputs, double *found, void *work);

    /* From the derivatives of a number by the outputs of `apply` to those by its inputs, under the same rules. Its
     * scratch is gradient_bytes. With `is_affine` the result does not depend on the inputs, which are then not filled. */
    void (*gradient)(const void *state, size_t rows, const double *inputs, const double *by_outputs,
                     double *by_inputs, void *work);
    size_t (*gradient_bytes)(const void *state, size_t rows);
    bool is_affine;

    /* Optional, for closed forms: tests that the map is the best fit to the training codes, on the
     * options' backend. Adds to result->modes_checked, and gives a verdict_on_modes. */
    opl_status (*check)(const opl_model *model, const void *state, code_pairs *codes,
                        const opl_options *options, opl_check_result *result);
} coded_map;

/* The `info` of every map, then NULL. */
extern const map_info *const coded_maps[];

/* NULL if there is none. */
const coded_map *coded_map_of(opl_map constant);
const coded_map *coded_map_named(const char *name);
