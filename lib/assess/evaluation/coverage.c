#include "assess/evaluation/coverage.h"
#include <stdlib.h>

opl_status coverage_open(coverage_count *count, const evaluation_job *job)
{
    if (!model_has_bands(job->model))
        return OPL_OK;
    const field_shape shapes[2] = {job->pairs->input.shape, job->pairs->output.shape};
    count->job = job;
    ALLOCATE(count->spread, shape_values(&shapes[SIDE_OUTPUT]));
    ALLOCATE(count->shares, (size_t)shapes[SIDE_OUTPUT].channels);
    return spread_plan_create(job->model, shapes, job->options, &count->plan);
}

void coverage_release(coverage_count *count)
{
    spread_plan_free(count->plan);
    field_buffer_release(&count->spreads);
    free(count->spread);
    free(count->shares);
}

opl_status coverage_start_batch(coverage_count *count, const sample_batch *batch)
{
    if (!count->plan)
        return OPL_OK;
    const sample_pairs *pairs = count->job->pairs;
    TRY(field_buffer_reserve(&count->spreads, &pairs->output.shape, batch->inputs.count, false));
    return spread_batch(count->plan, &pairs->input, batch, &count->spreads.fields);
}

void coverage_add(coverage_count *count, size_t i, const double *predicted, const double *truth)
{
    if (!count->plan)
        return;
    const field_shape *shape = &count->job->pairs->output.shape;
    size_t points = shape_points(shape);
    fields_load(&count->spreads.fields, shape, i, count->spread);
    for (size_t c = 0, k = 0; c < (size_t)shape->channels; c++) {
        size_t inside = 0, present = 0;
        for (; k < (c + 1) * points; k++) {
            double miss = fabs(predicted[k] - truth[k]);
            inside += miss <= count->spread[k];
            present += !isnan(miss);
        }
        count->shares[c] += (double)inside / (double)present;
    }
    count->samples++;
}

opl_status coverage_report(const coverage_count *count, json_t *report)
{
    if (!count->plan)
        return OPL_OK;
    double sum = 0, counted = 0;
    size_t c;
    json_t *channel;
    json_array_foreach (json_object_get(report, "channels"), c, channel) {
        double share = count->shares[c] / (double)count->samples;
        TRY(json_put(channel, "coverage", json_finite(share)));
        if (!isnan(share)) /* a channel may lack every point */
            sum += share, counted++;
    }
    error_bands bands;
    TRY(bands_read(count->job->model, &bands));
    TRY(json_put(report, "coverage_asked", json_real(bands.coverage)));
    return json_put(report, "coverage", json_finite(sum / counted));
}
