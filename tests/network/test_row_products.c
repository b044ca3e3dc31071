/* Rows times a matrix, on every instruction set, against the proved ones. */
#include "fast/linalg/products.h"
#include "ref/linear_map.h"
#include "tests/network/cases.h"
#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { SAMPLES = 3, LONGEST = 300 };

/* Every entry is within 1 of zero, and so is every term of a sum. */
static void expect_products(fast_operand matrix, double scale, const double *in)
{
    size_t from = matrix.transposed ? matrix.columns : matrix.rows, to = matrix.rows + matrix.columns - from;
    double out[SAMPLES * LONGEST], alone[LONGEST];
    double *work = test_allocate(fast_rows_work(matrix) + 1, sizeof *work);
    for (size_t i = 0; i < COUNT_OF(out); i++)
        out[i] = NAN;
    fast_rows_times(matrix, scale, SAMPLES, in, out, work);
    for (size_t s = 0; s < SAMPLES; s++) {
        fast_rows_times(matrix, scale, 1, in + s * from, alone, work);
        assert_memory_equal(alone, out + s * to, to * sizeof *alone);
        for (size_t i = 0; i < to; i++) {
            double expected = (matrix.transposed ? ref_row_times : ref_column_times)(
                (ref_matrix){matrix.values, matrix.rows, matrix.columns}, i, in + s * from);
            assert_near(alone[i], scale * expected, (double)(from * (from + 1)) * DBL_EPSILON);
        }
    }
    free(work);
}

TEST(products_match_the_reference_in_any_batch)
{
    for (int index = 0; index < test_cases(60); index++) {
        random_stream numbers = test_case("components", index);
        /* The first is too large for the cache. */
        size_t rows = index ? 1 + random_below(&numbers, 40) : LONGEST;
        size_t columns = index ? 1 + random_below(&numbers, index % 2 ? 20 : LONGEST) : LONGEST;
        size_t count = rows * columns + (size_t)SAMPLES * LONGEST;
        double *values = test_allocate(count, sizeof *values), *in = values + rows * columns;
        for (size_t i = 0; i < count; i++)
            values[i] = 2 * random_uniform(&numbers) - 1;
        FOR_EACH_SIMD
        {
            expect_products(fast_plain(values, rows, columns), 1, in);
            expect_products(fast_transposed(values, rows, columns), 1 / (double)columns, in);
        }
        free(values);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(products_match_the_reference_in_any_batch)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
