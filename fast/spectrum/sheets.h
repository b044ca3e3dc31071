/* Staging in whole vectors, for a field in the plan's precision that has adjacent values along some axis. A *sheet* is
 * the matrix that this axis and the last one span. If this axis is the last, the other is the one before it. */
#pragma once

#include "spectrum/staging.h"

/* The other functions need this to be true. */
bool has_sheets(const spectrum_plan *plan, const field_view *field);

void sheets_gather(const spectrum_plan *plan, const field_view *field, void *staged);
void sheets_scatter(const spectrum_plan *plan, void *staged, const field_view *field);
bool sheets_are_finite(const spectrum_plan *plan, const field_view *field);
