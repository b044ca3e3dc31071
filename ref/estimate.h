/* The direct estimator of one mode, for one channel on each side. */
#ifndef REF_ESTIMATE_H
#define REF_ESTIMATE_H

#include "estimator_types.h"
#include "mode_fit.h"

/*@ terminates \true;
    assigns \nothing;
    ensures test: \result != 0 <==> excited(gram, threshold, settings); */
bool ref_is_excited(ref_moments gram, double threshold, ref_settings settings);

/* `gram` is of (V, V), and `cross` of (W, V). */
/*@ requires settings: valid_settings(settings);
    requires signs: count_of(gram) >= 0 && threshold >= 0;
    terminates \true;
    assigns \nothing;
    ensures closed_form: solves(\result.multiplier, \result.bias, gram, cross, threshold, settings); */
ref_mode_fit ref_solve_mode(ref_moments gram, ref_moments cross, double threshold, ref_settings settings);

#endif
