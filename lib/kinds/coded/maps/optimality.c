/* With n rows of inputs V and outputs W, and errors r = A V + b - W, a block's matrix A is optimal when, for
 * every output o and input j,
 *     sum r_o conj(V_j) + (n ridge + price) A_oj = 0,   and with a bias b   sum r_o = 0.
 * The price is the Lagrange multiplier of --bound, zero inside the bound. The first condition is tested not for
 * each j but for one probe z = sum_j s_j V_j, with random weights s. */
#include "fast/support/blas_threads.h"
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
    bool by_ref;
    bool underflows; /* some outputs are too small to square */
    bool unresolved; /* some output's allowance is as large as any gradient */
    double rows, roundings[2], largest_at_zero;
    double *moments, *floors; /* as input_floors takes and gives them */
    double *powers;           /* [inputs][blocks]: sums of |V|^2 */
    double *energies;         /* sums of the mean squares of each channel of the output fields */
    double *noises, *losses;  /* [inputs][blocks]: their rounding, and what the solver dropped */
    double *weights;          /* s, laid out likewise */
    output_sums *sums;        /* [outputs][blocks] */
    double *probe_powers;     /* [blocks]: sums of |z|^2 */
    double *difference, *at_zero, *work;
    scratch predicted;
    double complex *inputs, *errors, *linear_parts;
} gradient_test;

static double norm2(double complex z)
{
    return creal(z) * creal(z) + cimag(z) * cimag(z);
}

/* cabs, but quick for the linear map's many real entries. */
static double size_of(double complex z)
{
    return cimag(z) == 0 ? fabs(creal(z)) : cabs(z);
}

static size_t output_channels(const gradient_test *t)
{
    return (size_t)t->codes->pairs->output.shape.channels;
}

static void predict(const gradient_test *t, size_t rows, const double *inputs, double *outputs)
{
    const coded_map *map = t->map->descriptor;
    size_t from = t->codes->shapes[SIDE_INPUT].size, to = t->codes->shapes[SIDE_OUTPUT].size;
    if (t->by_ref) {
        for (size_t r = 0; r < rows; r++)
            map->apply_ref(t->map->state, inputs + r * from, outputs + r * to, NULL, t->work);
        return;
    }
    fast_blas_serial_begin();
    map->apply(t->map->state, rows, inputs, outputs, t->work);
    fast_blas_serial_end();
}

static opl_status add_powers(void *context, const code_batch *batch)
{
    gradient_test *t = context;
    size_t size = t->codes->shapes[SIDE_INPUT].size, channels = output_channels(t);
    for (size_t r = 0; r < batch->rows; r++) {
        t->map->coefficients(t->map->state, t->map->inputs, batch->inputs + r * size, t->inputs);
        for (size_t i = 0; i < size; i++)
            t->powers[i] += norm2(t->inputs[i]);
        for (size_t c = 0; c < channels; c++)
            t->energies[c] += batch->output_moments[r * 2 * channels + c] + DBL_MIN;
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
            s->error += norm2(t->errors[i]) + DBL_MIN;
            s->with_linear_part += creal(t->errors[i] * conj(t->linear_parts[i]));
            s->linear_part += norm2(t->linear_parts[i]) + DBL_MIN;
        }
    }
}

/* Every square is counted as at least DBL_MIN, so that the allowances stay wide enough where squares underflow. */
static void note_underflow(gradient_test *t, const double *code)
{
    const code_shape *shape = &t->codes->shapes[SIDE_OUTPUT];
    for (size_t c = 0, each = shape->size / (size_t)shape->channels; shape->axes && c < output_channels(t);
         c++)
        for (size_t k = 0; t->energies[c] < 2 * t->rows * DBL_MIN && k < each; k++)
            t->underflows |= code[c * each + k] != 0;
}

static opl_status add_errors(void *context, const code_batch *batch)
{
    gradient_test *t = context;
    const block_map *map = t->map;
    size_t from = t->codes->shapes[SIDE_INPUT].size, to = t->codes->shapes[SIDE_OUTPUT].size;
    TRY(scratch_reserve(&t->predicted, batch->rows * to, sizeof(double)));
    predict(t, batch->rows, batch->inputs, t->predicted.data);
    for (size_t r = 0; r < batch->rows; r++) {
        double *predicted = (double *)t->predicted.data + r * to, *difference = t->difference;
        map->coefficients(map->state, map->inputs, batch->inputs + r * from, t->inputs);
        for (size_t i = 0; i < to; i++)
            difference[i] = predicted[i] - batch->outputs[r * to + i];
        note_underflow(t, batch->outputs + r * to);
        map->coefficients(map->state, map->outputs, difference, t->errors);
        for (size_t i = 0; i < to; i++)
            difference[i] = predicted[i] - t->at_zero[i];
        map->coefficients(map->state, map->outputs, difference, t->linear_parts);
        add_row(t);
    }
    return OPL_OK;
}

