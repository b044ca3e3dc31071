#include "mesh.h"
#include "arithmetic.h"
#include "real_math.h"

/*@ requires mesh: valid_mesh(mesh) && holds(mesh.positions, p, mesh.listed);
    requires point: 0 <= a < mesh.grid.axes && 0 <= j < mesh.grid.extent[a];
    terminates \true;
    assigns \nothing;
    ensures position: \result == position(mesh, p, a, j); */
static double position_on(ref_mesh mesh, int a, int j) /*@ ghost (ref_values p) */
{
    return mesh.positions[mesh.first[a] + j];
}

/*@ requires mesh: valid_mesh(mesh) && holds(mesh.positions, p, mesh.listed);
    requires point: 0 <= a < mesh.grid.axes && 0 <= j <= mesh.grid.extent[a];
    terminates \true;
    assigns \nothing;
    ensures border: \result == border(mesh, p, a, j); */
static double border_before(ref_mesh mesh, int a, int j) /*@ ghost (ref_values p) */
{
    int n = mesh.grid.extent[a];
    bool inside = 0 < j && j < n;
    double previous = position_on(mesh, a, inside ? j - 1 : n - 1) /*@ ghost (p) */;
    double next = position_on(mesh, a, inside ? j : 0) /*@ ghost (p) */;
    if (inside)
        return (previous + next) / 2;
    double end = j == 0 ? 0.0 : 1.0;
    return mesh.periodic[a] ? end + (previous - 1 + next) / 2 : end;
}

double ref_volume(ref_mesh mesh, int x, int d) /*@ ghost (ref_values p) */
{
    if (d == 0)
        return 1;
    int n = mesh.grid.extent[d - 1], j = x % n;
    double from = border_before(mesh, d - 1, j) /*@ ghost (p) */;
    double to = border_before(mesh, d - 1, j + 1) /*@ ghost (p) */;
    //@ assert length: to - from == cell_length(mesh, p, d - 1, j);
    double others = ref_volume(mesh, x / n, d - 1) /*@ ghost (p) */;
    return others * (to - from);
}

/*@ terminates \true;
    assigns \nothing;
    ensures gain: \result == axis_gain(m, limit); */
static double gain_along(int m, double limit)
{
    double twice = m < 0 ? -2.0 * m : 2.0 * m;
    if (twice == limit)
        return 0.5;
    return twice < limit ? 1.0 : 0.0;
}

double ref_gain(ref_mesh mesh, ref_frequency m, int d)
{
    if (d == 0)
        return 1;
    return ref_gain(mesh, m, d - 1) * gain_along(m.along[d - 1], mesh.intervals[d - 1] * mesh.period[d - 1]);
}

/*@ requires divisor: period >= 1;
    terminates \true;
    assigns \nothing;
    ensures turns: \result == axis_turns(m, x, period); */
static double turns_along(int m, double x, double period)
{
    return divide(m * x, period);
}

/*@ requires mesh: valid_mesh(mesh) && holds(mesh.positions, p, mesh.listed);
    requires point: x >= 0 && 0 <= d <= mesh.grid.axes;
    terminates \true;
    decreases d;
    assigns \nothing;
    ensures turns: \result == turns_of(mesh, p, m, x, d); */
static double turns_at(ref_mesh mesh, ref_frequency m, int x, int d) /*@ ghost (ref_values p) */
{
    if (d == 0)
        return 0;
    int n = mesh.grid.extent[d - 1];
    double position = position_on(mesh, d - 1, x % n) /*@ ghost (p) */;
    double others = turns_at(mesh, m, x / n, d - 1) /*@ ghost (p) */;
    return others + turns_along(m.along[d - 1], position, mesh.period[d - 1]);
}

double ref_mesh_wave(ref_mesh mesh, int row, int x) /*@ ghost (ref_values p) */
{
    double turns = turns_at(mesh, mesh.modes[row / 2], x, mesh.grid.axes) /*@ ghost (p) */;
    double angle = 2 * ref_pi() * turns;
    return row % 2 == 0 ? cos(angle) : sin(angle);
}
