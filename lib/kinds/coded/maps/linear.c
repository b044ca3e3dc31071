/* The linear map: any matrix between the codes, by least squares. */
#include "fast/linalg/products.h"
#include "fast/linalg/regression.h"
#include "kinds/coded/maps/closed_form.h"
#include "ref/linear_map.h"
#include "support/team.h"
#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { LARGEST_MATRIX = 1 << 27, MOST_COMPONENTS = 512 };

typedef struct {
    size_t inputs, outputs;
    const double *matrix; /* [outputs][inputs] */
    const double *bias;   /* NULL without one */
} linear;

/* Each input component adds statistical error, while an output component costs only memory. */
static pca_size default_pca(int side_index, size_t samples, size_t copies)
{
    size_t affordable = side_index == SIDE_INPUT ? size_max(samples * copies / 2, 1) : SIZE_MAX;
    return (pca_size){1 - 1e-10, size_min(affordable, MOST_COMPONENTS)};
}

static opl_status bind(const opl_model *model, const code_shape shapes[2], void **state)
{
    linear *map;
    ALLOCATE(map, 1);
    *state = map;
    *map = (linear){.inputs = shapes[SIDE_INPUT].size, .outputs = shapes[SIDE_OUTPUT].size};
    size_t extents[2] = {map->outputs, map->inputs};
    const void *matrix, *bias = NULL;
    TRY(model_require_array(model, "matrix", OPL_FLOAT64, 2, extents, &matrix));
    if (model_has_bias(model))
        TRY(model_require_array(model, "bias", OPL_FLOAT64, 1, extents, &bias));
    map->matrix = matrix;
    map->bias = bias;
    return OPL_OK;
}

static size_t scratch_bytes(const void *state, size_t rows)
{
    (void)rows;
    const linear *map = state;
    return fast_rows_work(fast_transposed(map->matrix, map->outputs, map->inputs)) * sizeof(double);
}

static void apply(const void *state, size_t rows, const double *inputs, double *outputs, void *work)
{
    const linear *map = state;
    fast_rows_times(fast_transposed(map->matrix, map->outputs, map->inputs), 1, rows, inputs, outputs, work);
    for (size_t r = 0; map->bias && r < rows; r++)
        for (size_t o = 0; o < map->outputs; o++)
            outputs[r * map->outputs + o] += map->bias[o];
}

static void gradient(const void *state, size_t rows, const double *inputs, const double *by_outputs,
                     double *by_inputs, void *work)
{
    (void)inputs;
    const linear *map = state;
    fast_rows_times(fast_plain(map->matrix, map->outputs, map->inputs), 1, rows, by_outputs, by_inputs, work);
}

static void apply_ref(const void *state, const double *input, double *output, double *allowance, void *work)
{
    (void)work;
    const linear *map = state;
    for (size_t o = 0; o < map->outputs; o++) {
        double bias = map->bias ? map->bias[o] : 0, size = fabs(bias);
        output[o] = ref_row_times((ref_matrix){map->matrix, map->outputs, map->inputs}, o, input) + bias;
        for (size_t j = 0; allowance && j < map->inputs; j++)
            size += fabs(map->matrix[o * map->inputs + j] * input[j]);
        if (allowance)
            allowance[o] = (double)(map->inputs + 2) * DBL_EPSILON * size;
    }
}

static void as_coefficients(const void *state, size_t width, const double *code, double complex *coefficients)
{
    (void)state;
    for (size_t i = 0; i < width; i++)
        coefficients[i] = code[i];
}

static double complex entry(const void *state, size_t block, size_t output, size_t input)
{
    (void)block;
    const linear *map = state;
    return map->matrix[output * map->inputs + input];
}

static opl_status check(const opl_model *model, const void *state, code_pairs *codes,
                        const opl_options *options, opl_check_result *result)
{
    const linear *map = state;
    block_map whole = {&linear_map, map, 1, map->inputs, map->outputs, false, as_coefficients, entry};
    return check_optimality(model, &whole, codes, options, result);
}

typedef struct {
    code_pairs *codes;
    const opl_options *options;
    fast_regression regression;
    double *moments, *floors;
} fitting;

static opl_status add_batch(void *context, const code_batch *batch)
{
    fitting *f = context;
    fast_regression_add(&f->regression, f->codes->first_row + batch->first, batch->rows, batch->inputs,
                        batch->outputs, f->options->threads);
    add_input_moments(f->codes, batch, f->moments);
    return OPL_OK;
}

static void join(void *context, const void *earlier, void *later, size_t bytes)
{
    (void)bytes;
    fast_regression_merge(context, earlier, later);
}

