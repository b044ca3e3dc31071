/* Checking every mode of the fast transform and predictor, however many there are. The input is one spike in each
 * channel. It excites all modes alike, and the reference has its coefficients without a sum over the points. */
#include "kinds/fourier/mode_walk.h"
#include "kinds/fourier/multiplier.h"
#include "kinds/fourier/rounding.h"
#include "ref/grid.h"
#include "ref/multiplier.h"
#include "ref/wave.h"
#include "reference/fields.h"
#include "reference/pairs.h"
#include "support/random.h"
#include <string.h>

typedef struct {
    fast_grid grid;
    ref_grid points;
    field_buffer field;
    double complex *found; /* [H][channels], by the fast transform */
    ref_complex *expected; /* likewise, by the reference */
    double *noise;         /* [channels]: how far the fast transform's rounding can move a coefficient */
} probed_side;

typedef struct {
    const opl_model *model;
    const fourier_multiplier *state;
    size_t half;
    probed_side sides[2];
    double *gains; /* [p]: the moduli of one row of the multiplier */
} spike_check;

static void spike_check_release(spike_check *c)
{
    for (probed_side *s = c->sides; s < c->sides + 2; s++) {
        field_buffer_release(&s->field);
        free(s->found);
        free(s->expected);
        free(s->noise);
    }
    free(c->gains);
}

static opl_status prepare(probed_side *s, const field_shape *shape, size_t half, const opl_options *options)
{
    s->grid = fourier_grid(shape, false, options);
    ALLOCATE(s->found, half * (size_t)shape->channels);
    ALLOCATE(s->expected, half * (size_t)shape->channels);
    ALLOCATE(s->noise, (size_t)shape->channels);
    TRY(field_buffer_reserve(&s->field, shape, 1, false));
    memset(s->field.values.data, 0, shape_values(shape) * sizeof(double));
    return ref_grid_of(&s->grid, &s->points);
}

static ref_frequency frequency_of(const mode_walk *walk)
{
    ref_frequency m = {{0}};
    memcpy(m.along, walk->mode, (size_t)walk->axes * sizeof *m.along);
    return m;
}

static opl_status place_spikes(spike_check *c, const double *energies, uint64_t seed)
{
    probed_side *in = &c->sides[SIDE_INPUT];
    size_t points = (size_t)ref_grid_points(in->points), p = (size_t)in->grid.channels;
    AUTO_FREE double *values = NULL;
    ALLOCATE(values, points);
    random_stream random = random_start(seed, "check spikes", 0);
    for (size_t j = 0; j < p; j++) {
        size_t at = random_below(&random, points);
        double height = energies[j] > 0 ? sqrt(energies[j]) : 1;
        values[at] = height;
        ref_write_field(&in->field.fields, 0, (int)j, in->points, values);
        values[at] = 0;
        in->noise[j] = ref_spike_noise(transform_rounding(&in->grid), height, (double)points);
        mode_walk walk = mode_walk_from(in->grid.axes, c->state->modes, 0);
        for (size_t h = 0; h < c->half; h++, mode_walk_advance(&walk)) {
            ref_complex wave = ref_wave_at(in->points, frequency_of(&walk), (int)at);
            double size = height * ref_nyquist_weight(in->points, frequency_of(&walk)) / (double)points;
            in->expected[h * p + j] = (ref_complex){size * wave.re, -size * wave.im};
        }
    }
    return OPL_OK;
}

