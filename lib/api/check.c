/* What checking any kind of model has in common. */
#include "model/kind.h"
#include "support/options.h"

static opl_status check_pairs(const opl_model *model, sample_pairs *pairs, const opl_options *options,
                              opl_check_result *result)
{
    size_t trained = model_samples(model);
    if (trained > 0 && trained != pairs->count)
        return failure(
            OPL_ERROR_DATA,
            "the model was fitted to %zu samples but %s has %zu; give check the training data (eval "
            "is for test data)",
            trained, pairs->input.source->name, pairs->count);
    TRY(model->kind->check(model, pairs, options, result));
    result->passed = result->mode_discrepancy <= 1 && result->point_discrepancy <= 1;
    return OPL_OK;
}

opl_status opl_check_sources(const opl_model *model, opl_source *inputs, opl_source *outputs,
                             const opl_options *options, opl_check_result *result)
{
    REQUIRE(model);
    REQUIRE(inputs);
    REQUIRE(outputs);
    opl_options chosen;
    TRY(options_read(options, &chosen));
    TRY(sized_struct_expect(result, "opl_check_result"));
    opl_check_result found = {0};
    sample_pairs pairs;
    opl_status status = pairs_open(&pairs, inputs, outputs, &chosen, model->sides);
    if (status == OPL_OK)
        status = check_pairs(model, &pairs, &chosen, &found);
    pairs_close(&pairs);
    if (status == OPL_OK)
        sized_struct_write(result, &found, sizeof found);
    return status;
}

opl_status opl_check(const opl_model *model, const opl_view *inputs, const opl_view *outputs,
                     const opl_options *options, opl_check_result *result)
{
    opl_source sources[2];
    TRY(sources_over_views(inputs, outputs, sources));
    return opl_check_sources(model, &sources[0], &sources[1], options, result);
}
