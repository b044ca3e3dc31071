#include "division.h"

/*@ ghost
  /@ requires whole: a == quotient * n + rest;
     terminates \true;
     assigns \nothing;
     ensures in_reals: (real)a == (real)quotient * n + rest; @/
  static void lemma_in_reals(long long a, long long quotient, int n, long long rest) {}

  void lemma_divide(long long a, int n)
  {
      lemma_in_reals(a, a / n, n, a % n);
  }

  void lemma_real_product(long long a, int b) {}

  void lemma_place_of_entry(int i, int row, int column, int width)
  {
      /@ assert sign: i >= 0 && i % width >= 0; @/
      lemma_divide(i, width);
  }

  void lemma_entry_inside(int i, int rows, int width)
  {
      /@ assert sign: i % width >= 0; @/
      lemma_divide(i, width);
  }

  void lemma_row_inside(int row, int rows, int width) {}
*/
