/* Subedi and Tewari's Theorem 3.2, the steps of its proof, and why it needs smoothness. Here B = 1. */
#include "studies/bound/theorems.h"
#include "subject.h"
#include <stdlib.h>
#include <string.h>

enum { ATOMS = 6, ALIAS_REACH = 2 };

static bound_terms theorem_3_2(int axes, int s, double bound, double samples, int grid, int modes)
{
    bound_case sizes = {.axes = axes,
                        .smoothness = s,
                        .norm = 1,
                        .bound = bound,
                        .samples = samples,
                        .grid = grid,
                        .modes = modes};
    assert_null(upper_bound_hypotheses(&sizes).failed[0]);
    return upper_bound_terms(&sizes);
}

/* |r(T) - r(T_K)| on one pair, as the library evaluates both on a grid that resolves it. */
static double truncation_gap(const property_case *c, const trig *v, const trig *w,
                             const double complex *multiplier, int reach, int modes)
{
    const int *box = SAME_ON_ALL(reach);
    fast_grid grid = subject_grid(c->axes, SAME_ON_ALL(2 * reach + 1));
    double complex *kept = test_allocate(trig_box_size(c->axes, box), sizeof *kept);
    for (size_t i = 0, k = 0; i < trig_box_size(c->axes, box); i++)
        if (trig_shell(trig_box_mode(c->axes, box, i)) <= modes)
            kept[k++] = multiplier[i];
    opl_model *whole = subject_model(c->axes, box, multiplier),
              *cut = subject_model(c->axes, SAME_ON_ALL(modes), kept);
    double gap =
        subject_mse(&c->options, whole, &grid, v, w, 1) - subject_mse(&c->options, cut, &grid, v, w, 1);
    opl_model_free(whole);
    opl_model_free(cut);
    free(kept);
    return fabs(gap);
}

TEST(appendix_e1_bounds_the_truncation)
{
    static const int reaches[OPL_MAX_AXES] = {24, 6, 3, 2};
    FOR_CASES(c, 4)
    {
        int s = least_smoothness(c.axes), reach = reaches[c.axes - 1];
        int modes = 1 + (int)random_below(&c.random, (size_t)reach / 2);
        double bound = 0.2 + 3 * random_uniform(&c.random), factor = bound * (bound + 2);
        double sharp = factor * pow(2 * M_PI * (modes + 1), -2 * s);
        assert_at_most(sharp, factor * pow(modes, -2 * s));

        double complex *multiplier = subject_random_multiplier(&c.random, c.axes, SAME_ON_ALL(reach), bound);
        trig v = trig_random(&c.random, c.axes, 12, reach, s),
             w = trig_random(&c.random, c.axes, 12, reach, s);
        assert_at_most(truncation_gap(&c, &v, &w, multiplier, reach, modes), sharp);

        v = w = trig_unit_wave(c.axes, modes + 1, s);
        for (size_t i = 0; i < trig_box_size(c.axes, SAME_ON_ALL(reach)); i++)
            multiplier[i] = -bound;
        assert_near(truncation_gap(&c, &v, &w, multiplier, reach, modes) / sharp, 1, 0.007);
        free(multiplier);
    }
}

/* How far the loss on the grid's coefficients is from the loss on the true ones. */
static double discretization_gap(const property_case *c, const trig *v, const trig *w,
                                 const double complex *multiplier, int extent, int modes)
{
    const int *box = SAME_ON_ALL(modes);
    fast_grid grid = subject_grid(c->axes, SAME_ON_ALL(extent));
    double complex *inputs = subject_spectrum_of(&c->options, &grid, v, box);
    double complex *outputs = subject_spectrum_of(&c->options, &grid, w, box);
    double gap = 0;
    for (size_t i = 0; i < trig_box_size(c->axes, box); i++) {
        trig_mode m = trig_box_mode(c->axes, box, i);
        gap += pow(cabs(multiplier[i] * inputs[i] - outputs[i]), 2) -
               pow(cabs(multiplier[i] * trig_coefficient(v, m) - trig_coefficient(w, m)), 2);
    }
    free(inputs);
    free(outputs);
    return fabs(gap);
}

