/* Poisson's equation. */
#include "studies/generate/spectral.h"

static double gain(const problem_request *request, double eigenvalue)
{
    (void)request;
    return eigenvalue > 0 ? 1 / eigenvalue : 0;
}

static opl_status create(const problem_request *request, void **state)
{
    return spectral_create(request, (spectral_operator){.of_eigenvalue = gain}, state);
}

const problem_kind poisson_problem = {
    .name = "poisson",
    .summary = "y has zero mean and -Laplacian y = x",
    .settings = {SPECTRAL_SETTINGS(0)},
    .create = create,
    .sample = spectral_sample,
    .release = spectral_release,
};
