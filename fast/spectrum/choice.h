/* Which axes go by FFTW, and which by direct sums. A whole transform is always FFTW's job. */
#ifndef FAST_SPECTRUM_CHOICE_H
#define FAST_SPECTRUM_CHOICE_H

#include "spectrum/plan.h"

typedef struct {
    const lead_method *method;
    bool direct_second_axis; /* as in spectrum_plan */
    const kernel_set *kernels;
} spectrum_route;

/* The fastest between two grids, which may be the same one. */
spectrum_route route_for(const fast_grid *input, const fast_grid *output, const int *modes);

#endif
