/* One mode's matrix, from the sums over its window. */
#pragma once

#include "../support/sizes.h"
#include "smooth.h"
#include "window_sums.h"

enum { FAST_MOST_TERMS = 15 }; /* of a quadratic on four axes */

/* A mode's or a window's sums are a list of reals: the gram [p][p], with the imaginary parts of its lower triangle in
 * the upper one; the complex cross [q][p]; the inputs' thresholds [p]; and the outputs' power [q]. A channel has zeros on
 * a mode that it does not excite. */
static inline size_t fast_list_thresholds(size_t p, size_t q)
{
    return (p + 2 * q) * p;
}

static inline size_t fast_list_length(size_t p, size_t q)
{
    return round_up(fast_list_thresholds(p, q) + p + q, FAST_COLUMN_GROUP);
}

typedef struct {
    size_t p, q, terms; /* term 0 is the constant */
    /* A window has a list for each monomial in the offset: this one for the product of two terms. */
    size_t product[FAST_MOST_TERMS][FAST_MOST_TERMS];
    double bound;
} fast_window_form;

/* Scratch for one thread; NULL if there is no memory. */
typedef struct fast_window_work fast_window_work;
fast_window_work *fast_window_work_create(const fast_window_form *form);
void fast_window_work_free(fast_window_work *work);

/* Fills multiplier[q][p]. `own` is the mode's own list, which says what channels excite it. */
fast_status fast_window_fit(fast_window_work *work, const double *window, const double *own,
                            double complex *multiplier);

/* Fills entry h of a record, for the window that was fitted last. */
void fast_window_describe(fast_window_work *work, const double *window, size_t h,
                          const fast_window_record *record);
