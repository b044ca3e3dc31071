/* The one-call fits. */
#include "oplearn/fit.h"
#include "model/model.h"
#include "support/options.h"

opl_status model_fit(sample_pairs *pairs, const opl_options *options, opl_model **model)
{
    const model_kind *kind;
    TRY(model_kind_for(options, &kind));
    TRY(pairs_subsample(pairs, &options->train_grid));
    side sides[2] = {reader_side(&pairs->input), reader_side(&pairs->output)};
    opl_model *made = NULL;
    TRY(model_create(kind, sides, pairs->total, &options->train_grid, &made));
    opl_status fitted = kind->fit(pairs, options, made), status = model_finish(fitted, made, model);
    if (fitted == OPL_OK && status == OPL_ERROR_FORMAT)
        return failure(OPL_ERROR_NUMERIC, "the fit of %s to %s overflowed (%s); rescale the data",
                       pairs->input.source->name, pairs->output.source->name, opl_last_error());
    return status;
}

opl_status opl_fit_sources(opl_source *inputs, opl_source *outputs, const opl_options *options,
                           opl_model **model)
{
    REQUIRE(inputs);
    REQUIRE(outputs);
    REQUIRE(model);
    opl_options chosen;
    TRY(options_read(options, &chosen));
    sample_pairs pairs;
    opl_status status = pairs_open(&pairs, inputs, outputs, &chosen, NULL);
    if (status == OPL_OK) {
        pairs_share(&pairs, &chosen);
        status = model_fit(&pairs, &chosen, model);
    }
    pairs_close(&pairs);
    return status;
}

opl_status opl_fit(const opl_view *inputs, const opl_view *outputs, const opl_options *options,
                   opl_model **model)
{
    opl_source sources[2];
    TRY(sources_over_views(inputs, outputs, sources));
    return opl_fit_sources(&sources[0], &sources[1], options, model);
}
