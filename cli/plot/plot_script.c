#include "plot/plot_script.h"
#include <jansson.h>
#include <math.h>
#include <string.h>

/* Okabe and Ito's colours, which colour-blind readers can tell apart, then grey. */
static const char *const colours[PLOT_GREY] = {"0072b2", "d55e00", "009e73", "cc79a7", "e69f00",
                                               "56b4e9", "000000", "b8a800", "707070"};

void put_text(FILE *script, const char *text, bool is_format)
{
    text = text ? text : "";
    json_t *utf8 = json_string(text);
    fputc('"', script);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        bool unprintable = *c < ' ' || *c == 127 || (*c > 127 && !utf8);
        if (*c == ' ' || ((*c | 32) >= 'a' && (*c | 32) <= 'z'))
            fputc(*c, script);
        else
            fprintf(script, "\\%03o", unprintable ? '?' : *c);
        /* The SVG terminal would pass "&#x" on as markup: a zero-width space breaks it up. */
        if (*c == '&' && c[1] == '#')
            fputs("\\342\\200\\213", script);
        if (*c == '%' && is_format)
            fputs("\\045", script);
    }
    fputc('"', script);
    json_decref(utf8);
}

static void set_text(FILE *script, const char *what, const char *text)
{
    fprintf(script, "set %s ", what);
    put_text(script, text, false);
    fputc('\n', script);
}

static bool drawable(double value, bool logarithmic)
{
    return isfinite(value) && (!logarithmic || value > 0);
}

typedef struct {
    double low, high;
} range;

static void widen(range *span, const double *values, size_t count, bool logarithmic)
{
    for (size_t i = 0; values && i < count; i++)
        if (drawable(values[i], logarithmic))
            *span = (range){fmin(span->low, values[i]), fmax(span->high, values[i])};
}

/* Adds `share` of its length to each end. The result is never empty, which gnuplot would refuse. */
static range padded(range span, bool logarithmic, double share)
{
    if (span.low > span.high)
        span = (range){1, 1};
    if (logarithmic) {
        double factor = span.high > 1.0001 * span.low ? exp(share * (log(span.high) - log(span.low))) : 2;
        return (range){span.low / factor, span.high * factor};
    }
    double size = fmax(fabs(span.low), fabs(span.high));
    double margin = span.high - span.low > 1e-9 * size ? share * (span.high - span.low)
                    : size > 0                         ? size / 2
                                                       : 1;
    return (range){span.low - margin, span.high + margin};
}

/* gnuplot marks only powers of ten, of which a short axis may have none. */
static void set_log_ticks(FILE *script, char axis, range span)
{
    double decades = log10(span.high) - log10(span.low);
    if (decades > 2.5)
        return;
    fprintf(script, "set %ctics (", axis);
    if (decades < 0.8) {
        double step = pow(10, floor(log10((span.high - span.low) / 2)));
        step *= span.high - span.low > 8 * step ? 2 : 1;
        for (int i = 0; i <= 20; i++)
            fprintf(script, "%s%.10g", i ? ", " : "", (ceil(span.low / step) + i) * step);
    } else {
        for (int i = 0; i < 12; i++)
            fprintf(script, "%s%ge%d", i ? ", " : "", (double[]){1, 2, 5}[i % 3],
                    (int)floor(log10(span.low)) + i / 3);
    }
    fputs(")\n", script);
}

/* Two to six ticks. */
static void set_few_ticks(FILE *script, const char *axis, range span, bool logarithmic)
{
    double length = logarithmic ? log10(span.high) - log10(span.low) : span.high - span.low;
    double unit = pow(10, floor(log10(length / 2))), units = length / unit;
    if (logarithmic)
        fprintf(script, "set %stics autofreq 1e%.0f\n", axis, ceil(length / 5));
    else if (unit > 0 && isfinite(unit))
        fprintf(script, "set %stics autofreq %.3g\n", axis, unit * (units < 5.5 ? 1 : units < 11 ? 2 : 5));
}

static void set_axis(FILE *script, char axis, range span, bool logarithmic, bool small)
{
    fprintf(script, "set %crange [%.17g:%.17g]\nset format %c '%%g'\n", axis, span.low, span.high, axis);
    if (logarithmic)
        fprintf(script, "set logscale %c\n", axis);
    if (small && (!logarithmic || span.high > (axis == 'x' ? 50 : 320) * span.low))
        set_few_ticks(script, (char[]){axis, '\0'}, span, logarithmic);
    else if (logarithmic)
        set_log_ticks(script, axis, span);
}

