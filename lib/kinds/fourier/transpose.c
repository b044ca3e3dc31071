#include "kinds/fourier/transpose.h"
#include "data/view.h"
#include "kinds/fourier/mode_walk.h"
#include "kinds/fourier/problem.h"
#include <stdlib.h>

/* A prediction on a coarse grid aliases the higher modes, but a transform of that grid gives zero for them. So the weights
 * are spread over a grid that has every mode, with zeros between them. */
struct fourier_transpose {
    field_shape shapes[2], spread;
    int firsts[OPL_MAX_AXES], steps[OPL_MAX_AXES]; /* the weights' points among the spread grid's */
    bool copies_weights;
    field_buffer copies;
    int modes[OPL_MAX_AXES]; /* those that the inputs' grid sees */
    double complex *multiplier;
    void *predictor;
};

static opl_status choose_grid(fourier_transpose *t, const int *modes)
{
    const field_shape *output = &t->shapes[SIDE_OUTPUT];
    t->spread = *output;
    for (int a = 0; a < output->axes; a++) {
        int intervals = shape_intervals(output, a);
        t->modes[a] = (int)size_min((size_t)modes[a], (size_t)shape_intervals(&t->shapes[SIDE_INPUT], a) / 2);
        t->steps[a] = (int)size_max(divide_up(2 * (size_t)t->modes[a], (size_t)intervals), 1);
        t->firsts[a] = (int)(t->steps[a] * output->offsets[a]);
        t->spread.offsets[a] = t->steps[a] * output->offsets[a] - t->firsts[a];
        t->spread.extents[a] += (t->steps[a] - 1) * intervals;
        t->copies_weights |= t->steps[a] > 1 || output->points[a] == OPL_POINTS_CLOSED;
    }
    return shape_validate(&t->spread, "the gradient");
}

/* What a transform multiplies a mode's sum over the points by. The Nyquist mode counts half. */
static double transform_factor(const field_shape *grid, const int *mode)
{
    double factor = 1;
    for (int a = 0; a < grid->axes; a++)
        factor *= (2 * abs(mode[a]) == shape_intervals(grid, a) ? 0.5 : 1) / shape_intervals(grid, a);
    return factor;
}

static opl_status take_adjoints(fourier_transpose *t, const fourier_multiplier *forward)
{
    int axes = t->spread.axes;
    size_t p = (size_t)t->shapes[SIDE_INPUT].channels, q = (size_t)t->spread.channels;
    size_t half = fourier_half_count(axes, t->modes);
    ALLOCATE(t->multiplier, half * p * q);
    mode_walk walk = mode_walk_from(axes, t->modes, 0);
    for (size_t h = 0; h < half; h++, mode_walk_advance(&walk)) {
        const double complex *matrix = forward->multiplier + mode_walk_entry(&walk, forward->modes) * q * p;
        double factor =
            transform_factor(&t->shapes[SIDE_INPUT], walk.mode) / transform_factor(&t->spread, walk.mode);
        for (size_t j = 0; j < p; j++)
            for (size_t o = 0; o < q; o++)
                t->multiplier[(h * p + j) * q + o] = factor * conj(matrix[o * p + j]);
    }
    return OPL_OK;
}

static opl_status prepare(fourier_transpose *t, const fourier_multiplier *forward, const bool single[2],
                          const opl_options *options)
{
    TRY(choose_grid(t, forward->modes));
    TRY(take_adjoints(t, forward));
    fast_grid from = fourier_grid(&t->spread, single[SIDE_OUTPUT], options);
    fast_grid to = fourier_grid(&t->shapes[SIDE_INPUT], single[SIDE_INPUT], options);
    /* The weights are known to be finite, so they need no first look. */
    opl_options running = {.threads = options->threads, .scratch_predictions = 1};
    return fourier_fast_backend.predictor->create(&from, &to, t->modes, t->multiplier, NULL, &running,
                                                  &t->predictor);
}

opl_status fourier_transpose_create(const fourier_multiplier *forward, const field_shape shapes[2],
                                    const bool single[2], const opl_options *options,
                                    fourier_transpose **transpose)
{
    fourier_transpose *made;
    ALLOCATE(made, 1);
    *made = (fourier_transpose){{shapes[0], shapes[1]}};
    return HAND_OVER(prepare(made, forward, single, options), made, transpose, fourier_transpose_free);
}

void fourier_transpose_free(fourier_transpose *transpose)
{
    if (!transpose)
        return;
    fourier_fast_backend.predictor->free(transpose->predictor);
    field_buffer_release(&transpose->copies);
    free(transpose->multiplier);
    free(transpose);
}

/* A prediction's last point on a closed axis repeats its first, so their weights add up. */
static void join_ends(const field_shape *shape, double *field)
{
    size_t values = shape_values(shape), inner = 1;
    for (int a = shape->axes - 1; a >= 0; inner *= (size_t)shape->extents[a--]) {
        size_t last = (size_t)(shape->extents[a] - 1) * inner;
        for (size_t first = 0; shape->points[a] == OPL_POINTS_CLOSED && first < values; first += last + inner)
            for (size_t i = first; i < first + inner; i++)
                field[i] += field[i + last];
    }
}

/* The copies start as zeros, and stay so between the weights' points. */
static opl_status copy_weights(fourier_transpose *t, const fast_fields *weights)
{
    TRY(field_buffer_reserve(&t->copies, &t->spread, weights->count, false));
    for (size_t i = 0; i < weights->count; i++) {
        opl_view from = fields_view(weights, &t->shapes[SIDE_OUTPUT], i),
                 to = fields_view(&t->copies.fields, &t->spread, i);
        for (int a = 0; a < t->spread.axes; a++) {
            to.data = (char *)to.data + t->firsts[a] * to.strides[a + 1];
            to.strides[a + 1] *= t->steps[a];
            to.extents[a + 1] = from.extents[a + 1];
        }
        view_copy(&from, &to);
        join_ends(&t->spread, t->copies.fields.samples[i]);
    }
    return OPL_OK;
}

opl_status fourier_transpose_run(fourier_transpose *transpose, const fast_fields *weights,
                                 const fast_fields *by_inputs)
{
    if (transpose->copies_weights) {
        TRY(copy_weights(transpose, weights));
        weights = &transpose->copies.fields;
    }
    TRY(fourier_fast_backend.predictor->run(transpose->predictor, weights, by_inputs));
    fields_clear_ends(by_inputs, &transpose->shapes[SIDE_INPUT]);
    return OPL_OK;
}
