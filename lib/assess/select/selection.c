/* Before any trial: checking the values, measuring their sizes, finding the axes' ends, and planning the splits. */
#include "assess/calibrate.h"
#include "assess/select/trial.h"
#include "data/missing.h"
#include "data/periodicity.h"
#include "data/probe.h"
#include "train/loop.h"
#include <math.h>
#include <string.h>

/* With fewer samples, and values in all, every sample is held out in turn. */
enum { FEW_SAMPLES = 200, FEW_VALUES = 1 << 22 };
enum { ENOUGH_HELD_OUT = 100, MOST_HELD_OUT = 500 };

opl_status selection_use_points(selection *s, const opl_per_axis *points)
{
    if (memcmp(points, &s->points, sizeof *points) == 0)
        return OPL_OK;
    opl_options options = s->given;
    options.points = s->points = *points;
    options.warning = NULL; /* they have been given */
    options.progress = NULL;
    pairs_close(s->pairs);
    TRY(pairs_open(s->pairs, s->sources[0], s->sources[1], &options, NULL));
    return missing_find(s->pairs, &options);
}

bool selection_has_both_grids(const selection *s)
{
    const field_shape *input = &s->pairs->input.stored, *output = &s->pairs->output.stored;
    return shape_has_space_axes(input) && shape_same_axes(input, output);
}

typedef struct {
    const sample_pairs *pairs;
    double *field;
    double *counts, *means, *squares; /* for each channel; the last are about the mean */
} output_sizes;

static opl_status add_outputs(void *context, const sample_batch *batch)
{
    output_sizes *sizes = context;
    const field_shape *shape = &sizes->pairs->output.shape;
    size_t points = shape_points(shape);
    TRY(pairs_require_finite(sizes->pairs, batch));
    for (size_t i = 0; i < batch->outputs.count; i++) {
        fields_load(&batch->outputs, shape, i, sizes->field);
        for (size_t c = 0, k = 0; c < (size_t)shape->channels; c++)
            for (; k < (c + 1) * points; k++) {
                if (isnan(sizes->field[k]))
                    continue;
                double change = sizes->field[k] - sizes->means[c];
                sizes->means[c] += change / ++sizes->counts[c];
                sizes->squares[c] += change * (sizes->field[k] - sizes->means[c]);
            }
    }
    return OPL_OK;
}

static opl_status measure_outputs(selection *s)
{
    sample_pairs *pairs = s->pairs;
    size_t channels = (size_t)pairs->output.shape.channels;
    AUTO_FREE double *memory = NULL;
    ALLOCATE(memory, 3 * channels + shape_values(&pairs->output.shape));
    ALLOCATE(s->weights, channels);
    output_sizes sizes = {pairs, memory + 3 * channels, memory, memory + channels, memory + 2 * channels};
    TRY(pairs_for_each(pairs, reader_batch_size(&pairs->output), &s->given, "reading", add_outputs, &sizes));
    TRY(pairs_require_sizes(pairs, true, &s->given));
    /* The fast path rounds a few times more than the data were. */
    double roundoff = 8 * fmax(reader_roundoff(&pairs->input), reader_roundoff(&pairs->output));
    double squares = 0, variances = 0;
    for (size_t c = 0; c < channels; c++) {
        double variance = sizes.squares[c] / fmax(sizes.counts[c], 1),
               offset = sizes.means[c] * sizes.means[c];
        bool varies = variance > roundoff * roundoff * offset;
        s->weights[c] = 1 / (varies ? variance : offset > 0 ? offset : 1);
        squares += s->weights[c] * (variance + offset);
        variances += varies;
    }
    s->exact_score = fmax(roundoff, 1e-13);
    /* Relative to an output that is nearly zero, any error is huge. */
    s->least_square = 0.01 * fmax(squares, 1) / (double)channels;
    s->variation = sqrt(variances / fmax(squares, 1));
    return OPL_OK;
}

static bool grids_nest(int intervals, int others)
{
    return intervals % others == 0 || others % intervals == 0;
}

/* An axis whose last values repeat its first has closed points. So has the other side's, unless its extent suits
 * periodic ones. */
static opl_status find_closed_axes(selection *s)
{
    sample_reader *readers[2] = {&s->pairs->input, &s->pairs->output};
    int axes = readers[0]->shape.axes;
    opl_per_axis points[2] = {{axes}, {axes}};
    bool found[OPL_MAX_AXES], any = false;
    for (int i = 0; i < 2; i++) {
        TRY(repeated_ends_find(s->pairs, readers[i], &s->given, found));
        for (int a = 0; a < axes; a++) {
            int own = readers[i]->stored.extents[a], other = readers[1 - i]->stored.extents[a];
            if (found[a])
                points[i].values[a] = OPL_POINTS_CLOSED;
            if (found[a] && (own == other || own == 1 || !grids_nest(own - 1, other)))
                points[1 - i].values[a] = OPL_POINTS_CLOSED;
            any |= found[a];
        }
    }
    if (!any)
        return OPL_OK;
    s->given.points = points[0];
    if (memcmp(&points[0], &points[1], sizeof *points) != 0)
        s->given.output_points = points[1];
    return selection_use_points(s, &points[0]);
}

static opl_status survey_axes(selection *s)
{
    if (!selection_has_both_grids(s))
        return OPL_OK;
    if (selection_chooses_points(s))
        TRY(find_closed_axes(s));
    sample_reader *readers[2] = {&s->pairs->input, &s->pairs->output};
    int axes = readers[0]->shape.axes;
    bool found[OPL_MAX_AXES];
    TRY(periodic_axes_find(s->pairs, readers[0], &s->given, s->periodic));
    TRY(periodic_axes_find(s->pairs, readers[1], &s->given, found));
    for (int a = 0; a < axes; a++)
        s->periodic[a] &= found[a];
    return OPL_OK;
}

bool selection_chooses_points(const selection *s)
{
    return selection_has_both_grids(s) && !s->given.points.count && !s->given.output_points.count &&
           shape_is_uniform(&s->pairs->input.stored) && shape_is_uniform(&s->pairs->output.stored);
}

/* A round number, since it becomes a flag. */
static double share_to_hold_out(size_t samples, size_t for_bands)
{
    double n = (double)samples, wanted = fmin(fmax(n / 10, fmin(n / 5, ENOUGH_HELD_OUT)), MOST_HELD_OUT);
    double share = fmin(fmax(wanted, (double)for_bands), n / 3) / n, unit = pow(10, 1 - floor(log10(share)));
    return ceil(share * unit - 1e-9) / unit;
}

static void plan_splits(selection *s)
{
    const sample_pairs *pairs = s->pairs;
    s->validation = share_to_hold_out(pairs->total, bands_samples_needed(s->asked));
    s->blocks = (split_list){1, {training_split(pairs, s->validation, 0, s->given.seed)}};
    s->folds.count = split_for_cross_validation(pairs, s->folds.splits);
    double values = (double)pairs->total *
                    (double)(shape_values(&pairs->input.shape) + shape_values(&pairs->output.shape));
    s->usual = pairs->total < FEW_SAMPLES && values <= FEW_VALUES * s->effort ? &s->folds : &s->blocks;
}

opl_status selection_begin(selection *s)
{
    TRY(split_require_two(s->pairs, "--auto"));
    TRY(measure_outputs(s));
    TRY(survey_axes(s));
    plan_splits(s);
    return OPL_OK;
}

void selection_release(selection *s)
{
    for (int i = 0; i < s->trial_count; i++)
        trial_release(&s->trials[i]);
    free(s->weights);
}
