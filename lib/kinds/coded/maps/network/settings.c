#include "kinds/coded/maps/network/settings.h"
#include "support/memory.h"
#include "support/option_table.h"
#include "support/options.h"
#include <limits.h>
#include <math.h>

_Static_assert(MOST_DEPTH + 2 <= FAST_MAX_LAYERS, "room for the index and the output layer");

size_t network_parameters(const fast_network_shape *shape)
{
    size_t count = 0;
    for (size_t l = 0; l < shape->layers; l++)
        count += (shape->sizes[l] + 1) * shape->sizes[l + 1];
    return count;
}

bool network_shape_of(bool per_output, const opl_network_options *network, size_t inputs, size_t outputs,
                      fast_network_shape *shape)
{
    if (network->depth < 1 || network->depth > MOST_DEPTH || network->width < 1 ||
        network->width > MOST_WIDTH || network->index_dim < 0 || network->index_dim > MOST_WIDTH ||
        inputs > INT_MAX || outputs > INT_MAX)
        return false;
    *shape = (fast_network_shape){
        .members = per_output ? outputs : 1, .sizes = {inputs}, .linear_first = network->index_dim > 0};
    if (network->index_dim)
        shape->sizes[++shape->layers] = (size_t)network->index_dim;
    for (int d = 0; d < network->depth; d++)
        shape->sizes[++shape->layers] = (size_t)network->width;
    shape->sizes[++shape->layers] = per_output ? 1 : outputs;
    return size_product(shape->members, network_parameters(shape)) <= INT_MAX;
}

static opl_status choose_class(const network_design *design, const network_examples *examples,
                               network_settings *chosen)
{
    opl_network_options *network = &chosen->network;
    const code_scaling *input = &examples->sides[SIDE_INPUT], *output = &examples->sides[SIDE_OUTPUT];
    network_apply_sizing(examples->sides, (double)chosen->plan.split.kept.count, network);
    network->depth = (int)option_or_default(network->depth, 2);
    network->width = (int)option_or_default(network->width, design->usual_width);
    network->clip = option_or_default(network->clip, sqrt((double)output->size) * output->radius);
    if (!network_shape_of(design->per_output, network, input->size, output->size, &chosen->shape))
        return failure(
            OPL_ERROR_MEMORY,
            "%d layers of width %d, between codes of %zu and %zu entries, have over 2^31 weights; lower "
            "--width, --depth or --modes",
            network->depth, network->width, input->size, output->size);
    /* Training holds the weights, their packed and best copies and two averages, and for a batch the value and
     * derivative of every unit. */
    double units = 0;
    for (size_t l = 1; l <= chosen->shape.layers; l++)
        units += (double)chosen->shape.sizes[l];
    double floats =
        5 * (double)network_parameters(&chosen->shape) + 2 * units * (double)chosen->plan.batch_size;
    return memory_require(floats * (double)chosen->shape.members * sizeof(float), "training this network",
                          "lower --width, --depth, --index-dim or --batch-size");
}

/* More rows repay more steps, but not in proportion. */
static double usual_epochs(size_t rows)
{
    return fmin(fmax(ceil(10000 / sqrt((double)rows)), 10), 1000);
}

opl_status network_settings_choose(const network_design *design, const code_pairs *codes,
                                   const network_examples *examples, const opl_options *options,
                                   const opl_network_options *given, network_settings *chosen)
{
    sample_split split = training_split(codes->pairs, given->validation, 0.1, options->seed);
    size_t rows = split.kept.count * codes->copies;
    chosen->network = *given;
    chosen->plan =
        (training_plan){.pairs = codes->pairs,
                        .copies = codes->copies,
                        .split = split,
                        .epochs = (size_t)option_or_default(options->epochs, usual_epochs(rows)),
                        .batch_size = size_min(rows, (size_t)option_or_default(options->batch_size, 32)),
                        .learning_rate = option_or_default(options->learning_rate, design->usual_rate),
                        .weight_decay = option_or_default(given->weight_decay, 0.1),
                        .adapts_decay = given->weight_decay == 0 && split.held_out.count > 0,
                        .schedule = given->schedule,
                        .loss = given->loss};
    return choose_class(design, examples, chosen);
}
