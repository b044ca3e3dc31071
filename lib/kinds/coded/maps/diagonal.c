#include "kinds/coded/maps/diagonal.h"
#include "estimator/mode_block.h"
#include "kinds/coded/bases/basis.h"
#include <math.h>
#include <stdlib.h>

static double complex times_i(double complex z)
{
    return __builtin_complex(-cimag(z), creal(z));
}

/* Between the cosine at k and sine at -k, and the exponentials at k and -k. It is unitary. */
static void rotate_pair(double complex *plus, double complex *minus, bool to_exponentials)
{
    double complex a = M_SQRT1_2 * *plus, b = M_SQRT1_2 * *minus;
    *plus = to_exponentials ? a - times_i(b) : a + b;
    *minus = to_exponentials ? a + times_i(b) : times_i(a - b);
}

static void rotate(const code_shape *shape, size_t size, bool to_exponentials, double complex *values)
{
    size_t inner = 1;
    for (int a = shape->axes - 1; a >= 0; inner *= (size_t)shape->extents[a--]) {
        size_t reach = (size_t)shape->modes[a] * inner;
        for (size_t zero = reach; shape->bases[a] == OPL_BASIS_FOURIER && zero < size;
             zero += 2 * reach + inner)
            for (size_t k = inner; k <= reach; k += inner)
                for (size_t i = 0; i < inner; i++)
                    rotate_pair(&values[zero + k + i], &values[zero - k + i], to_exponentials);
    }
}

void diagonal_coefficients(const code_shape *shape, size_t channels, const double *code,
                           double complex *coefficients)
{
    size_t size = shape->size / (size_t)shape->channels * channels;
    for (size_t i = 0; i < size; i++)
        coefficients[i] = code[i];
    rotate(shape, size, true, coefficients);
}

static void to_code(const diagonal *map, size_t channels, double complex *coefficients, double *code)
{
    rotate(&map->shape, channels * map->modes, false, coefficients);
    for (size_t i = 0; i < channels * map->modes; i++)
        code[i] = creal(coefficients[i]);
}

int diagonal_extents(const code_shape shapes[2], size_t *extents)
{
    int axes = shapes[SIDE_INPUT].axes;
    for (int a = 0; a < axes; a++)
        extents[a] = (size_t)shapes[SIDE_INPUT].extents[a];
    extents[axes] = (size_t)shapes[SIDE_OUTPUT].channels;
    extents[axes + 1] = (size_t)shapes[SIDE_INPUT].channels;
    return axes + 2;
}

opl_type diagonal_type(const code_shape *shape)
{
    for (int a = 0; a < shape->axes; a++)
        if (shape->bases[a] == OPL_BASIS_FOURIER)
            return OPL_COMPLEX128;
    return OPL_FLOAT64;
}

static bool have_same_modes(const code_shape *in, const code_shape *out)
{
    bool same = in->axes == out->axes && in->axes > 0;
    for (int a = 0; same && a < in->axes; a++)
        same = in->bases[a] == out->bases[a] && in->modes[a] == out->modes[a] &&
               basis_kind_of(in->bases[a])->diagonalises;
    return same;
}

static void widen(const void *stored, opl_type type, size_t count, double complex *values)
{
    for (size_t i = 0; stored && i < count; i++)
        values[i] = type == OPL_FLOAT64 ? ((const double *)stored)[i] : ((const double complex *)stored)[i];
}

static opl_status bind(const opl_model *model, const code_shape shapes[2], void **state)
{
    const code_shape *in = &shapes[SIDE_INPUT];
    if (!have_same_modes(in, &shapes[SIDE_OUTPUT]))
        return failure(OPL_ERROR_FORMAT, "its bases do not suit a diagonal map");
    size_t extents[OPL_MAX_RANK];
    int rank = diagonal_extents(shapes, extents);
    const void *multiplier, *bias = NULL;
    TRY(model_require_array(model, "multiplier", diagonal_type(in), rank, extents, &multiplier));
    if (model_has_bias(model))
        TRY(model_require_array(model, "bias", diagonal_type(in), rank - 1, extents, &bias));
    diagonal *map;
    ALLOCATE(map, 1);
    *state = map;
    *map = (diagonal){*in,
                      in->size / extents[rank - 1],
                      extents[rank - 1],
                      extents[rank - 2],
                      .stored_multiplier = multiplier,
                      .stored_bias = bias,
                      .is_complex = diagonal_type(in) == OPL_COMPLEX128};
    ALLOCATE(map->multiplier, map->modes * map->q * (map->p + 1));
    map->bias = map->multiplier + map->modes * map->q * map->p;
    widen(multiplier, diagonal_type(in), map->modes * map->q * map->p, map->multiplier);
    widen(bias, diagonal_type(in), map->modes * map->q, map->bias);
    return OPL_OK;
}

