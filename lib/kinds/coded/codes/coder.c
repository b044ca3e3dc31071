#include "kinds/coded/codes/coder.h"
#include "backend/operations.h"
#include "fast/linalg/products.h"
#include "fast/support/blas_threads.h"
#include "fast/support/buffer.h"
#include "kinds/coded/codes/gaps.h"
#include "ref/linear_map.h"
#include <float.h>
#include <math.h>

opl_status allocate_work(size_t count, double **work)
{
    *work = buffer_zeroed(size_max(count, 1), sizeof **work);
    return *work ? OPL_OK : out_of_memory();
}

/* Encoding starts with the last axis, and decoding ends with it, so the largest array is met along its rows. */
static int axis_in_turn(const coder *c, int turn)
{
    return c->decodes ? turn : c->side->grid.axes - 1 - turn;
}

/* Whether it is a decoder, or the transpose of one. */
static bool has_decoder_factors(const coder *c)
{
    return c->decodes != c->transposed;
}

static opl_status refuse_points(axis_request request, const char *name)
{
    const basis_kind *basis = request.basis;
    int asked = request.modes, carried = -1, refused = asked;
    while (refused - carried > 1) {
        request.modes = carried + (refused - carried) / 2;
        axis_step step = {0};
        opl_status status =
            request.modes < basis->first(request.modes) ? OPL_OK : basis->step(&request, &step);
        axis_step_release(&step);
        if (status != OPL_OK && status != OPL_ERROR_DATA)
            return status;
        *(status == OPL_OK ? &carried : &refused) = request.modes;
    }
    return failure(OPL_ERROR_DATA,
                   "%s: the %d points of space axis %d cannot carry the %s basis up to K = %d, only up to "
                   "%d; use more points, or fit with fewer --modes",
                   name, request.grid->extents[request.axis], request.axis + 1, basis->name, asked, carried);
}

static opl_status create(coder *c, const field_shape *grid, const char *name)
{
    const coded_side *coded = c->side;
    size_t coded_values = side_is_pca(coded) ? shape_values(&coded->grid) : coded->code.size;
    size_t size = c->decodes ? coded_values : shape_values(grid);
    TRY(status_of_fast(fast_blas_reserve()));
    c->from = c->decodes ? coded->code.size : shape_values(grid);
    c->to = c->decodes ? shape_values(grid) : coded->code.size;
    c->given = has_decoder_factors(c) ? coded->grid : *grid;
    for (int turn = 0; turn < grid->axes; turn++) {
        int a = axis_in_turn(c, turn);
        const basis_kind *basis = basis_kind_of(coded->code.bases[a]);
        axis_request request = {grid,       &coded->grid, basis,        a, coded->code.modes[a],
                                c->decodes, c->backend,   c->transposed};
        axis_step *step = &c->steps[a];
        opl_status status = basis->step(&request, step);
        TRY(status == OPL_ERROR_DATA ? refuse_points(request, name) : status);
        if (coded->code.bases[a] == OPL_BASIS_GRID)
            c->scale *= pow(coded->grid.extents[a], has_decoder_factors(c) ? 0.5 : -0.5);
        size = size / step->from * step->to;
        if (size > MAX_FIELD_VALUES)
            return out_of_memory();
        if (step->apply)
            c->between = size_max(c->between, whole_lines(size));
        c->step_work = size_max(c->step_work, whole_lines(step->work));
    }
    return OPL_OK;
}

opl_status encoder_create(const coded_side *coded, const field_shape *grid, opl_backend backend,
                          const char *name, coder *made)
{
    *made = (coder){.side = coded, .backend = backend, .scale = 1};
    return create(made, grid, name);
}

opl_status decoder_create(const coded_side *coded, const field_shape *grid, opl_backend backend, coder *made)
{
    *made = (coder){.side = coded, .decodes = true, .backend = backend, .scale = 1};
    return create(made, grid, "the prediction");
}

opl_status coder_transpose(const coder *c, const field_shape *grid, coder *made)
{
    *made = (coder){.side = c->side,
                    .decodes = !c->decodes,
                    .transposed = true,
                    .backend = c->backend,
                    .scale = 1,
                    .gaps = c->decodes ? c->side->missing : NULL};
    return create(made, grid, "the gradient");
}

