/* The bases of values at the training points: grid, and pca before its projection. Other points are reached by
 * the cubic through the four nearest. */
#include "data/stencil.h"
#include "kinds/coded/bases/basis.h"
#include "ref/sum.h"
#include "support/memory.h"
#include <math.h>
#include <stdlib.h>

enum { STENCIL = 4 };

static double position_of(const axis_points *known, int j)
{
    return shape_position(known->shape, known->axis, j);
}

/* The last point at or before x, or the first. */
static int point_before(const axis_points *known, double x)
{
    int low = 0, high = known->count - 1;
    while (low < high) {
        int middle = high - (high - low) / 2;
        if (position_of(known, middle) <= x)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

/* A cubic is not to be trusted further than one spacing past the ends. */
static double within_reach(const axis_points *known, double x)
{
    int last = known->count - 1;
    if (known->periodic || last == 0)
        return x;
    return fmin(fmax(x, 2 * position_of(known, 0) - position_of(known, 1)),
                2 * position_of(known, last) - position_of(known, last - 1));
}

static stencil cubic_at(const axis_points *known, double wanted)
{
    double x = within_reach(known, wanted);
    int width = known->periodic || known->count > STENCIL ? STENCIL : known->count;
    return stencil_at(known, width, point_before(known, x) + 1, x);
}

static void interpolate(const axis_step *step, size_t outer, size_t inner, const double *in, double *out,
                        double *work)
{
    (void)work;
    for (size_t o = 0; o < outer; o++, in += step->from * inner)
        for (const stencil *s = step->state, *end = s + step->to; s < end; s++)
            for (size_t i = 0; i < inner; i++) {
                double sum = 0;
                for (int k = 0; k < STENCIL; k++)
                    sum += s->weights[k] * in[(size_t)s->points[k] * inner + i];
                *out++ = sum;
            }
}

static void interpolate_transposed(const axis_step *step, size_t outer, size_t inner, const double *in,
                                   double *out, double *work)
{
    (void)work;
    for (size_t o = 0; o < outer; o++)
        stencils_spread(step->state, step->from, step->to, inner, in + o * step->from * inner,
                        out + o * step->to * inner);
}

static void interpolate_by_ref(const axis_step *step, size_t outer, size_t inner, const double *in,
                               double *out, double *work)
{
    for (size_t o = 0; o < outer; o++, in += step->from * inner)
        for (const stencil *s = step->state, *end = s + step->to; s < end; s++)
            for (size_t i = 0; i < inner; i++) {
                for (int k = 0; k < STENCIL; k++)
                    work[k] = in[(size_t)s->points[k] * inner + i];
                *out++ = ref_sum((ref_terms){.a = s->weights, .b = work}, STENCIL);
            }
}

static opl_status grid_step(const axis_request *request, axis_step *step)
{
    bool transposed = request->transposed, from_trained = request->decodes != transposed;
    const field_shape *from = from_trained ? request->trained : request->grid;
    const field_shape *to = from_trained ? request->grid : request->trained;
    int axis = request->axis;
    size_t extents[2] = {(size_t)from->extents[axis], (size_t)to->extents[axis]};
    *step = (axis_step){.from = extents[transposed], .to = extents[!transposed], .gain = 1};
    if (axis_same_points(from, axis, to, axis))
        return OPL_OK;
    stencil *stencils;
    ALLOCATE(stencils, extents[1]);
    axis_points known = {from, axis, from->extents[axis], axis_is_periodic(from, axis)};
    for (int j = 0; j < to->extents[axis]; j++) {
        stencils[j] = cubic_at(&known, shape_position(to, axis, j));
        const double *w = stencils[j].weights;
        step->gain = fmax(step->gain, fabs(w[0]) + fabs(w[1]) + fabs(w[2]) + fabs(w[3]));
    }
    step->work = STENCIL;
    step->apply = transposed                            ? interpolate_transposed
                  : request->backend == OPL_BACKEND_REF ? interpolate_by_ref
                                                        : interpolate;
    step->release = free;
    step->state = stencils;
    return OPL_OK;
}

const basis_kind grid_basis = {.name = "grid", .step = grid_step};
const basis_kind pca_basis = {.name = "pca", .step = grid_step};
