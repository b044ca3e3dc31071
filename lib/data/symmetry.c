#include "data/symmetry.h"
#include "data/side.h"
#include "data/view.h"
#include "support/memory.h"
#include "support/random.h"
#include <math.h>
#include <string.h>

static opl_status find_shifts(const field_shape grids[2], const bool *looks_periodic, symmetry_group *group)
{
    bool any = false, moves = false;
    for (int a = 0; a < group->axes; a++)
        any |= looks_periodic[a];
    for (int a = 0; a < group->axes; a++) {
        if ((any && !looks_periodic[a]) || grids[0].coordinates[a] || grids[1].coordinates[a])
            continue;
        group->shifts[a] = common_divisor(shape_intervals(&grids[0], a), shape_intervals(&grids[1], a));
        moves |= group->shifts[a] > 1;
    }
    return moves
               ? OPL_OK
               : failure(OPL_ERROR_DATA,
                         "--augment shift: no shift takes both the inputs' %s points and the outputs' %s to "
                         "themselves; leave it out, or use uniform grids whose sizes have a common factor",
                         shape_grid_text(&grids[0]).text, shape_grid_text(&grids[1]).text);
}

/* To within the rounding of coordinates stored as floats. */
static bool is_symmetric(const field_shape *grid, int axis)
{
    bool symmetric = true;
    for (int j = 0, last = grid->extents[axis] - 1; !axis_is_periodic(grid, axis) && j <= last; j++)
        symmetric &= fabs(shape_position(grid, axis, j) + shape_position(grid, axis, last - j) - 1) < 0x1p-22;
    return symmetric;
}

static opl_status find_flips(const field_shape grids[2], symmetry_group *group)
{
    for (int a = 0; a < group->axes; a++)
        if (!is_symmetric(&grids[0], a) || !is_symmetric(&grids[1], a))
            return failure(OPL_ERROR_DATA,
                           "--augment flip: the points of space axis %d are not symmetric about 1/2; leave "
                           "it out, or check the coordinates and --train-grid",
                           a + 1);
    group->flips = 2;
    return OPL_OK;
}

static bool keeps_points(const field_shape grids[2], const size_t *order, int axes)
{
    unsigned used = 0;
    for (int a = 0; a < axes; a++) {
        used |= 1U << order[a];
        for (int s = 0; s < 2; s++)
            if (!axis_same_points(&grids[s], a, &grids[s], (int)order[a]))
                return false;
    }
    return used + 1 == 1U << axes;
}

static opl_status find_orders(const field_shape grids[2], symmetry_group *group)
{
    size_t axes = (size_t)group->axes, order[OPL_MAX_AXES] = {0},
           extents[OPL_MAX_AXES] = {axes, axes, axes, axes};
    group->order_count = 0;
    do {
        if (!keeps_points(grids, order, group->axes))
            continue;
        for (int a = 0; a < group->axes; a++)
            group->orders[group->order_count][a] = (int)order[a];
        group->order_count++;
    } while (index_advance(group->axes, extents, order));
    return group->order_count > 1
               ? OPL_OK
               : failure(OPL_ERROR_DATA,
                         "--augment transpose needs two space axes with the same points, and the inputs are "
                         "%s and the outputs %s; leave it out",
                         shape_grid_text(&grids[0]).text, shape_grid_text(&grids[1]).text);
}

opl_status symmetry_group_on(const field_shape shapes[2], const bool *looks_periodic,
                             const opl_options *options, symmetry_group *group)
{
    const field_shape grids[2] = {shapes[0], shapes[shapes[1].axes > 0]};
    for (int s = 0; options->augment && s < 2; s++)
        if (!shape_has_space_axes(&grids[s]))
            return failure(OPL_ERROR_ARGUMENT,
                           "--augment moves the points of a grid, but each %s %s; leave it out", side_word(s),
                           shape_lack_text(&grids[s]));
    *group = (symmetry_group){grids[0].axes, {1, 1, 1, 1}, 1, {{0, 1, 2, 3}}, 1, 1, 1,
                              options->seed, {1, 1, 1, 1}};
    if (options->augment && grids[1].axes != group->axes)
        return failure(OPL_ERROR_DATA,
                       "--augment moves inputs and outputs alike, but they are %s and %s; leave it out",
                       shape_grid_text(&grids[0]).text, shape_grid_text(&grids[1]).text);
    if (options->augment & OPL_AUGMENT_SHIFT)
        TRY(find_shifts(grids, looks_periodic, group));
    if (options->augment & OPL_AUGMENT_FLIP)
        TRY(find_flips(grids, group));
    if (options->augment & OPL_AUGMENT_TRANSPOSE)
        TRY(find_orders(grids, group));
    group->size = (size_t)group->order_count;
    for (int a = 0; a < group->axes; a++)
        group->size *= (size_t)group->shifts[a] * (size_t)group->flips;
    group->copies = size_min(group->size, MOST_COPIES);
    return OPL_OK;
}

