#include "kinds/fourier/diagnosis/seams.h"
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
        ring[reach + j] = fields->single ? ((const float *)fields->samples[sample])[at]
                                         : ((const double *)fields->samples[sample])[at];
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

static opl_status warn_of_side(const seam_survey *survey, int s, json_t *report)
{
    const field_shape *shape = &survey->shapes[s];
    const char *name = s == SIDE_INPUT ? "inputs" : "outputs";
    unsigned repeated = 0, broken = 0;
    for (int c = 0; c < shape->channels; c++)
        for (int a = 0; a < shape->axes; a++) {
            const seam *found = &survey->seams[s][c * OPL_MAX_AXES + a];
            if (shape->points[a] == OPL_POINTS_PERIODIC && repeats_its_end(found, survey->samples))
                repeated |= 1U << a;
            else if (is_broken(found, survey->samples))
                broken |= 1U << a;
        }
    if (repeated)
        TRY(report_warn(report, "repeated_end", s,
                        "the %s seem to repeat their first point at the end of space %s; if the grid holds "
                        "both ends, give %s closed",
                        name, name_axes(repeated).text, s == SIDE_INPUT ? "--points" : "--output-points"));
    if (broken)
        TRY(report_warn(
            report, "not_periodic", s,
            "the %s are not periodic along space %s: they jump or kink where the ends meet, which "
            "Fourier modes fit badly; try --basis sine, cosine, legendre or pca",
            name, name_axes(broken).text));
    return OPL_OK;
}

opl_status seams_warn(const seam_survey *survey, json_t *report)
{
    TRY(warn_of_side(survey, SIDE_INPUT, report));
    return warn_of_side(survey, SIDE_OUTPUT, report);
}
