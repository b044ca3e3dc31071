#include "estimator/moments.h"
#include "fast/support/buffer.h"
#include "reference/reference.h"
#include "support/team.h"
#include <stdlib.h>

const fourier_backend *fourier_backend_for(const opl_options *options)
{
    static const fourier_backend reference = {&ref_transform_operations, &ref_sums_operations,
                                              ref_solve_operation, &ref_predictor_operations,
                                              ref_smooth_operation};
    return options->backend == OPL_BACKEND_REF ? &reference : &fourier_fast_backend;
}

/* The arrays share one block of doubles, which a team can send whole. Its first holds the count meanwhile. */
static size_t block_length(const fast_moments *moments)
{
    size_t p = (size_t)moments->p, q = (size_t)moments->q;
    size_t per_mode = 2 * (p + q) * (p + moments->centered) + q;
    return size_min(size_product(moments->modes, per_mode), PTRDIFF_MAX) + 2 * (p + q) + 2;
}

static fast_moments moments_in_block(fast_moments form, double *block)
{
    size_t p = (size_t)form.p, q = (size_t)form.q;
    form.samples = (size_t)block[0];
    form.energy = block + 2;
    form.variance = form.energy + p + q;
    form.gram = (double complex *)(form.variance + p + q);
    form.cross = form.gram + form.modes * p * p;
    double complex *means = form.cross + form.modes * q * p;
    form.mean = form.centered ? means : NULL;
    form.power = (double *)(means + (form.centered ? form.modes * (p + q) : 0));
    return form;
}

static double *block_of(const fast_moments *moments)
{
    return moments->energy ? moments->energy - 2 : NULL;
}

opl_status moments_allocate(fast_moments form, fast_moments *moments)
{
    *moments = (fast_moments){0};
    double *block;
    ALLOCATE(block, block_length(&form));
    *moments = moments_in_block(form, block);
    return OPL_OK;
}

opl_status moments_reserve(fast_moments form, int count, fast_moments *moments)
{
    *moments = (fast_moments){0};
    size_t length = round_up(block_length(&form), CACHE_LINE / sizeof(double));
    double *block = buffer_create(size_product(length, (size_t)count), sizeof *block);
    if (!block)
        return failure(OPL_ERROR_MEMORY, "out of memory for %.3g MB; use fewer modes or a coarser grid",
                       (double)length * count * sizeof *block / 1e6);
    for (int i = 0; i < count; i++, block += length) {
        block[0] = block[1] = 0;
        moments[i] = moments_in_block(form, block);
    }
    return OPL_OK;
}

void moments_release(fast_moments *moments)
{
    free(block_of(moments));
    *moments = (fast_moments){0};
}

typedef struct {
    fast_moments form;
    const sums_operations *operations;
} joining;

static void join_blocks(void *context, const void *earlier, void *later, size_t bytes)
{
    (void)bytes;
    const joining *join = context;
    fast_moments into = moments_in_block(join->form, later),
                 from = moments_in_block(join->form, (void *)earlier);
    join->operations->merge(&into, &from);
    *(double *)later = (double)into.samples;
}

opl_status moments_join_team(const opl_options *options, fast_moments *moments)
{
    joining join = {*moments, fourier_backend_for(options)->sums};
    double *block = block_of(moments);
    block[0] = (double)moments->samples;
    TRY(team_reduce(options, block, block_length(moments) * sizeof *block, join_blocks, &join));
    moments->samples = (size_t)block[0];
    return OPL_OK;
}