void coder_release(coder *c)
{
    for (int a = 0; a < OPL_MAX_AXES; a++)
        axis_step_release(&c->steps[a]);
}

/* One field through every axis's step. */
static void run_steps(const coder *c, const double *in, size_t size, double *out, double *work)
{
    int axes = c->side->grid.axes, left = 0;
    size_t extents[OPL_MAX_AXES];
    for (int a = 0; a < axes; a++) {
        extents[a] = c->steps[a].from;
        left += c->steps[a].apply != NULL;
    }
    for (int turn = 0; turn < axes; turn++) {
        int a = axis_in_turn(c, turn);
        const axis_step *step = &c->steps[a];
        if (!step->apply)
            continue;
        size_t outer = (size_t)c->side->grid.channels, inner = 1;
        for (int b = 0; b < axes; b++)
            *(b < a ? &outer : &inner) *= b == a ? 1 : extents[b];
        double *result = --left == 0 ? out : work + c->step_work + (size_t)(left % 2) * c->between;
        step->apply(step, outer, inner, in, result, work);
        extents[a] = step->to;
        in = result;
    }
    for (size_t i = 0; (in != out || c->scale != 1) && i < size; i++)
        out[i] = c->scale * in[i];
}

static bool fills_gaps(const coder *c)
{
    return c->side->missing && c->between > 0;
}

/* The transpose of run_over_gaps. */
static void run_back_over_gaps(const coder *c, const double *in, size_t size, double *out, double *work)
{
    const bool *missing = c->side->missing;
    double *spare = work + c->step_work + 2 * c->between;
    if (missing && (c->decodes || !fills_gaps(c))) {
        for (size_t i = 0, values = shape_values(&c->side->grid); i < values; i++)
            spare[i] = missing[i] ? 0 : in[i];
        in = spare;
    }
    run_steps(c, in, size, out, work);
    if (fills_gaps(c) && c->gaps)
        gaps_fill_transposed(&c->given, c->gaps, out, spare);
}

/* run_steps, on a side that may have missing points. */
static void run_over_gaps(const coder *c, const double *in, size_t size, double *out, double *work)
{
    const bool *missing = c->side->missing;
    if (c->transposed) {
        run_back_over_gaps(c, in, size, out, work);
        return;
    }
    if (fills_gaps(c)) {
        size_t values = shape_values(&c->given);
        double *filled = work + c->step_work + 2 * c->between;
        for (size_t i = 0; i < values; i++) /* a decoded NaN is an overflow, and no gap */
            filled[i] = !c->decodes ? in[i] : missing[i] ? NAN : isnan(in[i]) ? INFINITY : in[i];
        gaps_fill(&c->given, filled, filled + values);
        in = filled;
    }
    run_steps(c, in, size, out, work);
    for (size_t i = 0; missing && !(c->decodes && fills_gaps(c)) && i < size; i++)
        out[i] = missing[i] ? 0 : out[i];
}

static fast_operand components_of(const coder *c)
{
    return (fast_operand){c->side->components, c->side->code.size, shape_values(&c->side->grid), !c->decodes};
}

static void times_components(const coder *c, size_t rows, const double *in, double *out, double *work)
{
    fast_operand matrix = components_of(c);
    double scale = has_decoder_factors(c) ? 1 : 1 / (double)shape_points(&c->side->grid);
    if (c->backend == OPL_BACKEND_FAST) {
        fast_rows_times(matrix, scale, rows, in, out, work);
        return;
    }
    ref_matrix components = {matrix.values, matrix.rows, matrix.columns};
    size_t from = c->decodes ? matrix.rows : matrix.columns, to = c->decodes ? matrix.columns : matrix.rows;
    for (size_t r = 0; r < rows; r++)
        for (size_t i = 0; i < to; i++)
            *out++ = scale * (c->decodes ? ref_column_times : ref_row_times)(components, i, in + r * from);
}

static void add_mean(const double *restrict mean, double sign, size_t count, const double *in, double *out)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        out[i] = in[i] + sign * mean[i];
}

