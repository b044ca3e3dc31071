/* Sums and signs of angles. Proved in proofs/turns.c. */
#ifndef PROOFS_TURN_LEMMAS_H
#define PROOFS_TURN_LEMMAS_H

#include "turns.h"

/*@ ghost
  /@ requires sum: t == r + s;
     terminates \true;
     assigns \nothing;
     ensures cos: cos_turns(t) == cos_turns(r) * cos_turns(s) - sin_turns(r) * sin_turns(s);
     ensures sin: sin_turns(t) == sin_turns(r) * cos_turns(s) + cos_turns(r) * sin_turns(s); @/
  void lemma_add_turns(double r, double s, double t);

  /@ requires whole: t == s + laps;
     terminates \true;
     assigns \nothing;
     ensures same: same_direction(s, t); @/
  void lemma_whole_turns(double s, long long laps, double t);

  /@ requires zero: t == 0;
     terminates \true;
     assigns \nothing;
     ensures one: cos_turns(t) == 1 && sin_turns(t) == 0; @/
  void lemma_no_turn(double t);

  /@ requires opposite: t == -s;
     terminates \true;
     assigns \nothing;
     ensures mirrored: cos_turns(t) == cos_turns(s) && sin_turns(t) == -sin_turns(s); @/
  void lemma_opposite_turn(double s, double t);

  /@ requires part: 0 < t < 1;
     terminates \true;
     assigns \nothing;
     ensures moved: cos_turns(t) != 1; @/
  void lemma_part_turn(double t);

  /@ requires gap: l == gap + m;
     terminates \true;
     assigns \nothing;
     ensures cos: cos_turns(gap) == cos_turns(l) * cos_turns(m) + sin_turns(l) * sin_turns(m);
     ensures sin: sin_turns(gap) == sin_turns(l) * cos_turns(m) - cos_turns(l) * sin_turns(m); @/
  void lemma_subtract_turns(double l, double m, double gap);
*/

#endif
