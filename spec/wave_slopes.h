/* Trusted, not proved. Like sine_positive.h, it does not follow from Why3's axioms for cos and sin. */
#ifndef SPEC_WAVE_SLOPES_H
#define SPEC_WAVE_SLOPES_H

/*@ ghost
  /@ terminates \true;
     assigns \nothing;
     ensures cos: \forall real s, t; \abs(\cos(s) - \cos(t)) <= \abs(s - t);
     ensures sin: \forall real s, t; \abs(\sin(s) - \sin(t)) <= \abs(s - t); @/
  void trusted_wave_slopes(void);
*/

#endif
