#include "figures/panels/error_panels.h"
#include "assess/evaluation/evaluation.h"
#include "figures/panels/field_panels.h"
#include <string.h>

enum { MOST_BINS = 40 };

opl_view evaluation_find_array(const opl_evaluation *evaluation, const char *name)
{
    for (size_t i = 0; i < evaluation->array_count; i++)
        if (strcmp(evaluation->arrays[i].name, name) == 0)
            return evaluation->arrays[i].view;
    return (opl_view){0};
}

/* The errors by which the samples are ranked. */
static opl_view ranking_errors(const opl_evaluation *evaluation, const char **name)
{
    bool relative = json_is_number(json_object_get(evaluation->report, "relative_l2"));
    *name = relative ? "relative L2 error" : "mean squared error";
    return evaluation_find_array(evaluation, relative ? "relative_l2" : "mse");
}

static void mark_error(drawing *d, const char *which, double error, double height, int colour)
{
    open_series line = add_series(d, PLOT_OVERLAID, which, 2, colour);
    line.x[0] = line.x[1] = error;
    line.y[1] = height;
}

static opl_status mark_median_and_worst(drawing *d, const double *errors, size_t samples, double height)
{
    AUTO_FREE double *ranked = NULL;
    ALLOCATE(ranked, samples);
    size_t count = 0;
    for (size_t i = 0; i < samples; i++)
        if (!isnan(errors[i]))
            ranked[count++] = errors[i];
    sort_descending(ranked, count);
    mark_error(d, "median", ranked[count / 2], height, MARK_COLOUR);
    mark_error(d, "worst", ranked[0], height, PREDICTION_COLOUR);
    return OPL_OK;
}

/* A histogram, drawn as a staircase so that its axis can be logarithmic. */
opl_status draw_error_spread(drawing *d, const opl_evaluation *evaluation)
{
    const char *name;
    opl_view column = ranking_errors(evaluation, &name);
    const double *errors = column.data;
    size_t samples = column.extents[0], bins = (size_t)fmin(1.5 * sqrt((double)samples) + 2, MOST_BINS);
    double low, high, counts[MOST_BINS] = {0}, tallest = 2;
    bool logarithmic = spans_decades(errors, samples, &low, &high);
    if (high <= 1.000001 * low)
        low /= 2, high = low > 0 ? 3 * low : 1;
    double start = logarithmic ? log(low) : low,
           width = ((logarithmic ? log(high) : high) - start) / (double)bins;
    for (size_t i = 0; i < samples; i++) {
        double place = ((logarithmic ? log(errors[i]) : errors[i]) - start) / width;
        if (!isnan(place))
            tallest = fmax(tallest, ++counts[(size_t)fmin(fmax(place, 0), (double)bins - 1)]);
    }
    add_panel(d, (plot_panel){.title = "Spread of the errors",
                              .x_label = name,
                              .y_label = "samples",
                              .log_x = logarithmic,
                              .legend = LEGEND_TOP_ROW,
                              .high = 1.05 * tallest});
    open_series stairs = add_series(d, PLOT_LINE, NULL, 2 * bins + 2, ERROR_COLOUR);
    for (size_t edge = 0; edge <= bins; edge++) {
        double x = start + (double)edge * width;
        stairs.x[2 * edge] = stairs.x[2 * edge + 1] = logarithmic ? exp(x) : x;
        stairs.y[2 * edge] = edge > 0 ? counts[edge - 1] : 0;
        stairs.y[2 * edge + 1] = edge < bins ? counts[edge] : 0;
    }
    stairs.series->low = stairs.low;
    stairs.series->high = stairs.y;
    return mark_median_and_worst(d, errors, samples, tallest);
}

opl_status draw_error_by_sample(drawing *d, const opl_evaluation *evaluation)
{
    const char *name;
    opl_view column = ranking_errors(evaluation, &name);
    const double *all = column.data;
    size_t samples = column.extents[0], count = 0;
    AUTO_FREE double *errors = NULL;
    ALLOCATE(errors, 2 * samples);
    double *numbers = errors + samples;
    for (size_t i = 0; i < samples; i++)
        if (!isnan(all[i])) { /* a gap would hide the worst of its run */
            numbers[count] = (double)i;
            errors[count++] = all[i];
        }
    add_panel(
        d, (plot_panel){.title = "Error by sample",
                        .x_label = count > MOST_VALUES ? "sample: the best and worst of each run" : "sample",
                        .y_label = name,
                        .log_y = spans_decades(errors, count, &(double){0}, &(double){0})});
    section ranked = {(const char *)errors, NULL, {count, 1}, {sizeof *errors}, {numbers}};
    add_curve(d, &ranked, count, PLOT_DOTS, NULL, ERROR_COLOUR);
    return OPL_OK;
}

