/* Angles, measured in turns. The lemmas are proved in proofs/turns.c. */
#ifndef SPEC_TURNS_H
#define SPEC_TURNS_H

/*@ logic real cos_turns(real t) = \cos(2 * \pi * t);
    logic real sin_turns(real t) = \sin(2 * \pi * t);

    predicate same_direction(real s, real t) = cos_turns(s) == cos_turns(t) && sin_turns(s) == sin_turns(t);
*/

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
*/

#endif
