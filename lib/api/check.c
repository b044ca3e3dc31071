/* What checking any kind of model has in common. */
#include "model/kind.h"
#include "model/witness.h"
#include "support/options.h"

static void check_witnesses(const opl_model *model, opl_check_result *result)
{
    witness_verdict verdict = witnesses_compare(model);
    if (verdict.discrepancy > 1)
        verdict_on_modes(result, verdict.discrepancy, "'%s' is not what was saved", verdict.changed);
    else if (verdict.arrays > 0)
        verdict_on_modes(result, verdict.discrepancy,
                         "every entry of %zu arrays and %zu settings, with the witnesses saved beside them",
                         verdict.arrays, verdict.settings);
    else if (model->loaded)
        verdict_not_checked(result,
                            "that each stored number is as it was saved: the file has no witnesses, so "
                            "only a change that the data reveal is found");
    if (verdict.partial)
        verdict_not_checked(result, "that each stored number is as it was saved: only those that calibrate "
                                    "added have witnesses");
}

opl_status opl_check_sources(const opl_model *model, opl_source *inputs, opl_source *outputs,
                             const opl_options *options, opl_check_result *result)
{
    REQUIRE(model);
    REQUIRE(inputs);
    opl_options chosen;
    TRY(options_read(options, &chosen));
    TRY(sized_struct_expect(result, "opl_check_result"));
    RELEASED_BY(pairs_close) sample_pairs pairs = {0};
    TRY(pairs_open(&pairs, inputs, outputs, &chosen, model->sides));
    size_t trained = model_samples(model);
    if (trained > 0 && trained != pairs.count)
        return failure(
            OPL_ERROR_DATA,
            "the model was fitted to %zu samples but %s has %zu; give check the training data (eval "
            "is for test data)",
            trained, inputs->name, pairs.count);

    opl_check_result found = {0};
    check_witnesses(model, &found);
    TRY(model->kind->check(model, &pairs, &chosen, &found));
    found.passed = found.mode_discrepancy <= 1 && found.point_discrepancy <= 1;
    sized_struct_write(result, &found, sizeof found);
    return OPL_OK;
}

opl_status opl_check(const opl_model *model, const opl_view *inputs, const opl_view *outputs,
                     const opl_options *options, opl_check_result *result)
{
    opl_source sources[2];
    TRY(sources_over_views(inputs, outputs, sources));
    return opl_check_sources(model, &sources[0], outputs ? &sources[1] : NULL, options, result);
}
