#include "tests/coded/cases.h"
#include "data/view.h"
#include "fast/support/blas_threads.h"
#include <stdlib.h>
#include <string.h>

static double *kept_values(size_t count)
{
    return zeros(1, &count).data;
}

static const double *jittered(random_stream *stream, int count)
{
    double *x = kept_values((size_t)count);
    for (int j = 0; j < count; j++)
        x[j] = (j + 0.3 + 0.4 * random_uniform(stream)) / count;
    return x;
}

field_shape random_grid(random_stream *stream, int axes, int channels, bool uneven)
{
    static const int largest[] = {160, 24, 9, 6};
    field_shape grid = {.axes = axes, .channels = channels};
    for (int a = 0; a < axes; a++) {
        shape_set_points(&grid, a, (opl_points)random_below(stream, 3));
        size_t most = random_below(stream, 4) ? (size_t)largest[axes - 1] : 3;
        grid.extents[a] = 1 + (int)random_below(stream, most) + (grid.points[a] == OPL_POINTS_CLOSED);
        if (uneven && grid.points[a] == OPL_POINTS_CENTERED && random_below(stream, 4) == 0)
            grid.offsets[a] = 0.25;
        if (uneven && random_below(stream, 5) == 0)
            grid.coordinates[a] = jittered(stream, grid.extents[a]);
    }
    return grid;
}

field_shape uniform_line(int extent, opl_points points)
{
    field_shape grid = {.axes = 1, .channels = 1, .extents = {extent}};
    shape_set_points(&grid, 0, points);
    return grid;
}

coded_side random_side(random_stream *stream, const field_shape *grid, bool with_grid)
{
    coded_side coded = {.grid = *grid};
    for (int a = 0; a < grid->axes; a++) {
        opl_basis chosen = (opl_basis)random_below(stream, OPL_BASIS_GRID + with_grid);
        if (chosen == OPL_BASIS_SINE && basis_kind_of(OPL_BASIS_SINE)->most_modes(grid, a) == 0)
            chosen = OPL_BASIS_COSINE;
        const basis_kind *basis = basis_kind_of(coded.code.bases[a] = chosen);
        if (!basis->first)
            continue;
        int most = basis->most_modes(grid, a), stable = basis->usual_modes(grid->extents[a]);
        most = chosen == OPL_BASIS_LEGENDRE && stable < most ? stable : most;
        int modes = random_below(stream, 3) ? (int)random_below(stream, (size_t)most + 1) : most;
        coded.code.modes[a] = modes < basis->first(modes) ? 1 : modes;
    }
    assert_true(side_measure(&coded));
    return coded;
}

coded_side side_on(const field_shape *grid, opl_basis basis, int modes)
{
    coded_side coded = {
        .grid = *grid,
        .code = {.bases = {basis, basis, basis, basis}, .modes = {modes, modes, modes, modes}}};
    assert_true(side_measure(&coded));
    return coded;
}

double *random_values(random_stream *stream, size_t count)
{
    double *values = kept_values(count);
    for (size_t i = 0; i < count; i++)
        values[i] = random_normal(stream);
    return values;
}

double *run_coder(const coder *c, const double *in)
{
    double *work, *out = kept_values(c->to);
    assert_ok(allocate_work(coder_work(c, 1), &work));
    fast_blas_serial_begin();
    coder_run(c, 1, in, out, work);
    fast_blas_serial_end();
    free(work);
    return out;
}

double *encoded(const coded_side *coded, const field_shape *grid, opl_backend backend, const double *field)
{
    coder c;
    assert_ok(encoder_create(coded, grid, backend, "the field", &c));
    double *code = run_coder(&c, field);
    coder_release(&c);
    return code;
}

double *decoded(const coded_side *coded, const field_shape *grid, opl_backend backend, const double *code)
{
    coder c;
    assert_ok(decoder_create(coded, grid, backend, &c));
    double *field = run_coder(&c, code);
    coder_release(&c);
    return field;
}

double squared_distance(const double *a, const double *b, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += (a[i] - (b ? b[i] : 0)) * (a[i] - (b ? b[i] : 0));
    return sum;
}

bool same_array(const opl_model *a, const opl_model *b, const char *name)
{
    opl_view first, second;
    assert_ok(opl_model_array(a, name, &first));
    assert_ok(opl_model_array(b, name, &second));
    return view_elements(&first) == view_elements(&second) &&
           memcmp(first.data, second.data, view_elements(&first) * opl_type_size(first.type)) == 0;
}
