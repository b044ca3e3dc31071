/* The fast predictions against the reference's, on finer and coarser grids. */
#include "fourier_cases.h"
#include "tolerances.h"
#include <stdlib.h>
#include <string.h>

typedef struct {
    int modes[FAST_MAX_AXES];
    size_t half, p, q;
    double complex *multiplier, *bias;
    test_fields inputs, predictions;
} prediction_case;

/* [H][width], real on the mean mode. */
static double complex *random_numbers(random_stream *random, size_t half, size_t width)
{
    double complex *numbers = test_allocate(half * width, sizeof *numbers);
    for (size_t i = 0; i < half * width; i++) {
        numbers[i] = random_normal(random);
        numbers[i] += i < width ? 0 : random_normal(random) * I;
    }
    return numbers;
}

static prediction_case case_between(random_stream *random, const fast_grid *input, const fast_grid *output,
                                    const int *modes, size_t count)
{
    prediction_case c = {.half = fourier_half_count(input->axes, modes),
                         .p = (size_t)input->channels,
                         .q = (size_t)output->channels};
    memcpy(c.modes, modes, (size_t)input->axes * sizeof *modes);
    c.multiplier = random_numbers(random, c.half, c.q * c.p);
    c.bias = random_below(random, 2) ? random_numbers(random, c.half, c.q) : NULL;
    c.inputs = fields_create(random, input, count);
    c.predictions = fields_create(random, output, count);
    fields_fill(random, &c.inputs);
    return c;
}

static prediction_case random_case(random_stream *random, int axes, size_t count)
{
    fast_grid input = random_grid(random, axes, 160), output = random_grid(random, axes, 160);
    size_t fitted_on = random_below(random, 3);
    if (fitted_on == 2)
        memcpy(output.extents, input.extents, sizeof input.extents);
    const fast_grid *fitted = fitted_on == 0 ? &input : &output;
    int modes[FAST_MAX_AXES];
    random_modes(random, fitted, fitted, true, modes);
    return case_between(random, &input, &output, modes, count);
}

static void case_destroy(prediction_case *c)
{
    free(c->multiplier);
    free(c->bias);
    fields_destroy(&c->inputs);
    fields_destroy(&c->predictions);
}

/* Runs twice, so that whatever the first run leaves behind shows. */
static opl_status predict_on(const opl_options *options, const prediction_case *c,
                             const test_fields *predictions)
{
    const predictor_operations *operations = fourier_backend_for(options)->predictor;
    void *predictor;
    assert_ok(operations->create(&c->inputs.grid, &predictions->grid, c->modes, c->multiplier, c->bias,
                                 options, &predictor));
    opl_status status = OPL_OK;
    for (int run = 0; run < (options == &on_ref ? 1 : 2); run++) {
        memset(predictions->memory, 0xff, predictions->bytes);
        status = operations->run(predictor, &c->inputs.fields, &predictions->fields);
    }
    operations->free(predictor);
    return status;
}

static double tolerance_of(const prediction_case *c, const double complex *coefficients, size_t sample,
                           size_t o)
{
    double carried = 0, waves = 0, mean = 0;
    for (size_t j = 0; j < c->p; j++) {
        field_size size = field_size_of(&c->inputs, sample, (int)j);
        double gain = 0, gains = 0;
        for (size_t h = 0; h < c->half; h++) {
            double modulus = cabs(c->multiplier[(h * c->q + o) * c->p + j]);
            gain = hypot(gain, modulus);
            gains += modulus;
            *(h == 0 ? &mean : &waves) += 2 * modulus * cabs(coefficients[(sample * c->half + h) * c->p + j]);
        }
        carried += 2 * gain * fast_coefficient_bound(&c->inputs.grid, size.variance, size.energy) +
                   2 * gains * ref_coefficient_tolerance(&c->inputs.grid, size.energy, size.proved);
    }
    for (size_t h = 0; c->bias && h < c->half; h++)
        *(h == 0 ? &mean : &waves) += 2 * cabs(c->bias[h * c->q + o]);
    return prediction_tolerance(&c->predictions.grid, c->predictions.fields.single, 2 * (double)c->half,
                                carried, waves, mean + waves);
}

static size_t count_written(const test_fields *batch)
{
    size_t size = batch->fields.single ? sizeof(float) : sizeof(double), written = 0;
    for (size_t i = 0; i < batch->bytes / size; i++)
        written += !isnan(batch->fields.single ? ((float *)batch->memory)[i] : ((double *)batch->memory)[i]);
    return written;
}