static opl_status map_by_reference(spike_check *c)
{
    probed_side *in = &c->sides[SIDE_INPUT], *out = &c->sides[SIDE_OUTPUT];
    size_t p = (size_t)in->grid.channels, q = (size_t)out->grid.channels;
    AUTO_FREE ref_complex *matrix = NULL;
    ALLOCATE(matrix, q * p + q);
    ref_complex *bias = matrix + q * p;
    for (size_t h = 0; h < c->half; h++) {
        memcpy(matrix, c->state->multiplier + h * q * p, q * p * sizeof *matrix);
        if (c->state->bias)
            memcpy(bias, c->state->bias + h * q, q * sizeof *bias);
        ref_apply_multiplier(matrix, bias, (int)q, (int)p, in->expected + h * p, out->expected + h * q);
        for (size_t o = 0; o < q; o++)
            out->noise[o] = hypot(out->noise[o], cabs(complex_of_ref(out->expected[h * q + o])));
    }
    for (size_t o = 0; o < q; o++)
        out->noise[o] = ref_round_trip_noise(transform_rounding(&out->grid), out->noise[o]);
    return OPL_OK;
}

static opl_status run_fast(spike_check *c, const field_shape shapes[2], const opl_options *options)
{
    void *plan = NULL;
    TRY(c->model->kind->plan(c->model, shapes, (bool[]){false, false}, options, &plan));
    opl_status status =
        c->model->kind->predict(plan, &(sample_batch){.inputs = c->sides[SIDE_INPUT].field.fields},
                                &c->sides[SIDE_OUTPUT].field.fields);
    c->model->kind->plan_free(plan);
    const transform_operations *transforms = fourier_fast_backend.transform;
    for (probed_side *s = c->sides; s < c->sides + 2 && status == OPL_OK; s++) {
        void *transform = NULL;
        TRY(transforms->create(&s->grid, c->state->modes, options, &transform));
        status = transforms->run(transform, &s->field.fields, s->found, NULL);
        transforms->free(transform);
    }
    return status;
}

static double miss(const probed_side *s, size_t i)
{
    return cabs(s->found[i] - complex_of_ref(s->expected[i]));
}

/* An output's Nyquist modes cannot be read back from its points, and are left to check_points.c. */
static double compare(const spike_check *c)
{
    const probed_side *in = &c->sides[SIDE_INPUT], *out = &c->sides[SIDE_OUTPUT];
    size_t p = (size_t)in->grid.channels, q = (size_t)out->grid.channels;
    double worst = 0;
    mode_walk walk = mode_walk_from(in->grid.axes, c->state->modes, 0);
    for (size_t h = 0; h < c->half; h++, mode_walk_advance(&walk)) {
        for (size_t j = 0; j < p; j++)
            worst = fmax(worst, discrepancy_of(miss(in, h * p + j), in->noise[j]));
        for (size_t o = 0; o < q && ref_nyquist_weight(out->points, frequency_of(&walk)) == 1; o++) {
            for (size_t j = 0; j < p; j++)
                c->gains[j] = cabs(c->state->multiplier[(h * q + o) * p + j]);
            double allowance = ref_with_carried(out->noise[o], c->gains, in->noise, p);
            worst = fmax(worst, discrepancy_of(miss(out, h * q + o), allowance));
        }
    }
    return worst;
}

opl_status fourier_check_spikes(const opl_model *model, const field_shape shapes[2], const double *energies,
                                const opl_options *options, opl_check_result *result)
{
    RELEASED_BY(spike_check_release) spike_check c = {.model = model, .state = model->state};
    opl_options fast = *options;
    fast.backend = OPL_BACKEND_FAST;
    c.half = fourier_half_count(shapes->axes, c.state->modes);
    for (int a = 0; a < shapes->axes; a++)
        if (2 * c.state->modes[a] > shape_intervals(&shapes[SIDE_OUTPUT], a)) {
            verdict_not_checked(result, "a prediction mode by mode: the outputs' grid is too coarse");
            return OPL_OK;
        }
    for (int s = 0; s < 2; s++)
        TRY(prepare(&c.sides[s], &shapes[s], c.half, &fast));
    ALLOCATE(c.gains, (size_t)shapes[SIDE_INPUT].channels);
    TRY(place_spikes(&c, energies, options->seed));
    TRY(map_by_reference(&c));
    TRY(run_fast(&c, shapes, &fast));
    verdict_on_points(result, compare(&c), "the transform and the prediction of a spike, on all %zu modes",
                      2 * c.half - 1);
    return OPL_OK;
}
