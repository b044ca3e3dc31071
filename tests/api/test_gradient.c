/* The C calls for gradients. tests/gradient holds their values against the reference, for every kind of data. */
#include "fast/simd/tuning.h"
#include "tests/api/samples.h"
#include <math.h>

static const opl_network_options small = {.size = sizeof small, .depth = 2, .width = 21};
#define CHOICE(...)                                                                                          \
    {                                                                                                        \
        .size = sizeof(opl_options), .threads = 1, __VA_ARGS__                                               \
    }
#define KERNEL .map = OPL_MAP_KERNEL, .length_scale = 1, .ridge = 0.1, .kernel

static double dot(const opl_view *a, const opl_view *b)
{
    double sum = 0;
    for (size_t i = 0; i < a->extents[0] * a->extents[1]; i++)
        sum += values_of(a)[i] * values_of(b)[i];
    return sum;
}

static double weighted_prediction(const opl_model *model, const opl_view *x, double step,
                                  const opl_view *direction, const opl_view *weights)
{
    opl_view moved = affine(direction, step, 0, OPL_FLOAT64);
    for (size_t i = 0; i < x->extents[0] * x->extents[1]; i++)
        values_of(&moved)[i] += values_of(x)[i];
    opl_view y = predicted(model, &moved, OPTIONS(.backend = OPL_BACKEND_REF));
    return dot(&y, weights);
}

TEST(every_instruction_set_gives_the_references_slope)
{
    static const opl_options choices[] = {
        CHOICE(.map = OPL_MAP_MLP, .epochs = 2, .network = &small),
        CHOICE(.map = OPL_MAP_FNO, .epochs = 40, .learning_rate = 0.05, .network = &small),
        CHOICE(KERNEL = OPL_KERNEL_RATIONAL),
        CHOICE(KERNEL = OPL_KERNEL_MATERN, .augment = OPL_AUGMENT_SHIFT)};
    const double step = 1e-7;
    opl_view x = noise(1, EXTENTS(23, 12)), y = noise(2, EXTENTS(23, 12)), found = zeros(EXTENTS(2, 12));
    opl_view at = noise(3, EXTENTS(2, 12)), weights = noise(4, EXTENTS(2, 12)),
             direction = noise(5, EXTENTS(2, 12));
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        const opl_model *model = fitted(&x, &y, &choices[i]);
        double slope = (weighted_prediction(model, &at, step, &direction, &weights) -
                        weighted_prediction(model, &at, -step, &direction, &weights)) /
                       (2 * step);
        for (fast_simd simd = FAST_SIMD_PORTABLE; simd <= FAST_SIMD_AVX512 && fast_simd_supported(simd);
             simd++) {
            fast_forced.simd = simd;
            assert_ok(opl_gradient(model, &at, &weights, OPTIONS(.threads = 1), &found, NULL));
            assert_near(dot(&found, &direction), slope, 1e-5 * sqrt(dot(&found, &found)));
        }
        fast_forced.simd = FAST_SIMD_BEST;
    }
}