void symmetry_solve_shifts(symmetry_group *group)
{
    for (int a = 0; a < group->axes; a++) {
        group->size /= (size_t)group->shifts[a];
        group->solved_shifts[a] = group->shifts[a];
        group->shifts[a] = 1;
    }
    group->copies = size_min(group->size, MOST_COPIES);
}

size_t symmetry_element(const symmetry_group *group, size_t sample, size_t copy)
{
    if (copy == 0 || group->size == group->copies)
        return copy;
    random_stream stream = random_start(group->seed, "augment", sample * MOST_COPIES + copy);
    return 1 + random_below(&stream, group->size - 1);
}

/* Where an axis of the image takes its points from. */
typedef struct {
    int intervals, shift;
    int mirror; /* point j comes from this less j; negative without a flip */
    bool wraps;
    size_t stride;
} axis_move;

static size_t source_of(const axis_move *move, size_t j)
{
    int from = (move->mirror < 0 ? (int)j : move->mirror - (int)j) + move->shift;
    return (size_t)(move->wraps && from >= move->intervals ? from - move->intervals : from) * move->stride;
}

static void find_moves(const symmetry_group *group, size_t element, const field_shape *grid, axis_move *moves)
{
    const int *order = group->orders[element % (size_t)group->order_count];
    element /= (size_t)group->order_count;
    for (int a = 0; a < grid->axes; a++) {
        size_t flips = (size_t)group->flips, shifts = (size_t)group->shifts[a];
        axis_move *move = &moves[order[a]];
        move->intervals = shape_intervals(grid, a);
        move->mirror = element % flips ? grid->extents[a] - !axis_is_periodic(grid, a) : -1;
        move->shift = (int)(element / flips % shifts) * (move->intervals / group->shifts[a]);
        move->wraps = move->shift > 0 || axis_is_periodic(grid, a);
        move->stride = 1;
        for (int b = a + 1; b < grid->axes; b++)
            move->stride *= (size_t)grid->extents[b];
        element /= flips * shifts;
    }
}

void symmetry_apply(const symmetry_group *group, size_t element, const field_shape *grid, const double *field,
                    double *image)
{
    if (grid->axes == 0) {
        memcpy(image, field, (size_t)grid->channels * sizeof *image);
        return;
    }
    axis_move moves[OPL_MAX_AXES] = {0};
    find_moves(group, element, grid, moves);
    int last = grid->axes - 1;
    size_t extents[OPL_MAX_AXES] = {0}, index[OPL_MAX_AXES] = {0};
    for (int a = 0; a <= last; a++)
        extents[a] = (size_t)grid->extents[a];
    for (int c = 0; c < grid->channels; c++, field += shape_points(grid))
        do {
            const double *line = field;
            for (int a = 0; a < last; a++)
                line += source_of(&moves[a], index[a]);
            for (size_t j = 0; j < extents[last]; j++)
                *image++ = line[source_of(&moves[last], j)];
        } while (index_advance(last, extents, index));
}

opl_status symmetry_keeps_mask(const symmetry_group *group, const field_shape *grid, const bool *mask,
                               bool *keeps)
{
    size_t values = shape_values(grid), generators[MOST_ORDERS + 2 * OPL_MAX_AXES], count = 0;
    size_t place = (size_t)group->order_count;
    for (size_t order = 1; order < place; order++)
        generators[count++] = order;
    for (int a = 0; a < group->axes; place *= (size_t)group->flips * (size_t)group->shifts[a++]) {
        if (group->flips > 1)
            generators[count++] = place;
        if (group->shifts[a] > 1)
            generators[count++] = place * (size_t)group->flips;
    }
    AUTO_FREE double *field = NULL;
    ALLOCATE(field, 2 * values);
    for (size_t k = 0; k < values; k++)
        field[k] = mask[k];
    *keeps = true;
    for (size_t g = 0; *keeps && g < count; g++) {
        symmetry_apply(group, generators[g], grid, field, field + values);
        for (size_t k = 0; k < values; k++)
            *keeps &= field[k] == field[values + k];
    }
    return OPL_OK;
}
