/* Filling an array in order. The store has its own contract, so its addresses are proved apart from any sum. */
#ifndef REF_APPEND_H
#define REF_APPEND_H

#include "complex_number.h"

/*@ requires room: i >= 0 && \valid(array + i);
    terminates \true;
    assigns array[i];
    ensures stored: array[i].re == re && array[i].im == im;
    ensures earlier_re: \forall integer j; 0 <= j < i ==> array[j].re == \old(array[j].re);
    ensures earlier_im: \forall integer j; 0 <= j < i ==> array[j].im == \old(array[j].im); */
void ref_append(ref_complex *array, int i, double re, double im);

#endif
