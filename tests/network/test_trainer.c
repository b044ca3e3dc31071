/* The trainer's loss, gradient and step, on every instruction set. */
#include "fast/nn/state.h"
#include "tests/network/cases.h"
#include <math.h>
#include <stdlib.h>

/* Floats round by 6e-8, and a result has gone through a few sums of up to a hundred terms. */
static const double FLOAT_ERROR = 1e-4;

static flat_network gradient_of(fast_trainer *trainer, const network_case *c)
{
    flat_network gradient = flat_network_of(&c->flat.network.shape);
    float *packed;
    fast_trainer_propagate(trainer, &c->examples, &c->batch);
    assert_int_equal(fast_trainer_gradient(trainer, &packed), FAST_OK);
    fast_trainer_unpack(trainer, packed, &gradient.network);
    return gradient;
}

static flat_network parameters_of(const fast_trainer *trainer)
{
    flat_network flat = flat_network_of(&trainer->shape);
    fast_trainer_store(trainer, &flat.network);
    return flat;
}

TEST(losses_match_the_reference)
{
    for (int index = 0; index < test_cases(30); index++) {
        random_stream numbers = test_case("loss", index);
        network_case *c = network_case_create(&numbers, MOST_UNITS);
        double expected = reference_loss(c), tolerance = FLOAT_ERROR * (expected + 1);
        FOR_EACH_SIMD
        {
            fast_trainer *trainer = trainer_for(c, INFINITY);
            assert_near(fast_trainer_propagate(trainer, &c->examples, &c->batch), expected, tolerance);
            assert_near(fast_trainer_measure(trainer, &c->examples, c->rows, c->batch.count), expected,
                        tolerance);
            fast_trainer_free(trainer);
        }
        network_case_free(c);
    }
}

/* The reference's slopes to the left and right of a parameter. They differ where a ReLU switches between. */
static void finite_differences(network_case *c, float *parameter, double loss, double slopes[2])
{
    float value = *parameter;
    for (int direction = 0; direction < 2; direction++) {
        *parameter = value + (direction ? 1e-6F : -1e-6F);
        slopes[direction] = c->batch.share * (reference_loss(c) - loss) / ((double)*parameter - value);
    }
    *parameter = value;
}

static void expect_slope(network_case *c, double loss, size_t at, const flat_network *gradients, size_t sets)
{
    double slopes[2];
    finite_differences(c, c->flat.values + at, loss, slopes);
    for (size_t set = 0; set < sets; set++)
        assert_near(gradients[set].values[at], (slopes[0] + slopes[1]) / 2,
                    fabs(slopes[1] - slopes[0]) + FLOAT_ERROR * (1 + fabs(slopes[0])));
}

TEST(gradients_match_finite_differences)
{
    for (int index = 0; index < test_cases(30); index++) {
        random_stream numbers = test_case("gradient", index);
        network_case *c = network_case_create(&numbers, 40);
        flat_network gradients[FAST_SIMD_AVX512];
        size_t sets = 0;
        FOR_EACH_SIMD
        {
            fast_trainer *trainer = trainer_for(c, INFINITY);
            /* A full batch first, which must leave nothing behind. */
            fast_trainer_propagate(trainer, &c->examples, &(fast_batch){c->rows, MOST_ROWS, .share = 1});
            gradients[sets++] = gradient_of(trainer, c);
            fast_trainer_free(trainer);
        }
        const fast_network *network = &c->flat.network;
        double loss = reference_loss(c);
        for (size_t draw = 0; draw < 4 * network->shape.layers; draw++) {
            size_t l = draw / 4, units = network->shape.members * network->shape.sizes[l + 1];
            const float *parameter =
                draw % 4 ? network->weights[l] + random_below(&numbers, units * network->shape.sizes[l])
                         : network->biases[l] + random_below(&numbers, units);
            expect_slope(c, loss, (size_t)(parameter - c->flat.values), gradients, sets);
        }
        while (sets > 0)
            free(gradients[--sets].values);
        network_case_free(c);
    }
}

