#include "report/evaluation_report.h"
#include "report/describe.h"
#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { ALL_CHANNELS_UP_TO = 12, WORST_CHANNELS = 5, NAME_WIDTH = 28 };

/* If it has none of that name, the data is NULL. */
static opl_view evaluation_array(const opl_evaluation *evaluation, const char *name)
{
    opl_view array;
    return opl_evaluation_array(evaluation, name, &array) == OPL_OK ? array : (opl_view){0};
}

static double sample_figure(const opl_evaluation *evaluation, const char *column, size_t sample)
{
    const double *values = evaluation_array(evaluation, column).data;
    return values ? values[sample] : NAN;
}

typedef struct {
    char text[200];
} sample_name;

/* "sample 7", "sample 7 at (1, 3)" with several sample axes, or "trajectory 2, step 5". */
static sample_name name_sample(const opl_evaluation *evaluation, size_t sample)
{
    const int64_t *trajectories = evaluation_array(evaluation, "trajectory").data,
                  *steps = evaluation_array(evaluation, "step").data;
    sample_name name;
    char indices[OPL_MAX_RANK * 18] = "";
    const char *column;
    for (size_t k = 0; (column = opl_evaluation_column_name(evaluation, k)); k++) {
        const int64_t *index = evaluation_array(evaluation, column).data;
        if (index && strncmp(column, "index_", 6) == 0)
            snprintf(indices + strlen(indices), sizeof indices - strlen(indices), "%s%" PRId64,
                     *indices ? ", " : " at (", index[sample]);
    }
    if (trajectories && steps)
        snprintf(name.text, sizeof name.text, "trajectory %" PRId64 "%s%s, step %" PRId64,
                 trajectories[sample], indices, *indices ? ")" : "", steps[sample]);
    else
        snprintf(name.text, sizeof name.text, "sample %zu%s%s", sample, indices, *indices ? ")" : "");
    return name;
}

/* These tables avoid the names of the figures above them, which scripts search for. */
static void print_heading(const char *heading)
{
    printf("\n%-*s %-13s %s\n", NAME_WIDTH, heading, "relative L2", "MSE");
}

static void print_row(const char *name, double relative_l2, double mse)
{
    printf("%-*s %-13.6g %.6g\n", NAME_WIDTH, name, relative_l2, mse);
}

static void print_channel(const json_t *channels, size_t c)
{
    const json_t *channel = json_array_get(channels, c);
    const char *given = text_at(channel, "name");
    char name[120];
    snprintf(name, sizeof name, given ? "channel %zu (%.80s)" : "channel %zu", c, given);
    for (char *letter = name; *letter; letter++)
        *letter = iscntrl((unsigned char)*letter) ? '?' : *letter;
    print_row(name, figure_at(channel, "relative_l2"), figure_at(channel, "mse"));
}

/* The worst channel that is not among the first `count` of `taken`. */
static size_t next_worst(const json_t *channels, const size_t *taken, size_t count)
{
    size_t worst = 0;
    double greatest = -1;
    for (size_t c = 0; c < json_array_size(channels); c++) {
        double error = number_at(json_array_get(channels, c), "relative_l2");
        for (size_t i = 0; i < count; i++)
            error = taken[i] == c ? -1 : error;
        if (error > greatest)
            greatest = error, worst = c;
    }
    return worst;
}

static void print_channels(const json_t *channels)
{
    size_t count = json_array_size(channels), shown[WORST_CHANNELS];
    print_heading("by channel");
    for (size_t c = 0; count <= ALL_CHANNELS_UP_TO && c < count; c++)
        print_channel(channels, c);
    if (count <= ALL_CHANNELS_UP_TO)
        return;
    for (size_t i = 0; i < WORST_CHANNELS; i++) {
        shown[i] = next_worst(channels, shown, i);
        print_channel(channels, shown[i]);
    }
    printf("Those are the worst %d of %zu channels; --json lists them all.\n", WORST_CHANNELS, count);
}

void print_evaluation(const opl_evaluation *evaluation, const json_t *report)
{
    printf("samples       %.0f\n", number_at(report, "samples"));
    for (const char *const *key = (const char *[]){"relative_l2", "relative_mse", "mse", NULL}; *key; key++)
        printf("%-14s%.6g\n", *key, figure_at(report, *key));
    if (json_object_get(report, "coverage"))
        printf("%-14s%.3f, of bands that were made for %g\n", "coverage", figure_at(report, "coverage"),
               number_at(report, "coverage_asked"));
    const json_t *steps = json_object_get(report, "steps"), *worst = json_object_get(report, "worst");
    for (size_t t = 0; t < json_array_size(steps); t++)
        printf("step %-9zu%.6g\n", t + 1, number_or_nan(json_array_get(steps, t)));
    if (json_array_size(json_object_get(report, "channels")) > 1)
        print_channels(json_object_get(report, "channels"));
    if (number_at(report, "samples") > 1)
        print_heading("worst, counting from 0");
    for (size_t i = 0; number_at(report, "samples") > 1 && i < json_array_size(worst); i++) {
        size_t sample = (size_t)json_integer_value(json_array_get(worst, i));
        print_row(name_sample(evaluation, sample).text, sample_figure(evaluation, "relative_l2", sample),
                  sample_figure(evaluation, "mse", sample));
    }
}
