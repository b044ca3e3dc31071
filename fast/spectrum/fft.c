#include "spectrum/fft.h"
#include "support/buffer.h"
#include "support/planner.h"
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

static bool plan_at_best(fft_planning *planning, fft *transform, void *from, void *to)
{
    if (!planning->effort->wisdom)
        return plan(transform, from, to, FFTW_ESTIMATE);
    if (plan(transform, from, to, FFTW_MEASURE | FFTW_WISDOM_ONLY))
        return true;
    planning->measured = true;
    return plan(transform, from, to, FFTW_MEASURE);
}

fast_status fft_planning_begin(const fast_effort *effort, fft_planning *planning)
{
    *planning = (fft_planning){.effort = effort};
    fast_planner_lock();
    if (!effort->wisdom)
        return FAST_OK;
    return fast_planner_has_room(0) ? wisdom_swap_in(effort->wisdom, &planning->before) : FAST_NO_MEMORY;
}

fast_status fft_planning_end(fft_planning *planning)
{
    fast_status status = planning->measured ? wisdom_save(planning->effort) : FAST_OK;
    wisdom_swap_out(&planning->before);
    fast_planner_unlock();
    return status;
}

static bool same_axis(fftw_iodim64 a, fftw_iodim64 b)
{
    return a.n == b.n && (a.n == 1 || (a.is == b.is && a.os == b.os));
}

static bool same_problem(const fft_problem *a, const fft_problem *b)
{
    bool same =
        a->single == b->single && a->inverse == b->inverse && a->real == b->real && a->rank == b->rank;
    for (int axis = 0; same && axis < a->rank; axis++)
        same = same_axis(a->axes[axis], b->axes[axis]);
    return same && same_axis(a->batch, b->batch);
}

fast_status fft_create(fft_planning *planning, const fft_problem *problem, size_t bytes, fft *transform)
{
    for (size_t i = 0; i < planning->made_count; i++)
        if (same_problem(problem, &planning->made[i].problem)) {
            *transform = (fft){*problem, planning->made[i].plan, .borrowed = true};
            return FAST_OK;
        }
    size_t extents = 0;
    for (int a = 0; a < problem->rank; a++)
        extents += (size_t)problem->axes[a].n;
    *transform = (fft){*problem, NULL};
    void *from = buffer_create(bytes, 1), *to = buffer_create(bytes, 1);
    bool made = from && to && fast_planner_has_room(extents) && plan_at_best(planning, transform, from, to);
    free(from);
    free(to);
    if (made && planning->made_count < sizeof planning->made / sizeof *planning->made)
        planning->made[planning->made_count++] = *transform;
    return made ? FAST_OK : FAST_NO_MEMORY;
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
    if (!transform->plan || transform->borrowed)
        return;
    fast_planner_lock();
    if (transform->problem.single)
        fftwf_destroy_plan(transform->plan);
    else
        fftw_destroy_plan(transform->plan);
    fast_planner_unlock();
}
