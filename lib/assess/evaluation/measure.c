/* The pass over the samples: the error of each, and of each channel. */
#include "assess/evaluation/coverage.h"
#include "assess/evaluation/patterns.h"
#include "model/watcher.h"
#include "support/options.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WORST = 5, HIDING_RATIO = 5 };
static const double WORTH_A_WARNING = 1e-3; /* a channel's relative error */

typedef struct {
    opl_errors errors;
    double mean_squares; /* the sum of the truths' */
} channel_sums;

typedef struct {
    double *relative_l2, *mse;
} error_columns;

typedef struct {
    const evaluation_job *job;
    double *predicted, *truth; /* one field each */
    opl_errors pooled;
    channel_sums *channels;
    error_columns by_sample, by_channel; /* the second is [sample][channel], if it is kept */
    error_patterns patterns;             /* if examples are asked for */
    coverage_count coverage;
    input_watcher *watcher;
} tally;

static void tally_release(tally *t)
{
    free(t->predicted);
    free(t->truth);
    free(t->channels);
    patterns_release(&t->patterns);
    coverage_release(&t->coverage);
    watcher_free(t->watcher);
}

static opl_status add_columns(opl_evaluation *result, const char *prefix, opl_view shape,
                              error_columns *columns)
{
    columns->relative_l2 = evaluation_add_array(result, shape, "%srelative_l2", prefix);
    columns->mse = evaluation_add_array(result, shape, "%smse", prefix);
    result->column_count = result->array_count;
    return columns->relative_l2 && columns->mse ? OPL_OK : OPL_ERROR_MEMORY;
}

static opl_status tally_open(tally *t)
{
    const evaluation_job *job = t->job;
    const field_shape *shape = &job->pairs->output.shape;
    size_t samples = job->pairs->count, channels = (size_t)shape->channels;
    ALLOCATE(t->predicted, shape_values(shape));
    ALLOCATE(t->truth, shape_values(shape));
    ALLOCATE(t->channels, channels);
    TRY(add_columns(job->result, "", list_of(OPL_FLOAT64, samples), &t->by_sample));
    if (job->request.per_sample && channels > 1) {
        TRY(memory_require(2.0 * sizeof(double) * (double)samples * (double)channels,
                           "keeping the errors of every sample's channels",
                           "slice the samples, or leave out --per-sample"));
        TRY(add_columns(job->result, "channel_", table_of(samples, channels), &t->by_channel));
    }
    TRY(coverage_open(&t->coverage, job));
    if (!job->request.steps) /* a rollout has its own */
        TRY(watcher_create(job->model, (field_shape[]){job->pairs->input.shape, *shape}, job->options,
                           &t->watcher));
    return job->request.examples ? patterns_open(&t->patterns, job) : OPL_OK;
}

static void record(const error_columns *columns, size_t place, const sample_error *error)
{
    columns->relative_l2[place] = sqrt(error->relative_mse);
    columns->mse[place] = error->mse;
}

/* Adds each channel of the loaded sample, and returns the error of the whole. It closes up the missing points. */
static sample_error add_channels(tally *t, size_t sample)
{
    const field_shape *shape = &t->job->pairs->output.shape;
    size_t points = shape_points(shape), channels = (size_t)shape->channels, kept = 0;
    sample_error error = {0};
    for (size_t c = 0; c < channels; c++) {
        double *predicted = t->predicted + kept, *truth = t->truth + kept;
        if (kept < c * points) {
            memmove(predicted, t->predicted + c * points, points * sizeof *predicted);
            memmove(truth, t->truth + c * points, points * sizeof *truth);
        }
        bool has_missing = t->job->model->sides[SIDE_OUTPUT].has_missing;
        size_t present = has_missing ? fields_keep_present(predicted, truth, points) : points;
        kept += present;
        error = field_error(predicted, truth, present);
        errors_add(&t->channels[c].errors, sample, &error);
        t->channels[c].mean_squares += error.mean_square;
        if (t->by_channel.mse)
            record(&t->by_channel, sample * channels + c, &error);
    }
    return channels == 1 ? error : field_error(t->predicted, t->truth, kept);
}

static opl_status add_batch(void *context, const sample_batch *batch, const fast_fields *predictions)
{
    tally *t = context;
    const field_shape *shape = &t->job->pairs->output.shape;
    TRY(watcher_see(t->watcher, &t->job->pairs->input, batch));
    TRY(coverage_start_batch(&t->coverage, batch));
    for (size_t i = 0, sample = batch->first; i < batch->inputs.count; i++, sample++) {
        fields_load(predictions, shape, i, t->predicted);
        fields_load(&batch->outputs, shape, i, t->truth);
        if (t->job->request.examples)
            patterns_add(&t->patterns, sample, t->predicted, t->truth);
        coverage_add(&t->coverage, i, t->predicted, t->truth);
        sample_error error = add_channels(t, sample);
        if (!isfinite(error.mse + error.mean_square))
            return pairs_blame_values(t->job->pairs, batch);
        errors_add(&t->pooled, sample, &error);
        record(&t->by_sample, sample, &error);
    }
    return OPL_OK;
}

