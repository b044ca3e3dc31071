#include "api/fit_warnings.h"
#include "support/options.h"
#include <math.h>

/* A training error, as a share of the outputs' root mean square. */
static const double MUCH_UNEXPLAINED = 0.1;

void warn_if_undetermined(const opl_model *model, const opl_options *options)
{
    const json_t *training = model_training_settings(model);
    double kept = json_number_at(training, "modes_kept"), samples = json_number_at(training, "samples");
    int unknowns =
        model->sides[SIDE_INPUT].shape.channels + json_is_true(json_object_get(model->settings, "bias"));
    /* On one axis a window has 2 H + 1 modes for 3 terms, and on more it has more for each. */
    double modes_per_term = floor((2 * json_number_at(model->settings, "smooth") + 1) / 3);
    bool pooled = samples * modes_per_term > unknowns || json_text_is(model->settings, "smooth", "auto");
    if (kept > 0 && json_number_at(training, "modes_unexcited") == kept)
        options_warn(options, "every kept mode is missing from an input channel, which gets no gain there; "
                              "if that is unexpected, check the array and --layout");
    else if (kept > 0 && samples <= unknowns && !pooled && json_number_at(model->settings, "ridge") == 0)
        options_warn(options, "each mode has as many unknowns as samples or more, so the training error says "
                              "nothing about new inputs; add samples, a --ridge or --smooth");
}

void warn_if_unexplained(const opl_model *model, const opl_options *options)
{
    const json_t *training = model_training_settings(model);
    double share = sqrt(json_number_at(training, "mse") / json_number_at(training, "output_mean_square"));
    if (!options->map && !options->automatic && share > MUCH_UNEXPLAINED)
        options_warn(
            options,
            "the training error is %.0f%% of the outputs' rms; unless that is noise, fit --auto may find "
            "a better model",
            100 * share);
}
