#include "support/team.h"
#include "support/memory.h"
#include <math.h>

int team_ranks(const opl_options *options)
{
    return options->team ? options->team->ranks : 1;
}

void team_share(const opl_options *options, size_t total, size_t *first, size_t *count)
{
    size_t rank = options->team ? (size_t)options->team->rank : 0;
    size_t ranks = (size_t)team_ranks(options), extra = total % ranks;
    *first = rank * (total / ranks) + size_min(rank, extra);
    *count = total / ranks + (rank < extra);
}

opl_status team_reduce(const opl_options *options, void *buffer, size_t bytes, opl_combine combine,
                       void *context)
{
    const opl_team *team = options->team;
    if (team && bytes > 0 && team->all_reduce(team->context, buffer, bytes, combine, context) != 0)
        return failure(OPL_CANCELLED, "another rank failed, or could not be reached");
    return OPL_OK;
}

static void merge_bytes(void *context, const void *earlier, void *later, size_t bytes)
{
    (void)context;
    for (size_t i = 0; i < bytes; i++)
        ((unsigned char *)later)[i] |= ((const unsigned char *)earlier)[i];
}

opl_status team_or(const opl_options *options, void *buffer, size_t bytes)
{
    return team_reduce(options, buffer, bytes, merge_bytes, NULL);
}

static void add_doubles(void *context, const void *earlier, void *later, size_t bytes)
{
    (void)context;
#pragma omp simd
    for (size_t i = 0; i < bytes / sizeof(double); i++)
        ((double *)later)[i] += ((const double *)earlier)[i];
}

static void add_floats(void *context, const void *earlier, void *later, size_t bytes)
{
    (void)context;
#pragma omp simd
    for (size_t i = 0; i < bytes / sizeof(float); i++)
        ((float *)later)[i] += ((const float *)earlier)[i];
}

opl_status team_sum(const opl_options *options, double *values, size_t count)
{
    return team_reduce(options, values, count * sizeof *values, add_doubles, NULL);
}

opl_status team_sum_floats(const opl_options *options, float *values, size_t count)
{
    return team_reduce(options, values, count * sizeof *values, add_floats, NULL);
}

static void keep_larger(void *context, const void *earlier, void *later, size_t bytes)
{
    (void)context;
    for (size_t i = 0; i < bytes / sizeof(double); i++)
        ((double *)later)[i] = fmax(((double *)later)[i], ((const double *)earlier)[i]);
}

opl_status team_max(const opl_options *options, double *values, size_t count)
{
    return team_reduce(options, values, count * sizeof *values, keep_larger, NULL);
}