typedef struct {
    double error;
    size_t sample;
} ranked_sample;

static int worse_first(const void *one, const void *other)
{
    const ranked_sample *a = one, *b = other;
    if (a->error != b->error)
        return a->error > b->error ? -1 : 1;
    return (a->sample > b->sample) - (a->sample < b->sample);
}

/* By relative error, among the samples that have one; if none has, by mse. */
static opl_status rank_samples(const tally *t, evaluation_job *job)
{
    const double *errors = isnan(t->pooled.relative_l2) ? t->by_sample.mse : t->by_sample.relative_l2;
    AUTO_FREE ranked_sample *ranked = NULL;
    ALLOCATE(ranked, t->pooled.samples);
    size_t count = 0;
    for (size_t i = 0; i < t->pooled.samples; i++)
        if (!isnan(errors[i]))
            ranked[count++] = (ranked_sample){errors[i], i};
    qsort(ranked, count, sizeof *ranked, worse_first);
    job->worst = ranked[0].sample;
    job->median = ranked[count / 2].sample;
    json_t *worst = json_array();
    for (size_t i = 0; i < size_min(count, MOST_WORST); i++)
        json_push(&worst, json_integer((json_int_t)ranked[i].sample));
    return json_put(job->result->report, "worst", worst);
}

static opl_status report_channels(const tally *t, evaluation_job *job)
{
    json_t *list = json_array();
    double greatest = 0;
    for (int c = 0; c < job->pairs->output.shape.channels; c++) {
        opl_errors *errors = &t->channels[c].errors;
        TRY(errors_average(errors, job->pairs));
        json_push(&list,
                  json_pack("{ss*soso}", "name", evaluation_channel_name(job, SIDE_OUTPUT, c), "relative_l2",
                            json_finite(errors->relative_l2), "mse", json_finite(errors->mse)));
        if (errors->relative_l2 > greatest)
            greatest = errors->relative_l2, job->worst_channel = c;
    }
    return json_put(job->result->report, "channels", list);
}

/* A column's mean relative error is large as soon as one of its numbers is near zero. So a channel must be bad
 * against its root mean square over all the samples too. */
static void warn_of_hidden_channel(const tally *t)
{
    double limit = fmax(HIDING_RATIO * t->pooled.relative_l2, WORTH_A_WARNING), greatest = limit;
    int hidden = -1;
    for (int c = 0; c < t->job->pairs->output.shape.channels; c++) {
        const channel_sums *sums = &t->channels[c];
        double overall = sqrt(sums->errors.mse * (double)sums->errors.samples / sums->mean_squares);
        if (sums->errors.relative_l2 > greatest && overall > limit)
            greatest = sums->errors.relative_l2, hidden = c;
    }
    if (hidden < 0)
        return;
    const char *name = evaluation_channel_name(t->job, SIDE_OUTPUT, hidden);
    options_warn(
        t->job->options,
        "channel %d%s%s%s has a relative error of %.3g, which the %.3g of all the channels together hides, "
        "because larger ones outweigh it; judge the model by each channel",
        hidden, name ? " (" : "", name ? name : "", name ? ")" : "", greatest, t->pooled.relative_l2);
}

opl_status evaluation_measure(evaluation_job *job)
{
    RELEASED_BY(tally_release) tally t = {job};
    TRY(tally_open(&t));
    TRY(model_visit_predictions(job->model, job->pairs, job->options, add_batch, &t));
    if (job->request.examples)
        patterns_finish(&t.patterns);
    TRY(errors_average(&t.pooled, job->pairs));
    job->result->report =
        json_pack("{sIsosososI}", "samples", (json_int_t)t.pooled.samples, "relative_l2",
                  json_finite(t.pooled.relative_l2), "relative_mse", json_finite(t.pooled.relative_mse),
                  "mse", json_finite(t.pooled.mse), "zero_samples", (json_int_t)t.pooled.zero_samples);
    if (!job->result->report)
        return out_of_memory();
    TRY(report_channels(&t, job));
    TRY(coverage_report(&t.coverage, job->result->report));
    TRY(rank_samples(&t, job));
    watcher_warn(t.watcher, job->pairs->input.source->name, &job->pairs->input.windows);
    warn_of_hidden_channel(&t);
    if (t.pooled.zero_samples > 0)
        options_warn(job->options, "%zu of the %zu outputs are zero, and are left out of the relative errors",
                     t.pooled.zero_samples, t.pooled.samples);
    return OPL_OK;
}
