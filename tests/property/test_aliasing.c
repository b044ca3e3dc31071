/* Subedi and Tewari's Lemmas D.5 and D.6: what a grid makes of modes beyond its Nyquist mode. */
#include "subject.h"
#include <stdlib.h>

static bool congruent(const fast_grid *grid, trig_mode k, trig_mode m)
{
    bool same = true;
    for (int a = 0; a < grid->axes; a++)
        same &= (k.m[a] - m.m[a]) % grid->extents[a] == 0;
    return same;
}

/* The sum of the coefficients on m + l N, each turned by the grid's offset. */
static double complex alias_sum(const trig *u, const fast_grid *grid, trig_mode m)
{
    double complex sum = 0;
    for (int i = 0; i < u->count; i++) {
        if (!congruent(grid, u->modes[i], m))
            continue;
        double turns = 0;
        for (int a = 0; a < grid->axes; a++)
            turns += (double)(u->modes[i].m[a] - m.m[a]) / grid->extents[a] * grid->offsets[a];
        sum += u->values[i] * cexp(2 * M_PI * I * turns);
    }
    return sum;
}

static void assert_spectrum_is_folded(const opl_options *options, const fast_grid *grid, const trig *u)
{
    trig_mode all = subject_all_modes(grid);
    double complex *found = subject_spectrum_of(options, grid, u, all.m);
    for (size_t i = 0; i < trig_box_size(grid->axes, all.m); i++) {
        trig_mode m = trig_box_mode(grid->axes, all.m, i);
        assert_complex_near(found[i], subject_nyquist_weight(grid, m) * alias_sum(u, grid, m), ROUNDING);
    }
    free(found);
}

TEST(lemma_d5_a_wave_shows_only_on_its_own_residue)
{
    FOR_CASES(c, 3)
    {
        fast_grid grid = subject_random_grid(&c.random, c.axes);
        for (size_t residue = 0; residue < fourier_grid_points(&grid); residue++) {
            trig_mode k = trig_random_mode(&c.random, c.axes, residue % 2 ? 2 : 10000);
            size_t rest = residue;
            for (int a = 0; a < c.axes; rest /= (size_t)grid.extents[a++])
                k.m[a] = k.m[a] * grid.extents[a] + (int)(rest % (size_t)grid.extents[a]);
            trig u = {.axes = c.axes};
            trig_add(&u, k, 0.6 + 0.8 * I);
            assert_spectrum_is_folded(&c.options, &grid, &u);
        }
    }
}

/* The paper asks for |m| <= N. Here the library itself forms the waves, far beyond that, on a coarse grid. */
TEST(lemma_d5_holds_for_every_mode)
{
    static const int reaches[OPL_MAX_AXES][OPL_MAX_AXES] = {{200}, {11, 7}, {5, 2, 3}, {2, 4, 1, 2}};
    FOR_CASES(c, 6)
    {
        const int *reach = reaches[c.axes - 1];
        int fine_extents[OPL_MAX_AXES] = {0}, extents[OPL_MAX_AXES] = {0};
        trig_mode k = {{0}};
        for (int a = 0; a < c.axes; a++) {
            fine_extents[a] = 2 * reach[a] + 1;
            extents[a] = 1 + (int)random_below(&c.random, size_min(7, (size_t)reach[a]));
            k.m[a] = (int)random_below(&c.random, (size_t)fine_extents[a]) - reach[a];
            k.m[a] -= c.index % 2 ? k.m[a] % extents[a] : 0;
        }
        fast_grid fine = subject_grid(c.axes, fine_extents), coarse = subject_grid(c.axes, extents);
        double complex *identity = test_allocate(trig_box_size(c.axes, reach), sizeof *identity);
        for (size_t i = 0; i < trig_box_size(c.axes, reach); i++)
            identity[i] = 1;
        opl_model *model = subject_model(c.axes, reach, identity);
        trig u = {.axes = c.axes};
        trig_add(&u, k, trig_shell(k) ? 0.5 + 0.3 * I : 1);
        double *values = subject_fields(&u, 1, &fine), mean = 0;
        double *predicted = subject_predict(&c.options, model, values, &fine, &coarse);
        for (size_t j = 0; j < fourier_grid_points(&coarse); j++)
            mean += predicted[j] / (double)fourier_grid_points(&coarse);
        assert_near(mean, congruent(&coarse, k, (trig_mode){{0}}), ROUNDING);
        opl_model_free(model);
        free(identity);
        free(values);
        free(predicted);
    }
}

/* The paper has an inequality between moduli. It is an equality, of complex numbers, on any offset. */
TEST(lemma_d6_the_error_of_the_dft_is_the_sum_of_the_aliases)
{
    FOR_CASES(c, 12)
    {
        fast_grid grid = subject_random_grid(&c.random, c.axes);
        for (int a = 0; a < c.axes; a++)
            grid.offsets[a] = c.index % 2 ? (double)random_below(&c.random, 4) / 4 : 0;
        trig u = trig_random(&c.random, c.axes, 60, 5 * grid.extents[0] + 5, 0);
        assert_spectrum_is_folded(&c.options, &grid, &u);
    }
}

/* With one sample the multiplier is W / V, both folded onto the training grid. */
TEST(subsampling_folds_the_spectrum)
{
    FOR_CASES(c, 6)
    {
        fast_grid coarse = subject_random_grid(&c.random, c.axes), fine = coarse;
        opl_options options = c.options;
        options.train_grid.count = c.axes;
        for (int a = 0; a < c.axes; a++) {
            fine.extents[a] *= 1 + (int)random_below(&c.random, 3);
            options.train_grid.values[a] = coarse.extents[a];
        }
        trig_mode all = subject_all_modes(&fine), kept = subject_all_modes(&coarse);
        options.modes = (opl_per_axis){c.axes, {kept.m[0], kept.m[1], kept.m[2], kept.m[3]}};
        double *v = subject_noise(&c.random, fourier_grid_points(&fine));
        double *w = subject_noise(&c.random, fourier_grid_points(&fine));
        double complex *inputs = subject_spectrum(&c.options, &fine, v, all.m);
        double complex *outputs = subject_spectrum(&c.options, &fine, w, all.m);
        opl_view x = subject_view(v, 1, &fine), y = subject_view(w, 1, &fine);
        opl_model *model = NULL;
        assert_ok(opl_fit(&x, &y, &options, &model));
        for (size_t i = 0; i < trig_box_size(c.axes, kept.m); i++) {
            trig_mode m = trig_box_mode(c.axes, kept.m, i);
            double complex input = 0, output = 0, gain = subject_gain(model, m);
            for (size_t j = 0; j < trig_box_size(c.axes, all.m); j++) {
                bool folds = congruent(&coarse, trig_box_mode(c.axes, all.m, j), m);
                input += folds ? inputs[j] : 0;
                output += folds ? outputs[j] : 0;
            }
            assert_complex_near(gain * input, output, ROUNDING * (1 + cabs(gain)));
        }
        opl_model_free(model);
        free(v);
        free(w);
        free(inputs);
        free(outputs);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lemma_d5_a_wave_shows_only_on_its_own_residue),
        cmocka_unit_test(lemma_d5_holds_for_every_mode),
        cmocka_unit_test(lemma_d6_the_error_of_the_dft_is_the_sum_of_the_aliases),
        cmocka_unit_test(subsampling_folds_the_spectrum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