/* Into the code's units for an encoder, and back for a decoder. */
static void scale_channels(const coder *c, const double *in, double *out)
{
    size_t points = shape_points(&c->side->grid);
    for (size_t channel = 0; channel < (size_t)c->side->grid.channels; channel++) {
        double factor = has_decoder_factors(c) ? c->side->scales[channel] : 1 / c->side->scales[channel];
#pragma omp simd
        for (size_t i = channel * points; i < (channel + 1) * points; i++)
            out[i] = factor * in[i];
    }
}

static size_t steps_work(const coder *c)
{
    size_t filling = fills_gaps(c) ? whole_lines(shape_values(&c->given) + gaps_work(&c->given)) : 0;
    if (c->transposed && c->side->missing)
        filling = size_max(filling, whole_lines(shape_values(&c->side->grid)));
    return c->step_work + 2 * c->between + filling;
}

static void encode_by_components(const coder *c, size_t rows, const double *in, double *out, double *work)
{
    const coded_side *coded = c->side;
    size_t values = shape_values(&coded->grid);
    bool resamples = c->between > 0 || coded->missing, centres = coded->mean && !c->transposed;
    double *products = work + steps_work(c), *fields = products + fast_rows_work(components_of(c));
    for (size_t r = 0; r < rows; r++) {
        double *field = fields + r * values;
        if (resamples)
            run_over_gaps(c, in + r * c->from, values, field, work);
        if (centres)
            add_mean(coded->mean, -1, values, resamples ? field : in + r * values, field);
        if (coded->scales)
            scale_channels(c, resamples || centres ? field : in + r * values, field);
    }
    times_components(c, rows, resamples || centres || coded->scales ? fields : in, out, products);
}

static void decode_by_components(const coder *c, size_t rows, const double *in, double *out, double *work)
{
    size_t values = shape_values(&c->side->grid);
    bool resamples = c->between > 0 || (c->transposed && c->side->missing);
    double *products = work + steps_work(c);
    double *fields = resamples ? products + fast_rows_work(components_of(c)) : out;
    times_components(c, rows, in, fields, products);
    for (size_t r = 0; r < rows; r++) {
        double *field = fields + r * values;
        if (c->side->scales)
            scale_channels(c, field, field);
        if (c->side->mean && !c->transposed)
            add_mean(c->side->mean, 1, values, field, field);
        if (resamples)
            run_over_gaps(c, field, c->to, out + r * c->to, work);
    }
}

void coder_run(const coder *c, size_t rows, const double *in, double *out, double *work)
{
    if (side_is_pca(c->side)) {
        (c->decodes ? decode_by_components : encode_by_components)(c, rows, in, out, work);
        return;
    }
    for (size_t r = 0; r < rows; r++) {
        run_over_gaps(c, in + r * c->from, c->to, out + r * c->to, work);
        if (c->side->scales) /* the values that pca is fitted to */
            scale_channels(c, out + r * c->to, out + r * c->to);
    }
}

size_t coder_work(const coder *c, size_t rows)
{
    size_t work = steps_work(c);
    if (side_is_pca(c->side))
        work += fast_rows_work(components_of(c)) + rows * shape_values(&c->side->grid);
    return whole_lines(work);
}

/* A sum of n terms errs by at most n roundoffs of their sizes, and a function of degree K by about K, through its
 * argument. Both backends err, hence the epsilon, which is two roundoffs; the 8 covers each term's own few. */
double coder_allowance(const coder *c)
{
    double terms = c->side->grid.axes == 0, gain = 1;
    for (int a = 0; a < c->side->grid.axes; a++) {
        terms += (double)(c->steps[a].from + c->steps[a].to);
        gain *= c->steps[a].gain;
    }
    if (side_is_pca(c->side)) {
        terms += (double)(c->decodes ? c->from : shape_values(&c->side->grid));
        gain *= c->decodes ? sqrt((double)shape_points(&c->side->grid)) : 1;
    }
    return 8 * DBL_EPSILON * terms * gain * fmax(c->scale, 1);
}

double side_mean_size(const coded_side *coded)
{
    size_t points = shape_points(&coded->grid);
    double squares = 0;
    for (size_t i = 0; coded->mean && i < shape_values(&coded->grid); i++)
        squares += pow(coded->mean[i] / side_scale(coded, i / points), 2) / (double)points;
    return sqrt(squares);
}
