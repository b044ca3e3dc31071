/* What only a C caller of the transform meets: its own result arrays, sources, and the progress callback. */
#include "ref/coefficient.h"
#include "tests/api/samples.h"
#include <math.h>
#include <stdbool.h>
#include <string.h>

/* More samples than the reference takes at once. */
enum { SAMPLES = 150, POINTS = 8, MODES = 7 };

static double complex found[SAMPLES][MODES];
static double bounds[SAMPLES][MODES];
static opl_view coefficients, bound;

static void clear_results(void)
{
    coefficients = opl_view_dense(memset(found, 0, sizeof found), OPL_COMPLEX128, EXTENTS(SAMPLES, 1, MODES));
    bound = opl_view_dense(memset(bounds, 0, sizeof bounds), OPL_FLOAT64, EXTENTS(SAMPLES, 1, MODES));
}

static bool results_are_clear(void)
{
    for (int k = 0; k < SAMPLES * MODES; k++)
        if (found[k / MODES][k % MODES] != 0 || bounds[k / MODES][k % MODES] != 0)
            return false;
    return true;
}

TEST(each_field_gets_the_proved_bound)
{
    opl_view x = noise(1, EXTENTS(SAMPLES, POINTS + 1));
    clear_results();
    assert_ok(opl_transform(&x, OPTIONS(.backend = OPL_BACKEND_REF, .points = ALL_AXES(OPL_POINTS_CLOSED)),
                            &coefficients, &bound));
    for (size_t i = 0; i < SAMPLES; i++)
        for (int k = 0; k < MODES; k++)
            assert_near(bounds[i][k], ref_coefficient_bound(values_of(&x) + i * (POINTS + 1), POINTS), 0);
}

TEST(results_may_have_any_strides)
{
    static double complex transposed[MODES][SAMPLES];
    opl_view x = noise(1, EXTENTS(SAMPLES, POINTS));
    opl_view other = {
        transposed, OPL_COMPLEX128, 3, {SAMPLES, 1, MODES}, {sizeof **transposed, 0, sizeof *transposed}};
    FOR_BACKENDS (backend) {
        const opl_options *options = OPTIONS(.backend = backend, .scratch_predictions = 1);
        clear_results();
        assert_ok(opl_transform(&x, options, &coefficients, NULL));
        assert_ok(opl_transform(&x, options, &other, NULL));
        assert_false(results_are_clear());
        for (int k = 0; k < SAMPLES * MODES; k++)
            assert_true(transposed[k % MODES][k / MODES] == found[k / MODES][k % MODES]);
    }
}

static const void *entry(const opl_view *part, size_t sample, size_t mode)
{
    return (const char *)part->data + sample * part->strides[0] + mode * part->strides[2];
}

TEST(sources_are_read_in_any_part_and_order)
{
    opl_view x = noise(1, EXTENTS(SAMPLES, POINTS)), part;
    opl_source *inputs, *results, *bound_source = NULL;
    assert_ok(opl_source_from_view(&x, "x", &inputs));
    FOR_BACKENDS (backend) {
        const opl_options *options = OPTIONS(.backend = backend);
        clear_results();
        assert_ok(opl_transform(&x, options, &coefficients, backend ? &bound : NULL));
        assert_ok(opl_transform_source(inputs, options, &results, backend ? &bound_source : NULL));
        for (const size_t *first = (size_t[]){140, 3, 70, 0}; *first; first++) {
            assert_ok(opl_source_read(results, (size_t[]){*first, 0, 2}, (size_t[]){5, 1, 3}, &part));
            assert_memory_equal(entry(&part, 4, 2), &found[*first + 4][4], sizeof **found);
        }
        opl_source_free(results);
    }
    opl_source_free(inputs);
    assert_ok(opl_source_read(bound_source, (size_t[]){140, 0, 2}, (size_t[]){5, 1, 3}, &part));
    assert_memory_equal(entry(&part, 4, 2), &bounds[144][4], sizeof **bounds);
    opl_source_free(bound_source);
}

