#include "kinds/coded/maps/diagonal.h"
#include "kinds/coded/bases/basis.h"
#include "ref/multiplier.h"
#include "reference/pairs.h"
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    code_shape shape; /* the inputs' */
    size_t modes, p, q;
    double complex *multiplier, *bias; /* [modes][q][p] and [modes][q] */
} diagonal;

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

static void to_code(const diagonal *map, double complex *coefficients, double *code)
{
    rotate(&map->shape, map->q * map->modes, false, coefficients);
    for (size_t i = 0; i < map->q * map->modes; i++)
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
    *map = (diagonal){*in, in->size / extents[rank - 1], extents[rank - 1], extents[rank - 2], NULL, NULL};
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

/* Both sides' coefficients, then for the reference one mode's matrix, bias, input and output. */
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
        to_code(map, to, outputs + r * map->q * map->modes);
    }
}

/* The rotation mixes up to 16 modes, so each channel is allowed what its largest sum of sizes is. */
static void find_allowance(const diagonal *map, const double complex *from, double *allowance)
{
    for (size_t o = 0; o < map->q; o++) {
        double largest = 0;
        for (size_t m = 0; m < map->modes; m++) {
            double size = cabs(map->bias[m * map->q + o]);
            for (size_t j = 0; j < map->p; j++)
                size += cabs(map->multiplier[(m * map->q + o) * map->p + j]) * cabs(from[j * map->modes + m]);
            largest = fmax(largest, size);
        }
        for (size_t m = 0; m < map->modes; m++)
            allowance[o * map->modes + m] = 4 * (double)(2 * map->p + 12) * DBL_EPSILON * largest;
    }
}

static void apply_ref(const void *state, const double *input, double *output, double *allowance, void *work)
{
    const diagonal *map = state;
    size_t p = map->p, q = map->q;
    double complex *from = work, *to = from + p * map->modes;
    ref_complex *matrix = (void *)(to + q * map->modes), *bias = matrix + q * p, *in = bias + q,
                *out = in + p;
    diagonal_coefficients(&map->shape, p, input, from);
    for (size_t m = 0; m < map->modes; m++) {
        memcpy(matrix, map->multiplier + m * q * p, q * p * sizeof *matrix);
        memcpy(bias, map->bias + m * q, q * sizeof *bias);
        for (size_t j = 0; j < p; j++)
            in[j] = ref_complex_of(from[j * map->modes + m]);
        ref_apply_multiplier(matrix, bias, (int)q, (int)p, in, out);
        for (size_t o = 0; o < q; o++)
            to[o * map->modes + m] = complex_of_ref(out[o]);
    }
    to_code(map, to, output);
    if (allowance)
        find_allowance(map, from, allowance);
}

static void as_coefficients(const void *state, size_t width, const double *code, double complex *coefficients)
{
    diagonal_coefficients(&((const diagonal *)state)->shape, width, code, coefficients);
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
    return check_optimality(
        model,
        &(block_map){map, scratch_bytes, apply_ref, map->modes, map->p, map->q, true, as_coefficients, entry},
        codes, options, result);
}

const coded_map diagonal_map = {
    .info = {OPL_MAP_DIAGONAL, "diagonal", "a closed form", SOLVE_OPTIONS " bias"},
    .keeps_modes = true,
    .advice = "--map linear or --map mlp",
    .portability = CLOSED_FORM_PORTABILITY,
    .fit = diagonal_fit,
    .bind = bind,
    .release = release,
    .scratch_bytes = scratch_bytes,
    .apply = apply,
    .apply_ref = apply_ref,
    .check = check,
};
