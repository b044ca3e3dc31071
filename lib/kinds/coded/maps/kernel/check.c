/* Holding the kernel's solve to its equations, through residuals that the reference computes.
 *
 * With every row as a centre, row i has   prediction_i + ridge coefficients_i = target_i.
 * With inducing points, the loss's gradient vanishes at each centre c:
 *     sum_i k(c, point_i) (prediction_i - target_i) + ridge (expansion(c) + jitter coefficients_c) = 0.
 * Either way, with a bias the rows' errors add up to zero. */
#include "fast/support/blas_threads.h"
#include "kinds/coded/codes/code_reader.h"
#include "kinds/coded/codes/coder.h"
#include "kinds/coded/maps/kernel/kernel.h"
#include "kinds/coded/maps/kernel/rows.h"
#include "model/stored_options.h"
#include "ref/kernel.h"
#include "support/team.h"
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PROBES = 8, GROUP = 64 };
/* About the nanoseconds that the reference may spend. */
static const double REFERENCE_WORK = 1e9;

typedef struct {
    const kernel_model *map;
    const code_pairs *codes;
    size_t inputs, outputs;
    bool inducing, has_bias;
    double ridge, jitter;
    size_t ref_period;                       /* one row in so many is predicted by the reference too */
    size_t probe_count, probes[MOST_PROBES]; /* the centres at which the gradient is found */

    double *memory, *work, *points, *errors, *expected;
    /* Sums over the rows, which lie together: of the errors, of the squares of what rounding allows in them, of the errors' and
     * targets' sizes, and the gradients. The discrepancies come last. */
    double *totals, *allowed, *sizes, *gradients, *of_centres, *of_rows;
} solve_check;

static void solve_check_release(solve_check *c)
{
    free(c->memory);
}

static size_t sum_count(const solve_check *c)
{
    return (3 + c->probe_count) * c->outputs + 2;
}

static opl_status prepare(solve_check *c, uint64_t seed)
{
    const kernel_model *map = c->map;
    double of_pair = (double)map->kernel.inputs.shifts * (double)(c->inputs + c->outputs + 10);
    double rows = (double)c->codes->all_rows;
    c->ref_period = (size_t)fmin(ceil(rows * (double)map->count * of_pair / REFERENCE_WORK), rows);
    c->probe_count = (size_t)fmin(ceil(REFERENCE_WORK / (rows * of_pair)), MOST_PROBES);
    c->probe_count = c->inducing ? size_min(c->probe_count, map->count) : 0;
    random_stream random = random_start(seed, "check kernel", 0);
    for (size_t p = 0; p < c->probe_count; p++)
        c->probes[p] = pick_within_run(map->count, c->probe_count, p, &random);
    size_t work = whole_lines(
        size_max(kernel_map.scratch_bytes(map, GROUP) / sizeof(double), kernel_ref_work(map, GROUP)));
    TRY(allocate_work(work + GROUP * (c->inputs + c->outputs) + c->outputs + sum_count(c), &c->memory));
    c->work = c->memory;
    c->points = c->work + work;
    c->errors = c->points + GROUP * c->inputs;
    c->expected = c->errors + GROUP * c->outputs;
    c->totals = c->expected + c->outputs;
    c->allowed = c->totals + c->outputs;
    c->sizes = c->allowed + c->outputs;
    c->gradients = c->sizes + c->outputs;
    c->of_centres = c->gradients + c->probe_count * c->outputs;
    c->of_rows = c->of_centres + 1;
    return OPL_OK;
}

/* The size of the field that an entry of a code comes from, given its moments. */
static double field_size(const solve_check *c, int side_index, const double *moments, size_t entry)
{
    const coded_side *coded = codes_side(c->codes, side_index);
    size_t fields = coded->code.size, channels = (size_t)coded->grid.channels;
    if (entry >= fields)
        return 0;
    double square = side_is_pca(coded) ? 0 : moments[entry / (fields / channels)];
    for (size_t channel = 0; side_is_pca(coded) && channel < channels; channel++)
        square += moments[channel];
    return sqrt(square);
}

/* How far the encoder's rounding can move that entry. */
static double code_rounding(const solve_check *c, int side_index, const double *moments, size_t entry)
{
    return codes_allowance(c->codes, side_index) * field_size(c, side_index, moments, entry);
}

/* Rows that are not centres are encoded anew, and an offset in their fields makes that round far more than the kernel does.
 * This is how far that moves a point, at a few roundoffs an entry, and so at most a kernel's value. */