static trig_mode alias_of(int axes, trig_mode m, int extent, size_t index)
{
    trig_mode step = trig_box_mode(axes, SAME_ON_ALL(ALIAS_REACH), index);
    for (int a = 0; a < axes; a++)
        m.m[a] += step.m[a] * extent;
    return m;
}

/* The most that the aliases within reach can add to a kept coefficient of a field of norm 1. */
static double alias_gain(int axes, int s, int extent, int modes)
{
    size_t aliases = trig_box_size(axes, SAME_ON_ALL(ALIAS_REACH));
    double most = 0;
    for (size_t i = 0; i < trig_box_size(axes, SAME_ON_ALL(modes)); i++) {
        trig_mode m = trig_box_mode(axes, SAME_ON_ALL(modes), i);
        double sum = 0;
        for (size_t l = 0; l < aliases; l++)
            sum += l == aliases / 2 ? 0 : 1 / trig_weight(axes, alias_of(axes, m, extent, l), s);
        most = fmax(most, sum);
    }
    return sqrt(most);
}

/* The sharp form is (C + 1)^2 (g + g^2), where g is the alias gain. */
TEST(appendix_e2_bounds_the_discretization)
{
    FOR_CASES(c, 4)
    {
        int s = least_smoothness(c.axes), extent = 6 + (int)random_below(&c.random, c.axes < 3 ? 10 : 2);
        int modes = c.axes == 4 ? 1 : 1 + (int)random_below(&c.random, (size_t)(extent - 1) / 2);
        double bound = 0.2 + 3 * random_uniform(&c.random), gain = alias_gain(c.axes, s, extent, modes);
        double complex *multiplier = subject_random_multiplier(&c.random, c.axes, SAME_ON_ALL(modes), bound);
        trig v = trig_random(&c.random, c.axes, 40, ALIAS_REACH * extent, s);
        trig w = trig_random(&c.random, c.axes, 40, ALIAS_REACH * extent, s);
        double gap = discretization_gap(&c, &v, &w, multiplier, extent, modes);
        assert_at_most(gap, pow(bound + 1, 2) * (gain + gain * gain));
        assert_at_most(gain, sqrt(trig_lattice_sum(c.axes, s)) / pow(M_PI * extent, s));
        assert_at_most(2 * gap, theorem_3_2(c.axes, s, bound, 1, extent, modes).discretization);
        free(multiplier);
    }
}

/* Half the norm goes to a constant, and half to the waves that the grid takes for one. */
TEST(appendix_e2_is_reached)
{
    FOR_CASES(c, 1)
    {
        int s = least_smoothness(c.axes), extent = 6;
        trig v = {.axes = c.axes};
        for (size_t l = 0; l < trig_box_size(c.axes, SAME_ON_ALL(ALIAS_REACH)) / 2; l++) {
            trig_mode m = alias_of(c.axes, (trig_mode){{0}}, extent, l);
            trig_add(&v, m, 1 / trig_weight(c.axes, m, s));
        }
        trig_scale(&v, M_SQRT1_2 / trig_norm(&v, s));
        trig_add(&v, (trig_mode){{0}}, M_SQRT1_2);
        double gain = alias_gain(c.axes, s, extent, 0), bound = 2;
        double gap = discretization_gap(&c, &v, &v, (double complex[]){-bound}, extent, 0);
        assert_near(gap / pow(bound + 1, 2), gain + gain * gain / 2, ROUNDING);
        assert_at_most(0.97 * (gain + gain * gain), gap / pow(bound + 1, 2));
    }
}

/* Equally likely pairs, so that risks are finite sums. */
typedef struct {
    trig v[ATOMS], w[ATOMS];
} distribution;

