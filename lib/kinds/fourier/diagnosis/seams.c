#include "kinds/fourier/diagnosis/seams.h"
#include "model/advice.h"
#include "support/options.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SAMPLES_SEEN = 64, LINES_SEEN = 4, REACH = 12, FEWEST_POINTS = 6 };

opl_status seams_begin(seam_survey *survey, const sample_pairs *pairs)
{
    *survey = (seam_survey){.shapes = {pairs->input.shape, pairs->output.shape}};
    for (int s = 0; s < 2; s++)
        ALLOCATE(survey->seams[s], (size_t)survey->shapes[s].channels * OPL_MAX_AXES);
    return OPL_OK;
}

void seams_release(seam_survey *survey)
{
    free(survey->seams[0]);
    free(survey->seams[1]);
}

static double square(double value)
{
    return value * value;
}

/* `ring` has `reach` points on each side of the seam. Each place gets a mean over its points. */
static void measure_ring(const double *ring, int reach, seam *found)
{
    double steps[2 * REACH] = {0}, bends[2 * REACH] = {0};
    for (int j = 1; j < 2 * reach; j++)
        steps[j] = square(ring[j] - ring[j - 1]);
    for (int j = 1; j < 2 * reach - 1; j++)
        bends[j] = square(ring[j + 1] - 2 * ring[j] + ring[j - 1]);
    for (int j = 0; j < 2; j++)
        found->first_points[j] += square(ring[reach + j]);
    found->sums[0][AT_SEAM] += steps[reach];
    found->sums[0][BESIDE_SEAM] += (steps[reach - 1] + steps[reach + 1]) / 2;
    found->sums[1][AT_SEAM] += bends[reach - 1] + bends[reach];
    found->sums[1][BESIDE_SEAM] += bends[reach - 2] + bends[reach + 1];
    for (int j = 1; j < reach; j++) {
        found->sums[0][ELSEWHERE] += (steps[reach - j] + steps[reach + j]) / (2 * (reach - 1));
        if (j > 1)
            found->sums[1][ELSEWHERE] += (bends[reach - j] + bends[reach + j - 1]) / (reach - 2);
    }
}

/* Lines start along the diagonal of the other axes. */
static void measure_line(const fast_fields *fields, const field_shape *shape, size_t sample, int channel,
                         int axis, int line, seam *found)
{
    ptrdiff_t start = channel * fields->channel_stride;
    for (int a = 0; a < shape->axes; a++)
        if (a != axis)
            start += (2 * (ptrdiff_t)line + 1) * shape->extents[a] / (2 * (ptrdiff_t)LINES_SEEN) *
                     fields->strides[a];
    int points = shape_intervals(shape, axis), reach = points / 2 < REACH ? points / 2 : REACH;
    double ring[2 * REACH] = {0};
    for (int j = -reach; j < reach; j++) {
        ptrdiff_t at = start + (j < 0 ? points + j : j) * fields->strides[axis];
        ring[reach + j] = fields_value(fields, sample, at);
    }
    measure_ring(ring, reach, found);
}

static void measure_sample(const fast_fields *fields, const field_shape *shape, size_t sample, seam *seams)
{
    for (int c = 0; c < shape->channels; c++)
        for (int a = 0; a < shape->axes; a++)
            for (int line = 0; line < (shape->axes == 1 ? 1 : LINES_SEEN); line++)
                if (shape_intervals(shape, a) >= FEWEST_POINTS)
                    measure_line(fields, shape, sample, c, a, line, &seams[c * OPL_MAX_AXES + a]);
}

opl_status seams_visit(void *context, const sample_batch *batch)
{
    seam_survey *survey = context;
    for (size_t i = 0; i < batch->inputs.count && survey->samples < SAMPLES_SEEN; i++, survey->samples++) {
        measure_sample(&batch->inputs, &survey->shapes[SIDE_INPUT], i, survey->seams[SIDE_INPUT]);
        measure_sample(&batch->outputs, &survey->shapes[SIDE_OUTPUT], i, survey->seams[SIDE_OUTPUT]);
    }
    return OPL_OK;
}

/* A jump or a kink, by a margin that chance does not reach with this many samples. */
static bool is_broken(const seam *found, size_t samples)
{
    double margin = 2.5 + 40 / (double)samples;
    bool broken = false;
    for (int order = 0; order < 2; order++) {
        const double *sums = found->sums[order];
        broken |= sums[AT_SEAM] > margin * fmax(sums[BESIDE_SEAM], sums[ELSEWHERE]);
    }
    return broken;
}

static bool repeats_its_end(const seam *found, size_t samples)
{
    return found->sums[0][AT_SEAM] < (samples < 16 ? 1e-8 : 0.02) * found->sums[0][BESIDE_SEAM];
}

/* "axis 2" or "axes 1, 2". */
typedef struct {
    char text[32];
} axes_text;

