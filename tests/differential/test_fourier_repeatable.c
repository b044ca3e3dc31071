/* The same fit gives the same bytes, whatever the threads, the batches, the addresses or the wisdom of earlier calls. */
#include "fourier_cases.h"
#include "tolerances.h"
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { SAMPLES = 75, KINDS = 12 };

/* Several blocks of samples. Bits of `kind` choose the precision, the centring, and few modes or one channel. */
static test_pairs several_blocks(int kind)
{
    random_stream random = test_case("repeatable", kind);
    fast_grid grid = {2, kind & 8 ? 1 : 2, {72, 64}, {0}, kind & 1};
    test_pairs pairs = {.problem = {grid, grid, {kind & 4 ? 3 : 35, 31}}, .centered = kind & 2};
    pairs.inputs = fields_create(&random, &grid, SAMPLES);
    pairs.outputs = fields_create(&random, &grid, SAMPLES);
    fields_fill(&random, &pairs.inputs);
    fields_fill(&random, &pairs.outputs);
    return pairs;
}

static void expect_same_bytes(const fast_moments *a, const fast_moments *b)
{
    size_t p = (size_t)a->p, q = (size_t)a->q;
    assert_int_equal(a->samples, b->samples);
    assert_memory_equal(a->gram, b->gram, a->modes * p * p * sizeof *a->gram);
    assert_memory_equal(a->cross, b->cross, a->modes * q * p * sizeof *a->cross);
    assert_memory_equal(a->power, b->power, a->modes * q * sizeof *a->power);
    assert_memory_equal(a->energy, b->energy, (p + q) * sizeof *a->energy);
    assert_memory_equal(a->variance, b->variance, (p + q) * sizeof *a->variance);
    if (a->centered)
        assert_memory_equal(a->mean, b->mean, a->modes * (p + q) * sizeof *a->mean);
}

TEST(statistics_do_not_depend_on_threads_or_batches)
{
    const size_t runs[][2] = {{1, 1}, {1, 7}, {2, SAMPLES}, {2, 20}, {3, 37}, {8, 50}};
    for (int kind = 0; kind < KINDS; kind++) {
        test_pairs pairs = several_blocks(kind);
        fast_moments expected = moments_on(&on_fast, &pairs, 0, SAMPLES, SAMPLES);
        for (size_t i = 0; i < COUNT_OF(runs); i++) {
            opl_options options = {.threads = (int)runs[i][0]};
            fast_moments actual = moments_on(&options, &pairs, 0, SAMPLES, runs[i][1]);
            expect_same_bytes(&actual, &expected);
            moments_release(&actual);
        }
        moments_release(&expected);
        pairs_destroy(&pairs);
    }
}

TEST(sums_start_again_once_taken)
{
    test_pairs pairs = several_blocks(2);
    fast_moments expected = moments_on(&on_fast, &pairs, 0, SAMPLES, SAMPLES), actual;
    assert_ok(moments_create(&pairs.problem, true, &actual));
    fast_sums *sums;
    assert_int_equal(fast_sums_create(&pairs.problem.input, &pairs.problem.output, pairs.problem.modes, true,
                                      &(fast_effort){.threads = 2}, &sums),
                     FAST_OK);
    for (int pass = 0; pass < 2; pass++) {
        assert_int_equal(fast_sums_add(sums, &pairs.inputs.fields, &pairs.outputs.fields), FAST_OK);
        fast_sums_take(sums, &actual);
        expect_same_bytes(&actual, &expected);
    }
    field_set(&pairs.outputs, SAMPLES / 2, 1, 5, NAN);
    assert_int_equal(fast_sums_add(sums, &pairs.inputs.fields, &pairs.outputs.fields), FAST_NOT_FINITE);
    fast_sums_free(sums);
    moments_release(&actual);
    moments_release(&expected);
    pairs_destroy(&pairs);
}

