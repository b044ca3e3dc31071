#include "figures/plot/scales.h"

static void widen(plot_range *span, const double *values, size_t count, bool logarithmic)
{
    for (size_t i = 0; values && i < count; i++)
        if (is_drawable(values[i], logarithmic))
            *span = (plot_range){fmin(span->low, values[i]), fmax(span->high, values[i])};
}

/* Adds `share` of its length to each end. The result is never empty. */
static plot_range padded(plot_range span, bool logarithmic, double share)
{
    if (span.low > span.high)
        span = (plot_range){1, 1};
    if (logarithmic) {
        double factor = span.high > 1.0001 * span.low ? exp(share * (log(span.high) - log(span.low))) : 2;
        return (plot_range){span.low / factor, span.high * factor};
    }
    double size = fmax(fabs(span.low), fabs(span.high));
    double margin = span.high - span.low > 1e-9 * size ? share * (span.high - span.low)
                    : size > 0                         ? size / 2
                                                       : 1;
    return (plot_range){span.low - margin, span.high + margin};
}

plot_box box_of(const plot_series *image)
{
    return image->box.low[0] < image->box.high[0] ? image->box : (plot_box){{0, 0}, {1, 1}};
}

plot_ranges ranges_of(const plot_panel *panel)
{
    plot_range x = {INFINITY, -INFINITY}, y = x;
    plot_style style = panel_style(panel);
    for (const plot_series *s = panel->series; s < panel->series + panel->series_count; s++) {
        widen(&x, s->x, s->count, panel->log_x);
        widen(&y, s->y, series_value_count(s), panel->log_y);
        widen(&y, s->low, s->count, panel->log_y);
        widen(&y, s->high, s->count, panel->log_y);
    }
    if (style == PLOT_BARS)
        widen(&y, &(double){0}, 1, panel->log_y);
    bool from_zero = style == PLOT_BARS && !panel->log_y && y.low >= 0;
    y = padded(y, panel->log_y, style == PLOT_IMAGE ? 0 : 0.06);
    y.low = from_zero ? 0 : style == PLOT_BARS && panel->log_y ? y.low / 3 : y.low;
    y = panel->low < panel->high ? (plot_range){panel->low, panel->high} : y;
    if (panel->legend == LEGEND_TOP_ROW) /* room for it above the curves */
        y.high = padded(y, panel->log_y, 0.14).high;
    if (style == PLOT_IMAGE) {
        plot_box box = box_of(panel->series);
        return (plot_ranges){{box.low[0], box.high[0]}, {box.low[1], box.high[1]}, y};
    }
    if (style == PLOT_BARS)
        return (plot_ranges){{-0.6, (double)panel->series->count - 0.4}, y};
    return (plot_ranges){padded(x, panel->log_x, 0.03), y};
}

const char *colour_of(const plot_panel *panel, size_t index)
{
    /* Okabe and Ito's colours, which colour-blind readers can tell apart, then grey. */
    static const char *const colours[PLOT_GREY] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00",
                                                   "#56b4e9", "#000000", "#b8a800", "#707070"};
    int chosen = panel->series[index].colour;
    return colours[chosen > 0 ? (size_t)(chosen - 1) % PLOT_GREY : index % (PLOT_GREY - 1)];
}

const char *const *palette_of(const plot_panel *panel)
{
    static const char *const rising[PALETTE_COLOURS] = {"#440154", "#3b528b", "#21918c", "#5ec962",
                                                        "#fde725"};
    static const char *const diverging[PALETTE_COLOURS] = {"#1a4f9c", "#7fb2d9", "#ffffff", "#f09c7a",
                                                           "#a8182a"};
    return panel->diverging ? diverging : rising;
}
