/* With n rows of inputs V and outputs W, and errors r = A V + b - W, a block's matrix A is optimal when, for
 * every output o and input j,
 *     sum r_o conj(V_j) + (n ridge + price) A_oj = 0,   and with a bias b   sum r_o = 0.
 * The price is the Lagrange multiplier of --bound, zero inside the bound. The first condition is tested not for
 * each j but for one probe z = sum_j s_j V_j, with random weights s. */
#include "kinds/coded/codes/code_reader.h"
#include "kinds/coded/codes/coder.h"
#include "kinds/coded/maps/closed_form.h"
#include "support/random.h"
#include "support/team.h"
#include <float.h>
#include <math.h>
#include <stdlib.h>

typedef struct {
    double complex with_probe, total; /* sums of r conj(z), and of r */
    double error, with_linear_part;   /* of |r|^2, and of Re r conj(A V) */
    double linear_part;               /* of |A V|^2 */
} output_sums;

typedef struct {
    const block_map *map;
    code_pairs *codes;
    const solve_request *request;
    double rows, roundings[2];
    double *moments, *floors; /* as input_floors takes and gives them */
    double *powers;           /* [inputs][blocks]: sums of |V|^2, and after them of the outputs' energies */
    double *weights;          /* s, laid out likewise */
    output_sums *sums;        /* [outputs][blocks] */
    double *probe_powers;     /* [blocks]: sums of |z|^2 */
    double *predicted, *at_zero, *work;
    double complex *inputs, *errors, *linear_parts;
} gradient_test;

static double norm2(double complex z)
{
    return creal(z) * creal(z) + cimag(z) * cimag(z);
}

static opl_status add_powers(void *context, const code_batch *batch)
{
    gradient_test *t = context;
    size_t size = t->codes->shapes[SIDE_INPUT].size;
    for (size_t r = 0; r < batch->rows; r++) {
        t->map->coefficients(t->map->state, t->map->inputs, batch->inputs + r * size, t->inputs);
        for (size_t i = 0; i < size; i++)
            t->powers[i] += norm2(t->inputs[i]);
        t->powers[size] += batch->output_energies[r];
    }
    add_input_moments(t->codes, batch, t->moments);
    return OPL_OK;
}

static void add_row(gradient_test *t)
{
    const block_map *map = t->map;
    for (size_t b = 0; b < map->blocks; b++) {
        double complex probe = 0;
        for (size_t i = b; i < map->inputs * map->blocks; i += map->blocks)
            probe += t->weights[i] * t->inputs[i];
        t->probe_powers[b] += norm2(probe);
        for (size_t i = b; i < map->outputs * map->blocks; i += map->blocks) {
            output_sums *s = &t->sums[i];
            s->with_probe += t->errors[i] * conj(probe);
            s->total += t->errors[i];
            s->error += norm2(t->errors[i]);
            s->with_linear_part += creal(t->errors[i] * conj(t->linear_parts[i]));
            s->linear_part += norm2(t->linear_parts[i]);
        }
    }
}

static opl_status add_errors(void *context, const code_batch *batch)
{
    gradient_test *t = context;
    const block_map *map = t->map;
    size_t from = t->codes->shapes[SIDE_INPUT].size, to = t->codes->shapes[SIDE_OUTPUT].size;
    for (size_t r = 0; r < batch->rows; r++) {
        double *difference = t->predicted + to;
        map->apply_ref(map->state, batch->inputs + r * from, t->predicted, NULL, t->work);
        map->coefficients(map->state, map->inputs, batch->inputs + r * from, t->inputs);
        for (size_t i = 0; i < to; i++)
            difference[i] = t->predicted[i] - batch->outputs[r * to + i];
        map->coefficients(map->state, map->outputs, difference, t->errors);
        for (size_t i = 0; i < to; i++)
            difference[i] = t->predicted[i] - t->at_zero[i];
        map->coefficients(map->state, map->outputs, difference, t->linear_parts);
        add_row(t);
    }
    return OPL_OK;
}

/* How far the backends' values of an input can be apart, as a norm over the rows. */
static double input_rounding(const gradient_test *t, size_t i)
{
    const code_shape *shape = &t->codes->shapes[SIDE_INPUT];
    double energy = 0;
    for (size_t c = 0; c < t->codes->channels; c++)
        energy += shape->channels == 1 || c == i / (shape->size / t->codes->channels) ? t->moments[c] : 0;
    return t->roundings[SIDE_INPUT] * sqrt(energy);
}

/* How large a part of an input the solver may have taken for zero. */
static double dropped(const gradient_test *t, size_t b, size_t i)
{
    const block_map *map = t->map;
    double floor =
        t->floors[i] + t->codes->roundoff * 16 * (map->unit_diagonal ? sqrt(t->moments[i / map->blocks]) : 0);
    double cutoff = 0;
    for (size_t k = b; map->unit_diagonal && map->inputs > 1 && k < map->inputs * map->blocks;
         k += map->blocks)
        if (t->powers[k] > t->floors[k] * t->floors[k])
            cutoff = fmax(cutoff, fmax(1e-13, t->floors[k] * t->floors[k] / t->powers[k]));
    return floor + sqrt(cutoff * t->powers[i]);
}

/* How far rounding can move an output's error, as a norm over the rows. */
static double error_rounding(const gradient_test *t, size_t b, size_t o)
{
    const block_map *map = t->map;
    double rounding = t->roundings[SIDE_OUTPUT] * sqrt(t->powers[map->inputs * map->blocks]);
    for (size_t j = 0; j < map->inputs; j++)
        rounding += cabs(map->entry(map->state, b, o, j)) * input_rounding(t, j * map->blocks + b);
    return rounding;
}

