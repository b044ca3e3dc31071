#include "interpolate.h"
#include "arithmetic.h"

/*@ terminates \true;
    assigns \nothing;
    ensures close: \result != 0 <==> coincide(axis, x, y); */
static bool are_close(ref_axis axis, double x, double y)
{
    return -axis.tolerance <= x - y && x - y <= axis.tolerance;
}

/*@ requires axis: valid_axis(axis);
    terminates \true;
    assigns \nothing;
    ensures match: \result == first_match(axis, target, axis.count) && \result < axis.count; */
static int find_match(ref_axis axis, double target)
{
    int match = -1;
    /*@ loop invariant range: 0 <= j <= axis.count && -1 <= match < j;
        loop invariant match: match == first_match(axis, target, j);
        loop assigns j, match;
        loop variant axis.count - j; */
    for (int j = 0; j < axis.count; j++)
        if (match < 0 && are_close(axis, axis.positions[j], target))
            match = j;
    return match;
}

/*@ requires axis: valid_axis(axis);
    terminates \true;
    assigns \nothing;
    ensures count: \result == distinct(axis) && 1 <= \result <= axis.count; */
static int count_distinct(ref_axis axis)
{
    int last = axis.count - 1;
    if (axis.periodic && last > 0 && are_close(axis, axis.positions[last], axis.positions[0] + 1))
        return last;
    return axis.count;
}

/*@ predicate is_node{L}(ref_axis s, integer k) =
      s.periodic != 0 ? -distinct(s) <= k < 2 * distinct(s) : 0 <= k < distinct(s);
    predicate is_stencil{L}(ref_axis s, integer start, integer size) =
      1 <= size == stencil_size(s) && start + size <= INT_MAX && is_node(s, start) && is_node(s, start + size - 1);
*/

/*@ requires axis: valid_axis(axis) && count == distinct(axis) && size == stencil_size(axis);
    terminates \true;
    assigns \nothing;
    ensures start: \result == stencil_start(axis, target);
    ensures inside: is_stencil(axis, \result, size); */
static int place_stencil(ref_axis axis, int count, int size, double target)
{
    int before = 0;
    /*@ loop invariant range: 0 <= before <= j <= count;
        loop invariant before: before == points_before(axis, target, j);
        loop assigns j, before;
        loop variant count - j; */
    for (int j = 0; j < count; j++)
        if (axis.positions[j] < target)
            before++;
    int start = before - size / 2;
    if (axis.periodic)
        return start;
    return start < 0 ? 0 : start > count - size ? count - size : start;
}

/*@ requires node: count == distinct(axis) && is_node(axis, k);
    terminates \true;
    assigns \nothing;
    ensures point: \result == node_point(axis, k) && 0 <= \result < count; */
static int point_of(int count, int k) /*@ ghost (ref_axis axis) */
{
    return k < 0 ? k + count : k < count ? k : k - count;
}

/*@ requires nodes: valid_axis(axis) && count == distinct(axis) && is_node(axis, i) && is_node(axis, j) && i != j;
    terminates \true;
    assigns \nothing;
    ensures factor: \result == lagrange_factor(target, node(axis, i), node(axis, j)); */
static double factor_of(ref_axis axis, int count, int i, int j, double target)
{
    int a = point_of(count, i) /*@ ghost (axis) */, b = point_of(count, j) /*@ ghost (axis) */;
    double own = axis.positions[a] + (i < 0 ? -1.0 : i < count ? 0.0 : 1.0);
    double other = axis.positions[b] + (j < 0 ? -1.0 : j < count ? 0.0 : 1.0);
    //@ assert nodes: own == node(axis, i) && other == node(axis, j);
    //@ assert within: axis.positions[0] <= axis.positions[a] <= axis.positions[count - 1];
    //@ assert within: axis.positions[0] <= axis.positions[b] <= axis.positions[count - 1];
    //@ assert period: axis.periodic != 0 ==> axis.positions[count - 1] < axis.positions[0] + 1;
    //@ assert divisor: own < other || other < own;
    return divide(target - other, own - other);
}

/*@ requires stencil: valid_axis(axis) && count == distinct(axis) && is_stencil(axis, start, size) && 0 <= i < size;
    terminates \true;
    assigns \nothing;
    ensures weight: \result == lagrange_weight(axis, target, start, i, size); */
static double weight_of_node(ref_axis axis, int count, int start, int size, int i, double target)
{
    double product = 1;
    /*@ loop invariant range: 0 <= j <= size;
        loop invariant product: product == lagrange_weight(axis, target, start, i, j);
        loop assigns j, product;
        loop variant size - j; */
    for (int j = 0; j < size; j++)
        if (j != i)
            product *= factor_of(axis, count, start + i, start + j, target);
    return product;
}

double ref_interpolate(ref_axis axis, const double *values, double target)
{
    int match = find_match(axis, target);
    if (match >= 0)
        return values[match];
    int count = count_distinct(axis), size = count < REF_STENCIL ? count : REF_STENCIL;
    int start = place_stencil(axis, count, size, target);
    double sum = 0;
    /*@ loop invariant range: 0 <= i <= size;
        loop invariant sum: sum == lagrange_sum(axis, values, target, start, i);
        loop assigns i, sum;
        loop variant size - i; */
    for (int i = 0; i < size; i++) {
        int point = point_of(count, start + i) /*@ ghost (axis) */;
        sum += weight_of_node(axis, count, start, size, i, target) * values[point];
    }
    return sum;
}
