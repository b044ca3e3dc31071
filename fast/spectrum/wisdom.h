/* A file of measured plans: FFTW's wisdom for doubles, then for floats.
 *
 * FFTW keeps one stock of wisdom per process, and estimated plans draw on it too. The file's is therefore only
 * swapped in for a moment, so that it never changes the results of a caller who did not ask for it. */
#pragma once

#include "fourier/fourier.h"

/* The wisdom that the process had before, as FFTW exports it. */
typedef struct {
    char *doubles, *floats;
} wisdom_stock;

/* Hold the planner's lock from here to wisdom_swap_out, which must follow even if this fails. A file that is
 * missing, or was written by another build of FFTW, counts as empty. */
fast_status wisdom_swap_in(const char *path, wisdom_stock *before);
fast_status wisdom_save(const fast_effort *effort);
void wisdom_swap_out(wisdom_stock *before); /* does nothing to a zeroed stock */