enum { EXACT, NOISY, NONLINEAR, UNRELATED, RELATIONS };

static distribution *random_distribution(random_stream *random, int axes, int s, int reach, int relation)
{
    distribution *d = test_allocate(1, sizeof *d);
    trig support = trig_random(random, axes, 4, reach, s);
    for (int i = 0; i < 3; i++)
        trig_add(&support, trig_random_mode(random, axes, 1), 0);
    for (int i = 0; i < ATOMS; i++) {
        d->v[i] = d->w[i] = (trig){.axes = axes};
        for (int t = 0; t < support.count; t++) {
            trig_mode m = support.modes[t];
            double size = 1 / sqrt(trig_weight(axes, m, s));
            double complex v = cexp(2 * M_PI * I * random_uniform(random)) * random_uniform(random);
            double complex other = cexp(2 * M_PI * I * random_uniform(random));
            double complex linear = v * cexp(I * (m.m[0] - 2 * m.m[axes - 1]));
            const double complex w[RELATIONS] = {linear, linear + other / 2, 2 * v * cabs(v) + v * v, other};
            trig_add(&d->v[i], m, size * v);
            trig_add(&d->w[i], m, size * w[relation]);
        }
        double norm = fmax(trig_norm(&d->v[i], s), trig_norm(&d->w[i], s));
        trig_scale(&d->v[i], 1 / norm);
        trig_scale(&d->w[i], 1 / norm);
    }
    return d;
}

/* In the continuum, against the best multiplier within the bound on every mode. */
static double excess_risk(const distribution *d, const opl_model *model, double bound)
{
    double excess = 0;
    for (int t = 0; t < d->v[0].count; t++) {
        double power = 0;
        double complex cross = 0;
        for (int i = 0; i < ATOMS; i++) {
            power += pow(cabs(d->v[i].values[t]), 2) / ATOMS;
            cross += conj(d->v[i].values[t]) * d->w[i].values[t] / ATOMS;
        }
        double complex unbounded = cross / power, gain = subject_gain(model, d->v[0].modes[t]);
        assert_at_most(cabs(gain), bound * (1 + ROUNDING));
        excess += power * (pow(cabs(gain - unbounded), 2) - pow(fmax(cabs(unbounded) - bound, 0), 2));
    }
    return excess;
}

/* The mean over `runs` fits to `samples` draws; with no runs, the fit to each atom once. */
static double mean_excess_risk(property_case *c, const distribution *d, const fast_grid *grid, double bound,
                               size_t samples, int runs)
{
    size_t points = fourier_grid_points(grid);
    double *atoms[2] = {subject_fields(d->v, ATOMS, grid), subject_fields(d->w, ATOMS, grid)};
    double *drawn = test_allocate(2 * samples * points, sizeof *drawn), sum = 0;
    for (int run = 0; run < (runs ? runs : 1); run++) {
        for (size_t i = 0; i < samples; i++) {
            size_t atom = runs ? random_below(&c->random, ATOMS) : i;
            for (size_t f = 0; f < 2; f++)
                memcpy(drawn + (f * samples + i) * points, atoms[f] + atom * points, points * sizeof *drawn);
        }
        opl_model *model = subject_fit(&c->options, grid, drawn, drawn + samples * points, samples, 1, bound);
        sum += excess_risk(d, model, bound);
        opl_model_free(model);
    }
    free(atoms[0]);
    free(atoms[1]);
    free(drawn);
    return sum / (runs ? runs : 1);
}

/* The theorem is loose by orders of magnitude. A fit to the whole distribution has no statistical error, and
 * meets the sharp forms of the other two terms. */
