#include "assess/evaluation/shells.h"
#include "backend/operations.h"
#include "data/view.h"
#include "fast/support/blas_threads.h"
#include "fast/support/buffer.h"
#include "support/memory.h"
#include <math.h>
#include <stdlib.h>

/* Fourier functions run from -K to K. Cosine k has k half waves. */
static size_t waves_of(const shell_transform *t, int axis, size_t mode)
{
    size_t middle = t->modes[axis] / 2;
    return !t->periodic[axis] ? (mode + 1) / 2 : mode > middle ? mode - middle : middle - mode;
}

opl_status shells_open(shell_transform *t, const field_shape *shape, const bool *periodic)
{
    TRY(status_of_fast(fast_blas_reserve()));
    field_shape even = *shape;
    size_t room = 1, work = 1;
    t->axes = shape->axes;
    t->points = shape_points(shape);
    for (int a = 0; a < t->axes; a++) {
        t->periodic[a] = periodic[a];
        even.coordinates[a] = NULL;
        if (!periodic[a])
            shape_set_points(&even, a, OPL_POINTS_CENTERED);
        const basis_kind *basis = basis_kind_of(periodic[a] ? OPL_BASIS_FOURIER : OPL_BASIS_COSINE);
        TRY(basis->step(&(axis_request){&even, &even, basis, a, basis->most_modes(&even, a)}, &t->steps[a]));
        t->modes[a] = t->steps[a].to;
        t->has_nyquist[a] = periodic[a] && shape_intervals(shape, a) % 2 == 0;
        t->count = size_max(t->count, waves_of(t, a, t->modes[a] - 1) + 1);
        room *= size_max(t->steps[a].from, t->steps[a].to);
        work = size_max(work, t->steps[a].work);
    }
    ALLOCATE(t->fields[0], room);
    ALLOCATE(t->fields[1], room);
    t->work = buffer_zeroed(work, sizeof *t->work);
    return t->work ? OPL_OK : out_of_memory();
}

void shells_release(shell_transform *t)
{
    for (int a = 0; a < t->axes; a++)
        axis_step_release(&t->steps[a]);
    free(t->fields[0]);
    free(t->fields[1]);
    free(t->work);
}

static void copy_filling_gaps(const double *values, size_t points, double *filled)
{
    double sum = 0, present = 0;
    for (size_t p = 0; p < points; p++)
        if (!isnan(values[p]))
            sum += values[p], present++;
    for (size_t p = 0; p < points; p++)
        filled[p] = isnan(values[p]) ? sum / present : values[p];
}

void shells_add(shell_transform *t, const double *values, double weight, double *shells)
{
    copy_filling_gaps(values, t->points, t->fields[0]);
    size_t outer = 1, inner = t->points;
    fast_blas_serial_begin();
    for (int a = 0; a < t->axes; outer *= t->modes[a++]) {
        const axis_step *step = &t->steps[a];
        inner /= step->from;
        step->apply(step, outer, inner, t->fields[a % 2], t->fields[1 - a % 2], t->work);
    }
    fast_blas_serial_end();
    size_t mode[OPL_MAX_AXES] = {0};
    const double *coefficient = t->fields[t->axes % 2];
    do {
        size_t shell = 0;
        double share = weight * *coefficient * *coefficient;
        for (int a = 0; a < t->axes; a++) {
            size_t waves = waves_of(t, a, mode[a]);
            shell = size_max(shell, waves);
            /* The points see the shortest wave only at its peaks, where its square is twice its mean. */
            share *= t->has_nyquist[a] && waves == t->modes[a] / 2 ? 2 : 1;
        }
        shells[shell] += share;
        coefficient++;
    } while (index_advance(t->axes, t->modes, mode));
}
