#include "linear_map.h"

/*@ requires entry: readable_matrix(m) && row < m.rows && column < m.columns;
    terminates \true;
    assigns \nothing;
    ensures value: \result == m.entries[row * m.columns + column]; */
static inline double entry_at(ref_matrix m, size_t row, size_t column)
{
    //@ assert row_fits: row * m.columns + m.columns <= m.rows * m.columns;
    return m.entries[row * m.columns + column];
}

double ref_row_times(ref_matrix m, size_t row, const double *vector)
{
    double sum = 0;
    /*@ loop invariant range: 0 <= j <= m.columns;
        loop invariant sum: sum == row_product(m, row, vector, j);
        loop assigns j, sum;
        loop variant m.columns - j; */
    for (size_t j = 0; j < m.columns; j++)
        sum += entry_at(m, row, j) * vector[j];
    return sum;
}

double ref_column_times(ref_matrix m, size_t column, const double *vector)
{
    double sum = 0;
    /*@ loop invariant range: 0 <= i <= m.rows;
        loop invariant sum: sum == column_product(m, column, vector, i);
        loop assigns i, sum;
        loop variant m.rows - i; */
    for (size_t i = 0; i < m.rows; i++)
        sum += entry_at(m, i, column) * vector[i];
    return sum;
}
