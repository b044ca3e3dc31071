#include "kinds/coded/maps/closed_form.h"
#include <math.h>
#include <stdlib.h>

solve_request closed_form_request(const code_pairs *codes, const opl_options *options)
{
    return (solve_request){.bias = options->bias != 0,
                           .bound = options->bound > 0 ? options->bound : INFINITY,
                           .ridge = options->ridge,
                           .rcond = options->rcond,
                           .roundoff = codes->roundoff,
                           .points = codes->points};
}

opl_status closed_form_record(opl_model *model, const solve_request *request)
{
    TRY(json_put(model->settings, "bias", json_boolean(request->bias)));
    TRY(json_put(model->settings, "bound", json_finite(request->bound)));
    TRY(json_put(model->settings, "ridge", json_real(request->ridge)));
    return json_put(model->settings, "rcond", request->rcond > 0 ? json_real(request->rcond) : json_null());
}

bool closed_form_has_bias(const opl_model *model)
{
    return model_find_array(model, "bias") || json_is_true(json_object_get(model->settings, "bias"));
}

solve_request closed_form_recorded(const opl_model *model, const code_pairs *codes)
{
    opl_options options = {.bias = closed_form_has_bias(model),
                           .bound = json_number_value(json_object_get(model->settings, "bound")),
                           .ridge = fmax(0, json_number_value(json_object_get(model->settings, "ridge"))),
                           .rcond = fmax(0, json_number_value(json_object_get(model->settings, "rcond")))};
    return closed_form_request(codes, &options);
}

void add_input_moments(const code_pairs *codes, const code_batch *batch, double *sums)
{
    size_t width = 2 * codes->channels;
    for (size_t r = 0; r < batch->rows; r++)
        for (size_t i = 0; i < width; i++)
            sums[i] += batch->input_moments[r * width + i];
}

/* The rule for a Fourier mode, and on top of it what the factorisation itself can tell from zero. */
opl_status input_floors(const code_pairs *codes, const solve_request *request, double *sums, double *floors)
{
    const code_shape *shape = &codes->shapes[SIDE_INPUT];
    size_t channels = codes->channels, per_channel = shape->size / (size_t)shape->channels;
    double *thresholds;
    ALLOCATE(thresholds, 2 * channels);
    fourier_thresholds(&(fast_moments){.p = (int)channels, .energy = sums, .variance = sums + channels},
                       request, thresholds);
    for (size_t c = 0; c < channels; c++)
        thresholds[c] = hypot(sqrt(thresholds[channels + c]), 0x1p-46 * sqrt(sums[c]));
    for (size_t c = 1; c < channels && shape->channels == 1; c++)
        thresholds[0] = hypot(thresholds[0], thresholds[c]);
    for (size_t j = 0; j < shape->size; j++)
        floors[j] = thresholds[j / per_channel] > 0 ? thresholds[j / per_channel] : 1;
    free(thresholds);
    return OPL_OK;
}
