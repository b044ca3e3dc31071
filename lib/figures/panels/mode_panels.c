#include "figures/panels/mode_panels.h"
#include "data/view.h"
#include "figures/panels/field_panels.h"
#include <complex.h>
#include <limits.h>
#include <stdlib.h>

enum { DECADES_OF_COLOUR = 6 };

/* The modes of an array, in row-major order. */
typedef struct {
    int axes;
    size_t extents[OPL_MAX_AXES];
    long lowest[OPL_MAX_AXES]; /* the mode that comes first on each axis */
    size_t count;
    size_t shells; /* one more than the largest wavenumber */
} mode_box;

static void add_axis(mode_box *box, size_t extent, long lowest)
{
    box->extents[box->axes] = extent;
    box->lowest[box->axes++] = lowest;
    box->count *= extent;
    box->shells = size_max(box->shells, (size_t)(lowest + (long)extent));
    box->shells = size_max(box->shells, (size_t)labs(lowest) + 1);
}

/* The largest |k| over the axes. */
static size_t wavenumber_of(const mode_box *box, size_t mode)
{
    size_t largest = 0;
    for (int a = box->axes - 1; a >= 0; mode /= box->extents[a--])
        largest = size_max(largest, (size_t)labs(box->lowest[a] + (long)(mode % box->extents[a])));
    return largest;
}

/* Adds the root mean square of `sizes` at each wavenumber to the last panel, and if `banded` their range. They are of the
 * modes from `first` on. Where there are too many wavenumbers, neighbours are pooled. */
static void add_shells(drawing *d, const mode_box *box, size_t first, const double *sizes, const char *label,
                       bool banded)
{
    size_t places = size_min(box->shells, MOST_VALUES), counts[MOST_VALUES] = {0};
    long double squares[MOST_VALUES] = {0};
    open_series line = add_series(d, line_style_for(places), label, 0, 0);
    for (size_t mode = first; mode < box->count; mode++) {
        size_t k = wavenumber_of(box, mode), i = k;
        if (box->shells > MOST_VALUES && k >= MOST_VALUES / 2) /* evenly on a logarithmic axis */
            i = (size_t)(MOST_VALUES / 2.0 *
                         (1 +
                          log(2.0 * (double)k / MOST_VALUES) / log(2.0 * (double)box->shells / MOST_VALUES)));
        double size = sizes[mode - first];
        line.low[i] = counts[i]++ ? fmin(line.low[i], size) : size;
        line.high[i] = fmax(line.high[i], size);
        line.x[i] += (double)k;
        squares[i] += (long double)size * size;
    }
    for (size_t i = 0; i < places; i++) {
        if (counts[i] == 0)
            continue;
        size_t kept = line.series->count++;
        line.x[kept] = line.x[i] / (double)counts[i];
        line.y[kept] = (double)sqrtl(squares[i] / counts[i]);
        line.low[kept] = line.low[i];
        line.high[kept] = line.high[i];
    }
    line.series->low = banded ? line.low : NULL;
    line.series->high = banded ? line.high : NULL;
}

/* Gives the last panel a logarithmic axis of sizes if they need one, and otherwise one from zero. */
static void scale_sizes(drawing *d)
{
    plot_panel *panel = &d->panels[d->panel_count - 1];
    double greatest = 0, least = INFINITY;
    for (const plot_series *s = panel->series; s < panel->series + panel->series_count; s++)
        for (size_t i = 0; i < s->count; i++) {
            greatest = fmax(greatest, s->high ? s->high[i] : s->y[i]);
            least = s->y[i] > 0 ? fmin(least, s->y[i]) : least;
        }
    panel->log_y = greatest > 20 * least;
    panel->low = panel->log_y ? least / 2 : 0;
    panel->high = greatest * (panel->log_y ? 2 : 1.06);
}

static plot_panel against_wavenumber(const mode_box *box, const char *title, const char *y_label)
{
    return (plot_panel){.title = title,
                        .x_label = box->axes > 1 ? "largest |k| over the axes" : "mode k",
                        .y_label = y_label,
                        .log_x = box->shells > SHELLS_ON_A_LINEAR_AXIS};
}

static void draw_phase(drawing *d, const mode_box *box, const double complex *multiplier)
{
    size_t zero = (size_t)-box->lowest[0], modes = box->count - zero;
    plot_panel panel = against_wavenumber(box, "Phase", "degrees");
    panel.x_label = marks_axis_label(d, panel.x_label, modes);
    panel.log_x = false;
    panel.high = 200;
    panel.low = -panel.high;
    add_panel(d, panel);
    open_series dots = add_series(d, PLOT_DOTS, NULL, modes, 1);
    for (size_t i = 0; i < dots.series->count; i++) {
        size_t k = i * modes / dots.series->count;
        dots.x[i] = (double)k;
        dots.y[i] = multiplier[zero + k] == 0 ? NAN : carg(multiplier[zero + k]) * 180 / M_PI;
    }
}

