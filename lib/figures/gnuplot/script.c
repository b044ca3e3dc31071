#include "figures/gnuplot/script.h"
#include "figures/plot/scales.h"
#include <string.h>

void put_text(FILE *script, const char *text, bool is_format)
{
    text = text ? text : "";
    fputc('"', script);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (*c == ' ' || ((*c | 32) >= 'a' && (*c | 32) <= 'z'))
            fputc(*c, script);
        else
            fprintf(script, "\\%03o", *c);
        /* The SVG terminal would pass "&#x" on as markup: a zero-width space breaks it up. */
        if (*c == '&' && c[1] == '#')
            fputs("\\342\\200\\213", script);
        if (*c == '%' && is_format)
            fputs("\\045", script);
    }
    fputc('"', script);
}

static void set_text(FILE *script, const char *what, const char *text)
{
    fprintf(script, "set %s ", what);
    put_text(script, text, false);
    fputc('\n', script);
}

/* gnuplot marks only powers of ten, of which a short axis may have none. */
static void set_log_ticks(FILE *script, char axis, plot_range span)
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
static void set_few_ticks(FILE *script, const char *axis, plot_range span, bool logarithmic)
{
    double length = logarithmic ? log10(span.high) - log10(span.low) : span.high - span.low;
    double unit = pow(10, floor(log10(length / 2))), units = length / unit;
    if (logarithmic)
        fprintf(script, "set %stics autofreq 1e%.0f\n", axis, ceil(length / 5));
    else if (unit > 0 && isfinite(unit))
        fprintf(script, "set %stics autofreq %.3g\n", axis, unit * (units < 5.5 ? 1 : units < 11 ? 2 : 5));
}

static void set_axis(FILE *script, char axis, plot_range span, bool logarithmic, bool small)
{
    fprintf(script, "set %crange [%.17g:%.17g]\nset format %c '%%g'\n", axis, span.low, span.high, axis);
    if (logarithmic)
        fprintf(script, "set logscale %c\n", axis);
    if (small && (!logarithmic || span.high > (axis == 'x' ? 50 : 320) * span.low))
        set_few_ticks(script, (char[]){axis, '\0'}, span, logarithmic);
    else if (logarithmic)
        set_log_ticks(script, axis, span);
}

/* Grey shows through where an image has no values. */
static void set_image_axes(FILE *script, const plot_panel *panel, const plot_ranges *ranges, bool small)
{
    set_axis(script, 'x', ranges->x, false, small);
    set_axis(script, 'y', ranges->y, false, small);
    fprintf(script,
            "set cbrange [%.17g:%.17g]\nset size ratio %d\nunset grid\nset format cb '%%g'\n"
            "set object 1 rect from graph 0,0 to graph 1,1 behind fc rgb '#c8c8c8' fs solid noborder\n",
            ranges->values.low, ranges->values.high, box_of(panel->series).to_scale ? -1 : 1);
    for (int i = 0; i < PALETTE_COLOURS; i++)
        fprintf(script, "%s%d '%s'", i ? ", " : "set palette defined (", i, palette_of(panel)[i]);
    fputs(")\n", script);
    if (small)
        set_few_ticks(script, "cb", ranges->values, false);
}

enum { LETTERS_ACROSS = 60 }; /* that fit under a panel */

static void set_bar_axis(FILE *script, const plot_series *bars, plot_range span, bool small)
{
    fprintf(script, "set xrange [%.17g:%.17g]\nset boxwidth 0.7\nset grid noxtics\n", span.low, span.high);
    bool crowded = false;
    for (size_t i = 0; bars->names && i < bars->count; i++)
        crowded |= strlen(bars->names[i]) * bars->count > LETTERS_ACROSS / (small ? 2 : 1);
    for (size_t i = 0; bars->names && i < bars->count; i++) {
        fputs(i ? ", " : crowded ? "set xtics scale 0 rotate by 20 right (" : "set xtics scale 0 (", script);
        put_text(script, bars->names[i], true);
        fprintf(script, " %zu%s", i, i + 1 == bars->count ? ")\n" : "");
    }
}

static void set_axes(FILE *script, const plot_panel *panel, const plot_ranges *ranges, bool small)
{
    if (panel_style(panel) == PLOT_IMAGE) {
        set_image_axes(script, panel, ranges, small);
        return;
    }
    if (panel_style(panel) == PLOT_BARS)
        set_bar_axis(script, panel->series, ranges->x, small);
    else
        set_axis(script, 'x', ranges->x, panel->log_x, small);
    set_axis(script, 'y', ranges->y, panel->log_y, small);
}

static void put_number(FILE *script, double value, bool logarithmic)
{
    if (is_drawable(value, logarithmic))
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

static void put_series(FILE *script, const plot_panel *panel, size_t index)
{
    const plot_series *s = &panel->series[index];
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
    const char *colour = colour_of(panel, index);
    bool ranged = s->low && s->high;
    if (ranged && s->style != PLOT_BARS)
        fprintf(script,
                ", $data%zu using 1:3:4 with filledcurves fs transparent solid 0.2 noborder lc '%s' notitle",
                index, colour);
    fprintf(script, ", $data%zu using 1:2 with %s lc '%s' title ", index, styles[s->style], colour);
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
    plot_ranges ranges = ranges_of(panel);
    set_axes(script, panel, &ranges, small);
    for (size_t i = 0; i < panel->series_count; i++)
        put_data(script, panel, i, ranges.y.low);
    fputs("plot NaN notitle", script);
    for (size_t i = 0; i < panel->series_count; i++)
        if (panel->series[i].count > 0)
            put_series(script, panel, i);
    fputc('\n', script);
}
