/* One thread's means to take the channels of a sample to their modes, or back, a chunk at a time. */
#ifndef FAST_SPECTRUM_SPECTRUM_H
#define FAST_SPECTRUM_SPECTRUM_H

#include "spectrum/lookahead.h"
#include "spectrum/staging.h"

typedef struct {
    field_level level;
    double energy, variance;
    lookahead ahead; /* what to prefetch while its modes are read */
} channel_summary;

typedef struct {
    const spectrum_plan *plan;
    channel_summary *channels;
    char *stores;
    void *staged, *scratch;
    char *numbers; /* the slabs of a chunk, transformed */
    char *aliases; /* the same before that, for a chunk past the store */
} spectrum;

/* It is safe to release even if this fails. */
fast_status spectrum_create(const spectrum_plan *plan, spectrum *work);
void spectrum_release(spectrum *work);

/* With a forward plan. False if a value is not finite; an energy may still overflow. */
bool spectrum_analyse(spectrum *work, const fast_fields *fields, size_t sample);
/* Fills a complex plane per channel with the coefficients c_m of the sample last analysed, and zeros. */
void spectrum_read(spectrum *work, size_t chunk, double *planes);

/* With an inverse plan. Takes every chunk in order, and spoils its planes. */
void spectrum_write(spectrum *work, size_t chunk, double *planes);
void spectrum_synthesise(spectrum *work, const fast_fields *fields, size_t sample);

static inline char *spectrum_store(const spectrum *work, size_t channel)
{
    return work->stores + channel * work->plan->store_bytes;
}

#endif
