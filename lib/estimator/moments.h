/* Allocating the statistics of a least-squares fit (see fast/fourier/moments.h), and merging those of several
 * processes. */
#pragma once

#include "backend/operations.h"
#include "support/memory.h"

/* The operations that --backend names. */
const fourier_backend *fourier_backend_for(const opl_options *options);

/* Empty statistics with the sizes of `form`. They are safe to release even if this fails. */
opl_status moments_allocate(fast_moments form, fast_moments *moments);
void moments_release(fast_moments *moments);

/* Room for several that are yet to be overwritten, in one allocation, which takes fewer page faults. Release only the
 * first, which is safe even if this fails. */
opl_status moments_reserve(fast_moments form, int count, fast_moments *moments);

/* Replaces each rank's statistics with those of the whole team, in one reduction. */
opl_status moments_join_team(const opl_options *options, fast_moments *moments);
