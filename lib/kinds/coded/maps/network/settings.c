#include "kinds/coded/maps/network/settings.h"
#include "kinds/coded/maps/network/sizing.h"
#include "support/memory.h"
#include "support/options.h"
#include <limits.h>
#include <math.h>

_Static_assert(MOST_DEPTH + 2 <= FAST_MAX_LAYERS, "room for the index and the output layer");

static double or_default(double given, double usual)
{
    return given == 0 ? usual : fmax(given, 0);
}

size_t network_held_out(const opl_network_options *given, size_t samples)
{
    /* Unless they are asked for, a handful of samples are worth more in training. */
    if (given->validation == OPL_NONE || (given->validation == 0 && samples < 50))
        return 0;
    size_t count = (size_t)round(or_default(given->validation, 0.1) * (double)samples);
    return size_min(size_max(count, 1), samples - 1);
}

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

static opl_status choose_class(const opl_options *options, const network_examples *examples,
                               network_settings *chosen)
{
    opl_network_options *network = &chosen->network;
    const code_scaling *input = &examples->sides[SIDE_INPUT], *output = &examples->sides[SIDE_OUTPUT];
    bool per_output = options->map == OPL_MAP_MULTI_INDEX;
    network_apply_sizing(examples, network);
    network->depth = (int)or_default(network->depth, 2);
    network->width = (int)or_default(network->width, per_output ? 32 : 256);
    network->clip = or_default(network->clip, sqrt((double)output->size) * output->radius);
    if (!network_shape_of(per_output, network, input->size, output->size, &chosen->shape))
        return failure(
            OPL_ERROR_MEMORY,
            "%d layers of width %d, between codes of %zu and %zu entries, have over 2^31 weights; lower "
            "--width, --depth or --modes",
            network->depth, network->width, input->size, output->size);
    return OPL_OK;
}

/* More rows repay more steps, but not in proportion. */
static double usual_epochs(size_t rows)
{
    return fmin(fmax(ceil(10000 / sqrt((double)rows)), 10), 1000);
}

opl_status network_settings_choose(const opl_options *options, const opl_network_options *given,
                                   const network_examples *examples, network_settings *chosen)
{
    *chosen = (network_settings){.network = *given};
    TRY(choose_class(options, examples, chosen));
    size_t rows = (examples->samples - examples->held_out) * examples->copies;
    chosen->batch_size = size_min(rows, (size_t)or_default(options->batch_size, 32));
    chosen->epochs = (size_t)or_default(options->epochs, usual_epochs(rows));
    chosen->learning_rate = or_default(options->learning_rate, options->map == OPL_MAP_MLP ? 0.002 : 0.01);
    chosen->network.weight_decay = or_default(given->weight_decay, 0.1);
    chosen->adapts_decay = given->weight_decay == 0 && examples->held_out > 0;
    return OPL_OK;
}
