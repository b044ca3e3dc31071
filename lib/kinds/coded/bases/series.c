#include "kinds/coded/bases/series.h"
#include "backend/operations.h"
#include "fast/bases/axis.h"
#include "support/memory.h"

enum { LARGEST_TABLE = 1 << 28 };

/* Each point weighs the part of [0, 1] that is nearest to it: the trapezoid rule, where the ends are points. */
static void weigh_cells(const double *positions, int count, bool periodic, double *weights)
{
    double first = positions[0], last = positions[count - 1];
    for (int j = 0; j < count; j++) {
        double before = j > 0 ? positions[j - 1] : periodic ? last - 1 : -first;
        double after = j + 1 < count ? positions[j + 1] : periodic ? first + 1 : 2 - last;
        weights[j] = (after - before) / 2;
    }
}

static void weigh_uniform(const fast_line *line, bool periodic, double *weights)
{
    for (int j = 0; j < line->count; j++)
        weights[j] = 1.0 / line->intervals;
    if (line->count == line->intervals)
        return;
    weights[line->intervals] = periodic ? 0 : weights[0] / 2;
    weights[0] -= weights[line->intervals];
}

/* `room` is two doubles a point. */
static fast_line lay_out(const field_shape *grid, int axis, bool periodic, double *room)
{
    fast_line line = {.count = grid->extents[axis], .positions = room, .weights = room + grid->extents[axis]};
    for (int j = 0; j < line.count; j++)
        room[j] = shape_position(grid, axis, j);
    if (grid->coordinates[axis]) {
        weigh_cells(room, line.count, periodic, room + line.count);
        return line;
    }
    line.intervals = shape_intervals(grid, axis);
    line.offset = grid->offsets[axis];
    weigh_uniform(&line, periodic, room + line.count);
    return line;
}

static void apply(const axis_step *step, size_t outer, size_t inner, const double *in, double *out,
                  double *work)
{
    fast_axis_apply(step->state, outer, inner, in, out, work);
}

static void release(void *axis)
{
    fast_axis_free(axis);
}

static opl_status fast_step(const axis_request *request, axis_step *step)
{
    const series_family *family = request->basis->family;
    AUTO_FREE double *room = NULL;
    ALLOCATE(room, 2 * (size_t)request->grid->extents[request->axis]);
    fast_line line = lay_out(request->grid, request->axis, family->periodic, room);
    int first = request->basis->first(request->modes);
    fast_functions functions = {family->fast, first, request->modes - first + 1};
    fast_axis *axis = NULL;
    fast_status status = fast_axis_create(functions, &line, request->decodes, request->transposed, &axis);
    if (status == FAST_NO_CONVERGENCE)
        return OPL_ERROR_DATA;
    TRY(status_of_fast(status));
    step->work = fast_axis_work(axis);
    step->gain = fast_axis_gain(axis);
    step->apply = apply;
    step->release = release;
    step->state = axis;
    return OPL_OK;
}

opl_status series_step(const axis_request *request, axis_step *step)
{
    size_t points = (size_t)request->grid->extents[request->axis];
    size_t functions = (size_t)request->modes + (size_t)(1 - request->basis->first(request->modes));
    bool by_table = !request->basis->family->half_turns || request->grid->coordinates[request->axis] ||
                    request->backend == OPL_BACKEND_REF;
    if (by_table && points * functions > LARGEST_TABLE)
        return failure(
            OPL_ERROR_MEMORY,
            "a table of %zu %s functions on %zu points is past the limit of 2^28 values; use fewer --modes",
            functions, request->basis->name, points);
    *step = (axis_step){.from = request->decodes ? functions : points,
                        .to = request->decodes ? points : functions};
    return (request->backend == OPL_BACKEND_REF ? ref_series_step : fast_step)(request, step);
}