/* The size of the fields behind entry i of a side's code, as a norm over the rows: of its own channel, or for pca
 * of them all. */
static double field_size(const code_shape *shape, const double *energies, size_t channels, size_t i)
{
    if (shape->channels > 1)
        return sqrt(energies[i / ((shape->size - shape->parameters) / channels)]);
    double energy = 0;
    for (size_t c = 0; c < channels; c++)
        energy += energies[c];
    return sqrt(energy);
}

/* How far the backends' values of an input can be apart, as a norm over the rows. */
static double input_rounding(const gradient_test *t, size_t i)
{
    const code_shape *shape = &t->codes->shapes[SIDE_INPUT];
    bool is_parameter = i >= shape->size - shape->parameters;
    return t->roundings[SIDE_INPUT] *
           (is_parameter ? sqrt(t->rows) : field_size(shape, t->moments, t->codes->channels, i));
}

/* Under a penalty the linear map's solver takes all channels in their own units, so each gets a few roundings of the
 * largest. */
static double solver_rounding(const gradient_test *t)
{
    bool penalised = t->request->ridge > 0 || isfinite(t->request->bound);
    double energy = penalised ? (double)t->codes->shapes[SIDE_INPUT].parameters * t->rows : 0;
    for (size_t c = 0; penalised && !t->map->unit_diagonal && c < t->codes->channels; c++)
        energy += t->moments[c];
    return 8 * DBL_EPSILON * sqrt(energy);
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
    double rounding = t->roundings[SIDE_OUTPUT] * field_size(&t->codes->shapes[SIDE_OUTPUT], t->energies,
                                                             output_channels(t), o * map->blocks + b);
    for (size_t j = 0; j < map->inputs; j++)
        rounding += size_of(map->entry(map->state, b, o, j)) * t->noises[j * map->blocks + b];
    return rounding;
}

/* The same for its linear part, which is the prediction less that at zero. Under a tight bound this is far smaller. */
static double linear_part_rounding(const gradient_test *t, size_t b, size_t o)
{
    const block_map *map = t->map;
    double rounding = t->roundings[SIDE_OUTPUT] * sqrt(t->rows) * t->largest_at_zero;
    for (size_t j = 0; j < map->inputs; j++)
        rounding += size_of(map->entry(map->state, b, o, j)) * t->noises[j * map->blocks + b];
    return rounding;
}

/* n ridge + price, and how far rounding can move it; infinite outside the bound. */
static double penalty_of(const gradient_test *t, size_t b, double *slack)
{
    const block_map *map = t->map;
    double norm = 0, along = 0, doubt = 0, ridge = t->rows * t->request->ridge;
    *slack = ridge * 1e-12;
    if (isinf(t->request->bound))
        return ridge;
    for (size_t o = 0; o < map->outputs; o++) {
        const output_sums *s = &t->sums[o * map->blocks + b];
        double lost = 0;
        for (size_t j = 0; j < map->inputs; j++) {
            double size = size_of(map->entry(map->state, b, o, j));
            norm = hypot(norm, size);
            lost += size * t->losses[j * map->blocks + b];
        }
        along += s->with_linear_part;
        double of_error = error_rounding(t, b, o), of_part = fmin(of_error, linear_part_rounding(t, b, o));
        doubt += of_error * sqrt(s->linear_part) + (of_part + lost) * sqrt(s->error);
    }
    if (norm < t->request->bound * (1 - 1e-9))
        return ridge;
    *slack += doubt / norm / norm;
    return norm > t->request->bound * (1 + 1e-9) ? INFINITY : fmax(ridge, -along / norm / norm);
}