static void expect_agreement(const prediction_case *c)
{
    fast_grid exact = c->predictions.grid;
    exact.single = false;
    size_t fields = c->inputs.fields.count * c->q;
    test_fields expected = fields_create(NULL, &exact, c->inputs.fields.count);
    assert_ok(predict_on(&on_ref, c, &expected));
    double complex *coefficients = coefficients_on(&on_fast, &c->inputs, c->modes, NULL);
    for (int variant = 0; next_variant(&variant);) {
        assert_ok(predict_on(&on_fast, c, &c->predictions));
        assert_int_equal(count_written(&c->predictions), fields * expected.points);
        for (size_t field = 0; field < fields; field++) {
            size_t sample = field / c->q, o = field % c->q;
            double tolerance = tolerance_of(c, coefficients, sample, o);
            for (size_t point = 0; point < expected.points; point++)
                assert_near(field_get(&c->predictions, sample, (int)o, point),
                            field_get(&expected, sample, (int)o, point), tolerance);
        }
    }
    free(coefficients);
    fields_destroy(&expected);
}

TEST(random_multipliers_give_the_reference_predictions)
{
    for (int i = 0; i < test_cases(120); i++) {
        random_stream random = test_case("predict", i);
        prediction_case c = random_case(&random, 1 + i % FAST_MAX_AXES, 1 + random_below(&random, 2));
        expect_agreement(&c);
        case_destroy(&c);
    }
}

TEST(grids_of_several_panels_and_chunks_agree)
{
    /* The extents of the inputs and of the predictions, and K. */
    const int sizes[][3][2] = {{{72, 40}, {76, 150}, {5, 1}},
                               {{40, 38}, {37, 140}, {6, 2}},
                               {{50, 50}, {7, 6}, {24, 24}},
                               {{6, 8}, {24, 26}, {20, 30}}};
    for (int i = 0; i < 2 * (int)COUNT_OF(sizes); i++) {
        random_stream random = test_case("large predict", i);
        const int(*size)[2] = sizes[i / 2];
        prediction_case c =
            case_between(&random, &(fast_grid){2, 1, {size[0][0], size[0][1]}, {0}, i % 2},
                         &(fast_grid){2, 1, {size[1][0], size[1][1]}, {0}, i % 2}, size[2], 2);
        expect_agreement(&c);
        case_destroy(&c);
    }
}

/* Few modes go with the axes reversed, and the last case by transposition. */
TEST(column_major_fields_agree)
{
    const struct {
        fast_grid input, output;
        int modes[FAST_MAX_AXES];
    } cases[] = {{{2, 1, {33, 20}}, {2, 1, {33, 20}}, {5, 2}},
                 {{2, 2, {18, 40}, {0.5}}, {2, 3, {21, 6}, {0, 0.25}}, {2, 3}},
                 {{2, 1, {4, 70}}, {2, 2, {6, 9}}, {2, 0}},
                 {{3, 2, {9, 8, 17}, {0, 0, 0.5}}, {3, 1, {16, 3, 18}, {0.5}}, {1, 2, 3}},
                 {{4, 1, {5, 4, 6, 7}}, {4, 1, {4, 3, 2, 5}}, {1, 0, 2, 1}},
                 {{2, 1, {17, 19}}, {2, 1, {20, 16}}, {8, 7}}};
    for (int i = 0; i < 2 * (int)COUNT_OF(cases); i++) {
        random_stream random = test_case("column-major predict", i);
        fast_grid input = cases[i / 2].input, output = cases[i / 2].output;
        input.single = output.single = i % 2;
        size_t count = 1 + random_below(&random, 2);
        prediction_case c = case_between(&random, &input, &output, cases[i / 2].modes, count);
        fields_destroy(&c.inputs);
        fields_destroy(&c.predictions);
        const char *order = &"3210"[FAST_MAX_AXES - input.axes];
        c.inputs = fields_in_order(&input, count, order, (int)random_below(&random, 2));
        c.predictions = fields_in_order(&output, count, order, (int)random_below(&random, 2));
        fields_fill(&random, &c.inputs);
        expect_agreement(&c);
        case_destroy(&c);
    }
}

TEST(a_line_of_prime_length_takes_modes_past_its_own)
{
    for (int single = 0; single < 2; single++) {
        random_stream random = test_case("prime line", single);
        prediction_case c = case_between(&random, &(fast_grid){1, 1, {640}, {0}, single},
                                         &(fast_grid){1, 1, {503}, {0}, single}, (int[]){300}, 1);
        expect_agreement(&c);
        case_destroy(&c);
    }
}

static prediction_case shaped_prediction(random_stream *random, int i, size_t count)
{
    fast_grid grid = shaped_grid(&shaped_cases[i / 2], i % 2);
    return case_between(random, &grid, &grid, shaped_cases[i / 2].modes, count);
}

TEST(shapes_with_paths_of_their_own_agree)
{
    for (int i = 0; i < 2 * SHAPED_CASES; i++) {
        random_stream random = test_case("shaped predict", i);
        prediction_case c = shaped_prediction(&random, i, 1);
        expect_agreement(&c);
        case_destroy(&c);
    }
}

