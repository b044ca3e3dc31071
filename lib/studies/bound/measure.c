#include "studies/bound/measure.h"
#include "data/view.h"
#include "kinds/fourier/problem.h"
#include "kinds/registry.h"
#include <limits.h>
#include <math.h>
#include <stdlib.h>

enum { COEFFICIENTS_AT_ONCE = 1 << 18 };

static opl_status require_scalar_grid(const sample_reader *reader, int axes)
{
    const char *name = reader->source->name;
    if (reader->shape.channels != 1)
        return failure(OPL_ERROR_DATA,
                       "%s has %d channels, and the theorems are about one; slice the others away", name,
                       reader->shape.channels);
    if (reader->shape.axes != axes)
        return failure(OPL_ERROR_DATA,
                       "%s has %d space axes but the inputs have %d; slice the extra ones away", name,
                       reader->shape.axes, axes);
    if (!shape_is_uniform(&reader->shape))
        return failure(OPL_ERROR_DATA, "%s: the theorems need a uniform grid; leave the coordinates out",
                       name);
    return OPL_OK;
}

opl_status measure_grid(const sample_pairs *pairs, int *grid)
{
    const sample_reader *readers[] = {&pairs->input, &pairs->output};
    *grid = INT_MAX;
    for (int side_index = 0; side_index < 2; side_index++) {
        const field_shape *shape = &readers[side_index]->shape;
        TRY(require_scalar_grid(readers[side_index], pairs->input.shape.axes));
        for (int a = 0; a < shape->axes; a++)
            *grid = shape_intervals(shape, a) < *grid ? shape_intervals(shape, a) : *grid;
    }
    return OPL_OK;
}

typedef struct {
    const transform_operations *operations;
    void *transform;
    size_t modes, at_once;
    double *weights; /* of each mode's |c|^2 in the squared norm */
    bool *is_coarse;
    double rounding; /* the share of a field's energy that rounding can put on one mode */
    double complex *coefficients;
    double *energies;
    double largest, largest_coarse; /* squared */
} norm_meter;

static opl_status meter_open(norm_meter *meter, const sample_reader *reader, int smoothness,
                             const opl_options *options)
{
    fast_grid grid = fourier_grid(&reader->shape, false, options);
    int modes[OPL_MAX_AXES];
    for (int a = 0; a < grid.axes; a++)
        modes[a] = grid.extents[a] / 2;
    meter->operations = fourier_backend_for(options)->transform;
    meter->modes = fourier_half_count(grid.axes, modes);
    meter->at_once = size_max(COEFFICIENTS_AT_ONCE / meter->modes, 1);
    meter->rounding = 256 * pow(reader_roundoff(reader), 2) / (double)fourier_grid_points(&grid);
    ALLOCATE(meter->weights, meter->modes);
    ALLOCATE(meter->is_coarse, meter->modes);
    ALLOCATE(meter->coefficients, meter->at_once * meter->modes);
    ALLOCATE(meter->energies, meter->at_once);
    for (size_t h = 0; h < meter->modes; h++) {
        int mode[OPL_MAX_AXES];
        fourier_mode_at(grid.axes, modes, h, mode);
        meter->weights[h] = h == 0 ? 1 : 2;
        meter->is_coarse[h] = true;
        for (int a = 0; a < grid.axes; a++) {
            meter->weights[h] *= sobolev_weight(mode[a], smoothness);
            meter->is_coarse[h] &= abs(mode[a]) <= modes[a] / 2;
        }
    }
    return meter->operations->create(&grid, modes, options, &meter->transform);
}

/* Modes at the level of rounding are left out: derivatives would magnify them past everything else. */
static opl_status meter_add(norm_meter *meter, const fast_fields *fields)
{
    TRY(meter->operations->run(meter->transform, fields, meter->coefficients, meter->energies));
    for (size_t i = 0; i < fields->count; i++) {
        double sum = 0, coarse_sum = 0, floor = meter->rounding * meter->energies[i];
        for (size_t h = 0; h < meter->modes; h++) {
            double complex c = meter->coefficients[i * meter->modes + h];
            double power = creal(c) * creal(c) + cimag(c) * cimag(c);
            double term = power > floor ? power * meter->weights[h] : 0;
            sum += term;
            coarse_sum += meter->is_coarse[h] ? term : 0;
        }
        meter->largest = fmax(meter->largest, sum);
        meter->largest_coarse = fmax(meter->largest_coarse, coarse_sum);
    }
    return OPL_OK;
}

typedef struct {
    const sample_pairs *pairs;
    norm_meter sides[2];
} pair_meter;

static void meters_close(pair_meter *meters)
{
    for (norm_meter *meter = meters->sides; meter < meters->sides + 2; meter++) {
        if (meter->transform)
            meter->operations->free(meter->transform);
        free(meter->weights);
        free(meter->is_coarse);
        free(meter->coefficients);
        free(meter->energies);
    }
}

static opl_status measure_batch(void *context, const sample_batch *batch)
{
    pair_meter *meters = context;
    TRY(pairs_require_finite(meters->pairs, batch));
    opl_status status = meter_add(&meters->sides[SIDE_INPUT], &batch->inputs);
    if (status == OPL_OK)
        status = meter_add(&meters->sides[SIDE_OUTPUT], &batch->outputs);
    return status == OPL_ERROR_DATA ? pairs_blame_values(meters->pairs, batch) : status;
}

opl_status measure_norm(sample_pairs *pairs, int smoothness, const opl_options *options, double *norm,
                        double *coarse_norm)
{
    RELEASED_BY(meters_close) pair_meter meters = {.pairs = pairs};
    norm_meter *input = &meters.sides[SIDE_INPUT], *output = &meters.sides[SIDE_OUTPUT];
    TRY(meter_open(input, &pairs->input, smoothness, options));
    TRY(meter_open(output, &pairs->output, smoothness, options));
    TRY(pairs_for_each(pairs, size_min(input->at_once, output->at_once), options, "measuring norms",
                       measure_batch, &meters));
    *norm = sqrt(fmax(input->largest, output->largest));
    *coarse_norm = sqrt(fmax(input->largest_coarse, output->largest_coarse));
    return OPL_OK;
}

opl_status measure_multiplier(sample_pairs *pairs, int modes, const opl_options *options, double *largest)
{
    opl_options plain = *options;
    plain.modes = (opl_per_axis){1, {modes}};
    opl_model *model;
    const model_kind *kind;
    TRY(kind_for(&plain, &kind));
    TRY(model_fit(kind, pairs, &plain, &model));
    const opl_view *multiplier = model_find_array(model, "multiplier");
    *largest = 0;
    for (size_t i = 0; i < view_elements(multiplier); i++)
        *largest = fmax(*largest, cabs(((const double complex *)multiplier->data)[i]));
    opl_model_free(model);
    return OPL_OK;
}
