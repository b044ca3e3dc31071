/* Products with principal components. */
#pragma once

#include "../linalg/products.h"

/* As fast_rows_times, and faster than BLAS where the components stay in cache. */
void fast_components_times(fast_operand components, double scale, size_t count, const double *in, double *out,
                           double *work);
