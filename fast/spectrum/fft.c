#include "spectrum/fft.h"
#include "buffer.h"
#include "planner.h"
#include "spectrum/wisdom.h"
#include <stdlib.h>

static void *plan_in_doubles(const fft_problem *p, void *from, void *to, unsigned flags)
{
    if (!p->real)
        return fftw_plan_guru64_dft(p->rank, p->axes, 1, &p->batch, from, to, p->inverse ? 1 : -1, flags);
    return p->inverse ? fftw_plan_guru64_dft_c2r(p->rank, p->axes, 1, &p->batch, from, to, flags)
                      : fftw_plan_guru64_dft_r2c(p->rank, p->axes, 1, &p->batch, from, to, flags);
}

static void *plan_in_floats(const fft_problem *p, void *from, void *to, unsigned flags)
{
    if (!p->real)
        return fftwf_plan_guru64_dft(p->rank, p->axes, 1, &p->batch, from, to, p->inverse ? 1 : -1, flags);
    return p->inverse ? fftwf_plan_guru64_dft_c2r(p->rank, p->axes, 1, &p->batch, from, to, flags)
                      : fftwf_plan_guru64_dft_r2c(p->rank, p->axes, 1, &p->batch, from, to, flags);
}

static bool plan(fft *transform, void *from, void *to, unsigned flags)
{
    const fft_problem *problem = &transform->problem;
    transform->plan = (problem->single ? plan_in_floats : plan_in_doubles)(problem, from, to, flags);
    return transform->plan != NULL;
}

static fast_status plan_with_wisdom(fft *transform, void *from, void *to)
{
    wisdom_stock before;
    fast_status status = wisdom_swap_in(transform->problem.wisdom, &before);
    if (status == FAST_OK && !plan(transform, from, to, FFTW_MEASURE | FFTW_WISDOM_ONLY))
        status =
            plan(transform, from, to, FFTW_MEASURE) ? wisdom_save(transform->problem.wisdom) : FAST_NO_MEMORY;
    wisdom_swap_out(&before);
    return status;
}

fast_status fft_create(const fft_problem *problem, size_t bytes, fft *transform)
{
    size_t extents = 0;
    for (int a = 0; a < problem->rank; a++)
        extents += (size_t)problem->axes[a].n;
    *transform = (fft){*problem, NULL};
    void *from = buffer_create(bytes, 1), *to = buffer_create(bytes, 1);
    fast_status status = FAST_NO_MEMORY;
    fast_planner_lock();
    if (from && to && fast_planner_has_room(extents)) {
        if (problem->wisdom)
            status = plan_with_wisdom(transform, from, to);
        else if (plan(transform, from, to, FFTW_ESTIMATE))
            status = FAST_OK;
    }
    fast_planner_unlock();
    free(from);
    free(to);
    return status;
}

void fft_run(const fft *transform, void *from, void *to)
{
    const fft_problem *problem = &transform->problem;
    if (!problem->real && problem->single)
        fftwf_execute_dft(transform->plan, from, to);
    else if (!problem->real)
        fftw_execute_dft(transform->plan, from, to);
    else if (problem->inverse && problem->single)
        fftwf_execute_dft_c2r(transform->plan, from, to);
    else if (problem->inverse)
        fftw_execute_dft_c2r(transform->plan, from, to);
    else if (problem->single)
        fftwf_execute_dft_r2c(transform->plan, from, to);
    else
        fftw_execute_dft_r2c(transform->plan, from, to);
}

void fft_release(fft *transform)
{
    if (!transform->plan)
        return;
    fast_planner_lock();
    if (transform->problem.single)
        fftwf_destroy_plan(transform->plan);
    else
        fftw_destroy_plan(transform->plan);
    fast_planner_unlock();
    transform->plan = NULL;
}
