/* A real matrix times a vector, from either side. */
#ifndef SPEC_LINEAR_MAPS_H
#define SPEC_LINEAR_MAPS_H

#include "../ref/basis_types.h"
#include <stdint.h>

/*@ predicate readable_matrix{L}(ref_matrix m) =
      m.rows * m.columns <= SIZE_MAX && \valid_read(m.entries + (0 .. m.rows * m.columns - 1));

    logic real row_product{L}(ref_matrix m, integer row, double *v, integer n) = n <= 0 ? 0.0 :
      row_product(m, row, v, n - 1) + m.entries[row * m.columns + n - 1] * v[n - 1];
    logic real column_product{L}(ref_matrix m, integer column, double *v, integer n) = n <= 0 ? 0.0 :
      column_product(m, column, v, n - 1) + m.entries[(n - 1) * m.columns + column] * v[n - 1];
*/

#endif
