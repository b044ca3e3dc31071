#include "figures/panels/raster.h"
#include <math.h>
#include <stdlib.h>

/* Fills in the point that each pixel along an axis shows, and returns how many pixels that is. */
static size_t map_axis(const section *grid, int axis, size_t side, plot_box *box, size_t *points)
{
    const double *at = grid->positions[axis];
    size_t extent = grid->extents[axis], pixels = extent < side ? extent : side, last = extent - 1;
    if (!at || at[0] == at[last]) {
        box->high[axis] = 1;
        for (size_t k = 0; k < pixels; k++)
            points[k] = k * extent / pixels;
        return pixels;
    }
    double step = (at[last] - at[0]) / (double)last;
    for (size_t j = 0; j < extent; j++)
        pixels = fabs(at[j] - at[0] - (double)j * step) > 0.1 * fabs(step) ? side : pixels;
    double ends[] = {at[0] - (at[1] - at[0]) / 2, at[last] + (at[last] - at[last - 1]) / 2};
    box->low[axis] = fmin(ends[0], ends[1]);
    box->high[axis] = fmax(ends[0], ends[1]);
    for (size_t k = 0; k < pixels; k++) {
        double middle = box->low[axis] + ((double)k + 0.5) / (double)pixels * fabs(ends[1] - ends[0]);
        points[k] = 0;
        for (size_t j = 1; j < extent; j++)
            points[k] = fabs(at[j] - middle) < fabs(at[points[k]] - middle) ? j : points[k];
    }
    return pixels;
}

void raster_of_grid(raster *image, const section *grid, size_t side)
{
    size_t points[2][MOST_SIDE];
    image->box = (plot_box){0};
    image->columns = map_axis(grid, 0, side, &image->box, points[0]);
    image->rows = map_axis(grid, 1, side, &image->box, points[1]);
    for (size_t row = 0; row < image->rows; row++)
        for (size_t column = 0; column < image->columns; column++)
            image->points[row * image->columns + column] =
                (int)(points[0][column] * grid->extents[1] + points[1][row]);
}

/* A node colours the pixels within REACH times the distance to its NEIGHBOURS-th neighbour. That covers a mesh of
 * triangles or squares however it is graded, and spills less than a cell over its edges. */
enum { NEIGHBOURS = 6 };
static const double REACH = 0.75;

typedef struct {
    int nodes[MOST_SIDE * MOST_SIDE];        /* the one that lies in each pixel */
    double distances[MOST_SIDE * MOST_SIDE]; /* to the node that the pixel shows */
    double depths[];                         /* of the nodes, for sorting */
} mesh_room;

static int ascending(const void *one, const void *other)
{
    double a = *(const double *)one, b = *(const double *)other;
    return (a > b) - (a < b);
}

static void find_range(const double *values, size_t count, double *low, double *high)
{
    *low = *high = values[0];
    for (size_t i = 1; i < count; i++) {
        *low = fmin(*low, values[i]);
        *high = fmax(*high, values[i]);
    }
}

/* Returns the side of a pixel. */
static double frame_mesh(raster *image, const double *positions, size_t nodes)
{
    plot_box *box = &image->box;
    *box = (plot_box){.to_scale = true};
    for (size_t a = 0; a < 2; a++)
        find_range(positions + a * nodes, nodes, &box->low[a], &box->high[a]);
    double longer = fmax(box->high[0] - box->low[0], box->high[1] - box->low[1]);
    double pixel = (longer > 1e-300 ? longer : 1) / (MOST_SIDE - 2);
    size_t *pixels[] = {&image->columns, &image->rows};
    for (int a = 0; a < 2; a++) {
        double count = fmax(floor((box->high[a] - box->low[a]) / pixel) + 2, MOST_SIDE / 4.0);
        *pixels[a] = (size_t)count;
        box->low[a] = (box->low[a] + box->high[a] - count * pixel) / 2;
        box->high[a] = box->low[a] + count * pixel;
    }
    return pixel;
}

/* How far from *middle a solid mesh's nodes may be, to be as many as one layer of a cube of them has. */
static double middle_layer(mesh_room *room, const double *third, size_t nodes, double *middle)
{
    double low, high;
    find_range(third, nodes, &low, &high);
    *middle = (low + high) / 2;
    for (size_t node = 0; node < nodes; node++)
        room->depths[node] = fabs(third[node] - *middle);
    qsort(room->depths, nodes, sizeof *room->depths, ascending);
    return room->depths[(size_t)pow((double)nodes - 1, 2.0 / 3)];
}

static size_t pixel_at(double place, size_t pixels)
{
    return (size_t)fmin(fmax(place, 0), (double)pixels - 1);
}

static void place_nodes(raster *image, mesh_room *room, const double *positions, size_t coordinates,
                        size_t nodes)
{
    double pixel = frame_mesh(image, positions, nodes), middle = 0;
    double thickness = coordinates == 3 ? middle_layer(room, positions + 2 * nodes, nodes, &middle) : 0;
    for (size_t k = 0; k < image->columns * image->rows; k++) {
        image->points[k] = room->nodes[k] = NO_POINT;
        room->distances[k] = INFINITY;
    }
    for (size_t node = 0; node < nodes; node++) {
        size_t column = pixel_at((positions[node] - image->box.low[0]) / pixel, image->columns),
               row = pixel_at((positions[nodes + node] - image->box.low[1]) / pixel, image->rows);
        if (coordinates < 3 || fabs(positions[2 * nodes + node] - middle) <= thickness)
            room->nodes[row * image->columns + column] = (int)node;
    }
}

/* Counts the nodes within `radius` of a pixel that has one, and with `paint` gives it the pixels that it is nearest to. */
static int sweep_disc(raster *image, mesh_room *room, size_t centre, double radius, bool paint)
{
    int columns = (int)image->columns, column = (int)centre % columns, row = (int)centre / columns, found = 0;
    for (int y = (int)fmax(row - radius, 0); y < (int)image->rows && y <= row + radius; y++)
        for (int x = (int)fmax(column - radius, 0); x < columns && x <= column + radius; x++) {
            int k = y * columns + x, square = (x - column) * (x - column) + (y - row) * (y - row);
            if (square > radius * radius)
                continue;
            found += room->nodes[k] != NO_POINT;
            if (paint && square < room->distances[k]) {
                room->distances[k] = square;
                image->points[k] = room->nodes[centre];
            }
        }
    return found;
}

bool raster_of_mesh(raster *image, const double *positions, size_t coordinates, size_t nodes)
{
    mesh_room *room = malloc(sizeof *room + nodes * sizeof *room->depths);
    if (!room)
        return false;
    place_nodes(image, room, positions, coordinates, nodes);
    for (size_t k = 0; k < image->columns * image->rows; k++) {
        if (room->nodes[k] == NO_POINT)
            continue;
        double radius = 1.5;
        while (radius < MOST_SIDE && sweep_disc(image, room, k, radius, false) <= NEIGHBOURS)
            radius *= 1.1;
        sweep_disc(image, room, k, REACH * radius, true);
    }
    free(room);
    return true;
}