TEST(a_failed_call_leaves_its_results_untouched)
{
    opl_view x = noise(1, EXTENTS(SAMPLES, 9000));
    clear_results();
    FOR_BACKENDS (backend) {
        const opl_options *options = OPTIONS(.backend = backend, .threads = 1, .modes = ALL_AXES(MODES / 2));
        values_of(&x)[SAMPLES * 9000 - 1] = NAN;
        assert_fails(opl_transform(&x, options, &coefficients, backend ? &bound : NULL), OPL_ERROR_DATA,
                     "sample 149");
        assert_true(results_are_clear());
    }
}

TEST(bad_arguments)
{
    opl_view x = noise(1, EXTENTS(SAMPLES, POINTS)), shape;
    const opl_options *reference = OPTIONS(.backend = OPL_BACKEND_REF);
    clear_results();
    assert_fails(opl_transform(NULL, NULL, &coefficients, NULL), OPL_ERROR_ARGUMENT, "inputs");
    assert_fails(opl_transform(&x, NULL, NULL, NULL), OPL_ERROR_ARGUMENT, "coefficients");
    assert_fails(opl_transform_shape(&x, NULL, NULL), OPL_ERROR_ARGUMENT, "shape");
    assert_fails(opl_transform_source(NULL, NULL, &(opl_source *){NULL}, NULL), OPL_ERROR_ARGUMENT, "inputs");
    assert_fails(opl_transform(&x, NULL, &coefficients, &bound), OPL_ERROR_ARGUMENT, "--backend ref");
    assert_fails(opl_transform(&x, NULL, &bound, NULL), OPL_ERROR_ARGUMENT, "give complex128 (150, 1, 7)");
    assert_fails(opl_transform(&x, reference, &coefficients, &x), OPL_ERROR_ARGUMENT,
                 "give float64 (150, 1, 7)");
    const double positions[POINTS] = {0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.9};
    assert_fails(opl_transform_shape(&x, OPTIONS(.coordinates = {{POINTS, positions}}), &shape),
                 OPL_ERROR_DATA, "uniform grid");
    opl_view without_data = opl_view_dense(NULL, OPL_FLOAT32, EXTENTS(SAMPLES, POINTS));
    assert_ok(opl_transform_shape(&without_data, NULL, &shape));
    assert_fails(opl_transform(&x, NULL, &shape, NULL), OPL_ERROR_ARGUMENT, "must not be NULL");
    assert_true(results_are_clear());
}

static opl_reply cancel_midway(void *context, const opl_progress *progress)
{
    *(opl_progress *)context = *progress;
    return progress->done > 0 ? OPL_REPLY_CANCEL : OPL_REPLY_CONTINUE;
}

TEST(the_reference_can_be_cancelled_within_a_sample)
{
    opl_view x = noise(1, EXTENTS(1, 8191)), part;
    opl_progress last;
    opl_source *inputs, *results;
    assert_ok(opl_source_from_view(&x, "x", &inputs));
    assert_ok(opl_transform_source(
        inputs, OPTIONS(.backend = OPL_BACKEND_REF, .progress = cancel_midway, .progress_context = &last),
        &results, NULL));
    assert_fails(opl_source_read(results, (size_t[3]){0}, (size_t[]){1, 1, 1}, &part), OPL_CANCELLED,
                 "transforming");
    assert_true(last.total == 4096 && last.done < last.total / 10);
    opl_source_free(results);
    opl_source_free(inputs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(each_field_gets_the_proved_bound),
        API_TEST(results_may_have_any_strides),
        API_TEST(sources_are_read_in_any_part_and_order),
        API_TEST(a_failed_call_leaves_its_results_untouched),
        API_TEST(bad_arguments),
        API_TEST(the_reference_can_be_cancelled_within_a_sample),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
