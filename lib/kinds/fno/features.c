#include "kinds/fno/features.h"
#include <math.h>

size_t field_features(const fno_design *design)
{
    return (size_t)design->inputs * (design->marks_missing ? 2 : 1);
}

size_t features_room(const fno_design *design, const field_shape *working)
{
    return size_product(size_max(field_features(design), (size_t)design->outputs), shape_points(working));
}

double parameter_of(const sample_batch *batch, size_t sample, int j)
{
    return fields_value(&batch->parameters, sample, j * batch->parameters.strides[0]);
}

static void scale_channels(const fno_model *model, size_t points, double *field)
{
    size_t values = points * (size_t)model->design.inputs;
    for (int c = 0; c < model->design.inputs; c++) {
        double mean = model->means[SIDE_INPUT][c], scale = model->scales[SIDE_INPUT][c];
        double *channel = field + (size_t)c * points;
#pragma omp simd
        for (size_t p = 0; p < points; p++)
            channel[p] = (channel[p] - mean) / scale;
    }
    for (size_t k = 0; model->design.marks_missing && k < values; k++) {
        field[values + k] = !isnan(field[k]);
        field[k] = isnan(field[k]) ? 0 : field[k];
    }
}

double *features_form(const fno_model *model, const interpolation *to_working, const working_grid *grid,
                      const sample_batch *batch, size_t sample, double *const rooms[2], float *features)
{
    const fno_design *design = &model->design;
    size_t count = (size_t)fno_features(design), fields = field_features(design);
    size_t whole = shape_points(&to_working->to);
    scale_channels(model, shape_points(&to_working->from), rooms[0]);
    double *scaled = interpolate(to_working, fields, rooms);
    for (size_t f = 0; f < fields; f++, features++)
        for (size_t p = 0; p < grid->points; p++)
            features[p * count] = (float)scaled[f * whole + grid->picks[p]];
    for (int j = 0, c = design->inputs; j < design->parameters; j++, c++, features++) {
        double value =
            (parameter_of(batch, sample, j) - model->means[SIDE_INPUT][c]) / model->scales[SIDE_INPUT][c];
        for (size_t p = 0; p < grid->points; p++)
            features[p * count] = (float)value;
    }
    for (size_t f = 0; f < grid->position_count; f++, features++)
        for (size_t p = 0; p < grid->points; p++)
            features[p * count] = grid->positions[p * grid->position_count + f];
    return scaled;
}
