/* A model is at the noise floor if it does nearly as well on new samples as on its own, and nothing can predict what it gets
 * wrong. A short training of an FNO on those errors shows that far sooner than a long one on the outputs would. */
#include "assess/select/network_plans.h"
#include "assess/select/scoring.h"
#include "assess/select/trial.h"
#include "data/missing.h"
#include "data/view.h"
#include "kinds/registry.h"
#include "model/prediction.h"
#include <math.h>
#include <string.h>

enum { MOST_VALUES = 1 << 22, FEWEST_SAMPLES = 4 };
/* The FNO must leave this share of the errors' squares. */
static const double UNEXPLAINED = 0.97;

/* Inputs and a model's errors on them: first for samples that it was fitted to, then for held-out ones. */
typedef struct {
    const selection *s;
    size_t count, sizes[3];
    double *arrays[3]; /* the inputs, errors and parameters */
} leftovers;

static void leftovers_release(leftovers *left)
{
    for (int i = 0; i < 3; i++)
        free(left->arrays[i]);
}

static void add_sample(void *context, const predicted_sample *sample)
{
    leftovers *left = context;
    const sample_pairs *pairs = left->s->pairs;
    size_t i = left->count++, points = shape_points(&pairs->output.shape);
    memcpy(left->arrays[0] + i * left->sizes[0], sample->input, left->sizes[0] * sizeof(double));
    for (size_t k = 0; k < left->sizes[1]; k++)
        left->arrays[1][i * left->sizes[1] + k] =
            (sample->truth[k] - sample->predicted[k]) * sqrt(left->s->weights[k / points]);
    if (left->sizes[2])
        memcpy(left->arrays[2] + i * left->sizes[2], reader_parameters(&pairs->input, sample->sample),
               left->sizes[2] * sizeof(double));
}

static opl_view view_of(const leftovers *left, int which)
{
    const sample_pairs *pairs = left->s->pairs;
    const field_shape *shape = which == 0 ? &pairs->input.shape : &pairs->output.shape;
    size_t extents[OPL_MAX_RANK] = {left->count, which == 2 ? left->sizes[2] : (size_t)shape->channels};
    for (int a = 0; a < shape->axes; a++)
        extents[2 + a] = (size_t)shape->extents[a];
    return opl_view_dense(left->arrays[which], OPL_FLOAT64, which == 2 ? 2 : 2 + shape->axes, extents);
}

/* The share of the held-out errors' squares that an FNO leaves, which was trained on the first `kept`. */
static opl_status learn_errors(const leftovers *left, size_t kept, const opl_options *within, double *share)
{
    const selection *s = left->s;
    proposal network = {OPL_MAP_FNO};
    network_plan(s, s->effort * LONGEST_TRAINING / 64, kept, &network);
    opl_source sources[3];
    opl_view views[3] = {view_of(left, 0), view_of(left, 1), view_of(left, 2)};
    for (int i = 0; i < (left->sizes[2] ? 3 : 2); i++)
        TRY(source_over_view(&views[i], "the errors of a trial", &sources[i]));
    char letters[] = "ncxyzt";
    letters[2 + s->pairs->input.shape.axes] = '\0';
    opl_options options = {sizeof options,
                           .threads = within->threads,
                           .seed = within->seed,
                           .progress = within->progress,
                           .progress_context = within->progress_context,
                           .layout = letters,
                           .points = within->points,
                           .output_points = within->output_points,
                           .map = OPL_MAP_FNO,
                           .train_grid = network.train_grid,
                           .epochs = (int)size_max((size_t)network.epochs, FEWEST_SHOWINGS / kept),
                           .parameters = left->sizes[2] ? &sources[2] : NULL,
                           .network = &(opl_network_options){sizeof(opl_network_options),
                                                             .loss = OPL_LOSS_MSE, .validation = 0.1}};
    RELEASED_BY(pairs_close) sample_pairs pairs = {0};
    RELEASED_BY(model_release) opl_model *model = NULL;
    const model_kind *kind;
    sample_split split = {0};
    double sums[2] = {0};
    subset_add(&split.kept, 0, kept);
    subset_add(&split.held_out, kept, left->count);
    TRY(pairs_open(&pairs, &sources[0], &sources[1], &options, NULL));
    TRY(missing_find(&pairs, &options));
    TRY(kind_for_pairs(&pairs, &options, &kind));
    TRY(model_try(kind, &pairs, &split, &options, mean_squares_add, sums, &model));
    *share = sums[0] / sums[1];
    return OPL_OK;
}

opl_status end_at_noise_floor(selection *s)
{
    const trial *best = s->best;
    fit_request request;
    bool overfits;
    if (!selection_is_open(s))
        return OPL_OK;
    TRY(trial_overfits(s, best, &overfits));
    if (overfits)
        return OPL_OK;
    /* Where an FNO cannot go, the kernel's failure to gain must do. */
    if (!selection_has_both_grids(s) || s->pairs->input.stored.axes == OPL_MAX_AXES) {
        s->ending = "noise";
        return OPL_OK;
    }
    trial_options(s, &best->proposed, NULL, &request);
    snprintf(s->stage, sizeof s->stage, "looking for the noise floor: ");
    const sample_split *split = &best->splits->splits[0];
    const sample_pairs *pairs = s->pairs;
    RELEASED_BY(leftovers_release)
    leftovers left = {s, .sizes = {shape_values(&pairs->input.stored), shape_values(&pairs->output.stored),
                                   pairs->input.parameters.columns}};
    size_t most = size_max(MOST_VALUES / (left.sizes[0] + left.sizes[1]), FEWEST_SAMPLES);
    size_t kept = size_min(split->kept.count, most), held = size_min(split->held_out.count, most);
    for (int i = 0; i < 3; i++)
        ALLOCATE(left.arrays[i], (kept + held) * left.sizes[i]);
    TRY(predictions_visit(s, best->fits[0], &split->kept, kept, NULL, &request.options, add_sample, &left));
    TRY(predictions_visit(s, best->fits[0], &split->held_out, held, NULL, &request.options, add_sample,
                          &left));
    double share = 0;
    opl_status status = learn_errors(&left, kept, &request.options, &share);
    if (share > UNEXPLAINED)
        s->ending = "noise";
    return status == OPL_ERROR_NUMERIC ? OPL_OK : status;
}
