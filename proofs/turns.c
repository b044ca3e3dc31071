/* Each lemma is a ghost function: a call uses it, and a loop in its body is an induction. */
#include "sine_positive.h"
#include "turn_lemmas.h"

/*@ ghost
  void lemma_add_turns(double r, double s, double t)
  {
      /@ assert angle: 2 * \pi * t == 2 * \pi * r + 2 * \pi * s; @/
      /@ assert cos: \forall real x, y, z; z == x + y ==> \cos(z) == \cos(x) * \cos(y) - \sin(x) * \sin(y); @/
      /@ assert sin: \forall real x, y, z; z == x + y ==> \sin(z) == \sin(x) * \cos(y) + \cos(x) * \sin(y); @/
  }

  void lemma_no_turn(double t) {}

  /@ requires next: t == s + 1;
     terminates \true;
     assigns \nothing;
     ensures same: same_direction(s, t); @/
  static void lemma_one_turn(double s, double t)
  {
      /@ assert half: cos_turns(0.5) == -1 && sin_turns(0.5) == 0; @/
      lemma_add_turns(s, 0.5, s + 0.5);
      lemma_add_turns(s + 0.5, 0.5, t);
  }

  void lemma_whole_turns(double s, long long laps, double t)
  {
      double at = s;
      /@ loop invariant range: laps >= 0 ? 0 <= j <= laps : laps <= j <= 0;
         loop invariant at: at == s + j;
         loop invariant same: same_direction(s, at);
         loop assigns j, at;
         loop variant \abs(laps - j); @/
      for (long long j = 0; j != laps;) {
          if (j < laps) {
              lemma_one_turn(at, at + 1);
              at += 1;
              j++;
          } else {
              lemma_one_turn(at - 1, at);
              at -= 1;
              j--;
          }
      }
  }

  void lemma_opposite_turn(double s, double t)
  {
      /@ assert angle: 2 * \pi * t == -(2 * \pi * s); @/
      /@ assert mirrored: \forall real x, y; y == -x ==> \cos(y) == \cos(x) && \sin(y) == -\sin(x); @/
  }

  /@ terminates \true;
     assigns \nothing;
     ensures unit: cos_turns(t) * cos_turns(t) + sin_turns(t) * sin_turns(t) == 1; @/
  static void lemma_unit_circle(double t) {}

  /@ requires part: 0 < t < 0.5;
     terminates \true;
     assigns \nothing;
     ensures positive: sin_turns(t) > 0; @/
  static void lemma_upper_half(double t)
  {
      /@ assert pi: \pi > 3; @/
      /@ assert angle: 0 < 2 * \pi * t < \pi; @/
      trusted_sine_positive();
  }

  void lemma_part_turn(double t)
  {
      double half = t / 2;
      lemma_upper_half(half);
      lemma_unit_circle(half);
      lemma_add_turns(half, half, t);
  }

  void lemma_subtract_turns(double l, double m, double gap)
  {
      lemma_add_turns(l, -m, gap);
      lemma_opposite_turn(m, -m);
  }
*/
