/* Measuring a model's error. */
#include "api/evaluate.h"
#include "support/options.h"

void errors_add(void *context, size_t sample, const sample_error *error)
{
    opl_errors *sums = context;
    sums->samples = sample + 1;
    sums->mse += error->mse;
    if (isnan(error->relative_mse)) {
        sums->zero_samples++;
        return;
    }
    sums->relative_mse += error->relative_mse;
    sums->relative_l2 += sqrt(error->relative_mse);
}

void errors_average(opl_errors *sums)
{
    double counted = (double)(sums->samples - sums->zero_samples);
    sums->relative_l2 = counted > 0 ? sums->relative_l2 / counted : NAN;
    sums->relative_mse = counted > 0 ? sums->relative_mse / counted : NAN;
    sums->mse /= (double)sums->samples;
}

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
    errors_average(&sums);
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
