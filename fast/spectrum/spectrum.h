/* One thread's means to take the channels of a sample to their modes, or back, a chunk at a time. */
#ifndef FAST_SPECTRUM_SPECTRUM_H
#define FAST_SPECTRUM_SPECTRUM_H

#include "spectrum/staging.h"

typedef struct {
    field_level level;
    double energy, variance;
} channel_summary;

typedef struct {
    const spectrum_plan *plan;
    channel_summary *channels;
    char *slab_buffers;
    bool borrows_slab_buffers;
    void *staged, *scratch;
    char *transformed; /* the slabs of a chunk, transformed, or the scratch of crosswise.h */
    char *aliases;     /* the slabs of a chunk past the store */
} spectrum;

/* It shares the stores of `lender`, unless that is NULL. It is safe to release even if this fails. */
fast_status spectrum_create(const spectrum_plan *plan, const spectrum *lender, spectrum *work);
void spectrum_release(spectrum *work);

/* With a forward plan. False if a value is not finite; an energy may still overflow. `then` is as in
 * field_of. */
bool spectrum_analyse(spectrum *work, const fast_fields *fields, size_t sample, void *next_field);
/* Fills a complex plane per channel with the coefficients c_m of the sample last analysed, and zeros. */
void spectrum_read(spectrum *work, size_t chunk, double *planes);
/* In its place, for one channel without factors and a raw chunk (chunks.h) other than the first. */
fft_output spectrum_read_interleaved(spectrum *work, size_t channel, size_t chunk);

/* With an inverse plan. Takes every chunk in order, and spoils its planes. */
void spectrum_write(spectrum *work, size_t chunk, double *planes);
/* In its place, as spectrum_read_interleaved: fill the room, then write it. */
void *spectrum_interleaved_target(const spectrum *work, size_t chunk);
void spectrum_write_interleaved(spectrum *work, size_t chunk);
void spectrum_synthesise(spectrum *work, const fast_fields *fields, size_t sample, void *next_field);

/* Where a chunk's slabs are in a channel's slab buffer, which starts with chunk 0. */
static inline char *spectrum_slabs(const spectrum *work, size_t channel, size_t chunk)
{
    const spectrum_plan *plan = work->plan;
    return work->slab_buffers + channel * plan->slab_buffer_bytes +
           slab_bytes(plan, chunk * plan->chunks.chunk_slabs);
}

#endif