static void release(void *state)
{
    free(((diagonal *)state)->multiplier);
    free(state);
}

/* Both sides' coefficients, or for the reference one mode's matrix, bias, input and output. */
static size_t scratch_bytes(const void *state, size_t rows)
{
    (void)rows;
    const diagonal *map = state;
    return ((map->modes + 1) * (map->p + map->q) + map->q * (map->p + 1)) * sizeof(double complex);
}

static void apply(const void *state, size_t rows, const double *inputs, double *outputs, void *work)
{
    const diagonal *map = state;
    double complex *from = work, *to = from + map->p * map->modes;
    for (size_t r = 0; r < rows; r++) {
        diagonal_coefficients(&map->shape, map->p, inputs + r * map->shape.size, from);
        const double complex *entry = map->multiplier;
        for (size_t m = 0; m < map->modes; m++)
            for (size_t o = 0; o < map->q; o++) {
                double complex sum = map->bias[m * map->q + o];
                for (size_t j = 0; j < map->p; j++, entry++)
                    sum += creal(*entry) * from[j * map->modes + m] +
                           cimag(*entry) * times_i(from[j * map->modes + m]);
                to[o * map->modes + m] = sum;
            }
        to_code(map, map->q, to, outputs + r * map->q * map->modes);
    }
}

/* The change to exponentials is unitary, so the transpose is the same map with each matrix's adjoint. */
static void gradient(const void *state, size_t rows, const double *inputs, const double *by_outputs,
                     double *by_inputs, void *work)
{
    (void)inputs;
    const diagonal *map = state;
    double complex *from = work, *to = from + map->q * map->modes;
    for (size_t r = 0; r < rows; r++) {
        diagonal_coefficients(&map->shape, map->q, by_outputs + r * map->q * map->modes, from);
        for (size_t m = 0; m < map->modes; m++)
            for (size_t j = 0; j < map->p; j++) {
                double complex sum = 0;
                for (size_t o = 0; o < map->q; o++)
                    sum += times_conjugate(from[o * map->modes + m],
                                           map->multiplier[(m * map->q + o) * map->p + j]);
                to[j * map->modes + m] = sum;
            }
        to_code(map, map->p, to, by_inputs + r * map->shape.size);
    }
}

static void as_coefficients(const void *state, size_t width, const double *code, double complex *coefficients)
{
    diagonal_coefficients(&((const diagonal *)state)->shape, width, code, coefficients);
}

static void as_coefficients_ref(const void *state, size_t width, const double *code,
                                double complex *coefficients)
{
    diagonal_coefficients_ref(&((const diagonal *)state)->shape, width, code, coefficients);
}

static double complex entry(const void *state, size_t block, size_t output, size_t input)
{
    const diagonal *map = state;
    return map->multiplier[(block * map->q + output) * map->p + input];
}

static opl_status check(const opl_model *model, const void *state, code_pairs *codes,
                        const opl_options *options, opl_check_result *result)
{
    const diagonal *map = state;
    block_map blocks = {&diagonal_map,
                        map,
                        map->modes,
                        map->p,
                        map->q,
                        true,
                        options->backend == OPL_BACKEND_REF ? as_coefficients_ref : as_coefficients,
                        entry};
    return check_optimality(model, &blocks, codes, options, result);
}

const coded_map diagonal_map = {
    .info = {OPL_MAP_DIAGONAL, "diagonal", "a closed form", SOLVE_OPTIONS " bias",
             .needs_plain_fields = true},
    .keeps_modes = true,
    .shortcoming = "the operator mixes modes or is nonlinear, or the outputs are noisy",
    .fit = diagonal_fit,
    .bind = bind,
    .release = release,
    .scratch_bytes = scratch_bytes,
    .apply = apply,
    .gradient = gradient,
    .gradient_bytes = scratch_bytes,
    .is_affine = true,
    .apply_ref = diagonal_apply_ref,
    .check = check,
};
