/* The kernel map's descriptor: reading it from a model, and its fast prediction and gradient. */
#include "backend/operations.h"
#include "kinds/coded/codes/coder.h"
#include "kinds/coded/maps/kernel/kernel.h"
#include "model/stored_options.h"
#include <math.h>
#include <stdlib.h>

enum { MOST_COMPONENTS = 512 };

static pca_size default_pca(int side_index, size_t samples, size_t copies)
{
    (void)side_index, (void)samples, (void)copies;
    return (pca_size){1 - 1e-12, MOST_COMPONENTS};
}

/* Shifts need the Fourier basis on both sides, and take the training points to themselves. */
static bool read_shifts(const opl_model *model, const json_t *settings, kernel_model *map)
{
    const json_t *stored = json_object_get(settings, "shifts");
    int axes = (int)json_array_size(stored);
    for (int a = 0; a < OPL_MAX_AXES; a++)
        map->shifts[a] = 1;
    if (axes == 0)
        return json_is_array(stored);
    bool valid = axes <= OPL_MAX_AXES && json_read_integers(stored, axes, 1, MAX_FIELD_VALUES, map->shifts);
    for (int s = 0; valid && s < 2; s++) {
        field_shape grid;
        valid = model_training_shape(model, s, &grid) &&
                (grid.axes == axes || (s == SIDE_OUTPUT && grid.axes == 0));
        for (int a = 0; valid && a < grid.axes; a++)
            valid = map->shifts[a] == 1 || (map->shapes[s].bases[a] == OPL_BASIS_FOURIER &&
                                            shape_intervals(&grid, a) % map->shifts[a] == 0);
    }
    return valid;
}

static opl_status read_settings(const opl_model *model, kernel_model *map)
{
    const json_t *settings = json_object_get(model->settings, "kernel");
    json_int_t count = json_integer_at(settings, "centers");
    opl_options stored = {0};
    options_restore(model, "kernel", &stored, NULL);
    if (stored.kernel == OPL_KERNEL_AUTO || count < 1 || !kernel_fits_in_ints(map->shapes, (size_t)count) ||
        !read_shifts(model, settings, map))
        return failure(OPL_ERROR_FORMAT, "the kernel in its settings cannot be read");
    map->family = stored.kernel;
    map->count = (size_t)count;
    return OPL_OK;
}

/* One code, or with `count` that many. */
static opl_status require_codes(const opl_model *model, const char *name, size_t count, size_t size,
                                const double **values)
{
    const void *data;
    TRY(model_require_array(model, name, OPL_FLOAT64, count ? 2 : 1, (size_t[]){count ? count : size, size},
                            &data));
    *values = data;
    return OPL_OK;
}

static opl_status measure_reaches(kernel_model *map)
{
    size_t outputs = map->shapes[SIDE_OUTPUT].size;
    ALLOCATE(map->reaches, outputs);
    for (size_t j = 0; j < map->count; j++) {
        map->largest_square = fmax(map->largest_square, map->expansion.centres.squares[j]);
        map->mean_square += map->expansion.centres.squares[j] / (double)map->count;
        for (size_t o = 0; o < outputs; o++)
            map->reaches[o] += fabs(map->coefficients[j * outputs + o]);
    }
    average_over_shifts(&map->shapes[SIDE_OUTPUT], map->shifts, map->reaches);
    return OPL_OK;
}

static opl_status bind(const opl_model *model, const code_shape shapes[2], void **state)
{
    kernel_model *map;
    ALLOCATE(map, 1);
    *state = map;
    *map = (kernel_model){.shapes = {shapes[0], shapes[1]}};
    size_t inputs = shapes[SIDE_INPUT].size, outputs = shapes[SIDE_OUTPUT].size;
    TRY(read_settings(model, map));
    TRY(require_codes(model, "offsets", 0, inputs, &map->offsets));
    TRY(require_codes(model, "weights", 0, inputs, &map->weights));
    TRY(require_codes(model, "centers", map->count, inputs, &map->centres));
    TRY(require_codes(model, "coefficients", map->count, outputs, &map->coefficients));
    TRY(require_codes(model, "bias", 0, outputs, &map->bias));
    TRY(kernel_create(shapes, map->shifts, &map->kernel));
    TRY(status_of_fast(fast_expansion_create(&map->kernel, fast_family_of(map->family), map->count,
                                             map->centres, map->coefficients, &map->expansion)));
    return measure_reaches(map);
}

