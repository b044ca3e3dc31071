/* Predicting on the fast path. */
#include "backend/operations.h"
#include "fast/support/subnormals.h"
#include "fast/support/threads.h"
#include "kinds/fno/fast_plan.h"
#include "kinds/fno/storage.h"
#include <omp.h>
#include <stdlib.h>

static void predictor_release(predictor *p)
{
    fast_fno_pass_release(&p->pass);
    free(p->rooms[0]);
    free(p->features);
    *p = (predictor){0};
}

static void plan_free(void *handle)
{
    fast_plan *plan = handle;
    for (predictor_pool *pool = plan->pools; pool < plan->pools + 2; pool++) {
        for (size_t t = 0; pool->each && t < plan->threads; t++)
            predictor_release(&pool->each[t]);
        free(pool->each);
    }
    interpolation_release(&plan->to_working);
    interpolation_release(&plan->to_output);
    working_grid_release(&plan->grid);
    fast_fno_release(&plan->network);
    free(plan);
}

static opl_status predictor_create(const fast_plan *plan, bool keeps_all, predictor *p)
{
    const fast_fno_shape *shape = &plan->network.shape;
    size_t room = features_room(&plan->model->design, &plan->to_working.to);
    predictor_release(p); /* what a failure left */
    ALLOCATE(p->rooms[0], size_product(2, room));
    p->rooms[1] = p->rooms[0] + room;
    size_t by_features = keeps_all ? round_up(shape->features, STRIP) : 0;
    ALLOCATE(p->features, plan->grid.points * (shape->features + shape->outputs + by_features));
    p->outputs = p->features + plan->grid.points * shape->features;
    p->by_features = p->outputs + plan->grid.points * shape->outputs;
    return status_of_fast(fast_fno_pass_create(&plan->grid.waves, keeps_all, &p->pass));
}

opl_status fno_reserve_predictors(fast_plan *plan, bool keeps_all, size_t count)
{
    predictor_pool *pool = &plan->pools[keeps_all];
    if (!pool->each)
        ALLOCATE(pool->each, plan->threads);
    for (; pool->ready < count; pool->ready++)
        TRY(predictor_create(plan, keeps_all, &pool->each[pool->ready]));
    return OPL_OK;
}

static opl_status prepare(fast_plan *plan, const field_shape shapes[2])
{
    const fno_design *design = &plan->model->design;
    fast_fno_shape shape = fno_shape_of(design);
    field_shape working = working_shape(shapes);
    double point_floats = 2 * (double)round_up(shape.width, STRIP) + (double)shape.features + 10;
    TRY(memory_require((double)shape_points(&working) * point_floats * sizeof(float),
                       "predicting on this grid", "use a coarser one"));
    TRY(status_of_fast(fast_fno_create(&shape, false, &plan->network)));
    for (fno_array array = 0; array < FNO_ARRAYS; array++)
        fast_fno_set(&plan->network, fno_role_of(array), plan->model->weights[array]);
    TRY(working_grid_create(design, &plan->network, &working, (int[]){1, 1, 1}, &plan->grid));
    TRY(interpolation_create(&shapes[SIDE_INPUT], &working, design->periodic, &plan->to_working));
    TRY(interpolation_create(&working, &shapes[SIDE_OUTPUT], design->periodic, &plan->to_output));
    return fno_reserve_predictors(plan, false, 1);
}

static opl_status plan_create(const fno_model *model, const field_shape shapes[2], const opl_options *options,
                              void **handle)
{
    fast_plan *plan;
    ALLOCATE(plan, 1);
    *plan = (fast_plan){model, .threads = (size_t)options->threads};
    return HAND_OVER(prepare(plan, shapes), plan, handle, plan_free);
}

/* Overwrites the scaled input with the outputs in their own units, [channel][point]. */
static void unscale(const fno_model *model, size_t points, const float *outputs, double *field)
{
    size_t channels = (size_t)model->design.outputs;
    for (size_t c = 0; c < channels; c++) {
        double mean = model->means[SIDE_OUTPUT][c], scale = model->scales[SIDE_OUTPUT][c];
        if (!model->design.adds_input) {
            for (size_t p = 0; p < points; p++)
                field[c * points + p] = mean + scale * outputs[p * channels + c];
            continue;
        }
        size_t j = (size_t)model->design.inputs - channels + c;
        double input_mean = model->means[SIDE_INPUT][j], input_scale = model->scales[SIDE_INPUT][j];
        for (size_t p = 0; p < points; p++)
            field[c * points + p] = (mean + scale * outputs[p * channels + c]) +
                                    (input_mean + input_scale * field[j * points + p]);
    }
}

double *fno_run_forward(const fast_plan *plan, const predictor *p, const sample_batch *batch, size_t sample)
{
    fields_load(&batch->inputs, &plan->to_working.from, sample, p->rooms[0]);
    double *field =
        features_form(plan->model, &plan->to_working, &plan->grid, batch, sample, p->rooms, p->features);
    unsigned saved = subnormals_off();
    fast_fno_forward(&plan->grid.waves, &p->pass, p->features, p->pass.keeps_all ? NULL : p->outputs, NULL);
    subnormals_restore(saved);
    return field;
}

static void predict_sample(const fast_plan *plan, const predictor *p, const sample_batch *batch,
                           size_t sample, const fast_fields *predictions)
{
    double *field = fno_run_forward(plan, p, batch, sample);
    unscale(plan->model, plan->grid.points, p->outputs, field);
    field = interpolate(&plan->to_output, plan->network.shape.outputs,
                        (double *[]){field, p->rooms[field == p->rooms[0]]});
    fields_store(predictions, &plan->to_output.to, sample, field);
}

static opl_status predict(void *handle, const sample_batch *batch, const fast_fields *predictions)
{
    fast_plan *plan = handle;
    size_t count = batch->inputs.count, threads = size_min(plan->threads, count);
    if (count == 1) { /* starting a team would take as long as a small prediction */
        predict_sample(plan, plan->pools[false].each, batch, 0, predictions);
        return OPL_OK;
    }
    TRY(fno_reserve_predictors(plan, false, threads));
#pragma omp parallel for schedule(dynamic) num_threads(fast_threads(threads))
    for (size_t i = 0; i < count; i++)
        predict_sample(plan, &plan->pools[false].each[omp_get_thread_num()], batch, i, predictions);
    return OPL_OK;
}

const fno_backend fno_fast_backend = {plan_create, predict, plan_free};
