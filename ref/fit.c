#include "fit.h"
#include "batch_lemmas.h"
#include "gather.h"
#include "solve.h"

void ref_fit(ref_problem p, ref_settings settings, ref_noise noise, int count, const double *inputs,
             const double *outputs, ref_room room, ref_statistics s, ref_complex *multiplier,
             ref_complex *bias)
/*@ ghost (ref_samples d, int first) */
{
    ref_gather(p, count, inputs, outputs, room, s) /*@ ghost (d, first) */;
    //@ ghost lemma_ready_to_solve(s, p, d, first + count, noise);
    ref_solve(s.pairs, p.mode_count, s.energies[0], noise, settings, multiplier, bias);
}
