#include "kinds/coded/codes/gaps.h"
#include <math.h>
#include <string.h>

typedef struct {
    const field_shape *grid;
    double *values;
    double *means; /* for the points in the queue */
    int *queue, length;
    bool *is_queued;
} filling;

static int neighbours_of(const field_shape *grid, int point, int *neighbours)
{
    int count = 0;
    for (int a = grid->axes - 1, stride = 1; a >= 0; stride *= grid->extents[a--]) {
        int j = point / stride % grid->extents[a];
        if (j > 0)
            neighbours[count++] = point - stride;
        if (j + 1 < grid->extents[a])
            neighbours[count++] = point + stride;
    }
    return count;
}

/* NaN if no neighbour has a value. */
static double mean_around(const filling *f, int point)
{
    int neighbours[2 * OPL_MAX_AXES];
    double sum = 0, count = 0;
    for (int i = neighbours_of(f->grid, point, neighbours); i-- > 0;)
        if (!isnan(f->values[neighbours[i]])) {
            sum += f->values[neighbours[i]];
            count++;
        }
    return count > 0 ? sum / count : NAN;
}

static void enqueue(filling *f, int point)
{
    f->is_queued[point] = true;
    f->queue[f->length++] = point;
}

static void fill_channel(filling *f, int points)
{
    memset(f->is_queued, 0, (size_t)points);
    f->length = 0;
    for (int p = 0; p < points; p++)
        if (isnan(f->values[p]) && !isnan(mean_around(f, p)))
            enqueue(f, p);
    for (int first = 0, end; (end = f->length) > first; first = end) {
        for (int i = first; i < end; i++)
            f->means[i] = mean_around(f, f->queue[i]);
        for (int i = first; i < end; i++) {
            int neighbours[2 * OPL_MAX_AXES];
            f->values[f->queue[i]] = f->means[i];
            for (int k = neighbours_of(f->grid, f->queue[i], neighbours); k-- > 0;)
                if (isnan(f->values[neighbours[k]]) && !f->is_queued[neighbours[k]])
                    enqueue(f, neighbours[k]);
        }
    }
}

static filling filling_in(const field_shape *grid, double *field, double *work)
{
    size_t points = shape_points(grid);
    int *queue = (int *)(work + points);
    return (filling){grid, field, work, queue, .is_queued = (bool *)(queue + points)};
}

void gaps_fill(const field_shape *grid, double *field, void *work)
{
    size_t points = shape_points(grid);
    filling f = filling_in(grid, field, work);
    for (int c = 0; c < grid->channels; c++, f.values += points)
        fill_channel(&f, (int)points);
}

/* After fill_channel, replaces each value by the layer that its point was filled in: 0 if it had a value. */
static void number_layers(const filling *f)
{
    for (int i = 0; i < f->length; i++)
        f->values[f->queue[i]] = INFINITY;
    for (int i = 0; i < f->length; i++) {
        int neighbours[2 * OPL_MAX_AXES], point = f->queue[i];
        for (int k = neighbours_of(f->grid, point, neighbours); k-- > 0;)
            f->values[point] = fmin(f->values[point], f->values[neighbours[k]] + 1);
    }
}

static void hand_outwards(const filling *layers, int point, double *channel)
{
    int neighbours[2 * OPL_MAX_AXES], earlier = 0;
    for (int k = 0, count = neighbours_of(layers->grid, point, neighbours); k < count; k++)
        if (layers->values[neighbours[k]] < layers->values[point])
            neighbours[earlier++] = neighbours[k];
    for (int k = 0; k < earlier; k++)
        channel[neighbours[k]] += channel[point] / earlier;
    channel[point] = 0;
}

void gaps_fill_transposed(const field_shape *grid, const bool *mask, double *field, double *work)
{
    size_t points = shape_points(grid);
    filling f = filling_in(grid, work, work + points);
    for (int c = 0; c < grid->channels; c++, mask += points, field += points) {
        for (size_t p = 0; p < points; p++)
            f.values[p] = mask[p] ? NAN : 0;
        fill_channel(&f, (int)points);
        number_layers(&f);
        for (int i = f.length; i-- > 0;)
            hand_outwards(&f, f.queue[i], field);
    }
}

size_t gaps_work(const field_shape *grid)
{
    return 2 * shape_points(grid);
}
