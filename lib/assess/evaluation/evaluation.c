/* The evaluation as callers see it. */
#include "assess/evaluation/evaluation.h"
#include "data/view.h"
#include "oplearn/predict.h"
#include "support/options.h"
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void *evaluation_add_array(opl_evaluation *evaluation, opl_view shape, const char *name_format, ...)
{
    shape.data = allocate(view_elements(&shape), opl_type_size(shape.type));
    if (!shape.data)
        return NULL;
    archive_array *array = &evaluation->arrays[evaluation->array_count++];
    array->view = shape;
    va_list values;
    va_start(values, name_format);
    vsnprintf(array->name, sizeof array->name, name_format, values);
    va_end(values);
    return shape.data;
}

static const char *name_on(const side *described, int channel)
{
    const json_t *dimension = side_dimension(described, 'c', 0);
    const char *name = label_text(json_array_get(json_object_get(dimension, "variables"), channel), "name");
    if (!*name && described->shape.channels == 1)
        name = label_text(described->labels, "name");
    return *name ? name : json_string_value(json_array_get(json_object_get(dimension, "texts"), channel));
}

const char *evaluation_channel_name(const evaluation_job *job, int side_index, int channel)
{
    side given = reader_side(side_index == SIDE_INPUT ? &job->pairs->input : &job->pairs->output);
    const char *name = name_on(&given, channel);
    return name ? name : name_on(&job->model->sides[side_index], channel);
}

static opl_status measure_rollout(const evaluation_job *job, opl_source *trajectories, json_t **list)
{
    size_t steps = job->request.steps;
    AUTO_FREE double *errors = allocate(steps, sizeof *errors);
    if (!errors)
        return failure(OPL_ERROR_MEMORY, "--steps %zu is more than memory holds; give fewer", steps);
    TRY(opl_evaluate_steps(job->model, trajectories, steps, job->options, errors));
    *list = json_array();
    for (size_t t = 0; t < steps; t++)
        json_push(list, json_finite(errors[t]));
    return *list ? OPL_OK : out_of_memory();
}

static opl_status evaluate(evaluation_job *job, opl_source *inputs, opl_source *outputs)
{
    json_auto_t *steps = NULL;
    opl_options opening = *job->options;
    if (job->request.steps) {
        TRY(measure_rollout(job, inputs, &steps));
        opening.warning = NULL; /* the rollout has given those about the data */
    }
    TRY(pairs_open(job->pairs, inputs, outputs, &opening, job->model->sides));
    TRY(evaluation_place_samples(job));
    TRY(evaluation_measure(job));
    if (steps)
        TRY(json_put(job->result->report, "steps", json_incref(steps)));
    return job->request.examples ? evaluation_keep_examples(job) : OPL_OK;
}

opl_status opl_evaluation_create(const opl_model *model, opl_source *inputs, opl_source *outputs,
                                 const opl_evaluation_request *request, const opl_options *options,
                                 opl_evaluation **evaluation)
{
    REQUIRE(model);
    REQUIRE(inputs);
    REQUIRE(evaluation);
    opl_options chosen;
    TRY(options_read(options, &chosen));
    RELEASED_BY(pairs_close) sample_pairs pairs = {0};
    evaluation_job job = {model, &pairs, &chosen};
    TRY(sized_struct_read(request, "opl_evaluation_request", &job.request, sizeof job.request));
    if (job.request.steps && outputs)
        return failure(
            OPL_ERROR_ARGUMENT,
            "--steps is for trajectories; give one array, with an s for the steps in its --layout");
    ALLOCATE(job.result, 1);
    return HAND_OVER(evaluate(&job, inputs, outputs), job.result, evaluation, opl_evaluation_free);
}

opl_status opl_evaluation_describe(const opl_evaluation *evaluation, char **json)
{
    REQUIRE(evaluation);
    REQUIRE(json);
    return json_text(evaluation->report, json);
}

opl_status opl_evaluation_array(const opl_evaluation *evaluation, const char *name, opl_view *array)
{
    REQUIRE(evaluation);
    REQUIRE(name);
    REQUIRE(array);
    for (size_t i = 0; i < evaluation->array_count; i++)
        if (strcmp(evaluation->arrays[i].name, name) == 0) {
            *array = evaluation->arrays[i].view;
            return OPL_OK;
        }
    return failure(OPL_ERROR_ARGUMENT,
                   "this evaluation has no array '%s'; some are kept only if its request asks for them",
                   name);
}

const char *opl_evaluation_column_name(const opl_evaluation *evaluation, size_t index)
{
    return evaluation && index < evaluation->column_count ? evaluation->arrays[index].name : NULL;
}

void opl_evaluation_free(opl_evaluation *evaluation)
{
    if (!evaluation)
        return;
    json_decref(evaluation->report);
    for (size_t i = 0; i < evaluation->array_count; i++)
        free(evaluation->arrays[i].view.data);
    free(evaluation);
}