/* Loshchilov and Hutter's algorithm, with epsilon under the root. */
static void expect_adamw_steps(const network_case *c)
{
    const fast_step step = {.rate = 0.01, .decay = 2};
    fast_trainer *trainer = trainer_for(c, INFINITY);
    double *means = test_allocate(2 * c->flat.count, sizeof(double)), *squares = means + c->flat.count;
    for (int t = 1; t <= 4; t++) {
        flat_network before = parameters_of(trainer), gradient = gradient_of(trainer, c);
        fast_trainer_descend(trainer, step);
        flat_network after = parameters_of(trainer);
        for (size_t i = 0; i < before.count; i++) {
            means[i] = 0.9 * means[i] + 0.1 * gradient.values[i];
            squares[i] = 0.99 * squares[i] + 0.01 * pow(gradient.values[i], 2);
            double move = means[i] / (1 - pow(0.9, t)) / sqrt(squares[i] / (1 - pow(0.99, t)) + 1e-16);
            assert_near(after.values[i],
                        before.values[i] - step.rate * (move + step.decay * before.values[i]),
                        FLOAT_ERROR * step.rate);
        }
        free(before.values), free(gradient.values), free(after.values);
    }
    free(means);
    fast_trainer_free(trainer);
}

TEST(steps_are_adamw)
{
    for (int index = 0; index < test_cases(10); index++) {
        random_stream numbers = test_case("adamw", index);
        network_case *c = network_case_create(&numbers, 40);
        FOR_EACH_SIMD
        expect_adamw_steps(c);
        network_case_free(c);
    }
}

static flat_network after_steps(const network_case *c, int threads, bool holding_gradient)
{
    fast_trainer *trainer = NULL;
    assert_int_equal(fast_trainer_create(&c->flat.network, MOST_ROWS, INFINITY, threads, &trainer), FAST_OK);
    trainer->tuner = (thread_tuner){.most = 1, .threads = threads};
    for (int t = 0; t < 2; t++) {
        if (holding_gradient)
            free(gradient_of(trainer, c).values);
        else
            fast_trainer_propagate(trainer, &c->examples, &c->batch);
        fast_trainer_descend(trainer, (fast_step){0.01, 0.1});
    }
    flat_network flat = parameters_of(trainer);
    fast_trainer_free(trainer);
    return flat;
}

TEST(threads_change_no_bit)
{
    for (int index = 0; index < test_cases(6); index++) {
        random_stream numbers = test_case("threads", index);
        network_case *c = network_case_create(&numbers, 70);
        FOR_EACH_SIMD
        {
            flat_network alone = after_steps(c, 1, false), shared = after_steps(c, 3 + index % 3, index % 2);
            assert_memory_not_equal(alone.values, c->flat.values, alone.count * sizeof(float));
            assert_memory_equal(alone.values, shared.values, alone.count * sizeof(float));
            free(alone.values), free(shared.values);
        }
        network_case_free(c);
    }
}

/* Every value that is kept is as large as any that went. */
static void expect_largest_kept(const flat_network *before, const flat_network *after, size_t kept)
{
    float smallest_kept = INFINITY, largest_gone = 0;
    size_t count = 0;
    for (size_t i = 0; i < before->count; i++) {
        count += after->values[i] != 0;
        if (after->values[i] != 0)
            smallest_kept = fminf(smallest_kept, fabsf(before->values[i]));
        else
            largest_gone = fmaxf(largest_gone, fabsf(before->values[i]));
    }
    assert_int_equal(count, before->network.shape.members * kept);
    assert_true(before->network.shape.members > 1 || largest_gone <= smallest_kept);
}

TEST(pruned_and_bounded_weights_stay_so)
{
    const float bound = 0.25F; /* which makes ties */
    for (int index = 0; index < test_cases(20); index++) {
        random_stream numbers = test_case("prune", index);
        network_case *c = network_case_create(&numbers, 40);
        size_t kept = 1 + random_below(&numbers, network_parameters(&c->flat.network.shape));
        FOR_EACH_SIMD
        {
            fast_trainer *trainer = trainer_for(c, bound);
            flat_network whole = parameters_of(trainer);
            assert_int_equal(fast_trainer_prune(trainer, kept), FAST_OK);
            flat_network pruned = parameters_of(trainer);
            expect_largest_kept(&whole, &pruned, kept);
            fast_trainer_propagate(trainer, &c->examples, &c->batch);
            fast_trainer_descend(trainer, (fast_step){0.2, 0});
            fast_trainer_store(trainer, &whole.network);
            for (size_t i = 0; i < whole.count; i++)
                assert_at_most(fabsf(whole.values[i]), pruned.values[i] == 0 ? 0 : bound);
            free(whole.values), free(pruned.values);
            fast_trainer_free(trainer);
        }
        network_case_free(c);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(losses_match_the_reference),
        cmocka_unit_test(gradients_match_finite_differences),
        cmocka_unit_test(steps_are_adamw),
        cmocka_unit_test(threads_change_no_bit),
        cmocka_unit_test(pruned_and_bounded_weights_stay_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
