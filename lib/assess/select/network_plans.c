/* The counts are rough, and assume the networks' usual sizes. They need only keep the search's work within bounds. */
#include "assess/select/network_plans.h"
#include "data/symmetry.h"
#include "support/options.h"
#include <math.h>

enum { FEWEST_INTERVALS = 16, FEWEST_SAMPLES = 16, FNO_BATCH = 8 };

int network_width(const selection *s, const proposal *network)
{
    size_t channels = (size_t)s->pairs->input.stored.channels + (size_t)s->pairs->output.stored.channels;
    int given = s->given.network ? s->given.network->width : 0;
    int usual = network->map == OPL_MAP_FNO   ? (int)size_min(round_up(channels, 16), 128)
                : network->map == OPL_MAP_MLP ? 256
                                              : 32;
    return given ? given : network->width ? network->width : usual;
}

static double depth_of(const selection *s, double usual)
{
    return s->given.network && s->given.network->depth ? s->given.network->depth : usual;
}

/* The grid that an FNO works on: on each axis the finer side's, or the training grid. */
static field_shape working_grid(const selection *s, const proposal *network)
{
    field_shape grid = s->pairs->input.stored;
    for (int a = 0; a < grid.axes; a++)
        grid.extents[a] = (int)fmax(grid.extents[a], s->pairs->output.stored.extents[a]);
    const opl_per_axis *coarse = s->given.train_grid.count ? &s->given.train_grid : &network->train_grid;
    per_axis_values(coarse, "train-grid", grid.axes, grid.extents);
    return grid;
}

static int modes_on(const selection *s, const proposal *network, const field_shape *grid, int axis)
{
    const opl_per_axis *modes = s->given.modes.count ? &s->given.modes : &network->modes;
    int usual = (int)fmin(grid->axes == 1 ? 16 : grid->axes == 2 ? 8 : 4, grid->extents[axis] / 3.0);
    return modes->count ? modes->values[axis < modes->count ? axis : 0] : usual;
}

static double fno_sample_operations(const selection *s, const proposal *network)
{
    field_shape grid = working_grid(s, network);
    double width = network_width(s, network), depth = depth_of(s, 4), modes = 0.5, points = 1, coarse = 1;
    for (int a = 0; a < grid.axes; a++) {
        int highest = modes_on(s, network, &grid, a);
        modes *= 2 * highest + 1;
        points *= grid.extents[a];
        coarse *= grid.extents[a] >= 4 * highest + 4 ? 0.5 : 1;
    }
    /* Most of the steps are on coarser grids, where there are any. */
    points *= 0.3 + 0.7 * coarse;
    double of_point =
        6 * width * (depth * (3 * width + 4 * (modes_on(s, network, &grid, 0) + 1)) + 2 * width);
    double of_step = 60 * depth * (modes + 8) * width * width * width;
    return points * of_point + of_step / FNO_BATCH;
}

static double mlp_sample_operations(const selection *s, const proposal *network)
{
    const field_shape shapes[2] = {s->pairs->input.stored, s->pairs->output.stored};
    double width = network_width(s, network), inputs = fmin((double)shape_values(&shapes[0]), 64),
           outputs = fmin((double)shape_values(&shapes[1]), 128), hidden = (depth_of(s, 2) - 1) * width;
    double weights = network->map == OPL_MAP_MLP ? width * (inputs + hidden + outputs)
                                                 : outputs * width * (inputs + hidden);
    symmetry_group group = {.copies = 1};
    opl_options symmetric = {.augment = s->given.augment ? s->given.augment : network->augment};
    symmetry_group_on(shapes, (bool[OPL_MAX_AXES]){0}, &symmetric, &group);
    return (9 * weights + 2e4) * (double)group.copies;
}

/* Thins the longest axes by their least factor. False if they cannot be. */
static bool coarsen(const selection *s, proposal *network)
{
    field_shape grid = working_grid(s, network), coarse;
    opl_per_axis extents = {grid.axes};
    int longest = 0, firsts[OPL_MAX_AXES], steps[OPL_MAX_AXES];
    for (int a = 0; a < grid.axes; a++)
        longest = (int)fmax(longest, grid.extents[a]);
    for (int a = 0; a < grid.axes; a++) {
        int intervals = shape_intervals(&grid, a), step = grid.extents[a] == longest ? 2 : 1;
        while (intervals % step != 0)
            step++;
        int left = intervals / step;
        if (step > 1 && left < fmax(FEWEST_INTERVALS, 2 * modes_on(s, network, &grid, a) + 1))
            return false;
        extents.values[a] = grid.extents[a] - intervals + left;
    }
    if (!shape_subsample(&s->pairs->input.stored, extents.values, &coarse, firsts, steps) ||
        !shape_subsample(&s->pairs->output.stored, extents.values, &coarse, firsts, steps))
        return false;
    network->train_grid = extents;
    return true;
}

size_t network_plan(const selection *s, double operations, size_t samples, proposal *network)
{
    bool is_fno = network->map == OPL_MAP_FNO;
    /* More operations go partly to more steps, and partly to a finer grid. */
    double steps = 4000 * pow(operations / LONGEST_TRAINING, 0.6);
    network->train_grid = (opl_per_axis){0};
    while (is_fno && !s->given.train_grid.count &&
           steps * FNO_BATCH * fno_sample_operations(s, network) > operations)
        if (!coarsen(s, network))
            break;
    double rows =
        operations / (is_fno ? fno_sample_operations(s, network) : mlp_sample_operations(s, network));
    /* A few samples are soon learned. */
    double epochs = fmax(fmin(rows / (double)samples, 1e4 * operations / LONGEST_TRAINING / s->effort), 1);
    double unit = pow(10, fmax(floor(log10(epochs)) - 1, 0));
    network->epochs = (int)(round(epochs / unit) * unit);
    return rows < (double)samples && !s->given.epochs ? size_max((size_t)rows, FEWEST_SAMPLES) : SIZE_MAX;
}
