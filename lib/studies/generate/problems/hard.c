/* Every field is one wave along the first axis, psi_m = sqrt(2) cos(2 pi m x), or the constant psi_0 = 1.
 * A third of the inputs are the constant, whose output is psi_N, which looks constant on the grid; a third
 * are the first wave past K; the rest are spread over 2n waves, too many for n samples to show. */
#include "studies/generate/problems/hard.h"
#include "support/memory.h"
#include "support/random.h"
#include <math.h>
#include <stdlib.h>

typedef struct {
    field_shape shape;
    uint64_t seed, operator_seed;
    double smoothness, norm;
    size_t grid;   /* N */
    size_t spread; /* how many of the waves 1..2n are not multiples of N */
    size_t beyond; /* K + 1, or K + 2 if that is a multiple of N */
} hard;

static hard hard_of(const problem_request *request)
{
    size_t grid = (size_t)problem_value(request, "for-grid");
    size_t last = 2 * (size_t)problem_value(request, "for-samples");
    size_t next = (size_t)problem_value(request, "for-modes") + 1;
    return (hard){.shape = request->shape,
                  .seed = request->seed,
                  .operator_seed = (uint64_t)problem_value(request, "operator-seed"),
                  .smoothness = problem_value(request, "smoothness"),
                  .norm = problem_value(request, "scaled-norm"),
                  .grid = grid,
                  .spread = last - last / grid,
                  .beyond = next + (next % grid == 0)};
}

static size_t spread_wave(const hard *h, size_t i)
{
    return i + 1 + i / (h->grid - 1);
}

static double amplitude(const hard *h, size_t wave)
{
    return h->norm / sqrt(h->smoothness + 1) / pow((double)size_max(wave, 1), h->smoothness);
}

static double sign(const hard *h, size_t wave)
{
    random_stream numbers = random_start(h->operator_seed, "sign", wave);
    return random_bits(&numbers) & 1 ? 1 : -1;
}

static void fill_wave(const hard *h, size_t wave, double scale, double *field)
{
    size_t extent = (size_t)h->shape.extents[0], rest = shape_points(&h->shape) / extent;
    double peak = scale * amplitude(h, wave) * (wave ? M_SQRT2 : 1);
    for (size_t j = 0; j < extent; j++) {
        double turns = (double)(wave % extent * j % extent) / (double)extent;
        double value = wave ? peak * cos(2 * M_PI * turns) : peak;
        for (size_t i = 0; i < rest; i++)
            field[j * rest + i] = value;
    }
}

static void sample(void *state, size_t index, double *input, double *output)
{
    const hard *h = state;
    random_stream numbers = random_start(h->seed, "input", index);
    size_t third = random_below(&numbers, 3);
    size_t wave = third == 0 ? 0 : third == 1 ? h->beyond : spread_wave(h, random_below(&numbers, h->spread));
    size_t image = wave ? wave : h->grid;
    if (input)
        fill_wave(h, wave, 1, input);
    if (output)
        fill_wave(h, image, sign(h, image), output);
}

static double wave_risk(const hard *h, size_t wave, const double complex *gains, int modes)
{
    double miss = cabs((wave <= (size_t)modes ? gains[wave] : 0) - (wave ? sign(h, wave) : 0));
    return pow(miss * amplitude(h, wave), 2);
}

double hard_excess_risk(const problem_request *request, const double complex *gains, int modes)
{
    hard h = hard_of(request);
    double spread = 0;
    for (size_t i = 0; i < h.spread; i++)
        spread += wave_risk(&h, spread_wave(&h, i), gains, modes) / (double)h.spread;
    return (spread + wave_risk(&h, 0, gains, modes) + wave_risk(&h, h.beyond, gains, modes)) / 3;
}

static opl_status create(const problem_request *request, void **state)
{
    hard *h;
    ALLOCATE(h, 1);
    *h = hard_of(request);
    *state = h;
    return OPL_OK;
}

const problem_kind hard_problem = {
    .name = "hard",
    .summary = "the distribution behind the lower bound, built against one n, N and K",
    .settings = {{"for-samples", "the n that it is hard for", 100, 1, 1e9, .whole = true},
                 {"for-grid", "the N that it is hard for", 32, 2, 1e9, .whole = true},
                 {"for-modes", "the K that it is hard for", 8, 0, 1e9, .whole = true},
                 {"smoothness", "the s of H^s", 1, 1, 16, .whole = true},
                 {"scaled-norm", "the fields' largest H^s norm, without factors of 2 pi", 1, 0, 1e30},
                 TYPE_SETTING,
                 OPERATOR_SEED_SETTING},
    .create = create,
    .sample = sample,
    .release = free,
};
