#include "assess/select/scoring.h"
#include "model/prediction.h"
#include "support/options.h"
#include "support/random.h"
#include <math.h>

typedef struct {
    const opl_model *model;
    void *plan;
    field_buffer fields[3]; /* the inputs, truths and predictions of a batch */
    double *untransformed;
} walk;

static void walk_release(walk *w)
{
    if (w->plan)
        w->model->kind->plan_free(w->plan);
    for (int i = 0; i < 3; i++)
        field_buffer_release(&w->fields[i]);
    free(w->untransformed);
}

static opl_status load(walk *w, const sample_pairs *pairs, const sample_batch *batch,
                       const symmetry_group *group)
{
    const field_shape *shapes[3] = {&pairs->input.shape, &pairs->output.shape, &pairs->output.shape};
    for (int i = 0; i < 3; i++)
        TRY(field_buffer_reserve(&w->fields[i], shapes[i], batch->inputs.count, false));
    for (size_t i = 0; i < batch->inputs.count; i++) {
        random_stream stream = random_start(group ? group->seed : 0, "symmetry trial", batch->first + i);
        size_t element = group ? 1 + random_below(&stream, group->size - 1) : 0;
        for (int s = 0; s < 2; s++) {
            double *field = w->fields[s].fields.samples[i];
            fields_load(s == SIDE_INPUT ? &batch->inputs : &batch->outputs, shapes[s], i,
                        group ? w->untransformed : field);
            if (group)
                symmetry_apply(group, element, shapes[s], w->untransformed, field);
        }
    }
    return OPL_OK;
}

opl_status predictions_visit(selection *s, const opl_model *model, const sample_subset *subset, size_t most,
                             const symmetry_group *group, const opl_options *options, sample_visitor visit,
                             void *context)
{
    sample_pairs *pairs = s->pairs;
    pairs_restore_grid(pairs);
    pairs_select(pairs, subset);
    const field_shape shapes[2] = {pairs->input.shape, pairs->output.shape};
    RELEASED_BY(walk_release) walk w = {model};
    ALLOCATE(w.untransformed, size_max(shape_values(&shapes[0]), shape_values(&shapes[1])));
    TRY(model->kind->plan(model, shapes, (bool[]){false, false}, options, &w.plan));
    size_t count = size_min(most, pairs->count),
           at_once = size_min(reader_batch_size(&pairs->input), reader_batch_size(&pairs->output));
    sample_batch batch;
    for (size_t first = 0; first < count; first += batch.inputs.count) {
        TRY(progress_report(options, "testing", first, count));
        TRY(pairs_fetch(pairs, first, size_min(at_once, count - first), &batch));
        TRY(load(&w, pairs, &batch, group));
        batch.inputs = w.fields[0].fields;
        TRY(predict_batch(model, w.plan, &pairs->input, &batch, &w.fields[2].fields));
        for (size_t i = 0; i < batch.inputs.count; i++)
            visit(context, &(predicted_sample){first + i, w.fields[0].fields.samples[i],
                                               w.fields[1].fields.samples[i], w.fields[2].fields.samples[i]});
    }
    return OPL_OK;
}

sample_score score_of(const selection *s, const predicted_sample *sample)
{
    const field_shape *shape = &s->pairs->output.shape;
    size_t points = shape_points(shape);
    double plain[2] = {0}, weighted[2] = {0}, present = 0; /* the error's squares, and the truth's */
    for (int c = 0; c < shape->channels; c++) {
        double squares[2] = {0};
        for (size_t k = (size_t)c * points; k < (size_t)(c + 1) * points; k++) {
            double truth = sample->truth[k], miss = sample->predicted[k] - truth;
            if (isnan(truth))
                continue;
            squares[0] += miss * miss;
            squares[1] += truth * truth;
            present++;
        }
        for (int i = 0; i < 2; i++) {
            plain[i] += squares[i];
            weighted[i] += s->weights[c] * squares[i];
        }
    }
    double score = sqrt(weighted[0] / fmax(weighted[1], s->least_square * present));
    return (sample_score){isnan(score) ? INFINITY : fmax(score, s->exact_score),
                          plain[1] > 0 ? sqrt(plain[0] / plain[1]) : NAN, plain[0] / present};
}

void tally_add(tally *values, double value)
{
    values->count++;
    values->sum += value;
    values->squares += value * value;
}

double tally_mean(const tally *values)
{
    return values->sum / values->count;
}

double tally_error(const tally *values)
{
    double spread = fmax(values->squares - values->sum * tally_mean(values), 0);
    return values->count > 1 ? sqrt(spread / (values->count - 1) / values->count) : 0;
}
