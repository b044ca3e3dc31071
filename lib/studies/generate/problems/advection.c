/* Transport at a constant velocity round the torus. */
#include "studies/generate/spectral.h"
#include <math.h>

static double complex gain(const problem_request *request, const int *mode)
{
    double turns = 0, shift = problem_value(request, "shift");
    for (int a = 0; a < request->shape.axes; a++)
        turns += remainder(shift * mode[a], 1);
    return cexp(-2 * M_PI * I * turns);
}

static opl_status create(const problem_request *request, void **state)
{
    return spectral_create(request, (spectral_operator){.of_mode = gain}, state);
}

const problem_kind advection_problem = {
    .name = "advection",
    .summary = "y is x moved round the torus by --shift along every axis",
    .settings = {{"shift", "how far advection moves a field, in domain lengths", 0.1, -1e6, 1e6},
                 SPECTRAL_SETTINGS(0)},
    .create = create,
    .sample = spectral_sample,
    .release = spectral_release,
};
