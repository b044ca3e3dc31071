/* Subedi and Tewari's Theorem 3.3, through the real estimator on the hard distribution of Appendix F.
 * Risks are in units of B^2 / (3 (s + 1)), with the proof's own B = 1. */
#include "studies/bound/theorems.h"
#include "studies/generate/problems/hard.h"
#include "subject.h"
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    int axes, s, samples, grid, modes;
} hard_sizes;

/* Every field varies along the first axis only, so the others have three points and K = 1. */
static opl_options options_for(const property_case *c, hard_sizes h, int run)
{
    opl_options options = c->options;
    options.grid = (opl_per_axis){h.axes, {h.grid, 3, 3, 3}};
    options.modes = (opl_per_axis){h.axes, {h.modes, 1, 1, 1}};
    random_stream seeds = c->random;
    options.seed = random_bits(&seeds) + (uint64_t)run;
    options.bound = 1;
    return options;
}

static problem_request open_hard(const opl_options *options, hard_sizes h, opl_source *sources[2])
{
    char text[160];
    snprintf(text, sizeof text,
             "{\"for-samples\": %d, \"for-grid\": %d, \"for-modes\": %d, \"smoothness\": %d}", h.samples,
             h.grid, h.modes, h.s);
    assert_ok(opl_generate("hard", text, (size_t)h.samples, options, &sources[0], &sources[1]));
    problem_request request;
    json_t *settings = json_loads(text, 0, NULL);
    assert_ok(problem_request_of("hard", &options->grid, options->seed, &request));
    assert_ok(problem_set_all(&request, settings));
    json_decref(settings);
    return request;
}

static double measured_risk(const property_case *c, hard_sizes h, int run)
{
    opl_options options = options_for(c, h, run);
    opl_source *sources[2];
    problem_request request = open_hard(&options, h, sources);
    opl_model *model = NULL;
    assert_ok(opl_fit_sources(sources[0], sources[1], &options, &model));
    double complex *gains = test_allocate((size_t)h.modes + 1, sizeof *gains);
    for (int m = 0; m <= h.modes; m++)
        gains[m] = subject_gain(model, (trig_mode){{m}});
    double risk = 3 * (h.s + 1) * hard_excess_risk(&request, gains, h.modes);
    free(gains);
    opl_model_free(model);
    opl_source_free(sources[0]);
    opl_source_free(sources[1]);
    return risk;
}

static bound_terms corrected_bound(hard_sizes h)
{
    bound_case sizes = {.axes = h.axes,
                        .smoothness = h.s,
                        .norm = sqrt(3 * (h.s + 1)) * norm_of_scaled(1, h.s),
                        .bound = 1,
                        .samples = h.samples,
                        .grid = h.grid,
                        .modes = h.modes};
    assert_null(lower_bound_hypotheses(&sizes).failed[0]);
    return lower_bound_terms(&sizes);
}

/* The bound is on the mean. With these n the statistical term is the largest. */
TEST(theorem_3_3_holds_with_few_samples)
{
    enum { RUNS = 40 };
    FOR_CASES(c, 2)
    {
        hard_sizes h = {c.axes, least_smoothness(c.axes), 1 + 5 * (c.index % 4), 12, 4};
        double mean = 0;
        for (int run = 0; run < RUNS; run++)
            mean += measured_risk(&c, h, run) / RUNS;
        assert_at_most(corrected_bound(h).total, mean);
    }
}

/* The constant input is all but sure to be drawn, and gives the mean mode a gain of sqrt(2) / N^s. What is left
 * after that and the wave beyond K is at most the spread waves' whole energy, zeta(2s) over their number. */
TEST(theorem_3_3_is_sharp_in_n_and_k)
{
    FOR_CASES(c, 2)
    {
        int grid = 3 + (int)random_below(&c.random, 3);
        hard_sizes h = {c.axes, least_smoothness(c.axes), c.axes < 3 ? 1000 : 100, grid, 1};
        double rest =
            measured_risk(&c, h, 0) - corrected_bound(h).discretization - pow(h.modes + 1, -2 * h.s);
        assert_at_most(-rest, ROUNDING);
        assert_at_most(rest, 4 * (M_PI * M_PI / 6) / h.samples);
        assert_at_most(corrected_bound(h).total, measured_risk(&c, h, 1));
    }
}

TEST(theorem_3_3_is_false_with_its_printed_constants)
{
    for (property_case c = {0}; next_property_case(&c, __func__, 1) && c.axes == 1;) {
        hard_sizes h = {1, 1, 5000, 64, 10};
        double printed = 1.0 / (8 * h.samples) + pow(h.grid, -2) + 2 * pow(h.modes + 2, -2);
        assert_near(corrected_bound(h).total, 0.0075, 5e-5);
        /* Over draws the risk averages 0.0089. Each of the 9844 spread waves can be missed by at most 2. */
        double risk = measured_risk(&c, h, 0), certain = 2 * pow(h.grid, -2) + pow(h.modes + 1, -2);
        assert_at_most(certain, risk);
        assert_at_most(risk, certain + 4 * (M_PI * M_PI / 6) / 9844);
        assert_true(corrected_bound(h).total < risk && risk < printed);
        assert_near(printed, 0.0142, 5e-5);
    }
}

/* The largest norms of the inputs: with each derivative's 2 pi, and without. */
static void largest_norms(const property_case *c, const fast_grid *grid, const opl_view *fields, int s,
                          double *norm, double *scaled)
{
    const int box[OPL_MAX_AXES] = {grid->extents[0] / 2};
    for (size_t i = 0; i < fields->extents[0]; i++) {
        const double *values =
            (const double *)((const char *)fields->data + (ptrdiff_t)i * fields->strides[0]);
        double complex *found = subject_spectrum(&c->options, grid, values, box);
        double sum = 0, scaled_sum = 0;
        for (int m = -box[0]; m <= box[0]; m++) {
            double power = pow(cabs(found[m + box[0]]), 2);
            sum += sobolev_weight(m, s) * power;
            for (int k = 0; k <= s; k++)
                scaled_sum += pow(m, 2 * k) * power;
        }
        *norm = fmax(*norm, sqrt(sum));
        *scaled = fmax(*scaled, sqrt(scaled_sum));
        free(found);
    }
}

TEST(the_proofs_b_leaves_out_factors_of_two_pi)
{
    FOR_CASES(c, 1)
    {
        hard_sizes h = {c.axes, least_smoothness(c.axes), 2, 9, 2};
        fast_grid grid = subject_grid(c.axes, (int[]){h.grid, 3, 3, 3});
        double norm = 0, scaled = 0;
        for (int run = 0; run < 100; run++) {
            opl_options options = options_for(&c, h, run);
            opl_source *sources[2];
            open_hard(&options, h, sources);
            opl_view fields;
            assert_ok(opl_source_read(sources[0], (size_t[OPL_MAX_RANK]){0},
                                      opl_source_shape(sources[0]).extents, &fields));
            largest_norms(&c, &grid, &fields, h.s, &norm, &scaled);
            opl_source_free(sources[0]);
            opl_source_free(sources[1]);
        }
        assert_near(scaled, 1, 1e-9);
        assert_near(norm, norm_of_scaled(1, h.s), 1e-9);
        assert_at_most(4, norm);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(theorem_3_3_holds_with_few_samples),
        cmocka_unit_test(theorem_3_3_is_sharp_in_n_and_k),
        cmocka_unit_test(theorem_3_3_is_false_with_its_printed_constants),
        cmocka_unit_test(the_proofs_b_leaves_out_factors_of_two_pi),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
