/* The pca basis, by each of its methods. */
#include "kinds/coded/coded.h"
#include "kinds/coded/pca/pca.h"
#include "tests/coded/cases.h"
#include <math.h>
#include <stdlib.h>

/* Fields of 3 + noise, whose size falls like decay^j along the points. */
static opl_view decaying(int seed, size_t samples, size_t points, double decay)
{
    opl_view x = noise(seed, EXTENTS(samples, points));
    for (size_t i = 0; i < samples * points; i++)
        values_of(&x)[i] = 3 + values_of(&x)[i] * pow(decay, (double)(i * 7 % points));
    return x;
}

static const coded_side *input_side(const opl_model *model)
{
    return ((const coded_model *)model->state)->sides;
}

/* Tall data take the covariance, and wide data the snapshots. */
TEST(the_error_is_the_eigenvalue_tail_and_lemma_2_holds)
{
    for (int i = 0; i < 4; i++) {
        size_t samples = i % 2 ? 12 : 40, points = 20, kept = 5, rank = i % 2 ? samples - (i < 2) : points;
        opl_view x = decaying(i, samples, points, 0.8);
        opl_options options =
            *OPTIONS(.basis = ALL_AXES(OPL_BASIS_PCA), .modes = ALL_AXES((int)rank), .uncentered = i / 2);
        const coded_side *whole = input_side(fitted(&x, &x, &options));
        options.modes.values[0] = (int)kept;
        const opl_model *model = fitted(&x, &x, &options);
        double tail = 0;
        for (size_t k = kept; k < rank; k++)
            tail += whole->variances[k];
        assert_int_equal(whole->code.size, rank);
        assert_near(training_figure(model, "mse"), tail, 1e-12);

        const coded_side *coded = input_side(model);
        random_stream stream = test_case("lemma 2", i);
        const double *u = random_values(&stream, points), *v = random_values(&stream, points);
        FOR_BACKENDS (backend) {
            const double *a = encoded(coded, &coded->grid, backend, u),
                         *b = encoded(coded, &coded->grid, backend, v);
            const double *from_a = decoded(coded, &coded->grid, backend, a),
                         *from_b = decoded(coded, &coded->grid, backend, b);
            assert_at_most(squared_distance(a, b, kept), squared_distance(u, v, points) / (double)points);
            assert_near(squared_distance(from_a, from_b, points) / (double)points,
                        squared_distance(a, b, kept), 1e-12);
            assert_near(squared_distance(from_a, v, points) / (double)points,
                        squared_distance(a, b, kept) + squared_distance(from_b, v, points) / (double)points,
                        1e-12);
        }
    }
}

typedef struct {
    size_t kept;
    double captured, total;
} finding;

/* `captured` is measured on the rows, so it holds the vectors to account too. */
static finding find_with(opl_status (*method)(pca_problem *, pca_spectrum *), const opl_view *x,
                         pca_size wanted)
{
    const opl_options *options = OPTIONS(.threads = 1);
    opl_source sources[2];
    sample_pairs pairs;
    assert_ok(sources_over_views(x, x, sources));
    assert_ok(pairs_open(&pairs, &sources[0], &sources[1], options, NULL));
    coded_side values = side_of_values(&pairs.input.shape);
    code_source source = {&pairs, &(symmetry_group){.size = 1, .copies = 1}, options};
    pca_problem problem = {
        .rows = pairs.total, .length = values.code.size, .wanted = wanted, .options = options};
    pca_spectrum spectrum = {0};
    assert_ok(codes_open(&source, &values, NULL, &problem.values));
    assert_ok(method(&problem, &spectrum));
    finding found = {pca_kept(&problem, &spectrum), 0, spectrum.total};
    for (size_t i = 0; i < found.kept * problem.rows; i++) {
        double product = 0;
        for (size_t j = 0; j < problem.length; j++)
            product += spectrum.vectors[i / problem.rows * problem.length + j] *
                       values_of(x)[i % problem.rows * problem.length + j];
        found.captured += product * product / (double)problem.length;
    }
    free(spectrum.vectors);
    free(spectrum.squares);
    codes_close(&problem.values);
    pairs_close(&pairs);
    return found;
}

TEST(the_three_methods_agree)
{
    opl_view x = decaying(5, 290, 270, 0.96);
    const pca_size sizes[] = {{1, 10}, {0.99999, 270}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        finding exact = find_with(pca_by_covariance, &x, sizes[i]),
                dual = find_with(pca_by_snapshots, &x, sizes[i]);
        finding random = find_with(pca_by_iteration, &x, sizes[i]);
        assert_true(i == 0 ? exact.kept == 10
                           : exact.kept > 64 && exact.captured >= sizes[i].energy * exact.total);
        assert_int_equal(dual.kept, exact.kept);
        assert_int_equal(random.kept, exact.kept);
        assert_near(dual.captured, exact.captured, 1e-12 * exact.total);
        assert_near(random.captured, exact.captured, 1e-3 * (exact.total - exact.captured));
    }
}

TEST(components_that_are_only_rounding_are_left_out)
{
    opl_view x = noise(1, EXTENTS(30, 16)), constant = affine(&x, 0, 101325.1, OPL_FLOAT64);
    for (size_t i = 0; i < 30 * 16UL; i++)
        values_of(&x)[i] = values_of(&x)[i - i % 16 + i % 16 % 3];
    const opl_options *options = OPTIONS(.basis = ALL_AXES(OPL_BASIS_PCA), .modes = ALL_AXES(10));
    assert_int_equal(input_side(fitted(&x, &x, options))->code.size, 3);
    const opl_model *model = fitted(&constant, &constant, options);
    assert_int_equal(input_side(model)->code.size, 1);
    opl_view y = predicted(model, &x, NULL);
    assert_at_most(largest_difference(&y, &constant), 1e-9);
}

TEST(the_two_stages_see_their_own_samples)
{
    opl_view x = noise(1, EXTENTS(40, 6)), y = noise(2, EXTENTS(40, 6));
    for (size_t i = 10 * 6UL; i < 40 * 6UL; i++)
        values_of(&y)[i] = 2 * values_of(&x)[i];
    opl_options options = *OPTIONS(.basis = ALL_AXES(OPL_BASIS_PCA), .modes = ALL_AXES(6), .bias = 1);
    opl_view first_x = some_samples(x, 0, 10), first_y = some_samples(y, 0, 10);
    const opl_model *of_first = fitted(&first_x, &first_y, &options);
    options.encoder_share = 0.25;
    const opl_model *model = fitted(&x, &y, &options);
    assert_true(same_array(model, of_first, "output_components"));
    opl_view doubled = affine(&x, 2, 0, OPL_FLOAT64), prediction = predicted(model, &x, NULL);
    assert_at_most(largest_difference(&prediction, &doubled), 1e-12);
    assert_true(checked(model, &x, &y, NULL).passed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(the_error_is_the_eigenvalue_tail_and_lemma_2_holds),
        API_TEST(the_three_methods_agree),
        API_TEST(components_that_are_only_rounding_are_left_out),
        API_TEST(the_two_stages_see_their_own_samples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
