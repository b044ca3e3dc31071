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
    for (size_t k = 0; k < points; k++)
        gauge->area += gauge->cells[k];
    return OPL_OK;
}

void gauge_release(input_gauge *gauge)
{
    free(gauge->cells);
}

/* The terms of a sum over the points. Those of missing points are NaN. */
typedef struct {
    const double *values, *others, *cells;
    double mean;
} operands;
typedef double (*term_of)(const operands *of, size_t k);

static double weighted_value(const operands *of, size_t k)
{
    return of->cells[k] * of->values[k];
}

static double weighted_square(const operands *of, size_t k)
{
    return of->cells[k] * (of->values[k] - of->mean) * (of->values[k] - of->mean);
}

static double squared_step(const operands *of, size_t k)
{
    return (of->others[k] - of->values[k]) * (of->others[k] - of->values[k]);
}

/* Leaves out the missing terms, and if there are any sets *present to the others' cells, or their number. Most fields
 * have none, so it first sums them all, in parts that do not wait for each other. */
static inline double sum_present(term_of term, const operands *of, size_t count, double *present)
{
    double parts[4] = {0};
    size_t k = 0;
    for (; k + 4 <= count; k += 4)
#pragma GCC unroll 4
        for (size_t j = 0; j < 4; j++)
            parts[j] += term(of, k + j);
    double sum = (parts[0] + parts[2]) + (parts[1] + parts[3]);
    for (; k < count; k++)
        sum += term(of, k);
    if (!isnan(sum))
        return sum;
    sum = *present = 0;
    for (k = 0; k < count; k++)
        if (!isnan(term(of, k))) {
            sum += term(of, k);
            *present += of->cells ? of->cells[k] : 1;
        }
    return sum;
}

static double roughness_of(const input_gauge *gauge, const double *values)
{
    const field_shape *shape = &gauge->shape;
    size_t points = shape_points(shape), block = points;
    double squares = 0, pairs = 0;
    for (int a = 0; shape_has_space_axes(shape) && a < shape->axes; block /= (size_t)shape->extents[a++]) {
        size_t stride = block / (size_t)shape->extents[a] * (size_t)(gauge->skipped[a] + 1);
        for (const double *at = values; stride < block && at < values + points; at += block) {
            double present = (double)(block - stride);
            squares += sum_present(squared_step, &(operands){at, at + stride}, block - stride, &present);
            pairs += present;
        }
    }
    return pairs > 0 ? sqrt(squares / pairs) : 0;
}

static void measure_channel(const input_gauge *gauge, const double *values, double *traits)
{
    size_t points = shape_points(&gauge->shape);
    operands of = {values, .cells = gauge->cells};
    double area = gauge->area, sum = sum_present(weighted_value, &of, points, &area);
    traits[TRAIT_MEAN] = of.mean = area > 0 ? sum / area : 0;
    double squares = sum_present(weighted_square, &of, points, &(double){0});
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
