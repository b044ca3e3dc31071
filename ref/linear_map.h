/* One entry of a matrix times a vector: the linear map, and pca's encoder and decoder. */
#ifndef REF_LINEAR_MAP_H
#define REF_LINEAR_MAP_H

#include "linear_maps.h"

/*@ requires matrix: readable_matrix(m) && row < m.rows;
    requires vector: \valid_read(vector + (0 .. m.columns - 1));
    terminates \true;
    assigns \nothing;
    ensures value: \result == row_product(m, row, vector, m.columns); */
double ref_row_times(ref_matrix m, size_t row, const double *vector);

/*@ requires matrix: readable_matrix(m) && column < m.columns;
    requires vector: \valid_read(vector + (0 .. m.rows - 1));
    terminates \true;
    assigns \nothing;
    ensures value: \result == column_product(m, column, vector, m.rows); */
double ref_column_times(ref_matrix m, size_t column, const double *vector);

#endif
