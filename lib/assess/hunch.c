#include "assess/hunch.h"
#include "kinds/registry.h"
#include "model/advice.h"

/* So few that the trial costs little beside a diagnosis. A hunch is for a gain that shows even so. */
enum { MOST_KEPT = 48, MOST_HELD_OUT = 16, HELD_OUT_ONE_IN = 5 };

static sample_split small_split(const sample_pairs *pairs)
{
    sample_split split =
        split_off_last(pairs, size_min(divide_up(pairs->total, HELD_OUT_ONE_IN), MOST_HELD_OUT));
    if (split.kept.count > MOST_KEPT) {
        split.kept = (sample_subset){.within = pairs->subset};
        subset_add(&split.kept, 0, MOST_KEPT);
    }
    return split;
}

/* The hunch may place the points elsewhere, so the data are opened again. */
static opl_status errors_of_hunch(opl_source *inputs, opl_source *outputs, opl_options options,
                                  const sample_split *split, double *errors)
{
    RELEASED_BY(pairs_close) sample_pairs pairs = {0};
    RELEASED_BY(model_release) opl_model *model = NULL;
    const model_kind *kind;
    options.warning = NULL;
    TRY(pairs_open(&pairs, inputs, outputs, &options, NULL));
    TRY(kind_for_pairs(&pairs, &options, &kind));
    return model_try(kind, &pairs, split, &options, held_out_keep, errors, &model);
}

opl_status hunch_try(sample_pairs *pairs, opl_source *inputs, opl_source *outputs, const opl_options *options,
                     findings *found)
{
    sample_split split = small_split(pairs);
    AUTO_FREE double *before = NULL;
    ALLOCATE(before, 2 * split.held_out.count);
    double *after = before + split.held_out.count;
    opl_status status = errors_of_hunch(inputs, outputs, found->hunch.options, &split, after);
    if (status == OPL_ERROR_ARGUMENT || status == OPL_ERROR_DATA) /* it does not go with the other options */
        return OPL_OK;
    TRY(status);
    /* That model may have been fitted to some of these samples, which can only count against the hunch. */
    pairs_select(pairs, &split.held_out);
    status = model_sample_errors(found->model, pairs, options, held_out_keep, before);
    pairs_select(pairs, split.held_out.within);
    TRY(status);
    double error = held_out_mean_of(&split, before, NULL).value;
    error_estimate gain = held_out_mean_of(&split, before, after);
    if (!gain_is_clear(error, gain.value, gain.standard_error))
        return OPL_OK;
    return advise_change(found, found->hunch.lead, &found->hunch.change,
                         report_cut(error, error - gain.value));
}
