/* Choosing how a Fourier multiplier is fitted. */
#include "fourier/multiplier.h"

opl_status fourier_fit(sample_pairs *pairs, const opl_options *options, opl_model *model)
{
    if (options->auto_modes || options->auto_ridge || options->solver != OPL_SOLVER_EXACT)
        return failure(OPL_ERROR_UNSUPPORTED,
                       "this version fits by the closed form, with the modes and ridge given");
    return fourier_fit_exact(pairs, options, model);
}
