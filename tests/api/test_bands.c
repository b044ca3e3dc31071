/* Error bands and the warning for unfamiliar inputs, where only C reaches: plans, and calibrating on folds. */
#include "assess/calibrate.h"
#include "kinds/registry.h"
#include "model/watcher.h"
#include "support/options.h"
#include "tests/api/samples.h"
#include <string.h>

enum { SAMPLES = 120, POINTS = 16, FOLDS = 4, LONGEST_WARNING = 512 };
#define KERNEL .map = OPL_MAP_KERNEL, .kernel = OPL_KERNEL_GAUSSIAN, .length_scale = 0.3, .ridge = 1e-9

static void count_warning(void *count, const char *message)
{
    assert_non_null(strstr(message, "unfamiliar"));
    ++*(int *)count;
}

static const opl_model *calibrated_multiplier(void)
{
    opl_view x = noise(1, EXTENTS(SAMPLES, POINTS)), y = noise(2, EXTENTS(SAMPLES, POINTS));
    opl_model *model;
    assert_ok(opl_calibrate(fitted(&y, &x, NULL), &x, &y, NULL, &model));
    return kept(model);
}

TEST(a_time_loop_is_warned_once)
{
    opl_view usual = noise(3, EXTENTS(1, POINTS)), large = affine(&usual, 8, 0, OPL_FLOAT64);
    opl_view next = zeros(EXTENTS(1, POINTS));
    int warnings = 0;
    opl_plan *plan;
    assert_ok(opl_plan_create(calibrated_multiplier(), &usual, &next,
                              OPTIONS(.warning = count_warning, .warning_context = &warnings), &plan));
    for (int step = 0; step < 6; step++) {
        assert_ok(opl_plan_predict(plan, step < 3 ? &usual : &large, &next));
        assert_int_equal(warnings, step >= 3);
    }
    opl_plan_free(plan);
}

TEST(a_plan_gives_the_spread_of_one_sample)
{
    const opl_model *model = calibrated_multiplier();
    opl_view x = noise(3, EXTENTS(4, POINTS)), one = some_samples(x, 2, 1),
             spread = zeros(EXTENTS(1, POINTS));
    opl_view expected = some_samples(predicted(model, &x, OPTIONS(.spread = 1)), 2, 1);
    opl_plan *plan;
    assert_ok(opl_plan_create(model, &one, &spread, OPTIONS(.spread = 1), &plan));
    assert_ok(opl_plan_predict(plan, &one, &spread));
    assert_near(largest_difference(&spread, &expected), 0, 0);
    opl_view slopes = zeros(EXTENTS(1, POINTS));
    assert_fails(opl_plan_gradient(plan, &one, &spread, &slopes, NULL), OPL_ERROR_UNSUPPORTED, "--spread");
    assert_fails(opl_gradient(model, &one, &spread, OPTIONS(.spread = 1), &slopes, NULL),
                 OPL_ERROR_UNSUPPORTED, "--spread");
    values_of(&one)[5] = NAN;
    assert_fails(opl_plan_predict(plan, &one, &spread), OPL_ERROR_DATA, "holds a NaN");
    opl_plan_free(plan);
}

static void keep_warning(void *text, const char *message)
{
    snprintf(text, LONGEST_WARNING, "%s", message);
}

TEST(a_window_is_named_by_its_trajectory_and_latest_step)
{
    opl_view u = noise(1, EXTENTS(30, 5, POINTS));
    const opl_model *model = fitted(&u, NULL, OPTIONS(KERNEL, .layout = "nsx", .history = 2));
    values_of(&u)[(7 * 5 + 2) * POINTS] = 100;
    char message[LONGEST_WARNING] = "";
    const opl_options *options = OPTIONS(.warning = keep_warning, .warning_context = message);
    opl_source source;
    sample_pairs pairs;
    sample_batch batch;
    input_watcher *watcher;
    assert_ok(source_over_view(&u, "u", &source));
    assert_ok(pairs_open(&pairs, &source, NULL, options, model->sides));
    assert_ok(
        watcher_create(model, (field_shape[]){pairs.input.shape, pairs.output.shape}, options, &watcher));
    for (size_t first = 0; first < pairs.count; first += batch.inputs.count) {
        assert_ok(pairs_fetch(&pairs, first, 4, &batch));
        assert_ok(watcher_see(watcher, &pairs.input, &batch));
    }
    watcher_warn(watcher, "u", &pairs.input.windows);
    assert_non_null(strstr(message, "trajectories 7 at step 2 and 7 at step 3 ("));
    watcher_free(watcher);
    pairs_close(&pairs);
}

/* The kernel passes through its own samples, so bands from any that a fit saw would cover almost nothing. */
TEST(folds_calibrate_a_model_that_saw_every_sample)
{
    opl_view x = noise(1, EXTENTS(SAMPLES, POINTS)), y = noise(2, EXTENTS(SAMPLES, POINTS));
    opl_options options;
    opl_source sources[2];
    sample_pairs pairs;
    const model_kind *kind;
    assert_ok(options_read(OPTIONS(KERNEL), &options));
    assert_ok(sources_over_views(&x, &y, sources));
    assert_ok(pairs_open(&pairs, &sources[0], &sources[1], &options, NULL));
    assert_ok(kind_for_pairs(&pairs, &options, &kind));
    sample_subset unseen[FOLDS] = {{0}};
    held_out_fit fits[FOLDS];
    opl_model *model;
    for (size_t f = 0; f < FOLDS; f++) {
        sample_subset seen = {0};
        subset_add(&seen, 0, f * SAMPLES / FOLDS);
        subset_add(&unseen[f], f * SAMPLES / FOLDS, (f + 1) * SAMPLES / FOLDS);
        subset_add(&seen, (f + 1) * SAMPLES / FOLDS, SAMPLES);
        pairs_select(&pairs, &seen);
        assert_ok(model_fit(kind, &pairs, &options, &model));
        pairs_select(&pairs, NULL);
        fits[f] = (held_out_fit){kept(model), &unseen[f]};
    }
    assert_ok(model_fit(kind, &pairs, &options, &model));
    assert_ok(bands_calibrate(model, &pairs, fits, FOLDS, &options));
    assert_true(pairs.subset == NULL && pairs.count == SAMPLES);
    pairs_close(&pairs);

    opl_view fresh = noise(3, EXTENTS(SAMPLES, POINTS)), truth = noise(4, EXTENTS(SAMPLES, POINTS));
    opl_view centre = predicted(kept(model), &fresh, NULL),
             spread = predicted(model, &fresh, OPTIONS(.spread = 1));
    double covered = 0;
    for (size_t k = 0; k < (size_t)SAMPLES * POINTS; k++)
        covered += fabs(values_of(&centre)[k] - values_of(&truth)[k]) <= values_of(&spread)[k];
    assert_near(covered / (SAMPLES * POINTS), 0.9, 0.03);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(a_time_loop_is_warned_once),
        API_TEST(a_plan_gives_the_spread_of_one_sample),
        API_TEST(a_window_is_named_by_its_trajectory_and_latest_step),
        API_TEST(folds_calibrate_a_model_that_saw_every_sample),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
