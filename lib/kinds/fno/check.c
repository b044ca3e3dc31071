/* Holding a model against the reference on a few fields, and its stored training error against the data. */
#include "kinds/fno/check.h"
#include "model/prediction.h"
#include "model/uneven_axes.h"
#include "ref/allowance.h"
#include <stdlib.h>

/* About the nanoseconds that the reference may take. */
static const double REFERENCE_WORK = 4e9;
/* The last field is a sample with noise: a smooth one says little about the high modes. */
enum { FEWEST_FIELDS = 2, MOST_FIELDS = 4 };

typedef struct {
    const fno_model *model;
    const opl_options *options;
    random_stream random;
    trial_grids grids;
    double *field;
    field_buffer thinned;
    backend_comparison worst;
} trial;

static void trial_release(trial *t)
{
    trial_grids_release(&t->grids);
    free(t->field);
    field_buffer_release(&t->thinned);
}

static opl_status try_sample(trial *t, sample_pairs *pairs, size_t sample, bool noisy)
{
    const field_shape *shape = &t->grids.shapes[SIDE_INPUT];
    double *thinned = t->thinned.fields.samples[0];
    sample_batch fetched;
    TRY(pairs_fetch(pairs, sample, 1, &fetched));
    fields_load(&fetched.inputs, &pairs->input.shape, 0, t->field);
    trial_grids_thin(&t->grids, &pairs->input.shape, t->field, thinned);
    for (size_t i = 0; noisy && i < shape_values(shape); i++)
        thinned[i] +=
            t->model->scales[SIDE_INPUT][i / shape_points(shape)] * (random_uniform(&t->random) - 0.5);
    sample_batch batch = {
        .first = fetched.first, .inputs = t->thinned.fields, .parameters = fetched.parameters};
    backend_comparison found;
    TRY(compare_backends(t->model, t->grids.shapes, &batch, t->options, &t->random, &found));
    t->worst.discrepancy = fmax(t->worst.discrepancy, found.discrepancy);
    t->worst.widest = fmax(t->worst.widest, found.widest);
    t->worst.reach = fmax(t->worst.reach, found.reach);
    return OPL_OK;
}

static void report_left_out(const trial *t, const field_shape shapes[2], opl_check_result *result)
{
    const fno_design *design = &t->model->design;
    if (trial_work(design, t->grids.shapes) < trial_work(design, shapes))
        verdict_not_checked(
            result, "predictions on the data's own %s points against the reference, which is too slow there",
            shape_grid_text(&shapes[SIDE_OUTPUT]).text);
    size_t unseen = fno_mode_count(design) - trial_modes_seen(design, t->grids.shapes);
    if (unseen > 0)
        verdict_not_checked(
            result,
            "the arithmetic of the %zu highest of %zu modes, which the compared grid is too coarse for",
            unseen, fno_mode_count(design));
}

static opl_status check_predictions(trial *t, sample_pairs *pairs, opl_check_result *result)
{
    const fno_design *design = &t->model->design;
    const field_shape given[2] = {pairs->input.shape, pairs->output.shape}, *coarse = t->grids.shapes;
    field_shape shapes[2];
    TRY(uneven_axes_apply(t->model->trained, given, t->options, shapes));
    TRY(trial_grids_choose(design, shapes, REFERENCE_WORK / FEWEST_FIELDS, &t->grids));
    ALLOCATE(t->field, shape_values(&shapes[SIDE_INPUT]));
    TRY(field_buffer_reserve(&t->thinned, &coarse[SIDE_INPUT], 1, false));
    size_t fields =
        (size_t)fmin(fmax(REFERENCE_WORK / trial_work(design, coarse), FEWEST_FIELDS), MOST_FIELDS);
    size_t samples = size_min(fields - 1, pairs->count), first = random_below(&t->random, pairs->count);
    for (size_t i = 0; i <= samples; i++)
        TRY(try_sample(t, pairs, (first + i * pairs->count / samples) % pairs->count, i == samples));
    result->points_checked = (samples + 1) * shape_values(&coarse[SIDE_OUTPUT]);
    verdict_on_points(
        result, t->worst.discrepancy,
        "the predictions for %zu sample%s and a noisy one on %s points, to within %.1g of the outputs' scale",
        samples, samples == 1 ? "" : "s", shape_grid_text(&coarse[SIDE_OUTPUT]).text, t->worst.widest);
    report_left_out(t, shapes, result);
    return OPL_OK;
}

static void compare_training_error(const opl_model *model, double found, double reach, size_t terms,
                                   opl_check_result *result)
{
    double stored = json_number_at(model_training_settings(model), "mse");
    reach = ref_rms_allowance(reach, (double)terms, sqrt(stored));
    verdict_on_points(result, discrepancy_of(sqrt(found) - sqrt(stored), reach),
                      "the training mse: %.6g, stored as %.6g, to within %.1g", found, stored,
                      reach * (2 * sqrt(stored) + reach));
}

opl_status fno_check(const opl_model *model, sample_pairs *pairs, const opl_options *options,
                     opl_check_result *result)
{
    opl_per_axis train_grid = model_train_grid(model);
    TRY(pairs_subsample(pairs, &train_grid));
    opl_options fast = *options;
    fast.backend = OPL_BACKEND_FAST;
    double errors[2];
    /* First, because it refuses the samples that the backends must not be given. */
    TRY(model_mean_errors(model, pairs, &fast, errors));
    RELEASED_BY(trial_release)
    trial t = {
        .model = model->state, .options = &fast, .random = random_start(options->seed, "check fno", 0)};
    TRY(check_predictions(&t, pairs, result));
    compare_training_error(model, errors[0], t.worst.reach, shape_values(&pairs->output.shape) + pairs->count,
                           result);
    verdict_not_checked(result, "how the operator was trained: a network has no best fit to compare with");
    return OPL_OK;
}
