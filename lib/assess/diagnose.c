/* The diagnosis as callers see it, for any kind of model. */
#include "oplearn/diagnose.h"
#include "assess/hunch.h"
#include "data/missing.h"
#include "kinds/registry.h"
#include "model/masks.h"
#include "model/prediction.h"
#include "support/options.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { HIDING_RATIO = 30 };

struct opl_diagnosis {
    json_t *report;
    field_shape shape; /* of the example */
    field_buffer truth, prediction;
};

static opl_status predict_example(const findings *found, sample_pairs *pairs, const opl_options *options,
                                  opl_diagnosis *diagnosis)
{
    const field_shape shapes[2] = {pairs->input.shape, pairs->output.shape};
    sample_batch batch;
    diagnosis->shape = shapes[SIDE_OUTPUT];
    TRY(field_buffer_reserve(&diagnosis->truth, &diagnosis->shape, 1, false));
    TRY(field_buffer_reserve(&diagnosis->prediction, &diagnosis->shape, 1, false));
    TRY(pairs_fetch(pairs, found->example, 1, &batch));
    fields_load(&batch.outputs, &diagnosis->shape, 0, diagnosis->truth.values.data);

    void *plan = NULL;
    TRY(found->model->kind->plan(found->model, shapes, (bool[]){pairs->input.single, false}, options, &plan));
    opl_status status =
        predict_batch(found->model, plan, &pairs->input, &batch, &diagnosis->prediction.fields);
    found->model->kind->plan_free(plan);
    TRY(status);
    return masks_mark_predictions(found->model, pairs->output.mask.fetched, &diagnosis->prediction.fields,
                                  &diagnosis->shape);
}

/* The root of a channel's variance over the points that the example's output has. */
static double deviation_of(const opl_diagnosis *diagnosis, int channel)
{
    size_t points = shape_points(&diagnosis->shape);
    const double *values = (const double *)diagnosis->truth.values.data + (size_t)channel * points;
    double count = 0, mean = 0, squares = 0;
    for (size_t i = 0; i < points; i++) {
        if (isnan(values[i]))
            continue;
        double change = values[i] - mean;
        mean += change / ++count;
        squares += change * (values[i] - mean);
    }
    return sqrt(squares / count);
}

/* A number has no points to vary over, so its deviation is over the samples. */
static opl_status deviations_of_columns(sample_pairs *pairs, double *deviations)
{
    size_t columns = (size_t)pairs->output.shape.channels;
    AUTO_FREE double *row = NULL;
    ALLOCATE(row, 2 * columns);
    double *means = row + columns;
    for (size_t i = 0; i < pairs->count; i++) {
        fast_fields fields;
        TRY(reader_fetch(&pairs->output, i, pairs->count - i, &fields));
        fields_load(&fields, &pairs->output.shape, 0, row);
        for (size_t c = 0; c < columns; c++) {
            double change = row[c] - means[c];
            means[c] += change / (double)(i + 1);
            deviations[c] += change * (row[c] - means[c]);
        }
    }
    for (size_t c = 0; c < columns; c++)
        deviations[c] = sqrt(deviations[c] / (double)pairs->count);
    return OPL_OK;
}

/* An mse is a mean over channels in their own units, so it says nothing of a much smaller one. */
static opl_status warn_of_hidden_channel(sample_pairs *pairs, const opl_diagnosis *diagnosis)
{
    AUTO_FREE double *of_columns = NULL;
    if (diagnosis->shape.axes == 0) {
        ALLOCATE(of_columns, (size_t)diagnosis->shape.channels);
        TRY(deviations_of_columns(pairs, of_columns));
    }
    int smallest = 0, largest = 0;
    double least = INFINITY, greatest = 0;
    for (int c = 0; diagnosis->shape.channels > 1 && c < diagnosis->shape.channels; c++) {
        double deviation = of_columns ? of_columns[c] : deviation_of(diagnosis, c);
        if (deviation > 0 && deviation < least)
            least = deviation, smallest = c;
        if (deviation > greatest)
            greatest = deviation, largest = c;
    }
    if (greatest < HIDING_RATIO * least)
        return OPL_OK;
    return report_warn(diagnosis->report, "unequal_channels", SIDE_OUTPUT,
                       "output channel %d varies about %.0e times as much as channel %d, so these errors and "
                       "the advice say little of the smaller; to diagnose that, give it alone as the outputs",
                       largest, greatest / least, smallest);
}

