/* The inner loops of diagnosing and smoothing, most with a mode in each lane of a vector. ../kernels.h defines numbers. */
#pragma once

#include "fourier/fold_scores.h"
#include "fourier/window_fit.h"
#include "fourier/window_sums.h"
#include "simd/kernels.h"
#include "support/sizes.h"

enum { MOST_LANES = 8 };

/* As in fourier/moments.h. Where its members are constants, their loops and tests vanish. */
typedef struct {
    size_t p, q;
    bool centered;
} sums_form;

/* The doubles that the sums of a spectrum have for each of its numbers. Their order is the kernels' own. */
static inline size_t spectrum_sums_width(sums_form form)
{
    return form.p * form.p + form.q * (2 * form.p + 1) + (form.centered ? 2 * (form.p + form.q) : 0);
}

/* `count` numbers from `from` on are added to those from `to` on, or if mirrored their conjugates from `to` back. */
typedef struct {
    size_t from, to, count;
    bool mirrored;
} alias_run;

/* Each number of a run stands for the sum of `copies` that lie `stride` apart. */
typedef struct {
    const alias_run *runs;
    size_t count, copies, stride;
} alias_runs;

/* A mode's coefficient is `weight` times this number of a spectrum, with its imaginary part times `sign`. */
typedef struct {
    size_t number;
    float weight, sign;
} mode_place;

typedef struct mode_kernels {
    /* fast_score_folds, and the size of its scratch, which must be aligned to a cache line. */
    bool (*score_folds)(const fast_fold_job *job, const fast_fold_modes *modes, void *scratch,
                        fast_fold_scores *scores);
    size_t (*fold_bytes)(const fast_fold_job *job);

    /* Copies an FFT's floats or doubles to scaled doubles. The kernels after it take only doubles. */
    void (*widen)(const fft_output *from, bool single, size_t count, double *to);
    void (*add_aliases)(const fft_output *from, const alias_runs *runs, double *to);
    /* Adds one sample's channels to the sums of so many before it. `count` is rounded up to whole vectors, and the
     * scratch has MOST_LANES numbers for each channel. */
    void (*add_spectra)(sums_form form, const fft_output *channels, size_t count, size_t samples,
                        double *sums, void *scratch);
    /* Adds the sums of `added` samples likewise, and clears them. */
    void (*merge_spectra)(sums_form form, size_t count, size_t added, double *from, size_t samples,
                          double *sums, void *scratch);
    /* Fills the arrays that `moments` has for each mode. */
    void (*export_spectra)(const double *sums, const mode_place *places, fast_moments *moments);

    void (*window_sums)(const fast_line *line, const fast_window_run *run);
    /* fast_window_fit for `count` windows that lie `stride` apart, as if every channel excited their modes. Those that are
     * not `fitted` need that function itself. The scratch has window_bytes, and is aligned to a cache line. */
    void (*fit_windows)(const fast_window_form *form, const double *windows, size_t stride, size_t count,
                        void *scratch, double complex *multipliers, bool *fitted);
    size_t (*window_bytes)(const fast_window_form *form);
} mode_kernels;