static double block_discrepancy(gradient_test *t, size_t b)
{
    const block_map *map = t->map;
    double slack, penalty = penalty_of(t, b, &slack), probe_doubt = 0, worst = 0;
    if (isinf(penalty))
        return INFINITY;
    for (size_t i = b; i < map->inputs * map->blocks; i += map->blocks)
        probe_doubt += fabs(t->weights[i]) * (t->noises[i] + t->losses[i]);
    for (size_t o = 0; o < map->outputs; o++) {
        const output_sums *s = &t->sums[o * map->blocks + b];
        double complex along = 0;
        double size = 0, rounding = error_rounding(t, b, o);
        for (size_t j = 0; j < map->inputs; j++) {
            /* An entry times its weight could overflow, but not once the penalty has scaled it. */
            double complex entry = map->entry(map->state, b, o, j);
            double weight = t->weights[j * map->blocks + b];
            along += penalty * entry * weight;
            /* An entry that underflowed is off by up to the least double. */
            size += (slack * size_of(entry) + penalty * DBL_TRUE_MIN) * fabs(weight);
        }
        double allowance = rounding * sqrt(t->probe_powers[b]) + probe_doubt * sqrt(s->error) + size;
        t->unresolved |=
            isinf(allowance) || size > sqrt(t->probe_powers[b]) * (sqrt(s->error) + sqrt(s->linear_part));
        if (!isinf(allowance))
            worst = fmax(worst, discrepancy_of(cabs(s->with_probe + along), allowance));
        if (t->request->bias)
            worst = fmax(worst, discrepancy_of(cabs(s->total), rounding * sqrt(t->rows)));
    }
    return worst;
}

static opl_status prepare(gradient_test *t)
{
    size_t from = t->codes->shapes[SIDE_INPUT].size, to = t->codes->shapes[SIDE_OUTPUT].size;
    ALLOCATE(t->moments, 2 * t->codes->channels + 5 * from + output_channels(t) + t->map->blocks + 2 * to);
    t->powers = t->moments + 2 * t->codes->channels;
    t->energies = t->powers + from;
    t->floors = t->energies + output_channels(t);
    t->noises = t->floors + from;
    t->losses = t->noises + from;
    t->weights = t->losses + from;
    t->probe_powers = t->weights + from;
    t->at_zero = t->probe_powers + t->map->blocks;
    t->difference = t->at_zero + to;
    ALLOCATE(t->sums, to);
    ALLOCATE(t->inputs, from + 2 * to);
    t->errors = t->inputs + from;
    t->linear_parts = t->errors + to;
    TRY(allocate_work(t->map->descriptor->scratch_bytes(t->map->state, t->codes->rows) / sizeof(double) + 1,
                      &t->work));
    predict(t, 1, t->weights, t->at_zero);
    for (size_t i = 0; i < to; i++)
        t->largest_at_zero = fmax(t->largest_at_zero, fabs(t->at_zero[i]));
    for (int s = 0; s < 2; s++)
        t->roundings[s] = codes_allowance(t->codes, s) + (t->rows + (double)from) * DBL_EPSILON;
    return OPL_OK;
}

/* Each channel enters the probe in its own units. */
static void choose_probe(gradient_test *t, uint64_t seed)
{
    random_stream stream = random_start(seed, "optimality", 0);
    for (size_t i = 0; i < t->codes->shapes[SIDE_INPUT].size; i++) {
        double scale = t->noises[i] / t->roundings[SIDE_INPUT];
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
    TRY(team_sum(options, t->moments, 2 * codes->channels + from + output_channels(t)));
    TRY(input_floors(codes, t->request, t->moments, t->floors));
    for (size_t i = 0; i < from; i++) {
        t->noises[i] = input_rounding(t, i) + solver_rounding(t);
        t->losses[i] = dropped(t, i % t->map->blocks, i);
    }
    choose_probe(t, options->seed);
    TRY(codes_for_each(codes, "checking", add_errors, t));
    TRY(team_sum(options, t->probe_powers, t->map->blocks));
    TRY(team_sum(options, (double *)t->sums, to * (sizeof *t->sums / sizeof(double))));
    double worst = 0;
    for (size_t b = 0; b < t->map->blocks; b++)
        worst = fmax(worst, block_discrepancy(t, b));
    verdict_on_modes(result, worst,
                     "the map's fit: the loss's gradient with zero, for all %zu outputs, from %s codes", to,
                     t->by_ref ? "reference" : "fast");
    if (t->unresolved)
        verdict_not_checked(
            result, "the fit of some outputs: in these units, its rounding could explain any gradient");
    if (t->underflows)
        verdict_not_checked(result, "the fit of output channels that are too small to square");
    result->modes_checked += to;
    return OPL_OK;
}

opl_status check_optimality(const opl_model *model, const block_map *map, code_pairs *codes,
                            const opl_options *options, opl_check_result *result)
{
    opl_options fitted = {0};
    solve_options_restore(model, &fitted);
    solve_request request = closed_form_request(codes, &fitted);
    gradient_test t = {.map = map,
                       .codes = codes,
                       .request = &request,
                       .by_ref = options->backend == OPL_BACKEND_REF,
                       .rows = (double)codes->all_rows};
    opl_status status = measure(&t, options, result);
    free(t.moments);
    free(t.sums);
    free(t.inputs);
    free(t.work);
    free(t.predicted.data);
    return status;
}