static opl_status diagnose_pairs(sample_pairs *pairs, opl_options *options, findings *found,
                                 opl_diagnosis *diagnosis)
{
    const model_kind *kind;
    TRY(missing_find(pairs, options));
    TRY(kind_for_pairs(pairs, options, &kind));
    if (!kind->diagnose)
        return failure(OPL_ERROR_UNSUPPORTED,
                       "diagnose does not cover %s models; fit one, and eval it on other samples",
                       kind->name);
    found->report = diagnosis->report =
        json_pack("{sssIs[]}", "kind", kind->name, "samples", (json_int_t)pairs->total, "warnings");
    if (!found->report)
        return out_of_memory();
    if (pairs->output.shape.is_mesh)
        TRY(json_put(found->report, "outputs_on_mesh", json_true()));
    TRY(kind->diagnose(pairs, options, found));
    pairs_restore_grid(pairs);
    TRY(json_put(found->report, "example", json_integer((json_int_t)found->example)));
    TRY(predict_example(found, pairs, options, diagnosis));
    return warn_of_hidden_channel(pairs, diagnosis);
}

opl_status opl_diagnose_sources(opl_source *inputs, opl_source *outputs, const opl_options *options,
                                opl_diagnosis **diagnosis)
{
    REQUIRE(inputs);
    REQUIRE(diagnosis);
    opl_options chosen;
    TRY(options_read(options, &chosen));
    if (chosen.automatic || chosen.effort > 0 || chosen.coverage > 0)
        return failure(OPL_ERROR_ARGUMENT,
                       "--auto, --effort and --coverage are for fit; to diagnose the model "
                       "that it chooses, give the flags that it prints");
    chosen.team = NULL;
    const opl_options given = chosen;
    RELEASED_BY(pairs_close) sample_pairs pairs = {0};
    TRY(pairs_open(&pairs, inputs, outputs, &chosen, NULL));
    opl_diagnosis *made;
    ALLOCATE(made, 1);
    findings found = {.given = &given};
    opl_status status = diagnose_pairs(&pairs, &chosen, &found, made);
    if (status == OPL_OK && found.points_to_search && found.hunch.lead)
        status = hunch_try(&pairs, inputs, outputs, &chosen, &found);
    opl_model_free(found.model);
    return HAND_OVER(status, made, diagnosis, opl_diagnosis_free);
}

opl_status opl_diagnose(const opl_view *inputs, const opl_view *outputs, const opl_options *options,
                        opl_diagnosis **diagnosis)
{
    opl_source sources[2];
    TRY(sources_over_views(inputs, outputs, sources));
    return opl_diagnose_sources(&sources[0], outputs ? &sources[1] : NULL, options, diagnosis);
}

opl_status opl_diagnosis_term(const opl_diagnosis *diagnosis, const char *name, double *value,
                              double *standard_error)
{
    REQUIRE(diagnosis);
    REQUIRE(name);
    REQUIRE(value);
    const json_t *error = json_object_get(json_object_get(diagnosis->report, "standard_errors"), name);
    if (!error)
        return failure(OPL_ERROR_ARGUMENT,
                       "this diagnosis has no term '%s'; its report lists them under standard_errors", name);
    *value = json_number_at(diagnosis->report, name);
    if (standard_error)
        *standard_error = json_is_number(error) ? json_number_value(error) : NAN;
    return OPL_OK;
}

opl_status opl_diagnosis_describe(const opl_diagnosis *diagnosis, char **json)
{
    REQUIRE(diagnosis);
    REQUIRE(json);
    return json_text(diagnosis->report, json);
}

opl_status opl_diagnosis_array(const opl_diagnosis *diagnosis, const char *name, opl_view *array)
{
    REQUIRE(diagnosis);
    REQUIRE(name);
    REQUIRE(array);
    bool truth = strcmp(name, "truth") == 0;
    if (!truth && strcmp(name, "prediction") != 0)
        return failure(OPL_ERROR_ARGUMENT, "a diagnosis has no array '%s', only truth and prediction", name);
    *array =
        fields_view(truth ? &diagnosis->truth.fields : &diagnosis->prediction.fields, &diagnosis->shape, 0);
    return OPL_OK;
}

void opl_diagnosis_free(opl_diagnosis *diagnosis)
{
    if (!diagnosis)
        return;
    json_decref(diagnosis->report);
    field_buffer_release(&diagnosis->truth);
    field_buffer_release(&diagnosis->prediction);
    free(diagnosis);
}
