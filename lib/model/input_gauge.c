#include "model/input_gauge.h"
#include "model/uneven_axes.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* From halfway to the point before, to halfway to the next. */
static double cell_width(const field_shape *grid, int axis, int j)
{
    int last = grid->extents[axis] - 1;
    if (last == 0 || (!grid->coordinates[axis] && grid->points[axis] != OPL_POINTS_CLOSED))
        return 1.0 / grid->extents[axis];
    return (shape_position(grid, axis, j + (j < last)) - shape_position(grid, axis, j - (j > 0))) / 2;
}

opl_status gauge_create(const opl_model *model, const field_shape shapes[2], const opl_options *options,
                        input_gauge *gauge)
{
    *gauge = (input_gauge){shapes[SIDE_INPUT], (size_t)model->sides[SIDE_INPUT].parameters};
    field_shape grids[2];
    TRY(uneven_axes_resolve(model, shapes, options, grids));
    gauge->is_uniform = shape_is_uniform(grids);
    size_t points = shape_points(grids), values = shape_values(grids), filled = 1;
    ALLOCATE(gauge->cells, points + values + trait_count(model));
    gauge->field = gauge->cells + points;
    gauge->traits = gauge->field + values;
    gauge->cells[0] = 1;
    for (int a = grids->axes - 1; a >= 0; filled *= (size_t)grids->extents[a--])
        for (int j = grids->extents[a] - 1; j >= 0; j--) {
            double width = cell_width(grids, a, j);
            for (size_t k = 0; k < filled; k++)
                gauge->cells[(size_t)j * filled + k] = width * gauge->cells[k];
        }
    return OPL_OK;
}

void gauge_release(input_gauge *gauge)
{
    free(gauge->cells);
}

static double roughness_of(const input_gauge *gauge, const double *values)
{
    const field_shape *shape = &gauge->shape;
    size_t points = shape_points(shape), block = points;
    double squares = 0, pairs = 0;
    for (int a = 0; shape_has_space_axes(shape) && a < shape->axes; block /= (size_t)shape->extents[a++]) {
        size_t stride = block / (size_t)shape->extents[a] * (size_t)(gauge->skipped[a] + 1);
        for (const double *at = values; at < values + points; at += block)
#pragma omp simd reduction(+ : squares, pairs)
            for (size_t k = stride; k < block; k++) {
                double step = at[k] - at[k - stride], square = step * step;
                squares += isnan(square) ? 0 : square;
                pairs += isnan(square) ? 0.0 : 1.0;
            }
    }
    return pairs > 0 ? sqrt(squares / pairs) : 0;
}

static void measure_channel(const input_gauge *gauge, const double *values, double *traits)
{
    size_t points = shape_points(&gauge->shape);
    double area = 0, sum = 0, squares = 0;
#pragma omp simd reduction(+ : area, sum)
    for (size_t k = 0; k < points; k++) {
        double cell = gauge->cells[k], term = cell * values[k];
        area += isnan(term) ? 0 : cell;
        sum += isnan(term) ? 0 : term;
    }
    double mean = area > 0 ? sum / area : 0;
#pragma omp simd reduction(+ : squares)
    for (size_t k = 0; k < points; k++) {
        double term = gauge->cells[k] * (values[k] - mean) * (values[k] - mean);
        squares += isnan(term) ? 0 : term;
    }
    traits[TRAIT_MEAN] = mean;
    traits[TRAIT_AMPLITUDE] = area > 0 ? sqrt(squares / area) : 0;
    traits[TRAIT_ROUGHNESS] = roughness_of(gauge, values);
}

void gauge_measure(const input_gauge *gauge, const sample_batch *batch, size_t i)
{
    size_t points = shape_points(&gauge->shape), channels = (size_t)gauge->shape.channels;
    fields_load(&batch->inputs, &gauge->shape, i, gauge->field);
    for (size_t c = 0; c < channels; c++)
        measure_channel(gauge, gauge->field + c * points, gauge->traits + c * TRAITS);
    if (gauge->parameters)
        memcpy(gauge->traits + channels * TRAITS, batch->parameters.samples[i],
               gauge->parameters * sizeof(double));
}

/* Stored fingerprints depend on this function. */
static uint64_t mix_in(uint64_t hash, const double *values, size_t count)
{
    for (size_t k = 0; k < count; k++) {
        float value = isnan(values[k]) ? 0 : (float)values[k];
        uint32_t bits;
        memcpy(&bits, &value, sizeof bits);
        hash = (hash ^ hash >> 32 ^ bits) * 0x9e3779b97f4a7c15U;
    }
    return hash;
}

double gauge_fingerprint(const input_gauge *gauge)
{
    uint64_t hash = mix_in(1, gauge->field, shape_values(&gauge->shape));
    return (double)(mix_in(hash, gauge->traits + (size_t)gauge->shape.channels * TRAITS, gauge->parameters) >>
                    12);
}
