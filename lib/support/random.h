/* Counter-based random numbers: a stream depends only on its seed, purpose and index. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t key[2], index, block, words[4];
    int words_left;
    bool has_normal;
    double normal;
} random_stream;

/* `purpose` keeps the uses of one seed apart; `index` numbers a sample, an epoch or a run. */
random_stream random_start(uint64_t seed, const char *purpose, uint64_t index);

uint64_t random_bits(random_stream *stream);
double random_uniform(random_stream *stream); /* in (0, 1) */
double random_normal(random_stream *stream);
size_t random_below(random_stream *stream, size_t limit);

/* Fills `order` with a permutation of 0 .. count - 1. */
void random_permutation(random_stream *stream, size_t count, size_t *order);
