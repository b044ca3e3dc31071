/* Trusted, not proved. Why3's axioms for cos and sin hold of cos 5t and sin 5t too, so they cannot give this. */
#ifndef SPEC_SINE_POSITIVE_H
#define SPEC_SINE_POSITIVE_H

/*@ ghost
  /@ terminates \true;
     assigns \nothing;
     ensures positive: \forall real t; 0 < t < \pi ==> \sin(t) > 0; @/
  void trusted_sine_positive(void);
*/

#endif
