/* Examples 1 and 2 of Liu et al.: operators on many trigonometric coefficients that depend on a few numbers.
 * The paper leaves the functions open. Here output coefficient k is sin(pi |z - c_k|) plus noise, where c_k is a
 * random centre and z holds those few numbers. Fields vary along the first axis only. */
#include "studies/generate/problem.h"
#include "support/memory.h"
#include "support/random.h"
#include <math.h>
#include <stdlib.h>

enum { MOST_TERMS = 1025, MOST_INTRINSIC = 64 };

typedef struct {
    field_shape shape;
    uint64_t seed;
    size_t intrinsic, inputs, outputs;
    double noise;
    /* manifold: [input][intrinsic + 1], frequencies and a phase. multi-index: [output][intrinsic][input] */
    double *directions;
    double *centres; /* [output][intrinsic] */
    double coefficients[2][MOST_TERMS];
} low_dimension;

static double dot(const double *a, const double *b, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

static void draw_uniform(random_stream *numbers, size_t count, double *values)
{
    for (size_t i = 0; i < count; i++)
        values[i] = 2 * random_uniform(numbers) - 1;
}

/* The terms are 1, then sqrt(2) sin and sqrt(2) cos of each frequency. */
static void fill_field(const field_shape *shape, const double *coefficients, size_t terms, double *field)
{
    size_t extent = (size_t)shape->extents[0], rest = shape_points(shape) / extent;
    for (size_t j = 0; field && j < extent; j++) {
        double value = coefficients[0];
        for (size_t k = 1; k < terms; k++) {
            double angle = 2 * M_PI * (double)((k + 1) / 2 * j % extent) / (double)extent;
            value += coefficients[k] * M_SQRT2 * (k % 2 ? sin(angle) : cos(angle));
        }
        for (size_t i = 0; i < rest; i++)
            field[j * rest + i] = value;
    }
}

static double profile(const low_dimension *p, size_t k, const double *z)
{
    double square = 0;
    for (size_t i = 0; i < p->intrinsic; i++)
        square += pow(z[i] - p->centres[k * p->intrinsic + i], 2);
    return sin(M_PI * sqrt(square));
}

static void fill_pair(low_dimension *p, size_t index, double *input, double *output)
{
    random_stream numbers = random_start(p->seed, "noise", index);
    for (size_t k = 0; k < p->outputs; k++)
        p->coefficients[1][k] += p->noise * random_normal(&numbers);
    fill_field(&p->shape, p->coefficients[0], p->inputs, input);
    fill_field(&p->shape, p->coefficients[1], p->outputs, output);
}

static void sample_manifold(void *state, size_t index, double *input, double *output)
{
    low_dimension *p = state;
    double *a = p->coefficients[0];
    random_stream numbers = random_start(p->seed, "input", index);
    draw_uniform(&numbers, p->intrinsic, a);
    for (size_t k = p->intrinsic; k < p->inputs; k++) {
        const double *wave = p->directions + k * (p->intrinsic + 1);
        a[k] = sin(M_PI * (dot(wave, a, p->intrinsic) + wave[p->intrinsic])) / sqrt((double)k + 1);
    }
    for (size_t k = 0; k < p->outputs; k++)
        p->coefficients[1][k] = profile(p, k, a);
    fill_pair(p, index, input, output);
}

static void sample_multi_index(void *state, size_t index, double *input, double *output)
{
    low_dimension *p = state;
    double *a = p->coefficients[0], z[MOST_INTRINSIC];
    random_stream numbers = random_start(p->seed, "input", index);
    draw_uniform(&numbers, p->inputs, a);
    for (size_t k = 0; k < p->outputs; k++) {
        for (size_t i = 0; i < p->intrinsic; i++) {
            const double *direction = p->directions + (k * p->intrinsic + i) * p->inputs;
            z[i] = dot(direction, a, p->inputs) / sqrt(dot(direction, direction, p->inputs));
        }
        p->coefficients[1][k] = profile(p, k, z);
    }
    fill_pair(p, index, input, output);
}

static opl_status check_sizes(const low_dimension *p)
{
    if (p->intrinsic > p->inputs)
        return failure(OPL_ERROR_ARGUMENT, "--intrinsic-dim is %zu, more than --input-dim %zu; lower it",
                       p->intrinsic, p->inputs);
    size_t points = size_max(p->inputs, p->outputs) | 1;
    if ((size_t)p->shape.extents[0] < points)
        return failure(
            OPL_ERROR_ARGUMENT,
            "the first axis has %d points, too few for that many terms; give a --grid of at least %zu",
            p->shape.extents[0], points);
    return OPL_OK;
}

static opl_status create(const problem_request *request, void **state)
{
    low_dimension *p;
    ALLOCATE(p, 1);
    *state = p;
    p->shape = request->shape;
    p->seed = request->seed;
    p->intrinsic = (size_t)problem_value(request, "intrinsic-dim");
    p->inputs = (size_t)problem_value(request, "input-dim");
    p->outputs = (size_t)problem_value(request, "output-dim");
    p->noise = problem_value(request, "code-noise");
    TRY(check_sizes(p));
    bool is_manifold = request->kind->sample == sample_manifold;
    size_t count = p->inputs * (is_manifold ? p->intrinsic + 1 : p->outputs * p->intrinsic);
    ALLOCATE(p->directions, count);
    ALLOCATE(p->centres, p->outputs * p->intrinsic);
    /* The centres come first, so that they are the same for every --input-dim. */
    random_stream numbers = random_start((uint64_t)problem_value(request, "operator-seed"), "operator", 0);
    draw_uniform(&numbers, p->outputs * p->intrinsic, p->centres);
    draw_uniform(&numbers, count, p->directions);
    return OPL_OK;
}

static void release(void *state)
{
    low_dimension *p = state;
    free(p->directions);
    free(p->centres);
    free(p);
}

/* clang-format off */
#define SETTINGS                                                                                             \
    {"intrinsic-dim", "how many numbers an output coefficient depends on", 2, 1, MOST_INTRINSIC,             \
     .whole = true},                                                                                         \
    {"input-dim", "trigonometric terms in an input", 9, 1, MOST_TERMS, .whole = true},                       \
    {"output-dim", "trigonometric terms in an output", 3, 1, MOST_TERMS, .whole = true},                     \
    {"code-noise", "the standard deviation of the noise in each output coefficient", 0.1, 0, 1e30},          \
    TYPE_SETTING, OPERATOR_SEED_SETTING
/* clang-format on */

const problem_kind manifold_problem = {
    .name = "manifold",
    .summary = "nonlinear, with inputs on a manifold of low dimension",
    .settings = {SETTINGS},
    .create = create,
    .sample = sample_manifold,
    .release = release,
};

const problem_kind multi_index_problem = {
    .name = "multi-index",
    .summary = "nonlinear, with each output coefficient depending on a few directions",
    .settings = {SETTINGS},
    .create = create,
    .sample = sample_multi_index,
    .release = release,
};