static double point_rounding(const solve_check *c, const double *moments)
{
    double distance = 0;
    for (size_t e = 0; c->inducing && e < c->inputs; e++)
        distance = hypot(distance, field_size(c, SIDE_INPUT, moments, e) * c->map->weights[e]);
    return 4 * DBL_EPSILON * distance * (double)c->map->kernel.inputs.shifts *
           (c->map->family == OPL_KERNEL_LINEAR ? sqrt(c->map->largest_square) : 1);
}

/* The stored centre takes the point's place, so that the residual is that of the very equations that were solved. */
static void compare_centre(solve_check *c, size_t row, const double *moments, double *point)
{
    const kernel_model *map = c->map;
    const double *centre = map->centres + row * c->inputs;
    for (size_t e = 0; e < c->inputs; e++) {
        double allowance = code_rounding(c, SIDE_INPUT, moments, e) * fabs(map->weights[e]) +
                           8 * DBL_EPSILON * fabs(centre[e]) + DBL_MIN;
        *c->of_centres = fmax(*c->of_centres, discrepancy_of(point[e] - centre[e], allowance));
        point[e] = centre[e];
    }
}

/* Turns `error` from the fast expansion at the row's point into the prediction less the target. */
static void add_row(solve_check *c, size_t row, const double *point, const double *target,
                    const double *moments, double moved, double *error)
{
    const kernel_model *map = c->map;
    bool by_ref = !c->inducing && row % c->ref_period == 0;
    if (by_ref) {
        memset(error, 0, c->outputs * sizeof *error);
        kernel_ref_add(map, kernel_ref_expansion(map), point, error, c->work);
    }
    double roundoff = kernel_roundoff(map, point) + moved;
    for (size_t o = 0; o < c->outputs; o++) {
        double prediction = error[o] + map->bias[o];
        double allowance =
            roundoff * map->reaches[o] + code_rounding(c, SIDE_OUTPUT, moments, o) +
            (8 + sqrt((double)map->count)) * DBL_EPSILON * (fabs(target[o]) + fabs(map->bias[o])) + DBL_MIN;
        if (!c->inducing) {
            double residual =
                ref_kernel_residual(prediction, c->ridge, map->coefficients[row * c->outputs + o], target[o]);
            allowance += 64 * DBL_EPSILON * c->ridge * map->reaches[o];
            *c->of_rows = fmax(*c->of_rows, discrepancy_of(residual, allowance));
        }
        error[o] = ref_kernel_residual(prediction, 0, 0, target[o]);
        c->totals[o] += error[o];
        c->allowed[o] = hypot(c->allowed[o], allowance + moved * fabs(error[o]));
        c->sizes[o] += fabs(error[o]) + fabs(target[o] - map->bias[o]);
    }
}

static void add_group(solve_check *c, const code_batch *batch, size_t first, size_t rows)
{
    const kernel_model *map = c->map;
    size_t start = c->codes->first_row + batch->first + first, in_moments = 2 * c->codes->channels;
    size_t out_moments = 2 * (size_t)c->codes->pairs->output.shape.channels;
    for (size_t r = 0; r < rows; r++) {
        double *point = c->points + r * c->inputs;
        ref_kernel_point(c->inputs, batch->inputs + (first + r) * c->inputs, map->offsets, map->weights,
                         point);
        if (!c->inducing)
            compare_centre(c, start + r, batch->input_moments + (first + r) * in_moments, point);
    }
    fast_blas_serial_begin();
    fast_expansion_apply(&map->expansion, rows, c->points, c->errors, c->work);
    fast_blas_serial_end();
    for (size_t r = 0; r < rows; r++)
        add_row(c, start + r, c->points + r * c->inputs, batch->outputs + (first + r) * c->outputs,
                batch->output_moments + (first + r) * out_moments,
                point_rounding(c, batch->input_moments + (first + r) * in_moments),
                c->errors + r * c->outputs);
    ref_expansion errors = {
        kernel_ref_expansion(map).family, rows, c->inputs, c->outputs, c->points, c->errors};
    for (size_t p = 0; p < c->probe_count; p++)
        kernel_ref_add(map, errors, map->centres + c->probes[p] * c->inputs, c->gradients + p * c->outputs,
                       c->work);
}

static opl_status add_batch(void *context, const code_batch *batch)
{
    for (size_t first = 0; first < batch->rows; first += GROUP)
        add_group(context, batch, first, size_min(GROUP, batch->rows - first));
    return OPL_OK;
}

