#include "estimator_types.h"

#include "disc_lemmas.h"

/*@ ghost
  // The conditions of Karush, Kuhn and Tucker suffice: mu is the multiplier, (x, y) the point, (u, v) a rival.
  /@ requires signs: a > 0 && mu >= 0;
     requires stationary: b_re == (a + mu) * x && b_im == (a + mu) * y;
     requires slack: mu == 0 || square(u, v) <= square(x, y);
     terminates \true;
     assigns \nothing;
     ensures least: quadratic(a, b_re, b_im, x, y) <= quadratic(a, b_re, b_im, u, v); @/
  void lemma_stationary(double a, double b_re, double b_im, double mu, double x, double y, double u, double v)
  {
      /@ assert gap: quadratic(a, b_re, b_im, u, v) - quadratic(a, b_re, b_im, x, y) ==
           (a + mu) * square(u - x, v - y) + mu * (square(x, y) - square(u, v)); @/
      /@ assert first: (a + mu) * square(u - x, v - y) >= 0; @/
      /@ assert second: mu * (square(x, y) - square(u, v)) >= 0; @/
  }

  /@ terminates \true;
     assigns \nothing;
     ensures root: \sqrt(square(x, y)) >= 0;
     ensures square: \sqrt(square(x, y)) * \sqrt(square(x, y)) == square(x, y); @/
  void lemma_radius(double x, double y)
  {
      /@ assert sign: square(x, y) >= 0; @/
  }

  // (x, y) is b / a, and (re, im) the point of the rim in its direction.
  /@ requires problem: a > 0 && c > 0 && b_re == a * x && b_im == a * y;
     requires outside: square(x, y) > c * c;
     requires answer: re == x * (c / \sqrt(square(x, y))) && im == y * (c / \sqrt(square(x, y)));
     terminates \true;
     assigns \nothing;
     ensures rim: square(re, im) == c * c;
     ensures sign: \result >= 0;
     ensures stationary: b_re == (a + \result) * re && b_im == (a + \result) * im; @/
  double lemma_rim(double a, double b_re, double b_im, double c, double x, double y, double re, double im)
  {
      lemma_radius(x, y);
      /@ assert shrink: \let t = c / \sqrt(square(x, y)); 0 < t < 1 && t * t * square(x, y) == c * c; @/
      double shrink = (re * x + im * y) / (x * x + y * y);
      /@ assert same: shrink == c / \sqrt(square(x, y)); @/
      return a / shrink - a;
  }

  /@ requires problem: a > 0 && valid_settings(s) && b_re == a * x && b_im == a * y;
     requires answer: clipped(z, x, y, s);
     terminates \true;
     assigns \nothing;
     ensures inside: within_bound(modulus2(z), s);
     ensures slack: \result == 0 || (\result > 0 && s.bounded != 0 && modulus2(z) == s.bound * s.bound);
     ensures stationary: b_re == (a + \result) * z.re && b_im == (a + \result) * z.im; @/
  double lemma_price(double a, double b_re, double b_im, ref_settings s, double x, double y, ref_complex z)
  {
      if (!s.bounded || x * x + y * y <= s.bound * s.bound)
          return 0;
      return lemma_rim(a, b_re, b_im, s.bound, x, y, z.re, z.im);
  }

  void lemma_least_on_disc(double a, double b_re, double b_im, ref_settings s, ref_complex z,
                           ref_complex rival)
  {
      double mu = lemma_price(a, b_re, b_im, s, b_re / a, b_im / a, z);
      lemma_stationary(a, b_re, b_im, mu, z.re, z.im, rival.re, rival.im);
  }

  void lemma_size_of_quotient(ref_complex b, double size, double a, ref_settings s)
  {
      double quotient = size / a;
      /@ assert sign: quotient >= 0 && quotient * a == size; @/
      /@ assert square: quotient * quotient == square(b.re / a, b.im / a); @/
      /@ assert root: \sqrt(quotient * quotient) == quotient; @/
      /@ assert order: s.bound > 0 ==> (quotient * quotient <= s.bound * s.bound <==> quotient <= s.bound); @/
  }
*/
