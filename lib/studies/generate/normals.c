/* Marsaglia and Tsang's ziggurat: layers of equal area cover the bell, and 97% of draws need only 32 random bits
 * and one comparison. */
#include "studies/generate/normals.h"
#include <math.h>
#include <pthread.h>

enum { LAYERS = 128 };
/* Where the tail starts, and each layer's area, for that many layers. */
static const double TAIL = 3.442619855899, AREA = 9.91256303526217e-3;

/* Layer i is widths[i] wide, from heights[i] up to heights[i + 1]. Layer 0 stands for the tail too. */
static double widths[LAYERS + 1], heights[LAYERS + 1];

static double bell(double x)
{
    return exp(-x * x / 2);
}

static void build_layers(void)
{
    widths[0] = AREA / bell(TAIL);
    widths[1] = TAIL;
    for (int i = 2; i < LAYERS; i++)
        widths[i] = sqrt(-2 * log(bell(widths[i - 1]) + AREA / widths[i - 1]));
    for (int i = 1; i <= LAYERS; i++)
        heights[i] = bell(widths[i]);
}

static double draw_tail(random_stream *stream)
{
    for (;;) {
        double x = -log(random_uniform(stream)) / TAIL;
        if (-2 * log(random_uniform(stream)) > x * x)
            return TAIL + x;
    }
}

static inline double draw(random_stream *stream, uint32_t bits)
{
    for (;; bits = (uint32_t)random_bits(stream)) {
        uint32_t layer = bits % LAYERS, place = bits / LAYERS;
        double x = ((place + 0.5) * 0x1p-24 - 1) * widths[layer];
        if (fabs(x) < widths[layer + 1])
            return x;
        if (layer == 0)
            return copysign(draw_tail(stream), x);
        if (heights[layer] + random_uniform(stream) * (heights[layer + 1] - heights[layer]) < bell(x))
            return x;
    }
}

void normals_fill(random_stream *stream, size_t count, double *values)
{
    static pthread_once_t built = PTHREAD_ONCE_INIT;
    pthread_once(&built, build_layers);
    for (size_t i = 0; i < count; i += 2) {
        uint64_t bits = random_bits(stream);
        values[i] = draw(stream, (uint32_t)bits);
        if (i + 1 < count)
            values[i + 1] = draw(stream, (uint32_t)(bits >> 32));
    }
}
