/* Checking a pca side's encoder and decoder on a random vector each. Every entry has an allowance from its own terms,
 * so a small channel is held to its own rounding. */
#include "kinds/coded/check.h"
#include "ref/allowance.h"
#include "ref/linear_map.h"

typedef struct {
    const coder_pair *pair;
    ref_matrix components;
    double *code, *field, *centered;
} component_check;

static double mean_at(const component_check *c, size_t i)
{
    return c->pair->side->mean ? c->pair->side->mean[i] : 0;
}

static double scale_at(const component_check *c, size_t i)
{
    const double *scales = c->pair->side->scales;
    return scales ? scales[i / shape_points(&c->pair->side->grid)] : 1;
}

/* The code is as large as the largest of the training codes, so that the mean does not drown it. */
static double test_decoder(const component_check *c, random_stream *random)
{
    size_t count = c->components.rows, values = c->components.columns;
    double spread = sqrt(fabs(c->pair->side->variances[0])), worst = 0, *sizes = c->centered;
    for (size_t k = 0; k < count; k++) {
        c->code[k] = probe_value(random) * (spread > 0 ? spread : 1);
        for (size_t i = 0; i < values; i++)
            sizes[i] += fabs(c->code[k] * c->components.entries[k * values + i]);
    }
    coder_pair_run(c->pair, &c->pair->decoder, c->code, c->field);
    for (size_t i = 0; i < values; i++) {
        double expected = scale_at(c, i) * ref_column_times(c->components, i, c->code) + mean_at(c, i);
        double allowance = ref_sum_allowance((double)count, scale_at(c, i) * sizes[i] + fabs(mean_at(c, i)));
        worst = fmax(worst, discrepancy_of(c->field[i] - expected, allowance));
    }
    return worst;
}

/* On the field that test_decoder left. */
static double test_encoder(const component_check *c)
{
    size_t count = c->components.rows, values = c->components.columns;
    double points = (double)shape_points(&c->pair->side->grid), worst = 0;
    set_missing(c->pair->side, NAN, c->field);
    coder_pair_run(c->pair, &c->pair->encoder, c->field, c->code);
    set_missing(c->pair->side, 0, c->field);
    double *sizes = c->field;
    for (size_t i = 0; i < values; i++) {
        c->centered[i] = (c->field[i] - mean_at(c, i)) / scale_at(c, i);
        sizes[i] = fabs(c->centered[i]) + fabs(mean_at(c, i)) / scale_at(c, i);
    }
    for (size_t k = 0; k < count; k++) {
        double size = 0;
        for (size_t i = 0; i < values; i++)
            size += fabs(c->components.entries[k * values + i]) * sizes[i];
        double allowance = ref_sum_allowance((double)values, size / points);
        worst = fmax(worst, discrepancy_of(c->code[k] - ref_row_times(c->components, k, c->centered) / points,
                                           allowance));
    }
    return worst;
}

opl_status check_components(const coder_pair *pair, random_stream *random, opl_check_result *result)
{
    size_t count = pair->side->code.size, values = shape_values(&pair->side->grid);
    AUTO_FREE double *memory = NULL;
    ALLOCATE(memory, count + 2 * values);
    component_check c = {
        pair, {pair->side->components, count, values}, memory, memory + count, memory + count + values};
    double worst = test_decoder(&c, random);
    verdict_on_points(result, fmax(worst, test_encoder(&c)),
                      "the %s basis: decoding and encoding with all %zu components", pair->name, count);
    return OPL_OK;
}
