#include "data/stencil.h"
#include <string.h>

static int wrapped(const axis_points *points, int j)
{
    return (j % points->count + points->count) % points->count;
}

static double position_of(const axis_points *points, int j)
{
    int within = wrapped(points, j), periods = (j - within) / points->count;
    return shape_position(points->shape, points->axis, within) + periods;
}

stencil stencil_at(const axis_points *points, int width, int next, double x)
{
    stencil made = {.count = width};
    int first = next - width / 2;
    if (!points->periodic)
        first = first < 0 ? 0 : first > points->count - width ? points->count - width : first;
    for (int i = 0; i < width; i++) {
        made.points[i] = wrapped(points, first + i);
        made.weights[i] = 1;
        for (int k = 0; k < width; k++)
            if (k != i)
                made.weights[i] *= (x - position_of(points, first + k)) /
                                   (position_of(points, first + i) - position_of(points, first + k));
        made.nearest = made.weights[i] > made.weights[made.nearest] ? i : made.nearest;
    }
    return made;
}

void stencils_spread(const stencil *stencils, size_t count, size_t points, size_t inner, const double *in,
                     double *out)
{
    memset(out, 0, points * inner * sizeof *out);
    for (const stencil *s = stencils; s < stencils + count; s++, in += inner)
        for (int k = 0; k < s->count; k++)
            for (size_t i = 0; i < inner; i++)
                out[(size_t)s->points[k] * inner + i] += s->weights[k] * in[i];
}
