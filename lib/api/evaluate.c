/* Measuring a model's error. */
#include "model/prediction.h"
#include "oplearn/predict.h"
#include "support/options.h"

opl_status opl_evaluate_sources(const opl_model *model, opl_source *inputs, opl_source *outputs,
                                const opl_options *options, opl_errors *errors)
{
    REQUIRE(model);
    REQUIRE(inputs);
    opl_options chosen;
    TRY(options_read(options, &chosen));
    TRY(sized_struct_expect(errors, "opl_errors"));
    opl_errors sums = {0};
    RELEASED_BY(pairs_close) sample_pairs pairs = {0};
    TRY(pairs_open(&pairs, inputs, outputs, &chosen, model->sides));
    TRY(model_sample_errors(model, &pairs, &chosen, errors_add, &sums));
    TRY(errors_average(&sums, &pairs));
    sized_struct_write(errors, &sums, sizeof sums);
    return OPL_OK;
}

opl_status opl_evaluate(const opl_model *model, const opl_view *inputs, const opl_view *outputs,
                        const opl_options *options, opl_errors *errors)
{
    opl_source sources[2];
    TRY(sources_over_views(inputs, outputs, sources));
    return opl_evaluate_sources(model, &sources[0], outputs ? &sources[1] : NULL, options, errors);
}
