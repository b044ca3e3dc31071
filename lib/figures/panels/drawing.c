#include "figures/panels/drawing.h"
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

plot_panel *add_panel(drawing *d, plot_panel panel)
{
    panel.series = d->series[d->panel_count];
    d->panels[d->panel_count] = panel;
    return &d->panels[d->panel_count++];
}

open_series add_series(drawing *d, plot_style style, const char *label, size_t count, int colour)
{
    size_t panel = d->panel_count - 1, i = d->panels[panel].series_count++;
    series_values *values = &d->values[panel][i];
    d->series[panel][i] = (plot_series){.style = style,
                                        .label = label,
                                        .x = values->x,
                                        .y = values->y,
                                        .colour = colour,
                                        .count = count < MOST_VALUES ? count : MOST_VALUES};
    return (open_series){&d->series[panel][i], values->x,    values->y,
                         values->low,          values->high, values->names};
}

const char *add_text(drawing *d, const char *format, ...)
{
    if (d->text_count == MOST_TEXTS)
        return "";
    va_list values;
    va_start(values, format);
    vsnprintf(d->texts[d->text_count], sizeof *d->texts, format, values);
    va_end(values);
    return d->texts[d->text_count++];
}

bool spans_decades(const double *values, size_t count, double *low, double *high)
{
    double least_positive = *low = INFINITY;
    *high = 0;
    for (size_t i = 0; i < count; i++) {
        least_positive = values[i] > 0 ? fmin(least_positive, values[i]) : least_positive;
        *low = fmin(*low, values[i]);
        *high = isfinite(values[i]) ? fmax(*high, values[i]) : *high;
    }
    bool spans = *high > 20 * least_positive;
    *low = spans ? least_positive : *low;
    return spans;
}

static int descending(const void *one, const void *other)
{
    double a = *(const double *)one, b = *(const double *)other;
    return (a < b) - (a > b);
}

void sort_descending(double *values, size_t count)
{
    qsort(values, count, sizeof *values, descending);
}

void drop_rounding(drawing *d)
{
    size_t panel = d->panel_count - 1;
    series_values *values = d->values[panel];
    double greatest = 0;
    for (size_t i = 0; i < d->series[panel][0].count; i++)
        greatest = fmax(greatest, values[0].y[i]);
    for (size_t s = 0; d->panels[panel].log_y && s < d->panels[panel].series_count; s++)
        for (size_t i = 0; i < d->series[panel][s].count; i++)
            values[s].y[i] = values[s].y[i] < 1e-15 * greatest ? NAN : values[s].y[i];
}