TEST(theorem_3_2_holds_by_monte_carlo)
{
    FOR_CASES(c, RELATIONS)
    {
        int s = least_smoothness(c.axes), extent = 6;
        double bound = 0.5 + random_uniform(&c.random), gain = alias_gain(c.axes, s, extent, 1);
        fast_grid grid = subject_grid(c.axes, SAME_ON_ALL(extent));
        distribution *d =
            random_distribution(&c.random, c.axes, s, ALIAS_REACH * extent, c.index % RELATIONS);
        for (size_t samples = 1; samples <= (c.axes < 3 ? 256 : 16); samples *= 16) {
            double excess = mean_excess_risk(&c, d, &grid, bound, samples, c.axes < 3 ? 10 : 3);
            assert_at_most(-excess, ROUNDING);
            assert_at_most(excess, theorem_3_2(c.axes, s, bound, (double)samples, extent, 1).total);
        }
        assert_at_most(mean_excess_risk(&c, d, &grid, bound, ATOMS, 0),
                       pow(bound + 1, 2) * (2 * (gain + gain * gain) + pow(4 * M_PI, -2 * s)));
        free(d);
    }
}

/* For a constant input and an output of random sign the multiplier is the signs' mean, of mean square 1/n. */
TEST(the_statistical_error_of_a_coin_is_one_over_n)
{
    enum { SAMPLES = 16, RUNS = 200 };
    FOR_CASES(c, 1)
    {
        distribution *d = test_allocate(1, sizeof *d);
        for (int i = 0; i < ATOMS; i++) {
            d->v[i] = d->w[i] = trig_unit_wave(c.axes, 0, 0);
            trig_scale(&d->w[i], i % 2 ? 1 : -1);
        }
        fast_grid grid = subject_grid(c.axes, SAME_ON_ALL(c.axes < 4 ? 3 : 2));
        assert_near(SAMPLES * mean_excess_risk(&c, d, &grid, 1, SAMPLES, RUNS), 1, 5 * sqrt(2.0 / RUNS));
        free(d);
    }
}

/* With K = 2 the waves are 5 to 7. The identity has no error, and no number of samples brings a fit near it. */
TEST(section_3_3_without_smoothness_the_excess_risk_stays_at_one)
{
    FOR_CASES(c, 1)
    {
        fast_grid fine = subject_grid(c.axes, (int[]){15, 4, 4, 4}),
                  coarse = subject_grid(c.axes, (int[]){6, 4, 4, 4});
        trig *waves = test_allocate(16, sizeof *waves);
        for (int i = 0; i < 16; i++) {
            trig_mode m = trig_random_mode(&c.random, c.axes, 1);
            m.m[0] = 5 + i % 3;
            waves[i].axes = c.axes;
            trig_add(&waves[i], m, M_SQRT1_2);
        }
        for (size_t samples = 1; samples <= 16; samples *= 4) {
            const fast_grid *grid = samples == 4 ? &fine : &coarse;
            double *values = subject_fields(waves, samples, grid);
            opl_model *model = subject_fit(&c.options, grid, values, values, samples, 2, 1);
            assert_near(subject_mse(&c.options, model, &fine, waves, waves, 3), 1, ROUNDING);
            opl_model_free(model);
            free(values);
        }
        double complex ones[15 * 27];
        for (size_t i = 0; i < COUNT_OF(ones); i++)
            ones[i] = 1;
        opl_model *identity = subject_model(c.axes, (int[]){7, 1, 1, 1}, ones);
        assert_near(subject_mse(&c.options, identity, &fine, waves, waves, 3), 0, ROUNDING);
        opl_model_free(identity);
        free(waves);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(appendix_e1_bounds_the_truncation),
        cmocka_unit_test(appendix_e2_bounds_the_discretization),
        cmocka_unit_test(appendix_e2_is_reached),
        cmocka_unit_test(theorem_3_2_holds_by_monte_carlo),
        cmocka_unit_test(the_statistical_error_of_a_coin_is_one_over_n),
        cmocka_unit_test(section_3_3_without_smoothness_the_excess_risk_stays_at_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