static void release(void *state)
{
    kernel_model *map = state;
    fast_expansion_release(&map->expansion);
    fast_kernel_release(&map->kernel);
    free(map->reaches);
    free(map);
}

static size_t scratch_bytes(const void *state, size_t rows)
{
    const kernel_model *map = state;
    size_t work = size_max(fast_expansion_work(&map->expansion, rows), kernel_ref_work(map, map->count));
    return (whole_lines(rows * map->shapes[SIDE_INPUT].size) + work) * sizeof(double);
}

static void apply(const void *state, size_t rows, const double *inputs, double *outputs, void *work)
{
    const kernel_model *map = state;
    size_t from = map->shapes[SIDE_INPUT].size, to = map->shapes[SIDE_OUTPUT].size;
    double *points = work;
    kernel_points(from, map->offsets, map->weights, rows, inputs, points);
    fast_expansion_apply(&map->expansion, rows, points, outputs, points + whole_lines(rows * from));
    for (size_t r = 0; r < rows; r++)
        for (size_t o = 0; o < to; o++)
            outputs[r * to + o] += map->bias[o];
}

static const char *shortcoming_of(const opl_model *model)
{
    bool inducing =
        json_is_true(json_object_get(json_object_get(model->settings, "kernel"), "uses_inducing_points"));
    return inducing ? "only some samples are centres of the kernel, or the outputs are noisy" : NULL;
}

/* In units of the centres' own size, since the length scale differs from fit to fit. */
static void distances(const void *state, size_t rows, const double *inputs, double *found, void *work)
{
    const kernel_model *map = state;
    size_t size = map->shapes[SIDE_INPUT].size;
    double *points = work;
    kernel_points(size, map->offsets, map->weights, rows, inputs, points);
    fast_expansion_nearest(&map->expansion, rows, points, found, points + whole_lines(rows * size));
    for (size_t r = 0; r < rows; r++)
        found[r] = sqrt(found[r] / (map->mean_square > 0 ? map->mean_square : 1));
}

static size_t gradient_bytes(const void *state, size_t rows)
{
    const kernel_model *map = state;
    size_t work = fast_expansion_gradient_work(&map->expansion, rows);
    return (whole_lines(rows * map->shapes[SIDE_INPUT].size) + work) * sizeof(double);
}

static void gradient(const void *state, size_t rows, const double *inputs, const double *by_outputs,
                     double *by_inputs, void *work)
{
    const kernel_model *map = state;
    size_t size = map->shapes[SIDE_INPUT].size;
    double *points = work;
    kernel_points(size, map->offsets, map->weights, rows, inputs, points);
    fast_expansion_gradient(&map->expansion, rows, points, by_outputs, by_inputs,
                            points + whole_lines(rows * size));
    for (size_t r = 0; r < rows; r++)
        for (size_t e = 0; e < size; e++)
            by_inputs[r * size + e] *= map->weights[e];
}

const coded_map kernel_map = {
    .info = {OPL_MAP_KERNEL, "kernel", "a closed form",
             "kernel length_scale norm ridge auto_ridge inducing bias", .is_nonlinear = true},
    .has_one_loss = true,
    .solves_shifts = true,
    .shortcoming = "the outputs are noisy, depend on more than the inputs, or are too rough for a kernel",
    .shortcoming_of = shortcoming_of,
    .follows_samples = true,
    .larger_fits = 1,
    .choose_sides = kernel_choose_sides,
    .default_pca = default_pca,
    .fit = kernel_fit,
    .bind = bind,
    .release = release,
    .scratch_bytes = scratch_bytes,
    .apply = apply,
    .apply_ref = kernel_apply_ref,
    .distances = distances,
    .gradient = gradient,
    .gradient_bytes = gradient_bytes,
    .check = kernel_check,
};
