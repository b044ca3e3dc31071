#include "data/pairs.h"
#include "data/agreement.h"
#include "data/missing.h"
#include "data/parameters.h"
#include "data/view.h"
#include "support/options.h"
#include "support/team.h"
#include <stdio.h>
#include <string.h>

/* Rows this short are more likely a table's than fields, if the other side's are longer. */
enum { FEW_COLUMNS = 7 };

static bool looks_like_table(const opl_view *array, size_t samples, const opl_view *other)
{
    size_t values = view_elements(array);
    return array->rank == 2 && values <= FEW_COLUMNS * samples && view_elements(other) != values;
}

/* The layout that has the array's samples on `sample_axis` and space, or a table's columns, on the others. */
static void layout_around(const opl_view *array, int sample_axis, const opl_view *other, char *letters)
{
    const char *others = looks_like_table(array, array->extents[sample_axis], other) ? "c" : "xyzt";
    for (int a = 0; a < array->rank; a++)
        letters[a] = (char)(a == sample_axis ? 'n' : *others++);
    letters[array->rank] = '\0';
}

/* Samples saved last are the usual cause of unequal counts. */
static void suggest_layout(const opl_view *x, const opl_view *y, char *advice, size_t size)
{
    snprintf(advice, size, "slice them to the same count, or name their axes with --layout");
    if (x->rank < 2 || y->rank < 2 || x->rank > OPL_MAX_AXES + 1 || y->rank > OPL_MAX_AXES + 1)
        return;
    const int guesses[][2] = {{x->rank - 1, y->rank - 1}, {1, 1}, {0, y->rank - 1}, {x->rank - 1, 0}};
    for (size_t i = 0; i < sizeof guesses / sizeof *guesses; i++) {
        if (x->extents[guesses[i][0]] != y->extents[guesses[i][1]])
            continue;
        char in[OPL_MAX_RANK + 1], out[OPL_MAX_RANK + 1];
        layout_around(x, guesses[i][0], y, in);
        layout_around(y, guesses[i][1], x, out);
        bool same = strcmp(in, out) == 0;
        snprintf(advice, size, "both have an axis of %zu, so if that is the samples use --layout %s%s%s%s",
                 x->extents[guesses[i][0]], in, same ? "" : " --output-layout ", same ? "" : out,
                 strchr(in, 'c') && y->rank == 2 ? ", with p for x if that is a mesh" : "");
        return;
    }
}

static opl_status unequal_counts(const sample_pairs *pairs, const opl_options *options)
{
    const opl_source *x = pairs->input.source, *y = pairs->output.source;
    char advice[160] = "slice them to the same count";
    if (!options->layout)
        suggest_layout(&x->shape, &y->shape, advice, sizeof advice);
    else if (!options->output_layout && !shape_has_space_axes(&pairs->input.shape))
        snprintf(advice, sizeof advice,
                 "slice them to the same count, or name the outputs' axes with --output-layout");
    return failure(
        OPL_ERROR_DATA, "%s has %zu samples (%s read as '%s') but %s has %zu (%s read as '%s'); %s", x->name,
        pairs->input.count, view_extents_text(&x->shape).text, pairs->input.axes.letters, y->name,
        pairs->output.count, view_extents_text(&y->shape).text, pairs->output.axes.letters, advice);
}

static void warn_of_table(const sample_reader *reader, const side_request *request,
                          const sample_reader *other, const opl_options *options)
{
    const opl_view *array = &reader->source->shape;
    if (!request->layout && !request->trained &&
        looks_like_table(array, reader->count, &other->source->shape))
        options_warn(options,
                     "%s, %s, is read as fields of %zu point%s; if it is a table of numbers, give %s",
                     reader->source->name, view_extents_text(array).text, array->extents[1],
                     array->extents[1] == 1 ? "" : "s",
                     request->is_output      ? "--output-layout nc"
                     : other->axes.rank == 2 ? "--layout nc, and --output-layout nx, np or nc"
                                             : "--layout nc");
}

static opl_status choose_windows(const opl_source *inputs, bool has_outputs, const opl_options *options,
                                 side_request *input, side_request *output)
{
    if (has_outputs) {
        input->windows = WINDOWS_NONE;
        return options->history && !input->trained
                   ? failure(OPL_ERROR_ARGUMENT,
                             "--history is for trajectories; give one array, with an s for the "
                             "steps in its --layout, as in nsxy")
                   : OPL_OK;
    }
    if (!strchr(input->layout ? input->layout : input->trajectories.layout, 's'))
        return failure(
            OPL_ERROR_ARGUMENT,
            "%s has no outputs to go with it; give them, or if it holds trajectories, put an s for their "
            "steps in --layout, as in nsxy",
            inputs->name);
    if (options->output_layout || options->output_points.count || output->coordinates != input->coordinates)
        return failure(OPL_ERROR_ARGUMENT,
                       "the states of trajectories are both inputs and outputs; leave out "
                       "--output-layout, --output-points, --output-coordinates and --grid");
    input->warnings.warning = NULL; /* the outputs reach the last state */
    input->windows = WINDOWS_OF_INPUTS;
    output->windows = WINDOWS_OF_OUTPUTS;
    output->layout = input->layout;
    output->trajectories = input->trajectories;
    return OPL_OK;
}

