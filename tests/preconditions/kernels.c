/* The preconditions of kernel regression and its translations. */
#include "ref/kernel.h"
#include "ref/translation.h"
#include "tests/preconditions/requires.h"

WRAPS(ref_kernel_point);
void checked_ref_kernel_point(size_t size, const double *code, const double *offsets, const double *weights,
                              double *point)
{
    span written = SPAN(point, size);
    REQUIRES(inputs, VALID(SPAN(code, size), SPAN(offsets, size), SPAN(weights, size)));
    REQUIRES(room, VALID(written));
    REQUIRES(apart, SEPARATED(written, SPAN(offsets, size)) && SEPARATED(written, SPAN(weights, size)) &&
                        (point == code || SEPARATED(written, SPAN(code, size))));
    real_ref_kernel_point(size, code, offsets, weights, point);
}

WRAPS(ref_expansion_at);
void checked_ref_expansion_at(ref_expansion e, const double *point, double *values, double *output)
{
    span centres = SPAN(e.centres, TIMES(e.count, e.inputs));
    span coefficients = SPAN(e.coefficients, TIMES(e.count, e.outputs)), kernels = SPAN(values, e.count);
    REQUIRES(expansion, e.family == REF_GAUSSIAN || e.family == REF_MATERN || e.family == REF_RATIONAL ||
                            e.family == REF_LINEAR);
    REQUIRES(expansion, e.count <= INT_MAX && e.inputs <= INT_MAX && e.outputs <= INT_MAX);
    REQUIRES(expansion, e.count * e.inputs <= INT_MAX && e.count * e.outputs <= INT_MAX);
    REQUIRES(expansion, VALID(centres, coefficients));
    REQUIRES(point, VALID(SPAN(point, e.inputs)));
    REQUIRES(room, VALID(kernels, SPAN(output, e.outputs)));
    REQUIRES(apart, SEPARATED(kernels, SPAN(point, e.inputs)) && SEPARATED(kernels, centres) &&
                        SEPARATED(kernels, SPAN(output, e.outputs), coefficients));
    real_ref_expansion_at(e, point, values, output);
}

WRAPS(ref_translate);
void checked_ref_translate(ref_series_shape shape, size_t step, size_t steps, const double *series,
                           double *moved)
{
    double size = TIMES(shape.outer, shape.inner) * (2 * (double)shape.modes + 1);
    REQUIRES(sizes,
             shape.outer >= 1 && shape.inner >= 1 && size <= INT_MAX && step < steps && steps <= INT_MAX);
    REQUIRES(series, VALID(SPAN(series, size)));
    REQUIRES(room, VALID(SPAN(moved, size)));
    REQUIRES(apart, SEPARATED(SPAN(series, size), SPAN(moved, size)));
    real_ref_translate(shape, step, steps, series, moved);
}
