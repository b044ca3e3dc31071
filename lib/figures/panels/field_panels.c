#include "figures/panels/field_panels.h"
#include <math.h>

enum { LINE_POINTS = 256, MOST_SWINGS = 50 };

static void add_point(open_series *to, const section *line, const section *spread, size_t point)
{
    size_t i = to->series->count++;
    to->x[i] = line->positions[0] ? line->positions[0][point] : (double)point;
    to->y[i] = section_value(line, point);
    if (spread) {
        to->low[i] = to->y[i] - section_value(spread, point);
        to->high[i] = to->y[i] + section_value(spread, point);
        to->series->low = to->low;
        to->series->high = to->high;
    }
}

/* Taking every k-th point of a long line would alias, so each run of points gives its lowest and its highest. */
void add_banded_curve(drawing *d, const section *line, const section *spread, size_t points, plot_style style,
                      const char *label, int colour)
{
    size_t runs = points <= MOST_VALUES ? (points + 1) / 2 : MOST_VALUES / 2;
    open_series curve = add_series(d, style, label, 0, colour);
    for (size_t run = 0; run < runs; run++) {
        size_t first = run * points / runs, end = (run + 1) * points / runs, low = first, high = end - 1;
        for (size_t i = first; i < end; i++) {
            low = section_value(line, i) < section_value(line, low) ? i : low;
            high = section_value(line, i) > section_value(line, high) ? i : high;
        }
        for (size_t i = first; i < end; i++)
            if (i == low || i == high)
                add_point(&curve, line, spread, i);
    }
}

size_t points_to_show(const section *line)
{
    size_t points = line->extents[0];
    double travel = 0, low = section_value(line, 0), high = low;
    for (size_t i = 1; i < points; i++) {
        travel +=
            fmax(fabs(section_value(line, i) - section_value(line, i - 1)), 0); /* 0 at a missing point */
        low = fmin(low, section_value(line, i));
        high = fmax(high, section_value(line, i));
    }
    return points > LINE_POINTS && travel > MOST_SWINGS * (high - low) ? LINE_POINTS : points;
}

static size_t marks_of(size_t points)
{
    return points < MOST_VALUES ? points : MOST_VALUES;
}

void add_marks(drawing *d, const section *values, plot_style style, const char *label, int colour)
{
    open_series marks = add_series(d, style, label, 0, colour);
    for (size_t i = 0, all = values->extents[0]; i < marks_of(all); i++)
        add_point(&marks, values, NULL, i * all / marks_of(all));
}

void add_bars(drawing *d, const section *values, const json_t *names, const char *label, int colour)
{
    static const char *const numbers[MOST_BARS] = {"0", "1", "2", "3", "4",  "5",
                                                   "6", "7", "8", "9", "10", "11"};
    open_series bars = add_series(d, PLOT_BARS, label, values->extents[0], colour);
    bars.series->names = bars.names;
    for (size_t i = 0; i < values->extents[0]; i++) {
        const json_t *entry = json_array_get(names, i);
        const char *name = json_is_string(entry) ? json_string_value(entry) : text_at(entry, "name");
        bars.y[i] = section_value(values, i);
        bars.names[i] = *name ? name : numbers[i];
    }
}

void add_agreement(drawing *d, const section *truth, const section *prediction, plot_style style)
{
    size_t all = truth->extents[0], count = marks_of(all);
    open_series exact = add_series(d, PLOT_LINE, "no error", 2, PLOT_GREY),
                found = add_series(d, style, NULL, count, 2);
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        found.x[i] = section_value(truth, i * all / count);
        found.y[i] = section_value(prediction, i * all / count);
        low = fmin(low, fmin(found.x[i], found.y[i]));
        high = fmax(high, fmax(found.x[i], found.y[i]));
    }
    exact.x[0] = exact.y[0] = low;
    exact.x[1] = exact.y[1] = high;
}

plot_panel *add_image(drawing *d, plot_panel panel, const section *plane)
{
    const raster *image = &d->raster;
    double *values = d->images[d->panel_count];
    panel.low = INFINITY;
    panel.high = -INFINITY;
    for (size_t k = 0; k < image->rows * image->columns; k++) {
        values[k] = image->points[k] == NO_POINT ? NAN : section_value(plane, (size_t)image->points[k]);
        panel.low = fmin(panel.low, values[k]);
        panel.high = fmax(panel.high, values[k]);
    }
    plot_panel *added = add_panel(d, panel);
    *add_series(d, PLOT_IMAGE, NULL, 0, 0).series = (plot_series){
        .style = PLOT_IMAGE, .count = image->columns, .rows = image->rows, .y = values, .box = image->box};
    return added;
}

void centre_on_zero(plot_panel *image)
{
    image->high = fmax(-image->low, image->high);
    image->low = -image->high;
    image->diverging = true;
}

void add_compared_images(drawing *d, plot_panel panel, const char *const titles[3], const section *truth,
                         const section *prediction)
{
    section planes[] = {*truth, *prediction, section_less(prediction, truth)};
    plot_panel *added[3];
    for (int f = 0; f < 3; f++) {
        panel.title = titles[f];
        added[f] = add_image(d, panel, &planes[f]);
    }
    added[0]->low = added[1]->low = fmin(added[0]->low, added[1]->low);
    added[0]->high = added[1]->high = fmax(added[0]->high, added[1]->high);
    centre_on_zero(added[2]);
}

const char *curve_axis_label(drawing *d, const char *name, size_t shown, size_t points)
{
    return shown < points ? add_text(d, "%s: only the first %zu of %zu", name, shown, points) : name;
}

const char *marks_axis_label(drawing *d, const char *name, size_t points)
{
    return marks_of(points) < points ? add_text(d, "%s, thinned from %zu", name, points) : name;
}

const char *image_axis_label(drawing *d, const char *name, size_t points, size_t side)
{
    return side < points ? add_text(d, "%s, thinned from %zu points", name, points) : name;
}
