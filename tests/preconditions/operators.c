/* The preconditions of a Fourier neural operator. */
#include "ref/affine.h"
#include "ref/fourier_layer.h"
#include "ref/interpolate.h"
#include "tests/preconditions/grids.h"

static bool valid_affine(ref_affine f)
{
    double entries = (f.inputs + 1.0) * f.outputs;
    return f.inputs >= 1 && f.outputs >= 1 && entries <= INT_MAX && VALID(SPAN(f.entries, entries));
}

WRAPS(ref_affine_field);
void checked_ref_affine_field(ref_affine f, bool activates, const double *field, int count, double *result)
{
    double inputs = TIMES(f.inputs, count), outputs = TIMES(f.outputs, count);
    REQUIRES(sizes, valid_affine(f) && count >= 1 && inputs <= INT_MAX && outputs <= INT_MAX);
    REQUIRES(field, VALID(SPAN(field, inputs)));
    REQUIRES(room, VALID(SPAN(result, outputs)));
    REQUIRES(apart, SEPARATED(SPAN(field, inputs), SPAN(result, outputs)));
    real_ref_affine_field(f, activates, field, count, result);
}

static bool valid_mesh(ref_mesh g)
{
    if (!valid_grid(g.grid) || g.points != points(g.grid) || g.rows < 2 || g.rows % 2 != 0)
        return false;
    for (int a = 0; a < g.grid.axes; a++)
        if (!(g.period[a] >= 1 && g.first[a] >= 0 && (double)g.first[a] + g.grid.extent[a] <= g.listed))
            return false;
    return VALID(SPAN(g.modes, g.rows * 0.5), SPAN(g.positions, g.listed));
}

static bool square_affine(ref_affine f, int width)
{
    return valid_affine(f) && f.inputs == width && f.outputs == width;
}

static bool valid_fourier_layer(ref_fourier_layer l, ref_mesh g)
{
    double weights = TIMES(g.rows, l.width) * l.width;
    return square_affine(l.inner, l.width) && square_affine(l.gate, l.width) &&
           square_affine(l.outer, l.width) && TIMES(l.width, g.points) <= INT_MAX && weights <= INT_MAX &&
           VALID(SPAN(l.spectral, weights));
}

WRAPS(ref_apply_layer);
void checked_ref_apply_layer(ref_fourier_layer layer, ref_mesh mesh, const double *field, ref_layer_room room,
                             double *result)
{
    REQUIRES(layer, valid_mesh(mesh) && valid_fourier_layer(layer, mesh));
    int values = layer.width * mesh.points, entries = mesh.rows * layer.width;
    span kernel = SPAN(room.kernel, mesh.points), waves = SPAN(room.waves, mesh.rows);
    span coefficients = SPAN(room.coefficients, entries), spectra = SPAN(room.spectra, entries);
    span gated = SPAN(room.gated, values);
    REQUIRES(field, VALID(SPAN(field, values)));
    REQUIRES(room, VALID(kernel, waves, coefficients, spectra, gated, SPAN(result, values)));
    REQUIRES(apart, SEPARATED(SPAN(mesh.positions, mesh.listed), SPAN(field, values), kernel, waves,
                              coefficients, spectra, gated, SPAN(result, values)));
    real_ref_apply_layer(layer, mesh, field, room, result);
}

WRAPS(ref_interpolate);
double checked_ref_interpolate(ref_axis axis, const double *values, double target)
{
    REQUIRES(line, 1 <= axis.count && axis.count <= INT_MAX - REF_STENCIL && axis.tolerance >= 0);
    REQUIRES(line, VALID(SPAN(axis.positions, axis.count), SPAN(values, axis.count)));
    REQUIRES(line, axis.positions[axis.count - 1] - axis.positions[0] <= 1);
    for (int i = 1; i < axis.count; i++)
        REQUIRES(line, axis.positions[i - 1] < axis.positions[i]);
    return real_ref_interpolate(axis, values, target);
}