opl_status pairs_open(sample_pairs *pairs, opl_source *inputs, opl_source *outputs,
                      const opl_options *options, const side *trained)
{
    *pairs = (sample_pairs){0};
    if (inputs == outputs && !inputs->in_memory)
        return failure(OPL_ERROR_ARGUMENT, "%s cannot be read as both sides at once; open it twice",
                       inputs->name);
    side_request input = request_input(options, trained), output = request_output(options, trained);
    TRY(choose_windows(inputs, outputs != NULL, options, &input, &output));
    TRY(reader_open(&pairs->input, inputs, &input));
    TRY(reader_open(&pairs->output, outputs ? outputs : inputs, &output));
    TRY(reader_require_samples(&pairs->input));
    TRY(reader_require_samples(&pairs->output));
    TRY(sides_require_grids(options, (field_shape[]){pairs->input.shape, pairs->output.shape},
                            (const char *[]){inputs->name, pairs->output.source->name}));
    TRY(agreement_check_side(&pairs->input, &input, options));
    if (outputs)
        TRY(agreement_check_side(&pairs->output, &output, options));
    if (pairs->input.count != pairs->output.count)
        return unequal_counts(pairs, options);
    warn_of_table(&pairs->input, &input, &pairs->output, options);
    warn_of_table(&pairs->output, &output, &pairs->input, options);
    agreement_check_pairs(&pairs->input, &pairs->output, trained, options);
    pairs->total = pairs->count = pairs->share.count = pairs->input.count;
    TRY(parameters_attach(&pairs->input, options->parameters, trained));
    TRY(agreement_check_parameters(&pairs->input, trained, options));
    if (!trained)
        return OPL_OK;
    TRY(missing_expect(&pairs->input, &trained[0]));
    return missing_expect(&pairs->output, &trained[1]);
}

void pairs_close(sample_pairs *pairs)
{
    reader_close(&pairs->input);
    reader_close(&pairs->output);
}

void pairs_share(sample_pairs *pairs, const opl_options *options)
{
    team_share(options, pairs->total, &pairs->share.first, &pairs->share.count);
    pairs_select(pairs, NULL);
}

void pairs_select(sample_pairs *pairs, const sample_subset *subset)
{
    pairs->subset = subset;
    pairs->total = subset ? subset->count : layout_samples(&pairs->input.axes, &pairs->input.source->shape);
    pairs->start = subset_count_before(subset, pairs->share.first);
    pairs->count = subset_count_before(subset, pairs->share.first + pairs->share.count) - pairs->start;
    reader_select(&pairs->input, subset, pairs->start, pairs->count);
    reader_select(&pairs->output, subset, pairs->start, pairs->count);
}

opl_status pairs_subsample(sample_pairs *pairs, const opl_per_axis *grid)
{
    TRY(reader_subsample(&pairs->input, grid));
    return reader_subsample(&pairs->output, grid);
}

void pairs_restore_grid(sample_pairs *pairs)
{
    pairs_subsample(pairs, &(opl_per_axis){0});
}

opl_status pairs_fetch(sample_pairs *pairs, size_t first, size_t most, sample_batch *batch)
{
    TRY(reader_fetch_inputs(&pairs->input, first, size_min(most, pairs->count - first), batch));
    TRY(reader_fetch(&pairs->output, first, batch->inputs.count, &batch->outputs));
    batch->inputs.count = batch->outputs.count;
    batch->parameters.count = size_min(batch->parameters.count, batch->outputs.count);
    return OPL_OK;
}

opl_status pairs_require_finite(const sample_pairs *pairs, const sample_batch *batch)
{
    TRY(reader_require_finite(&pairs->input, &batch->inputs, batch->first));
    return reader_require_finite(&pairs->output, &batch->outputs, batch->first);
}

opl_status pairs_blame_values(const sample_pairs *pairs, const sample_batch *batch)
{
    TRY(pairs_require_finite(pairs, batch));
    return failure(OPL_ERROR_DATA, "%s or %s holds values so large that their squares overflow; rescale them",
                   pairs->input.source->name, pairs->output.source->name);
}

opl_status pairs_for_each(sample_pairs *pairs, size_t most, const opl_options *options, const char *stage,
                          batch_visitor visit, void *context)
{
    for (size_t first = 0; first < pairs->count;) {
        sample_batch batch;
        TRY(progress_report(options, stage, first, pairs->count));
        TRY(pairs_fetch(pairs, first, most, &batch));
        TRY(visit(context, &batch));
        first += batch.inputs.count;
    }
    return progress_report(options, stage, pairs->count, pairs->count);
}
