/* Fitting with several processes. The library does no communication itself: the caller lends it one reduction. */
#ifndef OPLEARN_TEAM_H
#define OPLEARN_TEAM_H

#include <stddef.h>

/* Replaces `later` with the combination of `earlier` and it. It is associative, but need not commute. */
typedef void (*opl_combine)(void *context, const void *earlier, void *later, size_t bytes);

/* Every rank calls opl_fit or opl_fit_sources with the same data and options. Each reads only its own run of
 * the samples, and all get the model. A rank that fails returns without a further reduction, so the caller
 * has to make the others' next one fail. */
typedef struct opl_team {
    size_t size;
    int rank, ranks;
    /* Leaves in every rank's buffer the combination of all of them, in rank order. Returns 0, or anything else
     * to cancel the fit. */
    int (*all_reduce)(void *context, void *buffer, size_t bytes, opl_combine combine, void *combine_context);
    void *context;
} opl_team;

#endif
