#include "kernel.h"
#include "arithmetic.h"
#include "division.h"
#include "real_math.h"

void ref_kernel_point(size_t size, const double *code, const double *offsets, const double *weights,
                      double *point)
{
    /*@ loop invariant range: 0 <= i <= size;
        loop invariant unread: \forall integer j; i <= j < size ==> code[j] == \at(code[j], Pre);
        loop invariant point: \forall integer j; 0 <= j < i ==>
          point[j] == \at((code[j] - offsets[j]) * weights[j], Pre);
        loop assigns i, point[0 .. size - 1];
        loop variant size - i; */
    for (size_t i = 0; i < size; i++) {
        point[i] = (code[i] - offsets[i]) * weights[i];
    }
}

/*@ requires a: \valid_read(a + (0 .. size - 1)) && holds(a, x, size);
    requires b: \valid_read(b + (0 .. size - 1)) && holds_from(b, c, first, size);
    terminates \true;
    assigns \nothing;
    ensures value: \result == dot_product(x, c, first, size); */
static double sum_products(size_t size, const double *a, const double *b)
/*@ ghost (ref_values x, ref_values c, size_t first) */
{
    double sum = 0;
    /*@ loop invariant range: 0 <= i <= size;
        loop invariant sum: sum == dot_product(x, c, first, i);
        loop assigns i, sum;
        loop variant size - i; */
    for (size_t i = 0; i < size; i++) {
        //@ assert entries: a[i] == x.at[i] && b[i] == c.at[first + i];
        sum += a[i] * b[i];
    }
    return sum;
}

/*@ requires a: \valid_read(a + (0 .. size - 1)) && holds(a, x, size);
    requires b: \valid_read(b + (0 .. size - 1)) && holds_from(b, c, first, size);
    terminates \true;
    assigns \nothing;
    ensures value: \result == distance2(x, c, first, size);
    ensures sign: \result >= 0; */
static double sum_squared_gaps(size_t size, const double *a, const double *b)
/*@ ghost (ref_values x, ref_values c, size_t first) */
{
    double sum = 0;
    /*@ loop invariant range: 0 <= i <= size;
        loop invariant sum: sum == distance2(x, c, first, i);
        loop invariant sign: sum >= 0;
        loop assigns i, sum;
        loop variant size - i; */
    for (size_t i = 0; i < size; i++) {
        double gap = a[i] - b[i];
        //@ assert gap: gap == x.at[i] - c.at[first + i];
        //@ assert term: gap * gap == squared(x.at[i] - c.at[first + i]);
        sum += gap * gap;
    }
    return sum;
}

/*@ requires distance: r2 >= 0;
    terminates \true;
    assigns \nothing;
    ensures value: \result == radial(family, r2); */
static double radial_value(ref_kernel_family family, double r2)
{
    if (family == REF_GAUSSIAN)
        return exp(-r2 / 2);
    if (family == REF_RATIONAL)
        return divide(1, 1 + r2 / 2);
    double t = sqrt(5 * r2);
    return (1 + t + t * t / 3) * exp(-t);
}

double ref_kernel_value(ref_kernel_family family, size_t size, const double *a, const double *b)
/*@ ghost (ref_values x, ref_values c, size_t first) */
{
    if (family == REF_LINEAR)
        return sum_products(size, a, b) /*@ ghost (x, c, first) */;
    double r2 = sum_squared_gaps(size, a, b) /*@ ghost (x, c, first) */;
    return radial_value(family, r2);
}

/*@ requires centre: valid_expansion(e) && holds(e.centres, c, e.count * e.inputs) && j < e.count;
    requires point: \valid_read(point + (0 .. e.inputs - 1)) && holds(point, x, e.inputs);
    terminates \true;
    assigns \nothing;
    ensures value: \result == centre_kernel(e, x, c, j); */
static double value_for_centre(ref_expansion e, const double *point, size_t j)
/*@ ghost (ref_values x, ref_values c) */
{
    //@ ghost lemma_row_inside((int)j, (int)e.count, (int)e.inputs);
    size_t first = j * e.inputs;
    return ref_kernel_value(e.family, e.inputs, point, e.centres + first) /*@ ghost (x, c, first) */;
}

/*@ requires entry: valid_expansion(e) && holds(e.coefficients, a, e.count * e.outputs);
    requires place: j < e.count && o < e.outputs;
    terminates \true;
    assigns \nothing;
    ensures value: \result == a.at[j * e.outputs + o]; */
static double coefficient_of(ref_expansion e, size_t j, size_t o) /*@ ghost (ref_values a) */
{
    //@ ghost lemma_row_inside((int)j, (int)e.count, (int)e.outputs);
    return e.coefficients[j * e.outputs + o];
}

/*@ requires output: valid_expansion(e) && holds(e.coefficients, a, e.count * e.outputs) && o < e.outputs;
    requires values: \valid_read(values + (0 .. e.count - 1)) && kernels_of(values, e, x, c, e.count);
    terminates \true;
    assigns \nothing;
    ensures value: \result == kernel_sum(e, x, c, a, o, e.count); */
static double sum_over_centres(ref_expansion e, const double *values, size_t o)
/*@ ghost (ref_values x, ref_values c, ref_values a) */
{
    double sum = 0;
    /*@ loop invariant range: 0 <= j <= e.count;
        loop invariant sum: sum == kernel_sum(e, x, c, a, o, j);
        loop assigns j, sum;
        loop variant e.count - j; */
    for (size_t j = 0; j < e.count; j++) {
        //@ assert value: values[j] == centre_kernel(e, x, c, j);
        double term = values[j] * coefficient_of(e, j, o) /*@ ghost (a) */;
        //@ assert term: term == centre_term(e, x, c, a, o, j);
        sum += term;
    }
    return sum;
}

void ref_expansion_at(ref_expansion e, const double *point, double *values, double *output)
/*@ ghost (ref_values x, ref_values c, ref_values a) */
{
    /*@ loop invariant range: 0 <= j <= e.count;
        loop invariant point: holds(point, x, e.inputs);
        loop invariant centres: holds(e.centres, c, e.count * e.inputs);
        loop invariant values: kernels_of(values, e, x, c, j);
        loop assigns j, values[0 .. e.count - 1];
        loop variant e.count - j; */
    for (size_t j = 0; j < e.count; j++)
        values[j] = value_for_centre(e, point, j) /*@ ghost (x, c) */;
    /*@ loop invariant range: 0 <= o <= e.outputs;
        loop invariant coefficients: holds(e.coefficients, a, e.count * e.outputs);
        loop invariant values: kernels_of(values, e, x, c, e.count);
        loop invariant output: \forall integer p; 0 <= p < o ==> output[p] == kernel_sum(e, x, c, a, p, e.count);
        loop assigns o, output[0 .. e.outputs - 1];
        loop variant e.outputs - o; */
    for (size_t o = 0; o < e.outputs; o++)
        output[o] = sum_over_centres(e, values, o) /*@ ghost (x, c, a) */;
}

double ref_kernel_residual(double prediction, double ridge, double coefficient, double target)
{
    return prediction + ridge * coefficient - target;
}