static opl_status gather(fitting *f, const solve_request *request)
{
    code_pairs *codes = f->codes;
    fast_regression *r = &f->regression;
    ALLOCATE(f->moments, 2 * codes->channels);
    ALLOCATE(f->floors, codes->shapes[SIDE_INPUT].size);
    TRY(status_of_fast(fast_regression_create(codes->shapes[SIDE_INPUT].size, codes->shapes[SIDE_OUTPUT].size,
                                              request->bias, codes->all_rows, r)));
    TRY(codes_for_each(codes, "reading samples", add_batch, f));
    TRY(team_reduce(f->options, r->rows, r->height * r->width * sizeof(double), join, r));
    TRY(team_sum(f->options, f->moments, 2 * codes->channels));
    return input_floors(codes, request, f->moments, f->floors);
}

/* ref/ has no such solver, so on the reference backend the answer is accepted only if the gradient vanishes
 * there. */
static opl_status accept(fitting *f, const opl_model *model, const fast_regression_solution *solution)
{
    linear map = {f->regression.inputs, f->regression.outputs, solution->matrix, solution->bias};
    opl_check_result result = {0};
    TRY(check(model, &map, f->codes, f->options, &result));
    return result.mode_discrepancy <= 1
               ? OPL_OK
               : failure(OPL_ERROR_NUMERIC, "the linear map fails the reference's optimality check; rescale "
                                            "the data, or add a --ridge");
}

static opl_status solve(fitting *f, opl_model *model)
{
    solve_request request = closed_form_request(f->codes, f->options);
    TRY(gather(f, &request));
    size_t extents[2] = {f->regression.outputs, f->regression.inputs};
    fast_regression_solution solution = {.matrix = model_add_array(model, "matrix", OPL_FLOAT64, 2, extents)};
    if (solution.matrix && request.bias)
        solution.bias = model_add_array(model, "bias", OPL_FLOAT64, 1, extents);
    if (!solution.matrix || (request.bias && !solution.bias))
        return OPL_ERROR_MEMORY;
    fast_regression_settings settings = {request.ridge * (double)f->codes->all_rows, request.bound,
                                         f->floors};
    TRY(status_of_fast(fast_regression_solve(&f->regression, &settings, f->options->threads, &solution)));
    TRY(options_record(model, "bias " SOLVE_OPTIONS, f->options, NULL));
    TRY(json_put(model_training_settings(model), "rank", json_integer((json_int_t)solution.rank)));
    return f->options->backend == OPL_BACKEND_REF ? accept(f, model, &solution) : OPL_OK;
}

static bool is_whole_grid(const sample_reader *reader)
{
    return shape_has_space_axes(&reader->shape) && !reader->mask.stored;
}

/* A mean that is taken out of one side alone must come back as a bias. Parameters always lose theirs. So does a side in
 * the pca basis, and unless both sides are whole grids, nobody need have asked for the other to differ. */
static bool needs_bias(const code_pairs *codes, const opl_options *options)
{
    const code_shape *in = &codes->shapes[SIDE_INPUT], *out = &codes->shapes[SIDE_OUTPUT];
    const sample_pairs *pairs = codes->pairs;
    bool centres_one =
        !options->uncentered && (in->bases[0] == OPL_BASIS_PCA) != (out->bases[0] == OPL_BASIS_PCA);
    return in->parameters || pairs->input.shape.axes == 0 ||
           (centres_one && !(is_whole_grid(&pairs->input) && is_whole_grid(&pairs->output)));
}

static opl_status fit(code_pairs *codes, const opl_options *options, opl_model *model)
{
    size_t inputs = codes->shapes[SIDE_INPUT].size, outputs = codes->shapes[SIDE_OUTPUT].size;
    size_t height = size_min(inputs, codes->all_rows);
    if (inputs * outputs > LARGEST_MATRIX || height * (inputs + outputs) > LARGEST_MATRIX)
        return failure(OPL_ERROR_DATA,
                       "a linear map from codes of %zu to codes of %zu is too large to fit; give fewer "
                       "--modes, or use --basis pca",
                       inputs, outputs);
    opl_options chosen = *options;
    chosen.bias |= needs_bias(codes, options);
    fitting f = {.codes = codes, .options = &chosen};
    opl_status status = solve(&f, model);
    fast_regression_release(&f.regression);
    free(f.moments);
    free(f.floors);
    return status;
}

const coded_map linear_map = {
    .info = {OPL_MAP_LINEAR, "linear", "a closed form", SOLVE_OPTIONS " bias"},
    .shortcoming = "the operator is not linear, or the samples are too few or noisy",
    .larger_fits = 8,
    .default_pca = default_pca,
    .fit = fit,
    .bind = bind,
    .release = free,
    .scratch_bytes = scratch_bytes,
    .apply = apply,
    .gradient = gradient,
    .gradient_bytes = scratch_bytes,
    .is_affine = true,
    .apply_ref = apply_ref,
    .check = check,
};