/* Over the first two axes, at the lowest wavenumber of any others. */
static opl_status draw_gain_by_mode(drawing *d, const mode_box *box, const double *gains)
{
    size_t columns = box->extents[0], rows = box->extents[1], inner = box->count / (rows * columns),
           offset = 0;
    for (int a = 2; a < box->axes; a++)
        offset = offset * box->extents[a] + (size_t)(box->lowest[a] < 0 ? -box->lowest[a] : 0);
    AUTO_FREE double *plane = NULL;
    ALLOCATE(plane, rows * columns);
    for (size_t i = 0; i < rows * columns; i++)
        plane[i] = gains[(i % columns * rows + i / columns) * inner + offset];
    double low, high;
    bool logarithmic = spans_decades(plane, rows * columns, &low, &high);
    const char *title = !logarithmic ? "Gain by mode"
                        : log10(high) - log10(low) > DECADES_OF_COLOUR
                            ? add_text(d, "log10 of the gain, top %d decades", DECADES_OF_COLOUR)
                            : "log10 of the gain";
    for (size_t i = 0; logarithmic && i < rows * columns; i++)
        plane[i] = plane[i] > 0 ? fmax(log10(plane[i]), log10(high) - DECADES_OF_COLOUR) : NAN;
    plot_panel panel = {.title = title,
                        .x_label = box->axes > 2 ? "k on axis 1; lowest |k| on the rest" : "k on axis 1",
                        .y_label = "k on axis 2"};
    draw_table(d, panel, plane, rows, columns, (double[]){(double)box->lowest[0], (double)box->lowest[1]},
               logarithmic ? TABLE_OF_LOGARITHMS : TABLE_OF_SIZES);
    return OPL_OK;
}

static opl_status draw_gain_between_channels(drawing *d, const opl_view *multiplier, size_t modes)
{
    size_t rows = multiplier->extents[multiplier->rank - 2],
           columns = multiplier->extents[multiplier->rank - 1];
    AUTO_FREE double *gains = NULL;
    ALLOCATE(gains, rows * columns);
    for (size_t i = 0; i < rows * columns; i++)
        gains[i] = (double)sqrtl(sum_of_squares(multiplier, i, modes, rows * columns) / modes);
    draw_table(d, (plot_panel){"RMS gain between channels", "input channel", "output channel"}, gains, rows,
               columns, (double[2]){0}, TABLE_OF_SIZES);
    return OPL_OK;
}

opl_status draw_multiplier(drawing *d, const opl_model *model)
{
    const opl_view *multiplier = weights_of(model, "multiplier", 3, OPL_MAX_AXES + 2);
    if (!multiplier)
        return OPL_OK;
    const json_t *bases = json_object_get(model_side_settings(model, SIDE_INPUT), "basis");
    mode_box box = {.count = 1};
    for (int a = 0; a < multiplier->rank - 2; a++) {
        int basis = json_word_index(json_array_get(bases, a), (const char *[]){"cosine", "sine", NULL});
        size_t extent = multiplier->extents[a];
        add_axis(&box, extent,
                 basis >= 0 ? basis : -(long)(extent / 2)); /* those two start from 0 and from 1 */
    }
    size_t pairs = view_elements(multiplier) / box.count;
    AUTO_FREE double *gains = NULL;
    ALLOCATE(gains, box.count);
    for (size_t mode = 0; mode < box.count; mode++)
        gains[mode] = (double)sqrtl(sum_of_squares(multiplier, mode * pairs, pairs, 1));
    bool pooled = box.axes > 1 || box.shells > MOST_VALUES;
    add_panel(d, against_wavenumber(&box, pooled ? "Gain: RMS and range" : "Gain",
                                    pairs > 1 ? "Frobenius norm of the multiplier" : "|multiplier|"));
    add_shells(d, &box, 0, gains, NULL, pooled);
    scale_sizes(d);
    if (box.axes > 1)
        TRY(draw_gain_by_mode(d, &box, gains));
    else if (pairs == 1 && multiplier->type == OPL_COMPLEX128 && box.lowest[0] <= 0)
        draw_phase(d, &box, multiplier->data);
    return pairs > 1 ? draw_gain_between_channels(d, multiplier, box.count) : OPL_OK;
}

opl_status draw_spectral_weights(drawing *d, const opl_model *model)
{
    const opl_view *spectral = weights_of(model, "spectral", 5, 5);
    int axes = model->sides[SIDE_INPUT].shape.axes, reach[OPL_MAX_AXES];
    const json_t *modes = json_object_get(model_side_settings(model, SIDE_INPUT), "modes");
    if (!spectral || !json_read_integers(modes, axes, 0, INT_MAX / 2, reach))
        return OPL_OK;
    mode_box box = {.count = 1};
    for (int a = 0; a < axes; a++)
        add_axis(&box, 2 * (size_t)reach[a] + 1, -reach[a]);
    size_t depth = spectral->extents[0], half = spectral->extents[1],
           shown = size_min(depth, MOST_SERIES - 1);
    if (half != box.count - box.count / 2) /* it holds the modes from 0 on */
        return OPL_OK;
    size_t block = view_elements(spectral) / (depth * half);
    AUTO_FREE double *sizes = NULL;
    ALLOCATE(sizes, half);
    add_panel(d, against_wavenumber(&box, "Spectral weights", "RMS weight"))->legend = LEGEND_BELOW;
    for (size_t i = 0; i < shown; i++) {
        size_t layer = shown == depth ? i : i * (depth - 1) / (shown - 1);
        for (size_t mode = 0; mode < half; mode++)
            sizes[mode] =
                (double)sqrtl(2 * sum_of_squares(spectral, (layer * half + mode) * block, block, 1) / block);
        add_shells(d, &box, box.count / 2, sizes, add_text(d, "layer %zu", layer), false);
    }
    scale_sizes(d);
    return OPL_OK;
}
