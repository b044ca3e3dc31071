/* The forward pass, on every instruction set, against the proved one. */
#include "tests/network/cases.h"
#include <math.h>
#include <stdlib.h>

static void scale_and_clip(random_stream *numbers, network_case *c)
{
    for (int s = 0; s < 2; s++)
        for (size_t k = 0; k < MOST_UNITS; k++) {
            c->means[s][k] = random_normal(numbers);
            c->scales[s][k] = 0.5 + random_uniform(numbers);
        }
    c->bound.clip = 2;
}

TEST(predictions_match_the_reference)
{
    enum { ROWS = 3 };
    size_t clipped = 0;
    for (int index = 0; index < test_cases(100); index++) {
        random_stream numbers = test_case("forward", index);
        network_case *c = network_case_create(&numbers, MOST_UNITS);
        scale_and_clip(&numbers, c);
        const size_t *sizes = c->bound.sizes;
        double inputs[ROWS * MOST_UNITS], outputs[ROWS * MOST_UNITS], expected[MOST_UNITS],
            allowed[MOST_UNITS];
        for (size_t i = 0; i < COUNT_OF(inputs); i++)
            inputs[i] = random_normal(&numbers);
        void *work = test_allocate(network_scratch_bytes(&c->bound, ROWS), 1);
        FOR_EACH_SIMD
        {
            network_apply(&c->bound, ROWS, inputs, outputs, work);
            for (size_t r = 0; r < ROWS; r++) {
                network_apply_ref(&c->bound, inputs + r * sizes[0], expected, allowed, work);
                for (size_t k = 0; k < sizes[1]; k++) {
                    assert_near(outputs[r * sizes[1] + k], expected[k], allowed[k]);
                    assert_at_most(allowed[k], 1e-7); /* so a pass in floats would be told apart */
                    clipped += fabs(expected[k]) == c->bound.clip;
                }
            }
        }
        free(work);
        network_case_free(c);
    }
    assert_true(clipped > 0);
}

/* |x| = relu(x) + relu(-x), after a linear layer that would lose the negative inputs if it rectified. */
TEST(a_known_network)
{
    float index[] = {1, -1}, split[] = {1, -1}, join[] = {1, 1}, zeros[] = {0, 0}, offset[] = {-3};
    double mean[] = {0, 0}, scale[] = {1, 1}, inputs[] = {1, 3, 9, 2, 50, 0}, outputs[3], work[32];
    bound_network bound = {{{1, 3, {2, 1, 2, 1}, true}, {index, split, join}, {zeros, zeros, offset}},
                           {2, 1},
                           {mean, mean},
                           {scale, scale},
                           .clip = 10};
    assert_true(network_scratch_bytes(&bound, 3) <= sizeof work);
    network_apply(&bound, 3, inputs, outputs, work);
    for (size_t r = 0; r < 3; r++) {
        double expected = (const double[]){-1, 4, 10}[r], by_reference;
        network_apply_ref(&bound, inputs + 2 * r, &by_reference, NULL, work);
        assert_near(outputs[r], expected, 0);
        assert_near(by_reference, expected, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(predictions_match_the_reference),
                                       cmocka_unit_test(a_known_network)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
