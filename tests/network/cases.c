#include "tests/network/cases.h"
#include <math.h>
#include <stdlib.h>

flat_network flat_network_of(const fast_network_shape *shape)
{
    flat_network flat = {.network.shape = *shape, .count = shape->members * network_parameters(shape)};
    float *next = flat.values = test_allocate(flat.count, sizeof(float));
    for (size_t l = 0; l < shape->layers; l++) {
        flat.network.weights[l] = next;
        flat.network.biases[l] = next + shape->members * shape->sizes[l] * shape->sizes[l + 1];
        next = flat.network.biases[l] + shape->members * shape->sizes[l + 1];
    }
    return flat;
}

static size_t some_size(random_stream *numbers, size_t most)
{
    static const size_t edges[] = {1, 2, 4, 15, 16, 17, 32, 33, 64, 127};
    size_t size = edges[random_below(numbers, COUNT_OF(edges))];
    return size <= most && random_below(numbers, 2) ? size : 1 + random_below(numbers, most);
}

static fast_network_shape some_shape(random_stream *numbers, size_t widest)
{
    fast_network_shape shape = {.members = random_below(numbers, 2) ? 1 : 3,
                                .layers = 2 + random_below(numbers, 3),
                                .linear_first = random_below(numbers, 3) == 0};
    for (size_t l = 0; l <= shape.layers; l++)
        shape.sizes[l] = some_size(numbers, l < shape.layers ? widest : widest / shape.members);
    return shape;
}

static void fill(random_stream *numbers, size_t count, double mean, double deviation, float *values)
{
    for (size_t i = 0; i < count; i++)
        values[i] = (float)(mean + deviation * random_normal(numbers));
}

static void draw_examples(random_stream *numbers, network_case *c)
{
    fill(numbers, MOST_ROWS * c->bound.sizes[SIDE_INPUT], 0, 1, c->inputs);
    fill(numbers, MOST_ROWS * c->bound.sizes[SIDE_OUTPUT], 0, 1, c->targets);
    fill(numbers, MOST_ROWS, 2, 0.2, c->weights);
    fill(numbers, MOST_UNITS, 0.5, 0.1, c->gains);
    random_permutation(numbers, MOST_ROWS, c->rows);
    c->examples = (fast_examples){c->inputs, c->targets, c->weights, c->gains, random_below(numbers, 2)};
    c->batch = (fast_batch){.rows = c->rows, .count = some_size(numbers, MOST_ROWS), .share = 0.25F};
}

network_case *network_case_create(random_stream *numbers, size_t widest)
{
    network_case *c = test_allocate(1, sizeof *c);
    fast_network_shape shape = some_shape(numbers, widest);
    c->flat = flat_network_of(&shape);
    for (size_t l = 0; l < shape.layers; l++) {
        size_t units = shape.members * shape.sizes[l + 1];
        fill(numbers, units * shape.sizes[l], 0, 1.4 / sqrt((double)shape.sizes[l]),
             c->flat.network.weights[l]);
        fill(numbers, units, 0.1, 0.3, c->flat.network.biases[l]);
    }
    c->bound = (bound_network){.network = c->flat.network,
                               .sizes = {shape.sizes[0], shape.members * shape.sizes[shape.layers]},
                               .means = {c->means[0], c->means[1]},
                               .scales = {c->scales[0], c->scales[1]},
                               .clip = INFINITY};
    for (size_t k = 0; k < MOST_UNITS; k++)
        c->scales[0][k] = c->scales[1][k] = 1;
    draw_examples(numbers, c);
    return c;
}

void network_case_free(network_case *c)
{
    free(c->flat.values);
    free(c);
}

double reference_loss(const network_case *c)
{
    size_t inputs = c->bound.sizes[SIDE_INPUT], outputs = c->bound.sizes[SIDE_OUTPUT];
    void *work = test_allocate(network_scratch_bytes(&c->bound, 1), 1);
    double total = 0, input[MOST_UNITS], output[MOST_UNITS];
    for (size_t i = 0; i < c->batch.count; i++) {
        size_t row = c->rows[i];
        for (size_t k = 0; k < inputs; k++)
            input[k] = c->inputs[row * inputs + k];
        network_apply_ref(&c->bound, input, output, NULL, work);
        double square = 0;
        for (size_t k = 0; k < outputs; k++)
            square += c->weights[row] * pow(c->gains[k] * (output[k] - c->targets[row * outputs + k]), 2);
        total += c->examples.root ? sqrt(square) : square;
    }
    free(work);
    return total;
}

fast_trainer *trainer_for(const network_case *c, float bound)
{
    fast_trainer *trainer = NULL;
    assert_int_equal(fast_trainer_create(&c->flat.network, MOST_ROWS, bound, 1, &trainer), FAST_OK);
    return trainer;
}

bool next_simd(void)
{
    while (fast_forced.simd < FAST_SIMD_AVX512)
        if (fast_simd_supported(++fast_forced.simd))
            return true;
    fast_forced.simd = FAST_SIMD_BEST;
    return false;
}
