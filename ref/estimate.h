/* The estimator for one channel on each side. proofs/least_loss.c derives from these contracts that
   no admissible fit has a smaller loss. */
#ifndef REF_ESTIMATE_H
#define REF_ESTIMATE_H

#include "estimator_types.h"
#include "mode_fit.h"

/*@ terminates \true;
    assigns \nothing;
    ensures test: \result != 0 <==> excited(gram, threshold, settings); */
bool ref_is_excited(ref_moments gram, double threshold, ref_settings settings);

/*@ requires settings: valid_settings(settings);
    requires mode: valid_mode(mode);
    terminates \true;
    assigns \nothing;
    ensures closed_form: solves(\result, mode, settings); */
ref_mode_fit ref_solve_mode(ref_mode mode, ref_settings settings);

/*@ requires settings: valid_settings(settings);
    requires modes: \forall integer m; 0 <= m < count ==> valid_mode(modes[m]);
    requires readable: \valid_read(modes + (0 .. count - 1));
    requires writable: \valid(fits + (0 .. count - 1));
    requires apart: \separated(fits + (0 .. count - 1), modes + (0 .. count - 1));
    terminates \true;
    assigns fits[0 .. count - 1];
    ensures closed_form: \forall integer m; 0 <= m < count ==> solves(fits[m], modes[m], settings); */
void ref_estimate(const ref_mode *modes, size_t count, ref_settings settings, ref_mode_fit *fits);

#endif
