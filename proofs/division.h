/* Facts about integer division that the provers do not find in a larger goal. Proved in proofs/division.c. */
#ifndef PROOFS_DIVISION_H
#define PROOFS_DIVISION_H

/*@ ghost
  /@ requires divisor: n >= 1;
     terminates \true;
     assigns \nothing;
     ensures whole: a == a / n * n + a % n;
     ensures in_reals: (real)a == (real)(a / n) * n + a % n;
     ensures rest: -n < a % n < n;
     ensures quotient: a >= 0 ? 0 <= a / n <= a : a <= a / n <= 0; @/
  void lemma_divide(long long a, int n);

  /@ terminates \true;
     assigns \nothing;
     ensures product: (real)(a * b) == (real)a * b; @/
  void lemma_real_product(long long a, int b);

  /@ requires entry: row >= 0 && 0 <= column < width && i == row * width + column;
     terminates \true;
     assigns \nothing;
     ensures place: i / width == row && i % width == column; @/
  void lemma_place_of_entry(int i, int row, int column, int width);

  /@ requires entry: 0 <= i < rows * width && width >= 1;
     terminates \true;
     assigns \nothing;
     ensures inside: 0 <= i / width < rows && 0 <= i % width < width; @/
  void lemma_entry_inside(int i, int rows, int width);

  /@ requires row: 0 <= row < rows && width >= 0;
     terminates \true;
     assigns \nothing;
     ensures inside: 0 <= row * width && row * width + width <= rows * width; @/
  void lemma_row_inside(int row, int rows, int width);
*/

#endif
