#include "kinds/coded/codes/channel_scales.h"
#include "support/team.h"
#include <math.h>

typedef struct {
    int side_index;
    size_t length;
    const double *mean; /* if not NULL, what is summed is the squared distance from it */
    double *sums, *part;
} summing;

/* A batch is summed apart first, which keeps the rounding small over many samples. */
static opl_status add_to_sums(void *context, const code_batch *batch)
{
    const summing *s = context;
    const double *row = s->side_index == SIDE_INPUT ? batch->inputs : batch->outputs;
    for (size_t r = 0; r < batch->rows; r++, row += s->length)
        for (size_t i = 0; i < s->length; i++)
            s->part[i] =
                (s->mean ? (row[i] - s->mean[i]) * (row[i] - s->mean[i]) : row[i]) + (r ? s->part[i] : 0);
    for (size_t i = 0; i < s->length; i++)
        s->sums[i] += s->part[i];
    return OPL_OK;
}

static opl_status average(code_pairs *codes, const opl_options *options, const char *stage, summing s)
{
    AUTO_FREE double *part = NULL;
    ALLOCATE(part, s.length);
    s.part = part;
    TRY(codes_for_each(codes, stage, add_to_sums, &s));
    TRY(team_sum(options, s.sums, s.length));
    for (size_t i = 0; i < s.length; i++)
        s.sums[i] /= (double)codes->all_rows;
    return OPL_OK;
}

opl_status codes_mean(code_pairs *codes, int side_index, const opl_options *options, double *mean)
{
    return average(codes, options, "finding the mean",
                   (summing){side_index, codes->shapes[side_index].size, .sums = mean});
}

static void set_scales(const field_shape *grid, const double *mean, const double *variances, double roundoff,
                       double *scales)
{
    size_t points = shape_points(grid), channels = (size_t)grid->channels, varying = 0;
    double deviations = 0, sizes = 0;
    for (size_t c = 0; c < channels; c++) {
        double variance = 0, offset = 0;
        for (size_t i = c * points; i < (c + 1) * points; i++) {
            variance += variances[i];
            offset += mean[i] * mean[i];
        }
        bool varies = sqrt(variance) > fmax(roundoff, 0x1p-46) * sqrt(offset);
        scales[c] = sqrt(varies ? variance : offset);
        varying += varies;
        deviations = varies ? hypot(deviations, scales[c]) : deviations;
        sizes = hypot(sizes, scales[c]);
    }
    double common = varying ? deviations / sqrt((double)varying) : sizes;
    for (size_t c = 0; c < channels; c++)
        scales[c] = scales[c] > 0 ? scales[c] / common : 1;
}

opl_status channel_scales_fit(const code_source *source, int side_index, bool centered, double *scales)
{
    const sample_reader *reader = pairs_reader(source->pairs, side_index);
    coded_side values = side_of_reader(reader);
    size_t length = values.code.size;
    AUTO_FREE double *mean = NULL;
    ALLOCATE(mean, 2 * length);
    RELEASED_BY(codes_close) code_pairs codes = {0};
    TRY(codes_open_side(source, side_index, &values, &codes));
    if (centered)
        TRY(codes_mean(&codes, side_index, source->options, mean));
    TRY(average(&codes, source->options, "scaling channels",
                (summing){side_index, length, mean, .sums = mean + length}));
    set_scales(&reader->shape, mean, mean + length, reader_roundoff(reader), scales);
    return OPL_OK;
}
