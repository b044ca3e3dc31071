/* The one-call fits. */
#include "oplearn/fit.h"
#include "api/fit_warnings.h"
#include "assess/select/select.h"
#include "data/copies.h"
#include "data/missing.h"
#include "kinds/registry.h"
#include "model/familiarity.h"
#include "model/prediction.h"
#include "support/options.h"

/* OPL_REPLY_FINISH asks for the model so far. The model is complete by now, so measuring just continues. */
static opl_reply go_on_to_finish(void *context, const opl_progress *progress)
{
    const opl_options *options = context;
    opl_reply reply = options->progress(options->progress_context, progress);
    return reply == OPL_REPLY_FINISH ? OPL_REPLY_CONTINUE : reply;
}

static opl_status record_training_error(opl_model *model, sample_pairs *pairs, const opl_options *options)
{
    if (json_object_get(model_training_settings(model), "mse"))
        return OPL_OK;
    opl_options measuring = *options;
    measuring.progress = options->progress ? go_on_to_finish : NULL;
    measuring.progress_context = (void *)options;
    double errors[2];
    TRY(model_mean_errors(model, pairs, &measuring, errors));
    TRY(json_put(model_training_settings(model), "output_mean_square", json_finite(errors[1])));
    return json_put(model_training_settings(model), "mse", json_finite(errors[0]));
}

static opl_status fit_as_asked(sample_pairs *pairs, opl_options *options, opl_model **model)
{
    const model_kind *kind;
    TRY(kind_for_pairs(pairs, options, &kind));
    TRY(model_fit(kind, pairs, options, model));
    TRY(record_training_error(*model, pairs, options));
    return kind->map_for(options)->is_nonlinear ? familiarity_record(*model, pairs, true, options) : OPL_OK;
}

static opl_status fit_best(sample_pairs *pairs, opl_source *inputs, opl_source *outputs,
                           const opl_options *options, opl_model **model)
{
    TRY(select_and_fit(pairs, inputs, outputs, options, model));
    return record_training_error(*model, pairs, options);
}

opl_status opl_fit_sources(opl_source *inputs, opl_source *outputs, const opl_options *options,
                           opl_model **model)
{
    REQUIRE(inputs);
    REQUIRE(model);
    opl_options chosen;
    TRY(options_read(options, &chosen));
    RELEASED_BY(pairs_close) sample_pairs pairs = {0};
    TRY(pairs_open(&pairs, inputs, outputs, &chosen, NULL));
    TRY(pairs_require_one_copy(&pairs, &chosen));
    pairs_share(&pairs, &chosen);
    TRY(missing_find(&pairs, &chosen));
    opl_options asked = chosen;
    opl_model *made = NULL;
    opl_status status = chosen.automatic ? fit_best(&pairs, inputs, outputs, &chosen, &made)
                                         : fit_as_asked(&pairs, &chosen, &made);
    if (status == OPL_OK) {
        warn_if_undetermined(made, &asked);
        warn_if_unexplained(made, &asked);
    }
    return HAND_OVER(status, made, model, opl_model_free);
}

opl_status opl_fit(const opl_view *inputs, const opl_view *outputs, const opl_options *options,
                   opl_model **model)
{
    opl_source sources[2];
    TRY(sources_over_views(inputs, outputs, sources));
    return opl_fit_sources(&sources[0], outputs ? &sources[1] : NULL, options, model);
}