/* The inputs' predictions by some multiplier. */
static test_fields predictions_of(const test_pairs *pairs, const double complex *multiplier, int threads,
                                  size_t batch)
{
    test_fields predictions = fields_create(NULL, &pairs->problem.output, SAMPLES);
    fast_predictor *predictor;
    assert_int_equal(fast_predictor_create(&pairs->problem.input, &pairs->problem.output,
                                           pairs->problem.modes, multiplier, NULL,
                                           &(fast_effort){.threads = threads}, &predictor),
                     FAST_OK);
    for (size_t first = 0; first < SAMPLES; first += batch) {
        fast_fields inputs = fields_slice(&pairs->inputs.fields, first, size_min(batch, SAMPLES - first));
        fast_fields outputs = fields_slice(&predictions.fields, first, inputs.count);
        assert_int_equal(fast_predictor_run(predictor, &inputs, &outputs), FAST_OK);
    }
    fast_predictor_free(predictor);
    return predictions;
}

TEST(predictions_and_coefficients_do_not_depend_on_threads_or_batches)
{
    for (int kind = 0; kind < KINDS; kind++) {
        test_pairs pairs = several_blocks(kind);
        double complex *serial = coefficients_on(&on_fast, &pairs.inputs, pairs.problem.modes, NULL);
        double complex *parallel =
            coefficients_on(&(opl_options){.threads = 3}, &pairs.inputs, pairs.problem.modes, NULL);
        size_t fields = SAMPLES * (size_t)pairs.problem.input.channels;
        assert_memory_equal(serial, parallel,
                            fields * fourier_half_count(2, pairs.problem.modes) * sizeof *serial);
        fast_moments moments = moments_on(&on_fast, &pairs, 0, 2, 2);
        test_fields singly = predictions_of(&pairs, moments.cross, 1, 1);
        test_fields together = predictions_of(&pairs, moments.cross, 3, 60);
        assert_memory_equal(singly.memory, together.memory, singly.bytes);
        fields_destroy(&singly);
        fields_destroy(&together);
        moments_release(&moments);
        free(serial);
        free(parallel);
        pairs_destroy(&pairs);
    }
}

/* The same values, `shift` bytes past the start of a cache line. */
static test_fields moved(const test_fields *batch, size_t shift)
{
    test_fields copy = fields_create(NULL, &batch->grid, 1);
    free(copy.memory);
    copy.memory = aligned_alloc(64, batch->bytes + 64);
    assert_non_null(copy.memory);
    *(void **)copy.fields.samples = memcpy((char *)copy.memory + shift, batch->memory, batch->bytes);
    return copy;
}

TEST(direct_sums_do_not_depend_on_alignment)
{
    for (int single = 0; single < 2; single++) {
        random_stream random = test_case("alignment", single);
        fast_grid grid = {2, 1, {140, 272}, {0}, single};
        test_fields field = fields_create(NULL, &grid, 1);
        fields_fill(&random, &field);
        for (int variant = 0; next_variant(&variant);) {
            test_pairs pairs = {{grid, grid, {13, 2}}, moved(&field, 0), moved(&field, 0)};
            fast_moments expected = moments_on(&on_fast, &pairs, 0, 1, 1);
            fast_predictor *predictor;
            assert_int_equal(fast_predictor_create(&grid, &grid, pairs.problem.modes, expected.cross, NULL,
                                                   &(fast_effort){.threads = 1}, &predictor),
                             FAST_OK);
            assert_int_equal(fast_predictor_run(predictor, &pairs.inputs.fields, &pairs.outputs.fields),
                             FAST_OK);
            for (size_t shift = 8; shift < 64; shift += 24) {
                test_pairs shifted = {pairs.problem, moved(&field, shift), moved(&field, 64 - shift)};
                fast_moments actual = moments_on(&on_fast, &shifted, 0, 1, 1);
                expect_same_bytes(&actual, &expected);
                assert_int_equal(
                    fast_predictor_run(predictor, &shifted.inputs.fields, &shifted.outputs.fields), FAST_OK);
                assert_memory_equal(shifted.outputs.fields.samples[0], pairs.outputs.memory, field.bytes);
                moments_release(&actual);
                pairs_destroy(&shifted);
            }
            fast_predictor_free(predictor);
            moments_release(&expected);
            pairs_destroy(&pairs);
        }
        fields_destroy(&field);
    }
}