void draw_error_growth(drawing *d)
{
    const json_t *steps = json_object_get(d->report, "steps");
    size_t count = json_array_size(steps);
    plot_panel *panel = add_panel(d, (plot_panel){.title = "Growth in a rollout",
                                                  .x_label = "step",
                                                  .y_label = "relative L2 error",
                                                  .legend = LEGEND_TOP_ROW});
    open_series growth = add_series(d, line_style_for(count), "rollout", count, ERROR_COLOUR);
    for (size_t i = 0; i < growth.series->count; i++) {
        size_t t = count <= MOST_VALUES ? i : i * (count - 1) / (MOST_VALUES - 1);
        growth.x[i] = (double)t + 1;
        growth.y[i] = number_or_nan(json_array_get(steps, t));
    }
    panel->log_y = spans_decades(growth.y, growth.series->count, &(double){0}, &(double){0});
    open_series single = add_series(d, PLOT_DASHED, "one step", 2, PLOT_GREY);
    single.x[0] = 1;
    single.x[1] = (double)count;
    single.y[0] = single.y[1] = figure_at(d->report, "relative_l2");
}

void draw_error_by_channel(drawing *d)
{
    enum { MOST_CHANNELS = 1024 };
    const json_t *channels = json_object_get(d->report, "channels");
    double errors[MOST_CHANNELS];
    size_t count = 0;
    for (; count < json_array_size(channels) && count < MOST_CHANNELS; count++)
        errors[count] = figure_at(json_array_get(channels, count), "relative_l2");
    section values = {(const char *)errors, NULL, {count, 1}, {sizeof *errors}};
    add_panel(d, (plot_panel){.title = "Error by channel",
                              .x_label = "channel",
                              .y_label = "relative L2 error",
                              .log_y = spans_decades(errors, count, &(double){0}, &(double){0})});
    if (count <= MOST_BARS)
        add_bars(d, &values, channels, NULL, ERROR_COLOUR);
    else
        add_curve(d, &values, count, PLOT_DOTS, NULL, ERROR_COLOUR);
}

/* On a logarithmic axis, each point is the mean of the shells within a few percent of it. */
static plot_series *add_spectrum(drawing *d, const opl_view *spectra, size_t channel, const char *label,
                                 int colour)
{
    section shells = section_of(spectra, channel);
    size_t count = shells.extents[0];
    open_series line = add_series(d, count <= 20 ? PLOT_MARKED : PLOT_LINE, label, 0, colour);
    for (size_t first = 0, end; first < count; first = end) {
        size_t i = line.series->count++;
        end = first + 1 + (count > SHELLS_ON_A_LINEAR_AXIS ? first / 20 : 0);
        end = end < count ? end : count;
        line.x[i] = (double)(first + end - 1) / 2;
        for (size_t m = first; m < end; m++)
            line.y[i] += section_value(&shells, m) / (double)(end - first);
    }
    return line.series;
}

void draw_error_spectrum(drawing *d, const opl_evaluation *evaluation, size_t channel, const char *of_channel)
{
    opl_view truth = evaluation_find_array(evaluation, "truth_spectrum"),
             error = evaluation_find_array(evaluation, "error_spectrum");
    if (!truth.data)
        return;
    add_panel(d, (plot_panel){.title = add_text(d, "Spectra%s", of_channel),
                              .x_label = "wavenumber",
                              .y_label = "mean square",
                              .log_x = truth.extents[1] > SHELLS_ON_A_LINEAR_AXIS,
                              .log_y = true,
                              .legend = LEGEND_TOP_ROW});
    plot_series *truths = add_spectrum(d, &truth, channel, "truth", TRUTH_COLOUR);
    plot_series *errors = add_spectrum(d, &error, channel, "error", ERROR_COLOUR);
    drop_rounding(d);
    while (truths->count > 2 && isnan(truths->y[truths->count - 1]) && isnan(errors->y[errors->count - 1]))
        errors->count = --truths->count;
}

static section column_of(const opl_view *table, size_t column)
{
    return (section){(const char *)table->data + (ptrdiff_t)column * table->strides[1],
                     NULL,
                     {table->extents[0], 1},
                     {table->strides[0]}};
}

void draw_predicted_numbers(drawing *d, const opl_evaluation *evaluation, size_t channel,
                            const char *of_channel)
{
    opl_view truths = evaluation_find_array(evaluation, "truths"),
             predictions = evaluation_find_array(evaluation, "predictions");
    if (!truths.data)
        return;
    bool thinned = (double)truths.extents[0] < json_number_at(d->report, "samples");
    add_panel(d,
              (plot_panel){.title = add_text(d, "Predictions%s", of_channel),
                           .x_label = thinned ? add_text(d, "truth, of %zu of the samples", truths.extents[0])
                                              : "truth",
                           .y_label = "prediction",
                           .legend = LEGEND_TOP_ROW});
    section truth = column_of(&truths, channel), prediction = column_of(&predictions, channel);
    add_agreement(d, &truth, &prediction, PLOT_DOTS);
}
