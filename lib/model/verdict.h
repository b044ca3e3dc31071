/* Filling in the result of `check`. Each comparison, and each thing left out, gets a line in words. */
#pragma once

#include "oplearn/check.h"
#include "ref/discrepancy.h"
#include <math.h>

/* A difference from the reference, in units of what rounding allows. Infinite if either is NaN. An allowance
 * that has overflowed would pass anything, so it allows nothing. */
static inline double discrepancy_of(double difference, double allowance)
{
    return ref_discrepancy(difference, isinf(allowance) ? 0 : allowance, INFINITY);
}

/* Record a comparison of what is stored, or of what is predicted. The words name what was compared, and go under
 * `agrees` or `differs`. */
void verdict_on_modes(opl_check_result *result, double discrepancy, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void verdict_on_points(opl_check_result *result, double discrepancy, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

void verdict_not_checked(opl_check_result *result, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* "all 12" or "5 of 12". */
typedef struct {
    char text[48];
} share_text;
share_text verdict_share(size_t part, size_t whole);
