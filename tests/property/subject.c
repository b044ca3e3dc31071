#include "subject.h"
#include <stdlib.h>
#include <string.h>

bool next_property_case(property_case *c, const char *name, int usual)
{
    int number = c->number++;
    c->options = (opl_options){.size = sizeof c->options, .backend = (opl_backend)(number % 2), .threads = 1};
    c->axes = 1 + number / 2 % OPL_MAX_AXES;
    c->index = number / (2 * OPL_MAX_AXES);
    if (c->index >= test_cases(usual))
        return false;
    c->random = test_case(name, number);
    return true;
}

fast_grid subject_grid(int axes, const int *extents)
{
    fast_grid grid = {.axes = axes, .channels = 1};
    memcpy(grid.extents, extents, (size_t)axes * sizeof *extents);
    return grid;
}

fast_grid subject_random_grid(random_stream *random, int axes)
{
    static const size_t largest[OPL_MAX_AXES] = {48, 12, 6, 4};
    int extents[OPL_MAX_AXES] = {0};
    for (int a = 0; a < axes; a++)
        extents[a] = 1 + (int)random_below(random, largest[axes - 1]);
    return subject_grid(axes, extents);
}

trig_mode subject_all_modes(const fast_grid *grid)
{
    trig_mode modes = {{0}};
    for (int a = 0; a < grid->axes; a++)
        modes.m[a] = grid->extents[a] / 2;
    return modes;
}

double subject_nyquist_weight(const fast_grid *grid, trig_mode mode)
{
    double weight = 1;
    for (int a = 0; a < grid->axes; a++)
        weight /= 2 * abs(mode.m[a]) == grid->extents[a] ? 2 : 1;
    return weight;
}

double *subject_noise(random_stream *random, size_t count)
{
    double *values = test_allocate(count, sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = 2 * random_uniform(random) - 1;
    return values;
}

double *subject_fields(const trig *fields, size_t count, const fast_grid *grid)
{
    size_t points = fourier_grid_points(grid);
    double *values = test_allocate(count * points, sizeof *values);
    for (size_t i = 0; i < count; i++)
        trig_sample(&fields[i], grid, values + i * points);
    return values;
}

opl_view subject_view(const double *values, size_t samples, const fast_grid *grid)
{
    size_t extents[OPL_MAX_RANK] = {samples};
    for (int a = 0; a < grid->axes; a++)
        extents[a + 1] = (size_t)grid->extents[a];
    return opl_view_dense(values, OPL_FLOAT64, grid->axes + 1, extents);
}

double complex *subject_spectrum(const opl_options *options, const fast_grid *grid, const double *values,
                                 const int *modes)
{
    void *sample = (void *)values, *transform = NULL;
    fast_fields fields = {.samples = &sample, .count = 1};
    opl_view view = subject_view(values, 1, grid);
    for (int a = 0; a < grid->axes; a++)
        fields.strides[a] = view.strides[a + 1] / (ptrdiff_t)sizeof(double);
    size_t middle = trig_box_size(grid->axes, modes) / 2;
    double complex *box = test_allocate(2 * middle + 1, sizeof *box);
    const transform_operations *operations = fourier_backend_for(options)->transform;
    assert_ok(operations->create(grid, modes, options, &transform));
    assert_ok(operations->run(transform, &fields, box + middle, NULL));
    operations->free(transform);
    for (size_t h = 1; h <= middle; h++)
        box[middle - h] = conj(box[middle + h]);
    return box;
}

double complex *subject_spectrum_of(const opl_options *options, const fast_grid *grid, const trig *u,
                                    const int *modes)
{
    double *values = subject_fields(u, 1, grid);
    double complex *box = subject_spectrum(options, grid, values, modes);
    free(values);
    return box;
}

double complex *subject_random_multiplier(random_stream *random, int axes, const int *modes, double bound)
{
    size_t middle = trig_box_size(axes, modes) / 2;
    double complex *box = test_allocate(2 * middle + 1, sizeof *box);
    for (size_t h = 0; h <= middle; h++) {
        double modulus = bound * fmin(1, 2 * random_uniform(random));
        double complex value = modulus * cexp(2 * M_PI * I * random_uniform(random));
        box[middle - h] = conj(value);
        box[middle + h] = h ? value : creal(value);
    }
    return box;
}

opl_model *subject_model(int axes, const int *modes, const double complex *multiplier)
{
    size_t extents[OPL_MAX_RANK];
    for (int a = 0; a < axes + 2; a++)
        extents[a] = a < axes ? 2 * (size_t)modes[a] + 1 : 1;
    opl_view view = opl_view_dense(multiplier, OPL_COMPLEX128, axes + 2, extents);
    opl_model *model = NULL;
    assert_ok(opl_model_from_multiplier(&view, NULL, NULL, &model));
    return model;
}

double *subject_predict(const opl_options *options, const opl_model *model, const double *values,
                        const fast_grid *from, const fast_grid *to)
{
    double *predicted = test_allocate(fourier_grid_points(to), sizeof *predicted);
    opl_view x = subject_view(values, 1, from), y = subject_view(predicted, 1, to);
    assert_ok(opl_predict(model, &x, options, &y));
    return predicted;
}

double subject_mse(const opl_options *options, const opl_model *model, const fast_grid *grid,
                   const trig *inputs, const trig *outputs, size_t count)
{
    double *v = subject_fields(inputs, count, grid), *w = subject_fields(outputs, count, grid);
    opl_view x = subject_view(v, count, grid), y = subject_view(w, count, grid);
    opl_errors errors = {.size = sizeof errors};
    assert_ok(opl_evaluate(model, &x, &y, options, &errors));
    free(v);
    free(w);
    return errors.mse;
}

opl_model *subject_fit(const opl_options *options, const fast_grid *grid, const double *inputs,
                       const double *outputs, size_t count, int modes, double bound)
{
    opl_options chosen = *options;
    chosen.modes = (opl_per_axis){1, {modes}};
    chosen.bound = bound;
    opl_view x = subject_view(inputs, count, grid), y = subject_view(outputs, count, grid);
    opl_model *model = NULL;
    assert_ok(opl_fit(&x, &y, &chosen, &model));
    return model;
}

double complex subject_gain(const opl_model *model, trig_mode mode)
{
    opl_view array;
    assert_ok(opl_model_array(model, "multiplier", &array));
    const char *address = array.data;
    for (int a = 0; a < array.rank - 2; a++) {
        int kept = (int)(array.extents[a] / 2);
        if (abs(mode.m[a]) > kept)
            return 0;
        address += (mode.m[a] + kept) * array.strides[a];
    }
    return *(const double complex *)address;
}
