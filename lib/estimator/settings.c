#include "estimator/settings.h"
#include "model/stored_options.h"
#include <math.h>

solve_request solve_request_for(const opl_options *options, double roundoff, size_t points)
{
    return (solve_request){.bias = options->bias != 0,
                           .bound = options->bound > 0 ? options->bound : INFINITY,
                           .ridge = options->ridge,
                           .rcond = options->rcond,
                           .roundoff = roundoff,
                           .points = points};
}

void solve_options_restore(const opl_model *model, opl_options *options)
{
    options_restore(model, SOLVE_OPTIONS, options, NULL);
    options->bias = model_has_bias(model);
}

bool model_has_bias(const opl_model *model)
{
    return model_find_array(model, "bias") || json_is_true(json_object_get(model->settings, "bias"));
}