static void *plan_many_grids(void *failures)
{
    for (int extent = 2; extent < 120; extent++) {
        fast_transform *transform = NULL;
        *(int *)failures += fast_transform_create(&(fast_grid){2, 1, {extent, extent + 1}, {0}, extent % 2},
                                                  (int[]){extent / 2, 1}, &(fast_effort){.threads = 1},
                                                  &transform) != FAST_OK;
        fast_transform_free(transform);
    }
    return NULL;
}

TEST(threads_may_plan_at_once)
{
    pthread_t threads[4];
    int failures[COUNT_OF(threads)] = {0};
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, plan_many_grids, &failures[i]), 0);
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_int_equal(failures[i], 0);
    }
}

static ino_t identity_of(const char *path)
{
    struct stat about;
    assert_int_equal(stat(path, &about), 0);
    return about.st_ino;
}

TEST(wisdom_is_saved_once_and_changes_no_other_fit)
{
    opl_options wise = {.threads = 1, .wisdom = test_path("wisdom")};
    test_pairs pairs = several_blocks(0);
    pairs.problem.output.single = true;
    fast_moments plain = moments_on(&on_fast, &pairs, 0, 3, 3), measured = moments_on(&wise, &pairs, 0, 3, 3);
    ino_t saved = identity_of(wise.wisdom);
    fast_moments recalled = moments_on(&wise, &pairs, 0, 3, 3), later = moments_on(&on_fast, &pairs, 0, 3, 3);
    assert_int_equal(identity_of(wise.wisdom), saved);
    expect_same_bytes(&recalled, &measured);
    expect_same_bytes(&later, &plain);
    double error = 2 * fast_coefficient_bound(&pairs.problem.output, plain.variance[2], plain.energy[2]);
    for (size_t h = 0; h < plain.modes; h++)
        assert_near(sqrt(measured.power[2 * h]), sqrt(plain.power[2 * h]), error);
    moments_release(&plain);
    moments_release(&measured);
    moments_release(&recalled);
    moments_release(&later);
    pairs_destroy(&pairs);
}

static opl_status plan_with(const char *wisdom, const char *contents)
{
    FILE *file = contents ? fopen(wisdom, "w") : NULL;
    assert_true(!contents || (file && fputs(contents, file) >= 0 && fclose(file) == 0));
    const transform_operations *transforms = fourier_fast_backend.transform;
    void *transform = NULL;
    opl_status status = transforms->create(&(fast_grid){1, 1, {8}, {0}, false}, (int[]){3},
                                           &(opl_options){.threads = 1, .wisdom = wisdom}, &transform);
    transforms->free(transform);
    return status;
}

TEST(only_wisdom_is_ever_overwritten)
{
    const char *path = test_path("other");
    assert_int_equal(plan_with(path, "(fftw-0.1 fftw_wisdom #x1 #x2 #x3 #x4\n)\n"), OPL_OK);
    assert_int_equal(plan_with(path, "(fftw-3.3"), OPL_OK);
    assert_int_equal(plan_with(path, ""), OPL_OK);
    ino_t before = identity_of(path);
    assert_int_equal(plan_with(path, "a thesis\n"), OPL_ERROR_FILE);
    assert_int_equal(identity_of(path), before);
    assert_int_equal(plan_with(test_path("."), NULL), OPL_ERROR_FILE);
    assert_int_equal(plan_with(test_path("missing/wisdom"), NULL), OPL_ERROR_FILE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(statistics_do_not_depend_on_threads_or_batches),
        cmocka_unit_test(sums_start_again_once_taken),
        cmocka_unit_test(predictions_and_coefficients_do_not_depend_on_threads_or_batches),
        cmocka_unit_test(direct_sums_do_not_depend_on_alignment),
        cmocka_unit_test(threads_may_plan_at_once),
        cmocka_unit_test(wisdom_is_saved_once_and_changes_no_other_fit),
        cmocka_unit_test(only_wisdom_is_ever_overwritten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
