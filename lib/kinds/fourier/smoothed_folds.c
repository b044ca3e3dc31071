#include "kinds/fourier/smoothed_folds.h"
#include "estimator/mode_block.h"
#include "kinds/fourier/mode_walk.h"
#include "kinds/fourier/smoothing.h"
#include <string.h>

static opl_status fit_box(const validation_request *request, const fourier_problem *problem, unsigned chosen,
                          const opl_options *options, fast_solution *fit)
{
    RELEASED_BY(moments_release) fast_moments moments = {0};
    TRY(folds_join(request->train, chosen, problem, options, &moments));
    TRY(solution_create(&moments, options->bias, fit));
    fast_windows windows = smoothing_windows(problem, options->smooth);
    if (memcmp(windows.smoothed, windows.modes, sizeof windows.modes) != 0)
        return fourier_solve(problem, &moments, options, fit);
    /* Every mode has a window, so none needs its lone fit. */
    solve_request solve = solve_request_of(problem, options);
    return fourier_backend_for(options)->smooth(&moments, &solve, &windows, options->threads, fit, NULL);
}

/* A model's windows end where its modes do, so the kept modes are fitted again on their own. */
static opl_status fit_folds(const validation_request *request, unsigned chosen, const opl_options *options,
                            fast_solution *fit)
{
    fourier_problem all = request->train->problem, kept = all;
    int axes = all.input.axes;
    for (int a = 0; a < axes; a++) {
        all.modes[a] = request->modes[a];
        kept.modes[a] = request->kept[a] < all.modes[a] ? request->kept[a] : all.modes[a];
    }
    TRY(fit_box(request, &all, chosen, options, fit));
    fast_windows windows[2] = {smoothing_windows(&all, options->smooth),
                               smoothing_windows(&kept, options->smooth)};
    if (memcmp(windows[0].smoothed, windows[1].smoothed, sizeof windows->smoothed) == 0)
        return OPL_OK;
    RELEASED_BY(solution_release) fast_solution inner = {0};
    TRY(fit_box(request, &kept, chosen, options, &inner));
    size_t q = (size_t)all.output.channels, size = q * (size_t)all.input.channels;
    mode_walk walk = mode_walk_from(axes, kept.modes, 0);
    for (size_t h = 0, count = fourier_half_count(axes, kept.modes); h < count;
         h++, mode_walk_advance(&walk)) {
        size_t entry = mode_walk_entry(&walk, all.modes);
        memcpy(fit->multiplier + entry * size, inner.multiplier + h * size, size * sizeof *inner.multiplier);
        if (inner.bias)
            memcpy(fit->bias + entry * q, inner.bias + h * q, q * sizeof *inner.bias);
    }
    return OPL_OK;
}

opl_status smoothed_folds_fit(const validation_request *request, const unsigned *members,
                              const opl_options *options, smoothed_folds *folds)
{
    for (int fit = 0; fit < FITS; fit++)
        if (members[fit])
            TRY(fit_folds(request, members[fit], options, &folds->fits[fit]));
    return OPL_OK;
}

void smoothed_folds_release(smoothed_folds *folds)
{
    for (int i = 0; i < FITS; i++)
        solution_release(&folds->fits[i]);
}
