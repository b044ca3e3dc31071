/* The random operator of Subedi and Tewari's experiments. */
#include "studies/generate/gaussian.h"
#include "studies/generate/spectral.h"

static double complex gain(const problem_request *request, const int *mode)
{
    int axes = request->shape.axes, sign = mode_sign(axes, mode), even[OPL_MAX_AXES];
    for (int a = 0; a < axes; a++)
        even[a] = sign * mode[a];
    uint64_t seed = (uint64_t)problem_value(request, "operator-seed");
    random_stream numbers = stream_of_mode(random_start(seed, "multiplier", 0), axes, even);
    return 4 * random_uniform(&numbers) - 2;
}

static opl_status create(const problem_request *request, void **state)
{
    return spectral_create(request, (spectral_operator){.of_mode = gain}, state);
}

const problem_kind multiplier_problem = {
    .name = "multiplier",
    .summary = "each Fourier mode times a number drawn from (-2, 2), plus noise",
    .settings = {SPECTRAL_SETTINGS(1), OPERATOR_SEED_SETTING},
    .create = create,
    .sample = spectral_sample,
    .release = spectral_release,
};
