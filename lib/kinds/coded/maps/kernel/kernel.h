/* The kernel map: kernel ridge regression between codes. It turns the input code into a *point*, by taking off offsets and
 * applying weights. It predicts a bias plus the sum, over the *centres* and their shifts, of the kernel between the point and
 * the centre times that centre's code of coefficients. */
#pragma once

#include "fast/kernel/expansion.h"
#include "kinds/coded/maps/map.h"
#include "ref/kernel_types.h"
#include <limits.h>

extern const coded_map kernel_map;

/* The search for a kernel's settings starts with so many trials, on a subset of one to two times so many rows. */
enum { KERNEL_FIRST_TRIALS = 160, KERNEL_FEWEST_ROWS = 96 };

/* What `bind` makes. The arrays are the model's. */
typedef struct {
    code_shape shapes[2];
    int shifts[OPL_MAX_AXES];
    opl_kernel family;
    size_t count;
    const double *offsets, *weights, *centres, *coefficients, *bias;
    fast_kernel kernel;
    fast_expansion expansion;
    double mean_square; /* of the centres' norms */

    /* For the bound on rounding: the largest squared norm of a centre, and for each output the sum of the sizes of the
     * coefficients that can reach it. */
    double largest_square, *reaches;
} kernel_model;

static inline fast_kernel_family fast_family_of(opl_kernel family)
{
    return (fast_kernel_family)(family - OPL_KERNEL_GAUSSIAN);
}

/* ref/ and BLAS count the entries of an array in ints. */
static inline bool kernel_fits_in_ints(const code_shape *shapes, size_t centres)
{
    return size_product(centres, size_max(shapes[SIDE_INPUT].size, shapes[SIDE_OUTPUT].size)) <= INT_MAX;
}

/* Turns `count` codes of `size` entries into points, which may take their place. */
static inline void kernel_points(size_t size, const double *offsets, const double *weights, size_t count,
                                 const double *codes, double *points)
{
    for (size_t r = 0, i = 0; r < count; r++)
        for (size_t e = 0; e < size; e++, i++)
            points[i] = (codes[i] - offsets[e]) * weights[e];
}

/* The kernel between these codes, which is safe to release even if this fails. */
opl_status kernel_create(const code_shape *shapes, const int *shifts, fast_kernel *kernel);

/* Whether no shift changes this entry of a code. */
bool entry_is_invariant(const code_shape *shape, const int *shifts, size_t entry);
/* Replaces each value by its mean over the entries that shifts mix with its own. */
void average_over_shifts(const code_shape *shape, const int *shifts, double *values);

/* The map's operations (maps/map.h). */
opl_status kernel_choose_sides(sample_pairs *pairs, const opl_options *options, coded_side sides[2]);
opl_status kernel_fit(code_pairs *codes, const opl_options *options, opl_model *model);
void kernel_apply_ref(const void *state, const double *input, double *output, double *allowance, void *work);
opl_status kernel_check(const opl_model *model, const void *state, code_pairs *codes,
                        const opl_options *options, opl_check_result *result);

/* The glue to ref/. */

/* Over the model's own centres. */
ref_expansion kernel_ref_expansion(const kernel_model *map);
/* Adds an expansion over any centres, and all their shifts, to `output`. */
void kernel_ref_add(const kernel_model *map, ref_expansion expansion, const double *point, double *output,
                    double *work);
size_t kernel_ref_work(const kernel_model *map, size_t centres); /* in doubles */

/* How far rounding can move the expansion at a point, as a share of an output's reach. */
double kernel_roundoff(const kernel_model *map, const double *point);