static plot_box box_of(const plot_series *image)
{
    return image->box.low[0] < image->box.high[0] ? image->box : (plot_box){{0, 0}, {1, 1}};
}

/* Grey shows through where an image has no values. */
static void set_image_axes(FILE *script, const plot_panel *panel, range values, bool small)
{
    plot_box box = box_of(panel->series);
    for (int a = 0; a < 2; a++)
        set_axis(
            script, "xy" [a], (range) { box.low[a], box.high[a] }, false, small);
    fprintf(script,
            "set cbrange [%.17g:%.17g]\nset size ratio %d\nunset grid\nset format cb '%%g'\n"
            "set object 1 rect from graph 0,0 to graph 1,1 behind fc rgb '#c8c8c8' fs solid noborder\n"
            "set palette defined (%s)\n",
            values.low, values.high, box.to_scale ? -1 : 1,
            panel->diverging ? "0 '#1a4f9c', 1 '#7fb2d9', 2 '#ffffff', 3 '#f09c7a', 4 '#a8182a'"
                             : "0 '#440154', 1 '#3b528b', 2 '#21918c', 3 '#5ec962', 4 '#fde725'");
    if (small)
        set_few_ticks(script, "cb", values, false);
}

enum { LETTERS_ACROSS = 60 }; /* that fit under a panel */

static void set_bar_axis(FILE *script, const plot_series *bars, bool small)
{
    fprintf(script, "set xrange [-0.6:%zu-0.4]\nset boxwidth 0.7\nset grid noxtics\n", bars->count);
    bool crowded = false;
    for (size_t i = 0; bars->names && i < bars->count; i++)
        crowded |= strlen(bars->names[i]) * bars->count > LETTERS_ACROSS / (small ? 2 : 1);
    for (size_t i = 0; bars->names && i < bars->count; i++) {
        fputs(i ? ", " : crowded ? "set xtics scale 0 rotate by 20 right (" : "set xtics scale 0 (", script);
        put_text(script, bars->names[i], true);
        fprintf(script, " %zu%s", i, i + 1 == bars->count ? ")\n" : "");
    }
}

/* Returns the range of y. */
static range set_axes(FILE *script, const plot_panel *panel, bool small)
{
    range x = {INFINITY, -INFINITY}, y = x;
    plot_style style = panel->series_count ? panel->series->style : PLOT_LINE;
    for (const plot_series *s = panel->series; s < panel->series + panel->series_count; s++) {
        widen(&x, s->x, s->count, panel->log_x);
        widen(&y, s->y, s->count * (s->style == PLOT_IMAGE ? s->rows : 1), panel->log_y);
        widen(&y, s->low, s->count, panel->log_y);
        widen(&y, s->high, s->count, panel->log_y);
    }
    if (style == PLOT_BARS)
        widen(&y, &(double){0}, 1, panel->log_y);
    bool from_zero = style == PLOT_BARS && !panel->log_y && y.low >= 0;
    y = padded(y, panel->log_y, style == PLOT_IMAGE ? 0 : 0.06);
    y.low = from_zero ? 0 : style == PLOT_BARS && panel->log_y ? y.low / 3 : y.low;
    y = panel->low < panel->high ? (range){panel->low, panel->high} : y;
    if (panel->legend == LEGEND_TOP_ROW) /* room for it above the curves */
        y.high = padded(y, panel->log_y, 0.14).high;
    if (style == PLOT_IMAGE) {
        set_image_axes(script, panel, y, small);
        return y;
    }
    if (style == PLOT_BARS)
        set_bar_axis(script, panel->series, small);
    else
        set_axis(script, 'x', padded(x, panel->log_x, 0.03), panel->log_x, small);
    set_axis(script, 'y', y, panel->log_y, small);
    return y;
}

static void put_number(FILE *script, double value, bool logarithmic)
{
    if (drawable(value, logarithmic))
        fprintf(script, " %.12g", value);
    else
        fputs(" NaN", script);
}

/* gnuplot draws nothing for an image one pixel wide, so that pixel is given twice. */
static size_t pixels(size_t extent)
{
    return extent == 1 ? 2 : extent;
}

