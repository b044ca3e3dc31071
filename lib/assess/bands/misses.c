#include "assess/bands/misses.h"
#include "model/masks.h"
#include "model/prediction.h"
#include "model/spread.h"
#include <stdlib.h>

enum { MOST_KEPT_VALUES = 1 << 23 };

size_t misses_samples(const miss_source *source)
{
    size_t samples = 0;
    for (const held_out_fit *fit = source->fits; fit < source->fits + source->fit_count; fit++)
        samples += fit->unseen ? fit->unseen->count : source->pairs->total;
    return samples;
}

void misses_release(miss_source *source)
{
    free(source->kept);
}

typedef struct {
    miss_source *source;
    miss_visitor visit;
    void *context;
    double *row;   /* for the next sample's cues and misses */
    double *truth; /* one field */
} miss_pass;

typedef struct {
    miss_pass *pass;
    const opl_model *model;
    void *plan;
    bool single;
    bool *mask;
    field_buffer predictions;
    cue_finder cues;
} fit_trial;

static void trial_release(fit_trial *trial)
{
    if (trial->plan)
        trial->model->kind->plan_free(trial->plan);
    free(trial->mask);
    field_buffer_release(&trial->predictions);
    cues_release(&trial->cues);
}

static bool is_recognised(const familiarity *known, const input_gauge *gauge)
{
    if (!known->fingerprints)
        return false;
    double print = gauge_fingerprint(gauge);
    for (size_t k = 0; k < known->fingerprint_count; k++)
        if (known->fingerprints[k] == print)
            return true;
    return false;
}

/* False if a number overflows. */
static bool visit_sample(const fit_trial *trial, const sample_batch *batch, size_t i)
{
    miss_pass *pass = trial->pass;
    miss_source *source = pass->source;
    const field_shape *shape = &source->pairs->output.shape;
    size_t values = shape_values(shape), present = 0;
    double *misses = pass->row + CUES, squares = 0, sum = 0;
    cues_of(&trial->cues, batch, i, pass->row);
    fields_load(&trial->predictions.fields, shape, i, misses);
    fields_load(&batch->outputs, shape, i, pass->truth);
    for (size_t k = 0; k < values; k++) {
        misses[k] = fabs(misses[k] - pass->truth[k]);
        if (isnan(pass->truth[k]) || (trial->mask && trial->mask[k]))
            continue;
        present++;
        sum += misses[k];
        squares += pass->truth[k] * pass->truth[k];
    }
    if (!isfinite(sum + squares + pass->row[CUE_SIZE] + pass->row[CUE_DISTANCE]))
        return false;
    source->mean_square += squares / (double)present / (double)misses_samples(source);
    source->recognised += is_recognised(source->known, &trial->cues.gauge);
    pass->visit(pass->context, pass->row, misses);
    pass->row += source->kept ? CUES + values : 0;
    return true;
}

static opl_status try_batch(void *context, const sample_batch *batch)
{
    fit_trial *trial = context;
    const sample_pairs *pairs = trial->pass->source->pairs;
    const fast_fields *predictions = &trial->predictions.fields;
    TRY(cues_start_batch(&trial->cues, &pairs->input, batch));
    TRY(reader_require_finite(&pairs->output, &batch->outputs, batch->first));
    TRY(field_buffer_reserve(&trial->predictions, &pairs->output.shape, batch->inputs.count, trial->single));
    TRY(predict_batch(trial->model, trial->plan, &pairs->input, batch, predictions));
    TRY(masks_mark_predictions(trial->model, trial->mask, predictions, &pairs->output.shape));
    for (size_t i = 0; i < batch->inputs.count; i++)
        if (!visit_sample(trial, batch, i))
            return pairs_blame_values(pairs, batch);
    return OPL_OK;
}

/* It predicts in the precision that `predict` would, so that the bands hold its rounding too. */
static opl_status try_fit(miss_pass *pass, const opl_model *model)
{
    sample_pairs *pairs = pass->source->pairs;
    const opl_options *options = pass->source->options;
    field_shape shapes[2] = {pairs->input.shape, pairs->output.shape};
    RELEASED_BY(trial_release)
    fit_trial trial = {pass, model,
                       .single = predicts_in_floats(model, pairs->input.source->shape.type, options)};
    TRY(masks_of_predictions(model, &pairs->input, &shapes[SIDE_OUTPUT], options, &trial.mask));
    TRY(model->kind->plan(model, shapes, (bool[]){pairs->input.single, trial.single}, options, &trial.plan));
    TRY(cues_create(model, pass->source->known, true, shapes, options, &trial.cues));
    return pairs_for_each(pairs, reader_batch_size(&pairs->output), options, "calibrating", try_batch,
                          &trial);
}

opl_status misses_for_each(miss_source *source, miss_visitor visit, void *context)
{
    size_t samples = misses_samples(source), length = CUES + shape_values(&source->pairs->output.shape);
    if (source->kept) {
        for (const double *row = source->kept; row < source->kept + samples * length; row += length)
            visit(context, row, row + CUES);
        return OPL_OK;
    }
    if (size_product(samples, length) <= MOST_KEPT_VALUES)
        ALLOCATE(source->kept, samples * length);
    AUTO_FREE double *work = NULL;
    ALLOCATE(work, 2 * length);
    miss_pass pass = {source, visit, context, source->kept ? source->kept : work, work + length};
    source->recognised = 0;
    source->mean_square = 0;
    const sample_subset *all = source->pairs->subset;
    for (const held_out_fit *fit = source->fits; fit < source->fits + source->fit_count; fit++) {
        pairs_select(source->pairs, fit->unseen ? fit->unseen : all);
        opl_status status = try_fit(&pass, fit->model);
        pairs_select(source->pairs, all);
        TRY(status);
    }
    return OPL_OK;
}
