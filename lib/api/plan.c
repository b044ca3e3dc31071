/* Predicting from memory into memory. */
#include "api/plan.h"
#include "api/prediction_form.h"
#include "data/mask.h"
#include "data/missing.h"
#include "data/parameters.h"
#include "data/view.h"
#include "model/masks.h"
#include "model/prediction.h"
#include "model/spread.h"
#include "model/watcher.h"
#include "oplearn/predict.h"
#include "support/options.h"
#include <stdlib.h>
#include <string.h>

struct opl_plan {
    const opl_model *model;
    void *kind_plan;
    spread_plan *spreads; /* in its place, if the options ask for those */
    input_watcher *watcher;
    side sides[2];       /* as planned */
    opl_options options; /* its pointers may dangle, apart from the progress callback's */
    placed_coordinates placed[2];
    layout axes[2];
    opl_view views[2]; /* of which only the types and extents count */
    scratch addresses[2];
    field_shape shapes[2]; /* the sides', with any coordinates */
    opl_view parameters;   /* a copy; without data if there are none */
};

static const char *const side_names[2] = {"the input array", "the prediction array"};
static const char parameters_name[] = "the parameter array";

static opl_status prepare(opl_plan *plan, const opl_view *const views[2], const opl_options *options)
{
    if (views[SIDE_OUTPUT]->type != OPL_FLOAT32 && views[SIDE_OUTPUT]->type != OPL_FLOAT64)
        return failure(OPL_ERROR_ARGUMENT, "the prediction array must be float32 or float64");
    const side *trained = plan->model->sides;
    side_request requests[2] = {request_input(options, trained), request_output(options, trained)};
    field_shape shapes[2];
    bool single[2];
    layout axes[2], usual;
    window_plan windows;
    TRY(windows_plan(&requests[0], views[0], side_names[0], &windows));
    TRY(request_resolve(&requests[0], *windows.form.layout ? &windows.shape : views[0], side_names[0],
                        &axes[0], &shapes[0], &plan->placed[0]));
    TRY(prediction_layout(&requests[1], &axes[0], &usual));
    if (usual.rank == views[1]->rank)
        requests[1].layout = usual.letters;
    TRY(request_resolve(&requests[1], views[1], side_names[1], &axes[1], &shapes[1], &plan->placed[1]));
    TRY(sides_require_grids(options, shapes, side_names));
    for (int s = 0; s < 2; s++) {
        plan->sides[s] = side_of(&axes[s], &shapes[s]);
        plan->shapes[s] = shapes[s];
        plan->axes[s] = axes[s];
        plan->views[s] = *views[s];
        single[s] = views[s]->type == OPL_FLOAT32 || views[s]->type == OPL_FLOAT16;
    }
    plan->sides[SIDE_INPUT].trajectories = windows.form;
    plan->options = *options;
    if (options->parameters)
        TRY(parameters_copy(options->parameters, &plan->parameters));
    TRY(options->spread ? spread_plan_create(plan->model, shapes, options, &plan->spreads)
                        : plan->model->kind->plan(plan->model, shapes, single, options, &plan->kind_plan));
    return watcher_create(plan->model, shapes, options, &plan->watcher);
}

opl_status opl_plan_create(const opl_model *model, const opl_view *inputs, const opl_view *predictions,
                           const opl_options *options, opl_plan **plan)
{
    REQUIRE(model);
    REQUIRE(inputs);
    REQUIRE(predictions);
    REQUIRE(plan);
    opl_options chosen;
    TRY(options_read(options, &chosen));
    opl_plan *made;
    ALLOCATE(made, 1);
    made->model = model;
    opl_status status = prepare(made, (const opl_view *[]){inputs, predictions}, &chosen);
    return HAND_OVER(status, made, plan, opl_plan_free);
}

opl_status opl_plan_set_parameters(opl_plan *plan, const opl_view *parameters)
{
    REQUIRE(plan);
    REQUIRE(parameters);
    opl_source source;
    void *earlier = plan->parameters.data;
    TRY(source_over_view(parameters, parameters_name, &source));
    TRY(parameters_copy(&source, &plan->parameters));
    free(earlier);
    return OPL_OK;
}

