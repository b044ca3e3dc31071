/* Liu et al.'s sizing rules. They fix only orders of growth; the constants are ours. */
#include "kinds/coded/maps/network/settings.h"
#include <limits.h>
#include <math.h>

enum { UNITS = 16, DENSE_DEPTH = 3 };

static void fill(int *setting, double value)
{
    if (*setting == 0)
        *setting = (int)fmin(ceil(value), INT_MAX);
}

/* Their equations (12) and (37) fix the product of a depth and a width. For inputs on a manifold, (36)
 * multiplies the width by the size of the input code. */
static void size_dense(double growth, double inputs, opl_network_options *network)
{
    fill(&network->depth, DENSE_DEPTH);
    double width = ceil(ceil(sqrt(growth)) / network->depth);
    bool on_manifold = network->intrinsic_dim > 0 && network->index_dim == 0;
    fill(&network->width, (on_manifold ? fmax(UNITS, inputs) : UNITS) * ceil(width * log2(1 + width)));
}

/* Their equation (9). The weight bound leaves out the operator's Lipschitz constant, which is unknown. */
static void size_sparse(double growth, double samples, const code_scaling *sides,
                        opl_network_options *network)
{
    double logarithm = fmax(1, log(samples));
    fill(&network->depth, (logarithm + log((double)sides[SIDE_OUTPUT].size)) / 4);
    fill(&network->width, fmax(UNITS, growth));
    fill(&network->nonzeros, UNITS * fmax(UNITS, growth) * logarithm);
    if (network->weight_bound > 0)
        return;
    network->weight_bound = 1;
    for (int s = 0; s < 2; s++)
        network->weight_bound =
            fmax(network->weight_bound, sqrt((double)sides[s].size) * sides[s].scaled_radius);
}

void network_apply_sizing(const code_scaling sides[2], double samples, opl_network_options *network)
{
    double inputs = (double)sides[SIDE_INPUT].size, outputs = (double)sides[SIDE_OUTPUT].size;
    double dimension = network->intrinsic_dim ? network->intrinsic_dim
                       : network->index_dim   ? network->index_dim
                                              : inputs;
    double growth = pow(samples / outputs, dimension / (2 + dimension));
    if (network->sizing == OPL_SIZING_DENSE)
        size_dense(growth, inputs, network);
    else if (network->sizing == OPL_SIZING_SPARSE)
        size_sparse(growth, samples, sides, network);
}