TEST(a_plan_takes_turns_at_predictions_and_gradients_with_new_parameters)
{
    static const opl_options choices[] = {CHOICE(KERNEL = OPL_KERNEL_GAUSSIAN),
                                          CHOICE(.map = OPL_MAP_FNO, .epochs = 1, .network = &small)};
    opl_view x = noise(1, EXTENTS(9, 8)), y = noise(2, EXTENTS(9, 8)), numbers = noise(3, EXTENTS(9, 2));
    opl_source *parameters;
    assert_ok(opl_source_from_view(&numbers, "numbers", &parameters));
    const opl_options *all = OPTIONS(.parameters = parameters);
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        opl_options options = choices[i];
        options.parameters = parameters;
        const opl_model *model = fitted(&x, &y, &options);
        opl_view expected[3] = {zeros(EXTENTS(9, 8)), zeros(EXTENTS(9, 2)), predicted(model, &x, all)};
        assert_ok(opl_gradient(model, &x, &y, all, &expected[0], &expected[1]));
        opl_plan *plan;
        assert_ok(opl_plan_create(model, &x, &y, NULL, &plan));
        for (size_t first = 0, count = 1; first < 9; first += count, count += 2) {
            opl_view inputs = some_samples(x, first, count), weights = some_samples(y, first, count),
                     rows = some_samples(numbers, first, count);
            opl_view found[3] = {zeros(EXTENTS(count, 8)), zeros(EXTENTS(count, 2)),
                                 zeros(EXTENTS(count, 8))};
            assert_ok(opl_plan_set_parameters(plan, &rows));
            assert_ok(opl_plan_gradient(plan, &inputs, &weights, &found[0], &found[1]));
            assert_ok(opl_plan_predict(plan, &inputs, &found[2]));
            for (int k = 0; k < 3; k++) {
                opl_view part = some_samples(expected[k], first, count);
                assert_true(largest_difference(&found[k], &part) == 0);
            }
        }
        assert_fails(opl_gradient(model, &x, &y, all, &expected[0], &x), OPL_ERROR_DATA,
                     "give it theirs, (9, 2)");
        opl_plan_free(plan);
    }
    opl_source_free(parameters);
}

TEST(a_refused_call_writes_nothing)
{
    opl_view x = noise(1, EXTENTS(600, 128)), weights = noise(2, EXTENTS(600, 128)),
             found = zeros(EXTENTS(600, 128));
    opl_view narrow = zeros(EXTENTS(600, 64)), whole_numbers = found, nowhere = found;
    whole_numbers.type = OPL_INT64;
    nowhere.data = NULL;
    const opl_model *model = fitted(&x, &weights, NULL);
    opl_plan *plan, *reference;
    assert_ok(opl_plan_create(model, &x, &weights, OPTIONS(.threads = 1), &plan));
    assert_ok(opl_plan_create(model, &x, &weights, OPTIONS(.backend = OPL_BACKEND_REF), &reference));
    assert_fails(opl_plan_gradient(reference, &x, &weights, &found, NULL), OPL_ERROR_UNSUPPORTED,
                 "no gradients");
    assert_fails(opl_plan_gradient(NULL, &x, &weights, &found, NULL), OPL_ERROR_ARGUMENT, "plan");
    assert_fails(opl_gradient(NULL, &x, &weights, NULL, &found, NULL), OPL_ERROR_ARGUMENT, "model");
    assert_fails(opl_gradient(model, &x, NULL, NULL, &found, NULL), OPL_ERROR_ARGUMENT, "weights");
    assert_fails(opl_plan_gradient(plan, &x, &narrow, &found, NULL), OPL_ERROR_DATA, "make another plan");
    assert_fails(opl_plan_gradient(plan, &x, &weights, &narrow, NULL), OPL_ERROR_DATA, "(600, 128)");
    assert_fails(opl_plan_gradient(plan, &x, &weights, &whole_numbers, NULL), OPL_ERROR_ARGUMENT, "float64");
    assert_fails(opl_plan_gradient(plan, &x, &weights, &nowhere, NULL), OPL_ERROR_ARGUMENT, "needs data");
    assert_fails(opl_plan_gradient(plan, &x, &weights, &found, &narrow), OPL_ERROR_ARGUMENT,
                 "without parameters");
    values_of(&weights)[600 * 128 - 1] = INFINITY;
    assert_fails(opl_plan_gradient(plan, &x, &weights, &found, NULL), OPL_ERROR_DATA, "sample 599");
    assert_true(dot(&found, &found) == 0);
    opl_plan_free(plan);
    opl_plan_free(reference);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(every_instruction_set_gives_the_references_slope),
        API_TEST(a_plan_takes_turns_at_predictions_and_gradients_with_new_parameters),
        API_TEST(a_refused_call_writes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
