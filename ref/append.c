#include "append.h"

void ref_append(ref_complex *array, int i, double re, double im)
{
    array[i].re = re;
    array[i].im = im;
}
