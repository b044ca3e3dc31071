/* What a Fourier model records of how it was fitted. */
#include "kinds/fourier/multiplier.h"
#include <float.h>
#include <math.h>

static opl_status record_basis(opl_model *model, int side_index, const int *modes)
{
    json_t *settings = model_side_settings(model, side_index);
    int axes = model->sides[side_index].shape.axes;
    TRY(json_put(settings, "basis", json_words((const char *[]){"fourier"}, (int[OPL_MAX_AXES]){0}, axes)));
    return json_put(settings, "modes", json_integers(modes, axes));
}

opl_status fourier_record_modes(opl_model *model, const int *modes, bool bias)
{
    TRY(record_basis(model, SIDE_INPUT, modes));
    TRY(record_basis(model, SIDE_OUTPUT, modes));
    TRY(json_put(model->settings, "map", json_string("diagonal")));
    return json_put(model->settings, "bias", json_boolean(bias));
}

opl_status fourier_record_options(opl_model *model, const opl_options *options)
{
    json_t *settings = model->settings, *training = model_training_settings(model);
    TRY(json_put(settings, "bound", json_finite(options->bound > 0 ? options->bound : INFINITY)));
    TRY(json_put(settings, "ridge", json_real(options->ridge)));
    TRY(json_put(settings, "rcond",
                 options->rcond > 0 ? json_real(options->rcond > DBL_MIN ? options->rcond : 0)
                                    : json_null()));
    TRY(json_put(training, "precision",
                 json_string(options->precision == OPL_PRECISION_AUTO ? "auto" : "double")));
    return json_put(training, "solver", json_string(options->solver == OPL_SOLVER_EXACT ? "exact" : "sgd"));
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
    const json_t *training = model_training_settings(model);
    options->modes.count = model->sides[SIDE_INPUT].shape.axes;
    fourier_read_modes(model, options->modes.values);
    options->train_grid = model_train_grid(model);
    options->bias = json_is_true(json_object_get(model->settings, "bias")) || model_find_array(model, "bias");
    options->bound = json_number_value(json_object_get(model->settings, "bound"));
    options->ridge = fmax(0, json_number_value(json_object_get(model->settings, "ridge")));
    /* A threshold of zero is stored as 0, and asked for by the least positive number. */
    const json_t *rcond = json_object_get(model->settings, "rcond");
    options->rcond = json_is_number(rcond) ? fmax(DBL_MIN, json_number_value(rcond)) : 0;
    options->precision =
        json_text_is(training, "precision", "double") ? OPL_PRECISION_DOUBLE : OPL_PRECISION_AUTO;
    return json_text_is(training, "solver", "exact");
}