TEST(floats_take_a_multiplier_that_no_float_holds)
{
    const double units[][2] = {{1e-30, 1e60}, {1e30, 1e-60}, {1e15, 1e-45}, {1e-10, 1e40}, {1, 0}};
    for (int i = 0; i < (int)COUNT_OF(units); i++) {
        random_stream random = test_case("predict units", i);
        prediction_case c = shaped_prediction(&random, i == 1 ? 3 : 1, 1); /* an odd grid for one of them */
        for (size_t h = 0; h < c.half; h++)
            c.multiplier[h] *= units[i][1];
        for (size_t h = 0; c.bias && h < c.half; h++)
            c.bias[h] *= units[i][0] * units[i][1];
        for (size_t point = 0; point < c.inputs.points; point++)
            field_set(&c.inputs, 0, 0, point, units[i][0] * random_normal(&random));
        expect_agreement(&c);
        case_destroy(&c);
    }
}

TEST(a_refused_batch_leaves_no_trace_in_the_next)
{
    const opl_options hasty = {.threads = 1, .scratch_predictions = 1};
    const predictor_operations *operations = fourier_fast_backend.predictor;
    for (int i = 0; i < 2 * SHAPED_CASES; i++) {
        random_stream random = test_case("refused batch", i);
        prediction_case c = shaped_prediction(&random, i, 2);
        test_fields expected = fields_create(NULL, &c.predictions.grid, 2);
        test_fields actual = fields_create(NULL, &c.predictions.grid, 2);
        assert_ok(predict_on(&on_fast, &c, &expected));
        void *predictor;
        assert_ok(operations->create(&c.inputs.grid, &actual.grid, c.modes, c.multiplier, c.bias, &hasty,
                                     &predictor));
        double last = field_get(&c.inputs, 1, 0, c.inputs.points - 1);
        field_set(&c.inputs, 1, 0, c.inputs.points - 1, NAN);
        assert_fails(operations->run(predictor, &c.inputs.fields, &actual.fields), OPL_ERROR_DATA, "finite");
        field_set(&c.inputs, 1, 0, c.inputs.points - 1, last);
        assert_ok(operations->run(predictor, &c.inputs.fields, &actual.fields));
        assert_memory_equal(actual.memory, expected.memory, actual.bytes);
        operations->free(predictor);
        fields_destroy(&expected);
        fields_destroy(&actual);
        case_destroy(&c);
    }
}

TEST(nothing_is_written_if_an_input_is_not_finite)
{
    for (int i = 0; i < test_cases(80); i++) {
        random_stream random = test_case("predict not finite", i);
        size_t count = 1 + random_below(&random, 3);
        prediction_case c = random_case(&random, 1 + i % FAST_MAX_AXES, count);
        field_set(&c.inputs, count - 1, (int)c.p - 1, random_below(&random, c.inputs.points),
                  i % 3 ? NAN : -INFINITY);
        for (int variant = 0; next_variant(&variant);) {
            assert_fails(predict_on(&on_fast, &c, &c.predictions), OPL_ERROR_DATA, "finite");
            assert_int_equal(count_written(&c.predictions), 0);
        }
        case_destroy(&c);
    }
}

/* With many modes, a pass of its own looks at a batch first. */
TEST(nothing_is_written_if_any_point_of_a_column_major_input_is_not_finite)
{
    random_stream random = test_case("column-major not finite", 0);
    fast_grid grid = {3, 1, {9, 2, 8}};
    prediction_case c = case_between(&random, &grid, &grid, (int[]){4, 0, 3}, 2);
    fields_destroy(&c.inputs);
    c.inputs = fields_in_order(&grid, 2, "210", 1);
    for (size_t point = 0; point < c.inputs.points; point++) {
        fields_fill(&random, &c.inputs);
        field_set(&c.inputs, 1, 0, point, NAN);
        assert_fails(predict_on(&on_fast, &c, &c.predictions), OPL_ERROR_DATA, "finite");
        assert_int_equal(count_written(&c.predictions), 0);
    }
    case_destroy(&c);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_multipliers_give_the_reference_predictions),
        cmocka_unit_test(grids_of_several_panels_and_chunks_agree),
        cmocka_unit_test(column_major_fields_agree),
        cmocka_unit_test(a_line_of_prime_length_takes_modes_past_its_own),
        cmocka_unit_test(shapes_with_paths_of_their_own_agree),
        cmocka_unit_test(floats_take_a_multiplier_that_no_float_holds),
        cmocka_unit_test(a_refused_batch_leaves_no_trace_in_the_next),
        cmocka_unit_test(nothing_is_written_if_an_input_is_not_finite),
        cmocka_unit_test(nothing_is_written_if_any_point_of_a_column_major_input_is_not_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
