/* Sums over the processes (ranks) that share a fit (a team). Without a team there is one rank, and the sums
 * change nothing. Every rank must make the same calls in the same order, even one that has no samples. */
#pragma once

#include "oplearn/options.h"
#include "oplearn/team.h"

int team_ranks(const opl_options *options);

/* This rank's consecutive share of `total` things. */
void team_share(const opl_options *options, size_t total, size_t *first, size_t *count);

opl_status team_reduce(const opl_options *options, void *buffer, size_t bytes, opl_combine combine,
                       void *context);
opl_status team_or(const opl_options *options, void *buffer, size_t bytes); /* bit by bit */
opl_status team_sum(const opl_options *options, double *values, size_t count);
opl_status team_sum_floats(const opl_options *options, float *values, size_t count);
opl_status team_max(const opl_options *options, double *values, size_t count);
