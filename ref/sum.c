#include "sum.h"
#include "arithmetic.h"

/* Runs of this many terms are summed in order, and 26 halvings bring any int down to it. */
enum { RUN = 32, MOST_HALVINGS = 26 };

/*@ logic integer capacity(integer halvings) = halvings <= 0 ? RUN : 2 * capacity(halvings - 1); */

/*@ requires terms: 0 <= i && readable_terms(terms, i + 1) && moderate(terms, i);
    terminates \true;
    assigns \nothing;
    ensures term: is_term(\result, terms, i); */
static inline double term_at(ref_terms terms, int i)
{
    double first = subtract(terms.a[i], terms.a_shift);
    return terms.b ? multiply(first, subtract(terms.b[i], terms.b_shift)) : first;
}

/*@ requires terms: 0 <= from <= to <= from + RUN && summable(terms, to);
    terminates \true;
    assigns \nothing;
    ensures sum: is_sum(\result, terms, from, to, 3 + RUN); */
static double sum_run(ref_terms terms, int from, int to)
{
    double sum = 0;
    /*@ loop invariant range: from <= i <= to;
        loop invariant sum: is_sum(sum, terms, from, i, 3 + i - from);
        loop assigns i, sum;
        loop variant to - i; */
    for (int i = from; i < to; i++) {
        //@ assert next: unfolds(terms, i);
        sum = add(sum, term_at(terms, i));
    }
    return sum;
}

/*@ requires count: n >= 0;
    terminates \true;
    assigns \nothing;
    ensures half: 2 * \result <= n <= 2 * \result + 1; */
static inline int half_of(int n)
{
    return n / 2;
}

/*@ requires terms: 0 <= from <= to && summable(terms, to);
    requires depth: 0 <= halvings <= MOST_HALVINGS && to - from <= capacity(halvings);
    terminates \true;
    decreases halvings;
    assigns \nothing;
    ensures sum: is_sum(\result, terms, from, to, 3 + RUN + halvings); */
static double sum_halves(ref_terms terms, int from, int to) /*@ ghost (int halvings) */
{
    if (to - from <= RUN)
        return sum_run(terms, from, to);
    //@ assert halved: halvings >= 1 && capacity(halvings) == 2 * capacity(halvings - 1);
    int middle = from + half_of(to - from);
    double left = sum_halves(terms, from, middle) /*@ ghost (halvings - 1) */;
    double right = sum_halves(terms, middle, to) /*@ ghost (halvings - 1) */;
    return add(left, right);
}

double ref_sum(ref_terms terms, int n)
{
    //@ assert empty: starts_at_zero(terms);
    //@ assert third: capacity(9) == RUN << 9;
    //@ assert two_thirds: capacity(18) == RUN << 18;
    return sum_halves(terms, 0, n) /*@ ghost (MOST_HALVINGS) */;
}
