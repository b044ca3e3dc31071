/* The preconditions of the fixed bases, and of matrices between codes. */
#include "ref/codes.h"
#include "ref/basis.h"
#include "ref/linear_map.h"
#include "tests/preconditions/requires.h"

WRAPS(ref_basis);
double checked_ref_basis(ref_family family, int k, double x)
{
    REQUIRES(degree, family != REF_LEGENDRE || k >= 0);
    return real_ref_basis(family, k, x);
}

WRAPS(ref_tabulate_basis);
void checked_ref_tabulate_basis(ref_family family, int first, int count, double x, double *table)
{
    REQUIRES(functions, count >= 0 && first <= INT_MAX - count && (family != REF_LEGENDRE || first >= 0));
    REQUIRES(room, VALID(SPAN(table, count)));
    real_ref_tabulate_basis(family, first, count, x, table);
}

/* A whole table would take far longer to check than to use, so each call checks the next entry. */
static int next_entry(int count)
{
    static _Thread_local unsigned calls;
    return (int)(calls++ % (unsigned)count);
}

WRAPS(ref_encode);
double checked_ref_encode(ref_family family, int k, ref_line line, const double *table, const double *values)
{
    REQUIRES(line, line.count >= 0 && VALID(SPAN(line.weights, line.count)));
    REQUIRES(inputs, VALID(SPAN(table, line.count), SPAN(values, line.count)));
    if (line.count > 0) {
        int j = next_entry(line.count);
        REQUIRES(table, table[j] == ref_basis(family, k, line.positions[j]));
    }
    return real_ref_encode(family, k, line, table, values);
}

WRAPS(ref_decode);
double checked_ref_decode(ref_family family, int first, int count, double x, const double *table,
                          const double *code)
{
    REQUIRES(inputs, count >= 0 && VALID(SPAN(table, count), SPAN(code, count)));
    if (count > 0) {
        int i = next_entry(count);
        REQUIRES(table, table[i] == ref_basis(family, first + i, x));
    }
    return real_ref_decode(family, first, count, x, table, code);
}

/* Its first and last entries, because the sanitizer would read a whole matrix's shadow for each row. */
static bool readable_matrix(ref_matrix m)
{
    size_t count;
    return !__builtin_mul_overflow(m.rows, m.columns, &count) &&
           (count == 0 || (VALID(SPAN(m.entries, 1)) && VALID(SPAN(m.entries + count - 1, 1))));
}

WRAPS(ref_row_times);
double checked_ref_row_times(ref_matrix m, size_t row, const double *vector)
{
    REQUIRES(matrix, readable_matrix(m) && row < m.rows);
    REQUIRES(vector, VALID(SPAN(vector, m.columns)));
    return real_ref_row_times(m, row, vector);
}

WRAPS(ref_column_times);
double checked_ref_column_times(ref_matrix m, size_t column, const double *vector)
{
    REQUIRES(matrix, readable_matrix(m) && column < m.columns);
    REQUIRES(vector, VALID(SPAN(vector, m.rows)));
    return real_ref_column_times(m, column, vector);
}
