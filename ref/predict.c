#include "predict.h"
#include "batch.h"
#include "mode_terms.h"
#include "wave.h"

void ref_predict(ref_problem p, const ref_complex *multiplier, const ref_complex *bias, int count,
                 const double *inputs, ref_wave wave, ref_side_room room, double *outputs)
/*@ ghost (ref_model f, ref_samples d, int first) */
{
    ref_find_means(p.input, count, inputs, room) /*@ ghost (d, 0, first) */;
    ref_clear_outputs(p, count, outputs) /*@ ghost (f, d, first) */;
    /*@ loop invariant range: 0 <= k <= p.mode_count;
        loop invariant model: holds_model(multiplier, bias, p, f);
        loop invariant inputs: holds_batch(inputs, p.input, count, d, 0, first);
        loop invariant outputs: predicted(outputs, p, f, d, first, 0, value_count(p.output, count), k);
        loop assigns k, outputs[0 .. value_count(p.output, count) - 1];
        loop assigns wave.cosines[0 .. widest(p) - 1], wave.sines[0 .. widest(p) - 1];
        loop assigns room.coefficients[0 .. field_count(p.input, count) - 1];
        loop variant p.mode_count - k; */
    for (int k = 0; k < p.mode_count; k++) {
        ref_project_batch(p.input, count, inputs, p.modes + k, wave, room) /*@ ghost (d, 0, first) */;
        //@ assert model: holds_model(multiplier, bias, p, f);
        //@ assert outputs: predicted(outputs, p, f, d, first, 0, value_count(p.output, count), k);
        ref_tabulate_wave(p.output.grid, p.modes[k], wave);
        //@ assert model: holds_model(multiplier, bias, p, f);
        //@ assert inputs: holds_batch(inputs, p.input, count, d, 0, first);
        ref_add_mode(p, multiplier, bias, count, k, wave, room, outputs) /*@ ghost (f, d, first) */;
    }
}
