/* view_copy's transposition in vectors, against plain indexing. */
#include "data/view.h"
#include "fourier_cases.h"
#include <stdlib.h>
#include <string.h>

/* Each row of the result has a spare element, which must keep its value. */
static void expect_transposed(opl_type type, size_t rows, size_t columns, bool reversed)
{
    size_t size = opl_type_size(type), bytes = rows * (columns + 1) * size;
    random_stream random = test_case("copy", (int)(rows * columns));
    unsigned char *source = test_allocate(bytes, 1);
    unsigned char *actual = memset(test_allocate(bytes, 1), 1, bytes),
                  *expected = memset(test_allocate(bytes, 1), 1, bytes);
    for (size_t i = 0; i < bytes; i++)
        source[i] = (unsigned char)random_below(&random, 256);
    opl_view from = {source, type, 2, {rows, columns}, {(ptrdiff_t)size, (ptrdiff_t)(rows * size)}};
    opl_view to = {actual, type, 2, {rows, columns}, {(ptrdiff_t)((columns + 1) * size), (ptrdiff_t)size}};
    if (reversed) {
        from.data = source + (columns - 1) * rows * size;
        from.strides[1] *= -1;
    }
    view_copy(&from, &to);
    for (size_t i = 0; i < rows; i++)
        for (size_t j = 0; j < columns; j++)
            memcpy(expected + (i * (columns + 1) + j) * size,
                   view_address(&from, (size_t[OPL_MAX_RANK]){i, j}), size);
    assert_memory_equal(actual, expected, bytes);
    free(source);
    free(actual);
    free(expected);
}

TEST(a_transposition_keeps_every_bit)
{
    const size_t extents[] = {1, 2, 3, 4, 7, 8, 9, 16, 17, 35};
    for (int variant = 0; next_variant(&variant);)
        for (size_t i = 0; i < COUNT_OF(extents); i++)
            for (size_t j = 0; j < COUNT_OF(extents); j++) {
                expect_transposed(OPL_FLOAT32, extents[i], extents[j], (i + j) % 2 == 0);
                expect_transposed(OPL_FLOAT64, extents[i], extents[j], (i + j) % 2 == 1);
            }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_transposition_keeps_every_bit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