void opl_plan_free(opl_plan *plan)
{
    if (!plan)
        return;
    if (plan->kind_plan)
        plan->model->kind->plan_free(plan->kind_plan);
    spread_plan_free(plan->spreads);
    watcher_free(plan->watcher);
    for (int s = 0; s < 2; s++) {
        free(plan->addresses[s].data);
        placed_coordinates_release(&plan->placed[s]);
    }
    free(plan->parameters.data);
    free(plan);
}

static side_request planned_request(const opl_plan *plan, int s)
{
    static const opl_coordinates uniform[OPL_MAX_AXES];
    return (side_request){.is_output = s == SIDE_OUTPUT,
                          .coordinates = uniform,
                          .trained = &plan->sides[s],
                          .windows = WINDOW_LAST,
                          .trajectories = plan->sides[s].trajectories,
                          .threads = plan->options.threads,
                          .slow = plan->options.backend == OPL_BACKEND_REF};
}

plan_outline plan_outline_of(const opl_plan *plan)
{
    return (plan_outline){
        plan->model,    plan->kind_plan,
        &plan->options, &plan->parameters,
        plan->shapes,   {planned_request(plan, SIDE_INPUT), planned_request(plan, SIDE_OUTPUT)}};
}

static opl_status match_plan(const opl_plan *plan, int s, opl_type type, const field_shape *shape)
{
    const field_shape *planned = &plan->sides[s].shape;
    if (type == plan->views[s].type && memcmp(shape->extents, planned->extents, sizeof shape->extents) == 0)
        return OPL_OK;
    return failure(OPL_ERROR_DATA, "%s is %s on %s, but the plan is for %s on %s; make another plan",
                   side_names[s], opl_type_name(type), shape_grid_text(shape).text,
                   opl_type_name(plan->views[s].type), shape_grid_text(planned).text);
}

static opl_status target_fields(opl_plan *plan, const opl_view *predictions, size_t samples,
                                fast_fields *fields)
{
    side_request request = planned_request(plan, SIDE_OUTPUT);
    layout axes;
    field_shape shape;
    TRY(request_resolve(&request, predictions, side_names[SIDE_OUTPUT], &axes, &shape,
                        &(placed_coordinates){0}));
    TRY(match_plan(plan, SIDE_OUTPUT, predictions->type, &shape));
    if (layout_samples(&axes, predictions) != samples)
        return failure(OPL_ERROR_DATA,
                       "there are %zu inputs but room for %zu predictions; see opl_predict_shape", samples,
                       layout_samples(&axes, predictions));
    if ((!predictions->data && samples) || !view_is_aligned(predictions))
        return failure(OPL_ERROR_ARGUMENT,
                       "the prediction array needs data that is aligned to its element size");
    return fields_of_array(predictions, &axes, &plan->addresses[SIDE_OUTPUT], fields);
}

/* A failed call must write nothing. A kind sees to that within one batch, so the later batches are checked
 * first. */
static opl_status check_later_batches(sample_reader *reader)
{
    fast_fields batch;
    TRY(reader_fetch(reader, 0, reader->count, &batch));
    for (size_t first = batch.count; first < reader->count; first += batch.count) {
        TRY(reader_fetch(reader, first, reader->count - first, &batch));
        TRY(reader_require_finite(reader, &batch, first));
    }
    return OPL_OK;
}

/* The predictions' missing points are marked already. */
static opl_status refuse_overflow(const opl_plan *plan, const bool *mask, const fast_fields *predictions)
{
    const model_kind *kind = plan->model->kind;
    if (!plan->options.finite_predictions ||
        (!plan->spreads && kind->stayed_finite && kind->stayed_finite(plan->kind_plan)))
        return OPL_OK;
    size_t bad;
    TRY(mask_find_faults(mask, predictions, &plan->shapes[SIDE_OUTPUT], &bad, &(mask_faults){0}));
    if (bad == predictions->count)
        return OPL_OK;
    return failure(OPL_ERROR_NUMERIC, "the predictions overflow; rescale the inputs%s",
                   predictions->single ? ", or use --precision double" : "");
}

