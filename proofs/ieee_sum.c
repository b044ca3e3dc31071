/* The reference's summation itself, proved again with doubles as IEEE 754 numbers rounded to nearest. */
#define ROUNDED_ARITHMETIC
// NOLINTNEXTLINE(bugprone-suspicious-include): the same code, proved again in doubles.
#include "../ref/sum.c"

/*@ predicate two_roundings(real result, real exact) =
      within(exact, 0x1p600) && within(result - exact, 0x1.01p-52 * \abs(exact) + 0x1p-690); */

/* Ghost functions would round their arguments here, so the facts about real numbers are lemmas. */
/*@ lemma lone_factor: \forall real a, x, size;
      one_rounding(a, x) && within(x, 0x1p300) && size == \abs(x) + 0x1p-600 ==> approximates(a, x, size, 1, 3);

    lemma product_in_range: \forall real a, x, b, y;
      one_rounding(a, x) && one_rounding(b, y) && within(x, 0x1p300) && within(y, 0x1p300) ==> in_range(a * b);

    lemma product_error: \forall real a, x, b, y;
      one_rounding(a, x) && one_rounding(b, y) && within(x, 0x1p300) && within(y, 0x1p300) ==>
      two_roundings(a * b, x * y);

    lemma rounded_product: \forall real product, exact, result, size;
      two_roundings(product, exact) && one_rounding(result, product) && size == \abs(exact) + 0x1p-600 ==>
      approximates(result, exact, size, 1, 3);

    lemma more_roundings: \forall real a, x, size, count, k, l;
      approximates(a, x, size, count, k) && k <= l ==> approximates(a, x, size, count, l);

    lemma sum_in_range: \forall real a, x, a_size, a_count, k, b, y, b_size, b_count, l;
      approximates(a, x, a_size, a_count, k) && approximates(b, y, b_size, b_count, l) &&
      k <= 64 && l <= 64 && a_count + b_count <= 0x1p31 ==> in_range(a + b);

    lemma addition: \forall real a, x, a_size, a_count, k, b, y, b_size, b_count, l, sum, z, size, count, j;
      approximates(a, x, a_size, a_count, k) && approximates(b, y, b_size, b_count, l) && one_rounding(sum, a + b) &&
      z == x + y && size == a_size + b_size && count == a_count + b_count >= 1 && l <= k <= 64 && j == k + 1 ==>
      approximates(sum, z, size, count, j);

    lemma total_error: \forall real a, x, size, count, k;
      approximates(a, x, size, count, k) && k <= 62 ==> within(a - x, 64 * 0x1p-53 * size);
*/