/* What rounding allows in a sum of the rows' errors. That of the coefficients themselves moves all the rows alike, and so
 * adds up in full. */
static double sum_allowance(const solve_check *c, size_t output)
{
    double terms = (double)(c->codes->all_rows + c->map->count);
    double in_each_row = 2 * DBL_EPSILON * (double)c->map->kernel.inputs.shifts * c->map->reaches[output];
    return 4 * c->allowed[output] + terms * in_each_row + (8 + sqrt(terms)) * DBL_EPSILON * c->sizes[output];
}

static double gradient_discrepancy(const solve_check *c, size_t probe)
{
    const kernel_model *map = c->map;
    const double *centre = map->centres + c->probes[probe] * c->inputs;
    const double *coefficients = map->coefficients + c->probes[probe] * c->outputs;
    double gain =
        (double)map->kernel.inputs.shifts * (map->family == OPL_KERNEL_LINEAR ? map->largest_square : 1);
    double roundoff = kernel_roundoff(map, centre), worst = 0;
    memset(c->expected, 0, c->outputs * sizeof *c->expected);
    kernel_ref_add(map, kernel_ref_expansion(map), centre, c->expected, c->work);
    for (size_t o = 0; o < c->outputs; o++) {
        double residual = ref_kernel_residual(c->gradients[probe * c->outputs + o], c->ridge,
                                              c->expected[o] + c->jitter * coefficients[o], 0);
        worst = fmax(worst, discrepancy_of(residual, gain * sum_allowance(c, o) +
                                                         c->ridge * roundoff * map->reaches[o]));
    }
    return worst;
}

/* Shifts cancel the errors in the entries that they change, so the bias must be zero there. */
static double bias_discrepancy(const solve_check *c)
{
    const kernel_model *map = c->map;
    double worst = 0;
    for (size_t o = 0; o < c->outputs; o++)
        worst = fmax(worst, c->has_bias && entry_is_invariant(&map->shapes[SIDE_OUTPUT], map->shifts, o)
                                ? discrepancy_of(c->totals[o], sum_allowance(c, o))
                                : discrepancy_of(map->bias[o], 0));
    return worst;
}

static void give_verdicts(solve_check *c, opl_check_result *result)
{
    const kernel_model *map = c->map;
    average_over_shifts(&map->shapes[SIDE_OUTPUT], map->shifts, c->allowed);
    average_over_shifts(&map->shapes[SIDE_OUTPUT], map->shifts, c->sizes);
    if (c->inducing) {
        double worst = 0;
        for (size_t p = 0; p < c->probe_count; p++)
            worst = fmax(worst, gradient_discrepancy(c, p));
        verdict_on_modes(result, worst, "the kernel's solve: the loss's gradient at %s centres",
                         verdict_share(c->probe_count, map->count).text);
    } else {
        verdict_on_modes(result, *c->of_centres, "the kernel's %zu centres, which are the training inputs",
                         map->count);
        verdict_on_modes(result, *c->of_rows,
                         "the kernel's solve: the residuals of all its rows, %s by the reference alone",
                         verdict_share(divide_up(map->count, c->ref_period), map->count).text);
    }
    verdict_on_modes(result, bias_discrepancy(c), "the kernel's constant term");
    verdict_not_checked(result, "the kernel's choice of settings, and its held-out error");
    result->modes_checked += (c->inducing ? c->probe_count : map->count) * c->outputs;
}

opl_status kernel_check(const opl_model *model, const void *state, code_pairs *codes,
                        const opl_options *options, opl_check_result *result)
{
    const kernel_model *map = state;
    const json_t *settings = json_object_get(model->settings, "kernel");
    opl_options stored = {0};
    options_restore(model, "bias ridge", &stored, NULL);
    RELEASED_BY(solve_check_release)
    solve_check c = {map,
                     codes,
                     map->shapes[SIDE_INPUT].size,
                     map->shapes[SIDE_OUTPUT].size,
                     json_is_true(json_object_get(settings, "uses_inducing_points")),
                     stored.bias,
                     stored.ridge,
                     json_number_at(settings, "jitter")};
    if (!c.inducing && map->count != codes->all_rows) {
        verdict_on_modes(result, INFINITY, "the kernel has %zu centres, and the data %zu rows", map->count,
                         codes->all_rows);
        return OPL_OK;
    }
    TRY(prepare(&c, options->seed));
    TRY(codes_for_each(codes, "checking the kernel", add_batch, &c));
    TRY(team_sum(options, c.totals, sum_count(&c)));
    give_verdicts(&c, result);
    return OPL_OK;
}
