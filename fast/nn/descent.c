/* Gradients and AdamW's step. Parameters are independent, so threads take whole panels. */
#include "nn/state.h"
#include "support/buffer.h"
#include "support/subnormals.h"
#include <math.h>
#include <omp.h>

static const double MEAN_MEMORY = 0.9, SQUARE_MEMORY = 0.99, EPSILON = 1e-8;

static adamw_state state_from(const adamw_state *all, size_t start)
{
    return (adamw_state){all->values + start, all->means + start, all->squares + start,
                         all->limits ? all->limits + start : NULL};
}

/* Takes the layer's panels that start in [from, to). Without a step it only fills in the whole gradient. */
static void take_layer(fast_trainer *trainer, const layer_slabs *layer, size_t from, size_t to,
                       const adamw_step *step, float *spare)
{
    size_t size = panel_floats(layer->inputs), start = (size_t)(layer->panels - trainer->state.values);
    for (size_t panel = 0; panel < tiles_for(layer->outputs); panel++, start += size) {
        if (start < from || start >= to)
            continue;
        adamw_state state = state_from(&trainer->state, start);
        float *gradient = trainer->holds_gradient ? trainer->gradient + start : spare;
        if (!step || !trainer->holds_gradient)
            trainer->kernels->gradient(layer, panel, &state, gradient);
        if (step)
            trainer->kernels->adamw(size, gradient, step, &state);
    }
}

static void sweep(fast_trainer *trainer, const adamw_step *step)
{
    const fast_network_shape *shape = &trainer->shape;
#pragma omp parallel num_threads(trainer_team_begin(trainer))
    {
        size_t thread = (size_t)omp_get_thread_num();
        size_t share = divide_up(trainer->parameter_count, (size_t)omp_get_num_threads());
        float *spare = trainer->panel_gradients + thread * panel_floats(fast_network_widest(shape));
        unsigned saved = subnormals_off();
        for (size_t m = 0; m < shape->members; m++)
            for (size_t l = 0; l < shape->layers; l++) {
                layer_slabs layer = trainer_layer(trainer, m, l, 0, trainer->slabs);
                take_layer(trainer, &layer, thread * share, (thread + 1) * share, step, spare);
            }
        subnormals_restore(saved);
    }
    trainer_team_end(trainer);
}

fast_status fast_trainer_gradient(fast_trainer *trainer, float **gradient)
{
    if (!trainer->gradient)
        trainer->gradient = buffer_create(trainer->parameter_count, sizeof(float));
    if (!trainer->gradient)
        return FAST_NO_MEMORY;
    trainer->holds_gradient = true;
    sweep(trainer, NULL);
    *gradient = trainer->gradient;
    return FAST_OK;
}

void fast_trainer_descend(fast_trainer *trainer, fast_step step)
{
    /* The state holds weighted sums. Dividing by their weights, which the rate does, gives unbiased averages. */
    trainer->steps++;
    double of_means = (1 - pow(MEAN_MEMORY, trainer->steps)) / (1 - MEAN_MEMORY);
    double of_squares = (1 - pow(SQUARE_MEMORY, trainer->steps)) / (1 - SQUARE_MEMORY);
    sweep(trainer, &(adamw_step){
                       .mean_memory = (float)MEAN_MEMORY,
                       .square_memory = (float)SQUARE_MEMORY,
                       .floor = (float)(EPSILON * EPSILON),
                       .shrink = (float)(1 - step.rate * step.decay),
                       .rate = (float)(step.rate * sqrt(of_squares) / of_means),
                   });
    trainer->holds_gradient = false;
    tuner_note_step(&trainer->tuner);
}
