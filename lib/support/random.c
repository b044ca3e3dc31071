#include "support/random.h"
#include <Random123/philox.h>
#include <math.h>
#include <string.h>

random_stream random_start(uint64_t seed, const char *purpose, uint64_t index)
{
    uint64_t hash = 0;
    for (; *purpose; purpose++)
        hash = hash * 131 + (unsigned char)*purpose;
    return (random_stream){.key = {seed, hash}, .index = index};
}

uint64_t random_bits(random_stream *stream)
{
    if (stream->words_left == 0) {
        philox4x64_ctr_t counter = {{stream->block++, stream->index, 0, 0}};
        philox4x64_key_t key = {{stream->key[0], stream->key[1]}};
        philox4x64_ctr_t words = philox4x64(counter, key);
        memcpy(stream->words, words.v, sizeof stream->words);
        stream->words_left = 4;
    }
    return stream->words[--stream->words_left];
}

double random_uniform(random_stream *stream)
{
    return ((double)(random_bits(stream) >> 12) + 0.5) * 0x1p-52;
}

/* Marsaglia's polar method, which makes two at a time. */
double random_normal(random_stream *stream)
{
    stream->has_normal = !stream->has_normal;
    if (!stream->has_normal)
        return stream->normal;
    double x, y, square;
    do {
        x = 2 * random_uniform(stream) - 1;
        y = 2 * random_uniform(stream) - 1;
        square = x * x + y * y;
    } while (square >= 1);
    double scale = sqrt(-2 * log(square) / square);
    stream->normal = y * scale;
    return x * scale;
}

size_t random_below(random_stream *stream, size_t limit)
{
    return (size_t)(((unsigned __int128)random_bits(stream) * limit) >> 64);
}

void random_permutation(random_stream *stream, size_t count, size_t *order)
{
    for (size_t i = 0; i < count; i++) {
        size_t j = random_below(stream, i + 1);
        order[i] = i;
        order[i] = order[j];
        order[j] = i;
    }
}
