#include "kinds/fno/interpolation.h"
#include <math.h>
#include <stdlib.h>

enum { STENCIL_POINTS = 6 };
static const double SAME_PLACE = 1e-12;

static void fill_stencils(const field_shape *from, const field_shape *to, int axis, bool periodic,
                          stencil *stencils)
{
    int extent = from->extents[axis];
    bool repeats = periodic && fabs(shape_position(from, axis, extent - 1) - shape_position(from, axis, 0) -
                                    1) <= SAME_PLACE;
    axis_points points = {from, axis, extent - repeats, periodic};
    int width = points.count < STENCIL_POINTS ? points.count : STENCIL_POINTS;
    for (int j = 0, next = 0; j < to->extents[axis]; j++) {
        double x = shape_position(to, axis, j);
        while (next < extent && shape_position(from, axis, next) < x - SAME_PLACE)
            next++;
        bool coincides = next < extent && shape_position(from, axis, next) <= x + SAME_PLACE;
        stencils[j] = coincides ? (stencil){1, {next}, 0, {1}} : stencil_at(&points, width, next, x);
    }
}

opl_status interpolation_create(const field_shape *from, const field_shape *to, const bool *periodic,
                                interpolation *made)
{
    *made = (interpolation){*from, *to};
    for (int a = 0; a < from->axes; a++) {
        if (axis_same_points(from, a, to, a))
            continue;
        ALLOCATE(made->stencils[a], (size_t)to->extents[a]);
        fill_stencils(from, to, a, periodic[a], made->stencils[a]);
    }
    return OPL_OK;
}

void interpolation_release(interpolation *made)
{
    for (int a = 0; a < FNO_MAX_AXES; a++)
        free(made->stencils[a]);
}

/* One axis of a block [point on the axis][inner]. */
static void along_axis(const stencil *stencils, size_t count, size_t inner, const double *from, double *to)
{
    for (const stencil *s = stencils; s < stencils + count; s++)
        for (size_t k = 0; k < inner; k++) {
            double sum = 0;
            for (int i = 0; i < s->count; i++)
                sum += s->weights[i] * from[(size_t)s->points[i] * inner + k];
            *to++ = isnan(sum) ? from[(size_t)s->points[s->nearest] * inner + k] : sum;
        }
}

double *interpolate(const interpolation *plan, size_t count, double *const rooms[2])
{
    int room = 0;
    size_t outer = count, inner = shape_points(&plan->from);
    for (int a = 0; a < plan->from.axes; a++) {
        size_t before = (size_t)plan->from.extents[a], after = (size_t)plan->to.extents[a];
        inner /= before;
        if (plan->stencils[a]) {
            for (size_t i = 0; i < outer; i++)
                along_axis(plan->stencils[a], after, inner, rooms[room] + i * before * inner,
                           rooms[!room] + i * after * inner);
            room = !room;
        }
        outer *= after;
    }
    return rooms[room];
}

double *interpolate_transposed(const interpolation *plan, size_t count, double *const rooms[2])
{
    int room = 0;
    size_t outer = count * shape_points(&plan->to), inner = 1;
    for (int a = plan->from.axes - 1; a >= 0; inner *= (size_t)plan->from.extents[a--]) {
        size_t before = (size_t)plan->to.extents[a], after = (size_t)plan->from.extents[a];
        outer /= before;
        if (!plan->stencils[a])
            continue;
        for (size_t i = 0; i < outer; i++)
            stencils_spread(plan->stencils[a], before, after, inner, rooms[room] + i * before * inner,
                            rooms[!room] + i * after * inner);
        room = !room;
    }
    return rooms[room];
}