static void put_image(FILE *script, const plot_series *image)
{
    for (size_t row = 0; row < pixels(image->rows); row++) {
        for (size_t column = 0; column < pixels(image->count); column++)
            put_number(script, image->y[row % image->rows * image->count + column % image->count], false);
        fputc('\n', script);
    }
}

/* Writes an image's rows, or the columns x, y, low and high. Bands stop at `foot`, the axis's low end. */
static void put_data(FILE *script, const plot_panel *panel, size_t index, double foot)
{
    const plot_series *s = &panel->series[index];
    fprintf(script, "$data%zu << END\n", index);
    if (s->style == PLOT_IMAGE && s->count > 0 && s->rows > 0)
        put_image(script, s);
    for (size_t i = 0; s->style != PLOT_IMAGE && i < s->count; i++) {
        put_number(script, s->style == PLOT_BARS ? (double)i : s->x[i], panel->log_x);
        put_number(script, s->y[i], panel->log_y);
        if (s->low && s->high) {
            put_number(script, s->low[i] < foot ? foot : s->low[i], panel->log_y);
            put_number(script, s->high[i], panel->log_y);
        }
        fputc('\n', script);
    }
    fputs("END\n", script);
}

static void put_series(FILE *script, const plot_series *s, size_t index)
{
    static const char *const styles[] = {[PLOT_MARKED] = "linespoints lw 2 pt 7 ps 0.6",
                                         [PLOT_LINE] = "lines lw 2",
                                         [PLOT_DASHED] = "lines lw 1.5 dt 2",
                                         [PLOT_OVERLAID] = "lines lw 2 dt (7,5)",
                                         [PLOT_MARKS] = "points pt 6 ps 1.4 lw 2",
                                         [PLOT_DOTS] = "points pt 7 ps 0.5",
                                         [PLOT_BARS] = "boxes fs solid 0.8 noborder"};
    if (s->style == PLOT_IMAGE) {
        plot_box box = box_of(s);
        fprintf(script,
                ", $data%zu matrix using (%.17g+($1+0.5)*%.17g):(%.17g+($2+0.5)*%.17g):3 with image notitle",
                index, box.low[0], (box.high[0] - box.low[0]) / (double)pixels(s->count), box.low[1],
                (box.high[1] - box.low[1]) / (double)pixels(s->rows));
        return;
    }
    const char *colour =
        colours[s->colour > 0 ? (size_t)(s->colour - 1) % PLOT_GREY : index % (PLOT_GREY - 1)];
    bool ranged = s->low && s->high;
    if (ranged && s->style != PLOT_BARS)
        fprintf(script,
                ", $data%zu using 1:3:4 with filledcurves fs transparent solid 0.2 noborder lc '#%s' notitle",
                index, colour);
    fprintf(script, ", $data%zu using 1:2 with %s lc '#%s' title ", index, styles[s->style], colour);
    put_text(script, s->label, false);
    if (ranged && s->style == PLOT_BARS)
        fprintf(script, ", $data%zu using 1:2:3:4 with yerrorbars pt 0 lc 'black' notitle", index);
}

void put_panel(FILE *script, const plot_panel *panel, bool small)
{
    static const char *const legends[] = {"vertical top right", "vertical bottom left", "vertical below",
                                          "horizontal top center"};
    fprintf(script,
            "unset logscale\nunset object 1\nset size nosquare\nset xtics autofreq scale 1 nomirror norotate "
            "center\n"
            "set ytics autofreq nomirror\n"
            "set format '%%g'\nset grid xtics ytics lt 1 lc '#e4e4e4'\n"
            "set key inside %s Left reverse samplen 2 font ',%d'\n",
            legends[panel->legend], small ? 11 : 9);
    if (panel->legend == LEGEND_BELOW)
        fprintf(script, "set bmargin %zu\nset key maxcols 1\n", 4 + panel->series_count);
    else if (!small)
        fputs("set bmargin\n", script);
    set_text(script, "title", panel->title);
    set_text(script, "xlabel", panel->x_label);
    set_text(script, "ylabel", panel->y_label);
    range y = set_axes(script, panel, small);
    for (size_t i = 0; i < panel->series_count; i++)
        put_data(script, panel, i, y.low);
    fputs("plot NaN notitle", script);
    for (size_t i = 0; i < panel->series_count; i++)
        if (panel->series[i].count > 0)
            put_series(script, &panel->series[i], i);
    fputc('\n', script);
}