static opl_status predict_all(opl_plan *plan, sample_reader *reader, const opl_view *predictions)
{
    fast_fields targets;
    sample_batch batch;
    TRY(match_plan(plan, SIDE_INPUT, reader->source->shape.type, &reader->shape));
    TRY(target_fields(plan, predictions, reader->count, &targets));
    if (reader->count == 0)
        return OPL_OK;
    if (!plan->options.progress)
        reader->samples_per_read = reader->count;
    reader->stored = reader->shape = plan->shapes[SIDE_INPUT]; /* a call gives no coordinates */
    AUTO_FREE bool *mask = NULL;
    TRY(missing_expect(reader, &plan->model->sides[SIDE_INPUT]));
    TRY(masks_of_predictions(plan->model, reader, &plan->shapes[SIDE_OUTPUT], &plan->options, &mask));
    if (!plan->options.scratch_predictions)
        TRY(check_later_batches(reader));
    opl_status overflow = OPL_OK;
    for (size_t first = 0; first < reader->count; first += batch.inputs.count) {
        TRY(progress_report(&plan->options, "predicting", first, reader->count));
        TRY(reader_fetch_inputs(reader, first, reader->count - first, &batch));
        fast_fields part = fields_slice(&targets, first, batch.inputs.count);
        TRY(plan->spreads ? spread_batch(plan->spreads, reader, &batch, &part)
                          : predict_batch(plan->model, plan->kind_plan, reader, &batch, &part));
        TRY(watcher_see(plan->watcher, reader, &batch));
        TRY(masks_mark_predictions(plan->model, mask, &part, &plan->shapes[SIDE_OUTPUT]));
        overflow = overflow == OPL_OK ? refuse_overflow(plan, mask, &part) : overflow;
    }
    watcher_warn(plan->watcher, side_names[SIDE_INPUT], &reader->windows); /* it may explain an overflow */
    return overflow;
}

static bool is_as_planned(const opl_plan *plan, int s, const opl_view *view)
{
    const opl_view *planned = &plan->views[s];
    return view->data && !plan->sides[s].trajectories.history && view->type == planned->type &&
           (view->type == OPL_FLOAT64 || view->type == OPL_FLOAT32) && view->rank == planned->rank &&
           memcmp(view->extents, planned->extents, (size_t)view->rank * sizeof(size_t)) == 0 &&
           layout_samples(&plan->axes[s], view) == 1 && view_is_aligned(view);
}

/* A shortcut without a reader for one sample, as a simulation's time loop asks for. False leaves the call to
 * the general path, which also sets any error message. */
static bool predict_single(opl_plan *plan, const opl_view *const views[2])
{
    const side *trained = plan->model->sides;
    if (plan->spreads || plan->parameters.data || trained->parameters || trained[0].has_missing ||
        trained[1].has_missing)
        return false;
    fast_fields fields[2];
    for (int s = 0; s < 2; s++)
        if (!is_as_planned(plan, s, views[s]) ||
            fields_of_array(views[s], &plan->axes[s], &plan->addresses[s], &fields[s]) != OPL_OK)
            return false;
    sample_batch batch = {.inputs = fields[0]};
    if (plan->model->kind->predict(plan->kind_plan, &batch, &fields[1]) != OPL_OK ||
        refuse_overflow(plan, NULL, &fields[1]) != OPL_OK ||
        watcher_see_one(plan->watcher, &batch, 0, 0, 1) != OPL_OK)
        return false;
    watcher_warn(plan->watcher, side_names[SIDE_INPUT], NULL);
    return true;
}

opl_status opl_plan_predict(opl_plan *plan, const opl_view *inputs, const opl_view *predictions)
{
    REQUIRE(plan);
    REQUIRE(inputs);
    REQUIRE(predictions);
    if (predict_single(plan, (const opl_view *[]){inputs, predictions}))
        return OPL_OK;
    opl_source source, parameters;
    TRY(source_over_view(inputs, side_names[SIDE_INPUT], &source));
    side_request request = planned_request(plan, SIDE_INPUT);
    RELEASED_BY(reader_close) sample_reader reader = {0};
    TRY(reader_open(&reader, &source, &request));
    if (plan->parameters.data)
        TRY(source_over_view(&plan->parameters, parameters_name, &parameters));
    TRY(parameters_attach(&reader, plan->parameters.data ? &parameters : NULL, plan->model->sides));
    return predict_all(plan, &reader, predictions);
}

opl_status opl_predict(const opl_model *model, const opl_view *inputs, const opl_options *options,
                       const opl_view *predictions)
{
    opl_plan *plan = NULL;
    TRY(opl_plan_create(model, inputs, predictions, options, &plan));
    opl_status status = opl_plan_predict(plan, inputs, predictions);
    opl_plan_free(plan);
    return status;
}
