/* Measuring how a model's error grows as it steps on from its own predictions. */
#include "api/predicted_source.h"
#include "model/prediction.h"
#include "oplearn/predict.h"
#include "support/options.h"
#include <math.h>
#include <stdlib.h>

typedef struct {
    sample_pairs pairs; /* whose outputs are the true states */
    opl_source *rollouts;
    sample_reader predictions; /* of the rollouts, with each state as a sample */
    size_t steps, windows;     /* that are compared, and that a trajectory has */
    double *fields;            /* a predicted and a true one */
    double *sums, *counts;     /* of the relative errors, for each step */
} rollout_errors;

static void rollout_errors_release(rollout_errors *r)
{
    reader_close(&r->predictions);
    opl_source_free(r->rollouts);
    pairs_close(&r->pairs);
    free(r->fields);
    free(r->sums);
}

static opl_status open_rollouts(rollout_errors *r, const opl_model *model, opl_source *trajectories,
                                const opl_options *options)
{
    opl_options silent = *options;
    silent.warning = NULL; /* the rollouts give them */
    TRY(pairs_open(&r->pairs, trajectories, NULL, &silent, model->sides));
    const sample_reader *truths = &r->pairs.output;
    r->windows = truths->source->shape.extents[truths->axes.sample_axes[truths->axes.sample_count - 1]];
    if (r->steps > r->windows)
        return failure(OPL_ERROR_DATA,
                       "%s has %zu states after those that the model starts from; give at most --steps %zu",
                       trajectories->name, r->windows, r->windows);
    /* With all the sample axes first, the steps follow them. */
    char letters[OPL_MAX_RANK + 1] = "";
    for (int a = 0, others = truths->axes.sample_count; a < truths->axes.rank; a++)
        if (truths->axes.letters[a] != 'n')
            letters[others++] = truths->axes.letters[a];
    for (int k = 0; k < truths->axes.sample_count; k++)
        letters[k] = 'n';
    opl_options rolling = *options;
    rolling.spread = 0;
    rolling.output_layout = letters + 1;
    TRY(predicted_source_open(model, trajectories, WINDOW_FIRST, r->steps, &rolling, &r->rollouts));
    side_request request = request_input(&(opl_options){.layout = letters}, NULL);
    TRY(reader_open(&r->predictions, r->rollouts, &request));
    if (shape_values(&r->predictions.shape) != shape_values(&truths->shape))
        return failure(OPL_ERROR_DATA,
                       "--steps needs a model whose inputs and outputs were on one grid; fit it to %s",
                       trajectories->name);
    /* A read that began within a rollout would repeat its earlier steps. */
    r->predictions.samples_per_read = size_max(r->predictions.samples_per_read / r->steps, 1) * r->steps;
    return OPL_OK;
}

/* The rollouts check their own values. */
static opl_status load(sample_reader *reader, size_t sample, size_t ahead, bool is_truth, double *field)
{
    fast_fields batch;
    TRY(reader_fetch(reader, sample, ahead, &batch));
    batch.count = 1;
    if (is_truth)
        TRY(reader_require_finite(reader, &batch, sample));
    fields_load(&batch, &reader->shape, 0, field);
    return OPL_OK;
}

static opl_status add_trajectory(rollout_errors *r, size_t trajectory)
{
    size_t values = shape_values(&r->pairs.output.shape);
    for (size_t t = 0; t < r->steps; t++) {
        TRY(load(&r->predictions, trajectory * r->steps + t, r->steps - t, false, r->fields));
        TRY(load(&r->pairs.output, trajectory * r->windows + t, r->steps - t, true, r->fields + values));
        size_t present = fields_keep_present(r->fields, r->fields + values, values);
        sample_error error = field_error(r->fields, r->fields + values, present);
        if (!isfinite(error.mse + error.mean_square) || isinf(error.relative_mse))
            return failure(OPL_ERROR_NUMERIC, "the errors for %s overflow by step %zu; use fewer --steps",
                           r->pairs.output.source->name, t + 1);
        if (!isnan(error.relative_mse)) {
            r->sums[t] += sqrt(error.relative_mse);
            r->counts[t]++;
        }
    }
    return OPL_OK;
}

opl_status opl_evaluate_steps(const opl_model *model, opl_source *trajectories, size_t steps,
                              const opl_options *options, double *relative_l2)
{
    REQUIRE(model);
    REQUIRE(trajectories);
    REQUIRE(relative_l2);
    if (steps == 0)
        return failure(OPL_ERROR_ARGUMENT, "--steps must be at least 1");
    opl_options chosen;
    TRY(options_read(options, &chosen));
    RELEASED_BY(rollout_errors_release) rollout_errors r = {.steps = steps};
    TRY(open_rollouts(&r, model, trajectories, &chosen));
    ALLOCATE(r.fields, 2 * shape_values(&r.pairs.output.shape));
    ALLOCATE(r.sums, 2 * steps);
    r.counts = r.sums + steps;
    for (size_t i = 0, count = r.pairs.count / r.windows; i < count; i++) {
        TRY(progress_report(&chosen, "stepping", i, count));
        TRY(add_trajectory(&r, i));
    }
    for (size_t t = 0; t < steps; t++)
        relative_l2[t] = r.counts[t] > 0 ? r.sums[t] / r.counts[t] : NAN;
    return OPL_OK;
}
