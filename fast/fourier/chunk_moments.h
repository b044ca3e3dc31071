/* The statistics of some samples, laid out in chunks so that they are updated while a chunk is in the cache. */
#ifndef FAST_FOURIER_CHUNK_MOMENTS_H
#define FAST_FOURIER_CHUNK_MOMENTS_H

#include "../spectrum/workers.h"

typedef struct {
    const crew *team;
    bool centered;
    size_t samples;
    double *planes;            /* for each chunk: the products, then the means if centred */
    double *energy, *variance; /* [p + q] */
} tally;

/* An empty one. It is safe to release even if this fails. */
fast_status tally_create(const crew *team, bool centered, tally *sums);
void tally_release(tally *sums);

/* Adds the pair that the worker has analysed. False if an energy is not finite. */
bool tally_add(tally *sums, worker *hand);

/* Each of these leaves `from` empty. */
void tally_merge(tally *from, tally *into);
void tally_export(tally *from, fast_moments *moments);

#endif
