#include "kinds/coded/maps/network/initial.h"
#include "support/random.h"
#include <math.h>

/* Each layer keeps its inputs' mean square (He et al., 2015). The last starts near zero: at the mean output. */
void network_initialise(const fast_network *network, double input_variance, uint64_t seed)
{
    const fast_network_shape *shape = &network->shape;
    for (size_t l = 0; l < shape->layers; l++) {
        random_stream stream = random_start(seed, "network weights", l);
        double squares = l == 0 ? fmax(input_variance, 1) : (double)shape->sizes[l];
        double gain = l + 1 == shape->layers ? 0.01 : fast_layer_rectifies(shape, l) ? 2 : 1;
        double reach = sqrt(3 * gain / squares);
        for (size_t i = 0; i < shape->members * shape->sizes[l] * shape->sizes[l + 1]; i++)
            network->weights[l][i] = (float)(reach * (2 * random_uniform(&stream) - 1));
        /* Biases spread the first kinks over the data. */
        bool first_kinks = l == (shape->linear_first ? 1 : 0);
        for (size_t i = 0; i < shape->members * shape->sizes[l + 1]; i++)
            network->biases[l][i] = first_kinks ? (float)(2 * random_uniform(&stream) - 1) : 0;
    }
}
