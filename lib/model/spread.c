#include "model/spread.h"
#include "data/stencil.h"
#include "model/kind.h"
#include "model/uneven_axes.h"
#include <stdlib.h>
#include <string.h>

opl_status cues_create(const opl_model *model, const familiarity *known, bool with_distances,
                       const field_shape shapes[2], const opl_options *options, cue_finder *finder)
{
    *finder = (cue_finder){model, *known};
    TRY(gauge_create(model, shapes, options, &finder->gauge));
    return with_distances && model->kind->distances
               ? model->kind->plan(model, shapes, (bool[]){false, false}, options, &finder->kind_plan)
               : OPL_OK;
}

void cues_release(cue_finder *finder)
{
    if (finder->kind_plan)
        finder->model->kind->plan_free(finder->kind_plan);
    gauge_release(&finder->gauge);
    free(finder->distances.data);
}

opl_status cues_start_batch(cue_finder *finder, const sample_reader *reader, const sample_batch *batch)
{
    TRY(reader_require_finite(reader, &batch->inputs, batch->first));
    if (!finder->kind_plan)
        return OPL_OK;
    TRY(scratch_reserve(&finder->distances, batch->inputs.count, sizeof(double)));
    return finder->model->kind->distances(finder->kind_plan, batch, finder->distances.data);
}

void cues_of(const cue_finder *finder, const sample_batch *batch, size_t i, double cues[CUES])
{
    gauge_measure(&finder->gauge, batch, i);
    cues[CUE_SIZE] = familiarity_size(&finder->known, &finder->gauge);
    cues[CUE_DISTANCE] = finder->kind_plan ? ((const double *)finder->distances.data)[i] : 0;
}

struct spread_plan {
    band_growth growth;
    cue_finder cues;
    field_shape grid;
    double *spread, *scaled; /* on that grid: the stored field, and a sample's */
};

/* Straight lines between neighbours, and level past the ends, so that no spread comes out negative. */
static void fill_stencils(const field_shape *from, const field_shape *to, int axis, stencil *stencils)
{
    int count = from->extents[axis];
    axis_points known = {from, axis, count, axis_is_periodic(from, axis)};
    double first = shape_position(from, axis, 0),
           last = known.periodic ? 1 : shape_position(from, axis, count - 1);
    for (int j = 0, next = 0; j < to->extents[axis]; j++) {
        double x = fmin(fmax(shape_position(to, axis, j), first), last);
        while (next < count && shape_position(from, axis, next) <= x)
            next++;
        stencils[j] = stencil_at(&known, count > 1 ? 2 : 1, next, x);
    }
}

/* Replaces a field on `grid` by one that has the points of `to` on one axis. */
static opl_status regrid_axis(field_shape *grid, const field_shape *to, int axis, double **field)
{
    size_t before = (size_t)grid->extents[axis], after = (size_t)to->extents[axis], inner = 1;
    for (int a = axis + 1; a < grid->axes; a++)
        inner *= (size_t)grid->extents[a];
    size_t outer = shape_values(grid) / before / inner;
    AUTO_FREE stencil *stencils = NULL;
    ALLOCATE(stencils, after);
    fill_stencils(grid, to, axis, stencils);
    double *made;
    ALLOCATE(made, size_product(outer * inner, after));
    for (size_t row = 0; row < outer * after; row++) {
        const stencil *s = &stencils[row % after];
        for (int i = 0; i < s->count; i++)
            for (size_t k = 0; k < inner; k++)
                made[row * inner + k] +=
                    s->weights[i] * (*field)[(row / after * before + (size_t)s->points[i]) * inner + k];
    }
    free(*field);
    *field = made;
    grid->extents[axis] = (int)after;
    return OPL_OK;
}

static opl_status prepare(spread_plan *plan, const opl_model *model, const field_shape shapes[2],
                          const opl_options *options)
{
    error_bands bands;
    familiarity known;
    field_shape grids[2];
    TRY(bands_read(model, &bands));
    TRY(familiarity_read(model, &known));
    TRY(uneven_axes_resolve(model, shapes, options, grids));
    plan->growth = bands.growth;
    plan->grid = shapes[SIDE_OUTPUT];
    ALLOCATE(plan->scaled, shape_values(&plan->grid));
    ALLOCATE(plan->spread, shape_values(&bands.grid));
    memcpy(plan->spread, bands.spread, shape_values(&bands.grid) * sizeof *plan->spread);
    for (int a = 0; a < bands.grid.axes; a++)
        if (!axis_same_points(&bands.grid, a, &grids[SIDE_OUTPUT], a))
            TRY(regrid_axis(&bands.grid, &grids[SIDE_OUTPUT], a, &plan->spread));
    return cues_create(model, &known, bands.growth.powers[CUE_DISTANCE] > 0, shapes, options, &plan->cues);
}

opl_status spread_plan_create(const opl_model *model, const field_shape shapes[2], const opl_options *options,
                              spread_plan **plan)
{
    if (!model_has_bands(model))
        return failure(OPL_ERROR_DATA, "--spread needs error bands, and the model has none; add them with "
                                       "calibrate, from samples that it was not fitted to");
    spread_plan *made;
    ALLOCATE(made, 1);
    return HAND_OVER(prepare(made, model, shapes, options), made, plan, spread_plan_free);
}

void spread_plan_free(spread_plan *plan)
{
    if (!plan)
        return;
    cues_release(&plan->cues);
    free(plan->spread);
    free(plan->scaled);
    free(plan);
}

opl_status spread_batch(spread_plan *plan, const sample_reader *reader, const sample_batch *batch,
                        const fast_fields *spreads)
{
    TRY(cues_start_batch(&plan->cues, reader, batch));
    size_t values = shape_values(&plan->grid);
    for (size_t i = 0; i < batch->inputs.count; i++) {
        double cues[CUES];
        cues_of(&plan->cues, batch, i, cues);
        double factor = band_factor(&plan->growth, cues);
        for (size_t k = 0; k < values; k++)
            plan->scaled[k] = factor * plan->spread[k];
        fields_store(spreads, &plan->grid, i, plan->scaled);
    }
    return OPL_OK;
}
