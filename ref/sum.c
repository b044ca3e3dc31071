#include "sum.h"

enum { RUN = 32 };

/*@ requires terms: 0 <= i && readable_terms(terms, i + 1);
    terminates \true;
    assigns \nothing;
    ensures term: \result == term(terms, i); */
static inline double term_at(ref_terms terms, int i)
{
    double first = terms.a[i] - terms.a_shift;
    return terms.b ? first * (terms.b[i] - terms.b_shift) : first;
}

/*@ requires terms: 0 <= from <= to && readable_terms(terms, to);
    terminates \true;
    decreases to - from;
    assigns \nothing;
    ensures sum: \result == sum_of(terms, to) - sum_of(terms, from); */
static double sum_halves(ref_terms terms, int from, int to)
{
    if (to - from > RUN) {
        int middle = from + (to - from) / 2;
        return sum_halves(terms, from, middle) + sum_halves(terms, middle, to);
    }
    double sum = 0;
    /*@ loop invariant range: from <= i <= to;
        loop invariant sum: sum == sum_of(terms, i) - sum_of(terms, from);
        loop assigns i, sum;
        loop variant to - i; */
    for (int i = from; i < to; i++)
        sum += term_at(terms, i);
    return sum;
}

double ref_sum(ref_terms terms, int n)
{
    return sum_halves(terms, 0, n);
}
