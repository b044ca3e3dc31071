/* One thread's buffers for taking a sample's channels to their modes, or back, a chunk (chunks.h) at a time. */
#pragma once

#include "spectrum/staging.h"

typedef struct {
    field_level level;
    double energy, variance; /* energy is the mean square */
} channel_summary;

typedef struct {
    const spectrum_plan *plan;
    channel_summary *channels;
    char *slab_buffers; /* one per channel */
    bool borrows_slab_buffers;
    void *staged, *scratch; /* for staging.h, and for the plan's method */
    char *transformed;      /* a chunk's slabs with every axis transformed, or other_axes_read's scratch */
    void *slab_scratch;     /* for slab_fft */
    char *aliases;          /* a chunk's slabs that are past the grid's Nyquist mode */
} spectrum;

/* It uses the slab buffers of `lender`, unless that is NULL. It is safe to release even if this fails. */
fast_status spectrum_create(const spectrum_plan *plan, const spectrum *lender, spectrum *work);
void spectrum_release(spectrum *work);

/* With a forward plan: transforms each channel's leading axis, and fills in `channels`. False if a value is not
 * finite; an energy may still overflow. `next_field` is as in field_of. */
bool spectrum_analyse(spectrum *work, const fast_fields *fields, size_t sample, void *next_field);
/* Fills a complex plane per channel with a chunk of that sample's Fourier coefficients, padded with zeros. */
void spectrum_read(spectrum *work, size_t chunk, double *planes);
/* Like spectrum_read, but leaves the numbers where the FFT put them, with no factors applied and no mean added. So it
 * only gives the coefficients if pool_skips_planes (workers.h). */
fft_output spectrum_read_interleaved(spectrum *work, size_t channel, size_t chunk);

/* With an inverse plan: call this for every chunk in order, then spectrum_synthesise. It overwrites the planes. */
void spectrum_write(spectrum *work, size_t chunk, double *planes);
/* Instead of spectrum_write, if pool_skips_planes: put the chunk's numbers at the target, then call the second. */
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
