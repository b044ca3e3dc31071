/* What a Fourier model records of how it was fitted. */
#include "estimator/settings.h"
#include "kinds/fourier/multiplier.h"
#include "model/stored_options.h"

opl_status fourier_record_modes(opl_model *model, const int *modes, bool bias)
{
    TRY(model_record_fourier_sides(model, modes));
    TRY(json_put(model->settings, "map", json_string("diagonal")));
    return json_put(model->settings, "bias", json_boolean(bias));
}

opl_status fourier_record_options(opl_model *model, const opl_options *options)
{
    TRY(options_record(model, SOLVE_OPTIONS " precision solver", options, NULL));
    if (!options->smooth && !options->auto_smooth)
        return OPL_OK;
    model_require_format(model, FORMAT_WITH_SMOOTHING);
    /* Only statistics, which are solved later, can still have it to choose. */
    return options->auto_smooth ? json_put(model->settings, "smooth", json_string("auto"))
                                : options_record(model, "smooth", options, NULL);
}

bool fourier_read_modes(const opl_model *model, int *modes)
{
    int axes = model->sides[SIDE_INPUT].shape.axes;
    const json_t *stored = json_object_get(model_side_settings(model, SIDE_INPUT), "modes");
    return axes == model->sides[SIDE_OUTPUT].shape.axes &&
           json_read_integers(stored, axes, 0, MAX_FIELD_VALUES / 2, modes);
}

bool fourier_model_options(const opl_model *model, opl_options *options)
{
    options->modes.count = model->sides[SIDE_INPUT].shape.axes;
    fourier_read_modes(model, options->modes.values);
    options->train_grid = model_train_grid(model);
    solve_options_restore(model, options);
    options_restore(model, "precision smooth", options, NULL);
    options->auto_smooth = json_text_is(model->settings, "smooth", "auto");
    return json_text_is(model_training_settings(model), "solver", "exact");
}
