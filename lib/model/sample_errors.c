/* The errors of a model's predictions, for each sample and on the mean. */
#include "model/prediction.h"
#include "support/team.h"
#include <math.h>

/* Sums the squares of the error and of the truth, each value multiplied by `unit`. */
static void sum_squares(const double *predicted, const double *truth, size_t values, double unit,
                        double sums[2])
{
    double errors = 0, truths = 0;
    for (size_t k = 0; k < values; k++) {
        double miss = unit * (predicted[k] - truth[k]), value = unit * truth[k];
        errors += miss * miss;
        truths += value * value;
    }
    sums[0] = errors;
    sums[1] = truths;
}

sample_error field_error(const double *predicted, const double *truth, size_t values)
{
    double sums[2];
    sum_squares(predicted, truth, values, 1, sums);
    sample_error found = {sums[0] / (double)values, sums[1] / (double)values};
    if (sums[0] + sums[1] < 0x1p-800) /* their ratio is a number even if they underflow */
        sum_squares(predicted, truth, values, 0x1p600, sums);
    found.relative_mse = sums[1] > 0 ? sums[0] / sums[1] : NAN;
    return found;
}

size_t fields_keep_present(double *predicted, double *truth, size_t values)
{
    size_t kept = 0;
    for (size_t k = 0; k < values; k++)
        if (!isnan(predicted[k]) && !isnan(truth[k])) {
            predicted[kept] = predicted[k];
            truth[kept++] = truth[k];
        }
    return kept;
}

typedef struct {
    const sample_pairs *pairs;
    bool has_missing;
    double *predicted, *truth; /* one field each */
    error_visitor visit;
    void *context;
} comparison;

static opl_status compare_batch(void *context, const sample_batch *batch, const fast_fields *predictions)
{
    const comparison *c = context;
    const field_shape *shape = &c->pairs->output.shape;
    size_t values = shape_values(shape);
    for (size_t i = 0; i < batch->inputs.count; i++) {
        fields_load(predictions, shape, i, c->predicted);
        fields_load(&batch->outputs, shape, i, c->truth);
        size_t present = c->has_missing ? fields_keep_present(c->predicted, c->truth, values) : values;
        sample_error found = field_error(c->predicted, c->truth, present);
        if (!isfinite(found.mse + found.mean_square))
            return pairs_blame_values(c->pairs, batch);
        c->visit(c->context, batch->first + i, &found);
    }
    return OPL_OK;
}

opl_status model_sample_errors(const opl_model *model, sample_pairs *pairs, const opl_options *options,
                               error_visitor visit, void *context)
{
    AUTO_FREE double *predicted = NULL;
    AUTO_FREE double *truth = NULL;
    ALLOCATE(predicted, shape_values(&pairs->output.shape));
    ALLOCATE(truth, shape_values(&pairs->output.shape));
    comparison c = {pairs, model->sides[SIDE_OUTPUT].has_missing, predicted, truth, visit, context};
    return model_visit_predictions(model, pairs, options, compare_batch, &c);
}

opl_status model_try(const model_kind *kind, sample_pairs *pairs, const sample_split *split,
                     const opl_options *options, error_visitor visit, void *context, opl_model **model)
{
    pairs_select(pairs, &split->kept);
    opl_status status = model_fit(kind, pairs, options, model);
    pairs_restore_grid(pairs);
    pairs_select(pairs, &split->held_out);
    if (status == OPL_OK)
        status = model_sample_errors(*model, pairs, options, visit, context);
    pairs_select(pairs, split->kept.within);
    return status;
}

void mean_squares_add(void *context, size_t sample, const sample_error *error)
{
    (void)sample;
    double *sums = context;
    sums[0] += error->mse;
    sums[1] += error->mean_square;
}

opl_status model_mean_errors(const opl_model *model, sample_pairs *pairs, const opl_options *options,
                             double errors[2])
{
    opl_options in_doubles = *options;
    in_doubles.precision = OPL_PRECISION_DOUBLE;
    errors[0] = errors[1] = 0;
    TRY(model_sample_errors(model, pairs, &in_doubles, mean_squares_add, errors));
    TRY(team_sum(options, errors, 2));
    errors[0] /= (double)pairs->total;
    errors[1] /= (double)pairs->total;
    return OPL_OK;
}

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

opl_status errors_average(opl_errors *sums, const sample_pairs *pairs)
{
    if (isinf(sums->mse))
        return failure(OPL_ERROR_NUMERIC, "the squared errors on %s overflow; rescale the data",
                       pairs->output.source->name);
    if (isinf(sums->relative_mse))
        return failure(OPL_ERROR_NUMERIC,
                       "the relative errors overflow: some predictions are over 1e150 times their truth; "
                       "check the units of %s and %s",
                       pairs->input.source->name, pairs->output.source->name);
    double counted = (double)(sums->samples - sums->zero_samples);
    sums->relative_l2 = counted > 0 ? sums->relative_l2 / counted : NAN;
    sums->relative_mse = counted > 0 ? sums->relative_mse / counted : NAN;
    sums->mse /= (double)sums->samples;
    return OPL_OK;
}