/* n ridge + price, and how far rounding can move it; infinite outside the bound. */
static double penalty_of(const gradient_test *t, size_t b, double *slack)
{
    const block_map *map = t->map;
    double norm = 0, along = 0, doubt = 0, ridge = t->rows * t->request->ridge;
    for (size_t o = 0; o < map->outputs; o++) {
        const output_sums *s = &t->sums[o * map->blocks + b];
        double lost = 0;
        for (size_t j = 0; j < map->inputs; j++) {
            double size = cabs(map->entry(map->state, b, o, j));
            norm = hypot(norm, size);
            lost += size * dropped(t, b, j * map->blocks + b);
        }
        along += s->with_linear_part;
        doubt += error_rounding(t, b, o) * (sqrt(s->error) + sqrt(s->linear_part)) + lost * sqrt(s->error);
    }
    *slack = ridge * 1e-12;
    if (norm < t->request->bound * (1 - 1e-9))
        return ridge;
    *slack += doubt / norm / norm;
    return norm > t->request->bound * (1 + 1e-9) ? INFINITY : fmax(ridge, -along / norm / norm);
}

static double block_discrepancy(const gradient_test *t, size_t b)
{
    const block_map *map = t->map;
    double slack, penalty = penalty_of(t, b, &slack), probe_doubt = 0, worst = 0;
    if (isinf(penalty))
        return INFINITY;
    for (size_t i = b; i < map->inputs * map->blocks; i += map->blocks)
        probe_doubt += fabs(t->weights[i]) * (input_rounding(t, i) + dropped(t, b, i));
    for (size_t o = 0; o < map->outputs; o++) {
        const output_sums *s = &t->sums[o * map->blocks + b];
        double complex along = 0;
        double size = 0, rounding = error_rounding(t, b, o);
        for (size_t j = 0; j < map->inputs; j++) {
            along += map->entry(map->state, b, o, j) * t->weights[j * map->blocks + b];
            size += cabs(map->entry(map->state, b, o, j) * t->weights[j * map->blocks + b]);
        }
        double allowance = rounding * sqrt(t->probe_powers[b]) + probe_doubt * sqrt(s->error) + slack * size;
        worst = fmax(worst, discrepancy_of(cabs(s->with_probe + penalty * along), allowance));
        if (t->request->bias)
            worst = fmax(worst, discrepancy_of(cabs(s->total), rounding * sqrt(t->rows)));
    }
    return worst;
}

static opl_status prepare(gradient_test *t)
{
    size_t from = t->codes->shapes[SIDE_INPUT].size, to = t->codes->shapes[SIDE_OUTPUT].size;
    ALLOCATE(t->moments, 2 * t->codes->channels + 3 * from + 1 + t->map->blocks + 3 * to);
    t->powers = t->moments + 2 * t->codes->channels;
    t->floors = t->powers + from + 1;
    t->weights = t->floors + from;
    t->probe_powers = t->weights + from;
    t->at_zero = t->probe_powers + t->map->blocks;
    t->predicted = t->at_zero + to;
    ALLOCATE(t->sums, to);
    ALLOCATE(t->inputs, from + 2 * to);
    t->errors = t->inputs + from;
    t->linear_parts = t->errors + to;
    TRY(allocate_work(t->map->scratch_bytes(t->map->state, 1) / sizeof(double) + 1, &t->work));
    t->map->apply_ref(t->map->state, t->weights, t->at_zero, NULL, t->work);
    for (int s = 0; s < 2; s++)
        t->roundings[s] = codes_allowance(t->codes, s) + (t->rows + (double)from) * DBL_EPSILON;
    return OPL_OK;
}

/* Each channel enters the probe in its own units. */
static void choose_probe(gradient_test *t, uint64_t seed)
{
    random_stream stream = random_start(seed, "optimality", 0);
    for (size_t i = 0; i < t->codes->shapes[SIDE_INPUT].size; i++) {
        double scale = input_rounding(t, i) / t->roundings[SIDE_INPUT];
        t->weights[i] =
            scale > 0 ? (random_bits(&stream) & 1 ? 1 : -1) * (1 + random_uniform(&stream)) / scale : 0;
    }
}

static opl_status measure(gradient_test *t, const opl_options *options, opl_check_result *result)
{
    code_pairs *codes = t->codes;
    size_t from = codes->shapes[SIDE_INPUT].size, to = codes->shapes[SIDE_OUTPUT].size;
    TRY(prepare(t));
    TRY(codes_for_each(codes, "checking", add_powers, t));
    TRY(team_sum(options, t->moments, 2 * codes->channels + from + 1));
    TRY(input_floors(codes, t->request, t->moments, t->floors));
    choose_probe(t, options->seed);
    TRY(codes_for_each(codes, "checking", add_errors, t));
    TRY(team_sum(options, t->probe_powers, t->map->blocks));
    TRY(team_sum(options, (double *)t->sums, to * (sizeof *t->sums / sizeof(double))));
    for (size_t b = 0; b < t->map->blocks; b++)
        result->mode_discrepancy = fmax(result->mode_discrepancy, block_discrepancy(t, b));
    result->modes_checked += to;
    return OPL_OK;
}

opl_status check_optimality(const opl_model *model, const block_map *map, code_pairs *codes,
                            const opl_options *options, opl_check_result *result)
{
    opl_options fitted = {0};
    solve_options_restore(model, &fitted);
    solve_request request = closed_form_request(codes, &fitted);
    gradient_test t = {.map = map, .codes = codes, .request = &request, .rows = (double)codes->all_rows};
    opl_status status = measure(&t, options, result);
    free(t.moments);
    free(t.sums);
    free(t.inputs);
    free(t.work);
    return status;
}