static axes_text name_axes(unsigned axes)
{
    axes_text name;
    size_t used = (size_t)snprintf(name.text, sizeof name.text, axes & (axes - 1) ? "axes" : "axis");
    for (int a = 0; a < OPL_MAX_AXES; a++)
        if (axes >> a & 1)
            used += (size_t)snprintf(name.text + used, sizeof name.text - used, "%s %d",
                                     axes & ((1U << a) - 1) ? "," : "", a + 1);
    return name;
}

/* Each has a bit for each axis: some channel repeats its end, some other is broken, or all are zero at the start. */
typedef struct {
    unsigned repeated, broken, vanishing;
} side_seams;

static side_seams judge_side(const seam_survey *survey, int s)
{
    const field_shape *shape = &survey->shapes[s];
    side_seams axes = {.vanishing = ~0U};
    for (int c = 0; c < shape->channels; c++)
        for (int a = 0; a < shape->axes; a++) {
            const seam *found = &survey->seams[s][c * OPL_MAX_AXES + a];
            if (shape->points[a] == OPL_POINTS_PERIODIC && repeats_its_end(found, survey->samples))
                axes.repeated |= 1U << a;
            else if (is_broken(found, survey->samples))
                axes.broken |= 1U << a;
            if (found->first_points[0] > 0.02 * found->first_points[1])
                axes.vanishing &= ~(1U << a);
        }
    return axes;
}

static opl_status warn_of_side(const seam_survey *survey, int s, json_t *report)
{
    const char *name = s == SIDE_INPUT ? "inputs" : "outputs";
    side_seams axes = judge_side(survey, s);
    if (axes.repeated)
        TRY(report_warn(
            report, "repeated_end", s,
            "the %s seem to repeat their first point at the end of space %s, as on a closed grid, "
            "but their points were taken to be periodic",
            name, name_axes(axes.repeated).text));
    if (axes.broken)
        TRY(report_warn(
            report, "not_periodic", s,
            "the %s are not periodic along space %s: they jump or kink where the ends meet, which "
            "Fourier modes fit badly",
            name, name_axes(axes.broken).text));
    return OPL_OK;
}

opl_status seams_warn(const seam_survey *survey, json_t *report)
{
    TRY(warn_of_side(survey, SIDE_INPUT, report));
    return warn_of_side(survey, SIDE_OUTPUT, report);
}

/* A side that shares the other's points, or is not periodic anyway, is taken to hold both ends if the other does. */
static void close_axes(const seam_survey *survey, const side_seams sides[2], hunch *made)
{
    opl_per_axis *points[2] = {&made->options.points, &made->options.output_points};
    bool outputs_have_own = points[SIDE_OUTPUT]->count > 0;
    const char *words[2][OPL_MAX_AXES];
    for (int s = 0; s < 2; s++) {
        const field_shape *shape = &survey->shapes[s];
        points[s]->count = shape->axes;
        for (int a = 0; a < shape->axes; a++) {
            bool follows = sides[s].broken >> a & 1 || axis_same_points(shape, a, &survey->shapes[!s], a);
            bool closes = (sides[s].repeated | (follows ? sides[!s].repeated : 0)) >> a & 1;
            points[s]->values[a] = (int)(closes ? OPL_POINTS_CLOSED : shape->points[a]);
            words[s][a] = points_names[points[s]->values[a]];
        }
    }
    change_add_words(&made->change, "--points", words[SIDE_INPUT], points[SIDE_INPUT]->count);
    if (outputs_have_own || !per_axis_equal(points[SIDE_INPUT], points[SIDE_OUTPUT]))
        change_add_words(&made->change, "--output-points", words[SIDE_OUTPUT], points[SIDE_OUTPUT]->count);
}

hunch seams_hunch(const seam_survey *survey, const opl_options *given)
{
    side_seams sides[2] = {judge_side(survey, SIDE_INPUT), judge_side(survey, SIDE_OUTPUT)};
    unsigned walls = sides[SIDE_OUTPUT].vanishing & (sides[SIDE_OUTPUT].broken | sides[SIDE_OUTPUT].repeated);
    hunch made = {.options = *given};
    if (sides[SIDE_INPUT].repeated || sides[SIDE_OUTPUT].repeated) {
        made.lead = "The grid seems to hold both ends: going by a trial,";
        close_axes(survey, sides, &made);
    }
    if (walls) {
        made.lead = "The outputs vanish on the walls: going by a trial,";
        const char *words[OPL_MAX_AXES];
        made.options.basis.count = survey->shapes[SIDE_OUTPUT].axes;
        for (int a = 0; a < made.options.basis.count; a++) {
            made.options.basis.values[a] = walls >> a & 1 ? OPL_BASIS_SINE : OPL_BASIS_FOURIER;
            words[a] = walls >> a & 1 ? "sine" : "fourier";
        }
        change_add_words(&made.change, "--basis", words, made.options.basis.count);
    }
    return made;
}
