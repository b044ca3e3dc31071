#include "kinds/fno/ref_grids.h"
#include "ref/interpolate.h"
#include "reference/fields.h"
#include <stdlib.h>
#include <string.h>

static const double SAME_POSITION = 1e-12;

/* Axis a is that of owners[a]. */
static opl_status lay_out(ref_grids *grids, int which, const fno_design *design,
                          const field_shape *const *owners)
{
    ref_mesh *mesh = &grids->on[which];
    *mesh = (ref_mesh){.grid.axes = design->axes, .points = 1};
    for (int a = 0; a < design->axes; a++) {
        int extent = mesh->grid.extent[a] = owners[a]->extents[a];
        mesh->first[a] = mesh->listed;
        mesh->listed += extent;
        mesh->points *= extent;
        mesh->periodic[a] = design->periodic[a];
        mesh->period[a] = design->periodic[a] ? 1 : FNO_PADDED_PERIOD;
        mesh->intervals[a] = owners[a]->coordinates[a] ? extent : shape_intervals(owners[a], a);
    }
    ALLOCATE(grids->positions[which], mesh->listed);
    mesh->positions = grids->positions[which];
    for (int a = 0; a < design->axes; a++)
        for (int j = 0; j < mesh->grid.extent[a]; j++)
            grids->positions[which][mesh->first[a] + j] = shape_position(owners[a], a, j);
    return OPL_OK;
}

static opl_status list_modes(ref_grids *grids, const fno_design *design)
{
    int size;
    TRY(ref_box_of(design->modes, design->axes, &grids->box, &size));
    grids->on[ON_WORKING].modes = grids->box + size / 2;
    grids->on[ON_WORKING].rows = size + 1;
    return OPL_OK;
}

/* The reference indexes with ints. */
static bool fits_in_ints(const fno_design *design, size_t points)
{
    size_t width = design->width,
           channels = size_max(size_max(fno_features(design), design->outputs), 2 * width);
    return size_product(points, channels) <= INT_MAX && size_product(channels + 1, channels) <= INT_MAX &&
           size_product(fno_mode_count(design), 2 * width * width) <= INT_MAX;
}

opl_status ref_grids_init(ref_grids *grids, const fno_design *design, const field_shape *shapes)
{
    const field_shape *owners[REF_GRIDS][FNO_MAX_AXES];
    size_t points = 1;
    for (int a = 0; a < design->axes; a++) {
        owners[ON_INPUT][a] = &shapes[SIDE_INPUT];
        owners[ON_OUTPUT][a] = &shapes[SIDE_OUTPUT];
        bool finer = shapes[SIDE_OUTPUT].extents[a] > shapes[SIDE_INPUT].extents[a];
        owners[ON_WORKING][a] = &shapes[finer ? SIDE_OUTPUT : SIDE_INPUT];
        points = size_product(points, owners[ON_WORKING][a]->extents[a]);
    }
    if (!fits_in_ints(design, points))
        return failure(OPL_ERROR_MEMORY,
                       "the model or its grid is too large for the reference; use --backend fast");
    for (int which = 0; which < REF_GRIDS; which++)
        TRY(lay_out(grids, which, design, owners[which]));
    ALLOCATE(grids->line, grids->on[ON_WORKING].listed);
    return list_modes(grids, design);
}

void ref_grids_release(ref_grids *grids)
{
    for (int which = 0; which < REF_GRIDS; which++)
        free(grids->positions[which]);
    free(grids->box);
    free(grids->line);
}

/* From [before][axis.count][after] to [before][count][after]. */
static void move_along(ref_axis axis, const double *targets, size_t count, size_t before, size_t after,
                       const double *values, double *line, double *moved)
{
    for (size_t b = 0; b < before; b++)
        for (size_t c = 0; c < after; c++) {
            for (int j = 0; j < axis.count; j++)
                line[j] = values[(b * axis.count + j) * after + c];
            for (size_t j = 0; j < count; j++)
                moved[(b * count + j) * after + c] = ref_interpolate(axis, line, targets[j]);
        }
}

void ref_grids_move(const ref_grids *grids, int from, double *values, double *spare)
{
    const ref_mesh *source = &grids->on[from], *target = source + 1;
    size_t before = 1, after = source->points;
    for (int a = 0; a < source->grid.axes; a++) {
        ref_axis axis = {source->grid.extent[a], source->periodic[a], source->positions + source->first[a],
                         SAME_POSITION};
        size_t count = target->grid.extent[a];
        after /= axis.count;
        move_along(axis, target->positions + target->first[a], count, before, after, values, grids->line,
                   spare);
        before *= count;
        memcpy(values, spare, before * after * sizeof *values);
    }
}

double ref_grids_position(const ref_grids *grids, int x, int axis)
{
    const ref_mesh *mesh = &grids->on[ON_WORKING];
    for (int a = mesh->grid.axes - 1; a > axis; a--)
        x /= mesh->grid.extent[a];
    return mesh->positions[mesh->first[axis] + x % mesh->grid.extent[axis]];
}
