#include "kinds/fno/examples.h"
#include <math.h>
#include <stdlib.h>

/* The relative loss weighs no sample more than this times a typical one. */
static const double MOST_WEIGHT = 100;
/* In units of the error of predicting the mean. */
static const float ASTRAY = 3, TEMPERED = 30;

/* A state that is added to, or fed back, is scaled as the input that it meets. */
static opl_status choose_states(example_reader *reader)
{
    const fno_model *model = &reader->recipe->model;
    const fno_design *design = &model->design;
    size_t channels = (size_t)design->outputs;
    bool meets_input = design->adds_input || reader->recipe->unroll > 1;
    ALLOCATE(reader->state_means, 2 * channels);
    reader->state_scales = reader->state_means + channels;
    float *gains;
    ALLOCATE(gains, 2 * channels);
    bool relative = reader->recipe->plan.loss == OPL_LOSS_RELATIVE;
    reader->objective = (fno_objective){gains,
                                        gains + channels,
                                        design->adds_input,
                                        (size_t)design->inputs,
                                        relative,
                                        relative ? ASTRAY : ASTRAY * ASTRAY,
                                        relative ? TEMPERED : TEMPERED * TEMPERED};
    double states = 0, changes = 0, log_scales = 0;
    for (size_t c = 0; c < channels; c++) {
        double mean = model->means[SIDE_OUTPUT][c], scale = model->scales[SIDE_OUTPUT][c];
        size_t j = (size_t)design->inputs - channels + c;
        double state_mean = reader->state_means[c] = meets_input ? model->means[SIDE_INPUT][j] : mean;
        double state_scale = reader->state_scales[c] = meets_input ? model->scales[SIDE_INPUT][j]
                                                       : scale > 0 ? scale
                                                       : mean != 0 ? fabs(mean)
                                                                   : 1;
        gains[c] = (float)(scale / state_scale);
        gains[channels + c] = (float)((design->adds_input ? mean : mean - state_mean) / state_scale);
        states += (1 + pow(state_mean / state_scale, 2)) / (double)channels;
        changes += pow(scale / state_scale, 2) / (double)channels;
        log_scales += log(state_scale) / (double)channels;
    }
    reader->state_size = sqrt(states);
    reader->change_size = fmax(sqrt(changes), 1e-6);
    reader->loss_unit = reader->objective.relative
                            ? reader->change_size / reader->state_size
                            : pow(reader->change_size * exp(log_scales), 2) * (double)channels;
    return OPL_OK;
}

opl_status example_reader_create(sample_pairs *pairs, const fno_recipe *recipe, const opl_options *options,
                                 example_reader *reader)
{
    const fno_design *design = &recipe->model.design;
    field_shape shapes[2] = {pairs->input.shape, pairs->output.shape}, working = working_shape(shapes);
    *reader = (example_reader){pairs, recipe};
    opl_options drawn = *options;
    drawn.augment &= ~(unsigned)OPL_AUGMENT_SHIFT; /* the network has that symmetry already */
    TRY(symmetry_group_on(shapes, design->periodic, &drawn, &reader->group));
    for (int s = 0; s < 2; s++) {
        TRY(interpolation_create(&shapes[s], &working, design->periodic, &reader->to_working[s]));
        ALLOCATE(reader->rooms[s], features_room(design, &working));
    }
    return choose_states(reader);
}

void example_reader_release(example_reader *reader)
{
    for (int s = 0; s < 2; s++) {
        interpolation_release(&reader->to_working[s]);
        free(reader->rooms[s]);
    }
    free(reader->state_means);
    free((float *)reader->objective.gains);
}

/* Into rooms[0]. */
static void load_image(const example_reader *reader, const fast_fields *fields, const field_shape *shape,
                       size_t element)
{
    fields_load(fields, shape, 0, reader->rooms[element != 0]);
    if (element != 0)
        symmetry_apply(&reader->group, element, shape, reader->rooms[1], reader->rooms[0]);
}

/* Returns the weight of their loss. */
static double form_targets(const example_reader *reader, const working_grid *grid, float *targets)
{
    const interpolation *to_working = &reader->to_working[SIDE_OUTPUT];
    size_t channels = (size_t)to_working->from.channels, whole = shape_points(&to_working->to);
    const double *field = interpolate(to_working, channels, reader->rooms);
    double squares = 0, present = 0;
    for (size_t c = 0; c < channels; c++, field += whole) {
        double mean = reader->state_means[c], scale = reader->state_scales[c], offset = mean / scale;
        for (size_t p = 0; p < grid->points; p++) {
            double state = (field[grid->picks[p]] - mean) / scale;
            targets[p * channels + c] = (float)state;
            squares += isnan(state) ? 0 : (state + offset) * (state + offset);
            present += !isnan(state);
        }
    }
    present = fmax(present, 1);
    if (!reader->objective.relative)
        return 1 / (present * reader->change_size * reader->change_size);
    /* An output of zero has no relative error, so it counts as a typical one. */
    double size = sqrt(squares / present) / reader->state_size;
    return (size > 1e-12 ? fmin(1 / size, MOST_WEIGHT) : 1) / (sqrt(present) * reader->change_size);
}

static size_t steps_from(const example_reader *reader, const sample_subset *among, size_t sample, size_t most)
{
    if (most == 1)
        return 1;
    const sample_pairs *pairs = reader->pairs;
    size_t windows = windows_count(&pairs->input.windows);
    size_t number = reader_source_number(&pairs->input, sample);
    size_t in_subset = subset_locate(among, subset_count_before(among, number)).count;
    return size_min(size_min(most, windows - number % windows), size_min(in_subset, pairs->count - sample));
}

opl_status example_read(const example_reader *reader, const working_grid *grid, const sample_subset *among,
                        size_t sample, size_t element, size_t most_steps, fno_example *example)
{
    sample_pairs *pairs = reader->pairs;
    sample_batch batch;
    TRY(pairs_fetch(pairs, sample, 1, &batch));
    load_image(reader, &batch.inputs, &pairs->input.shape, element);
    features_form(&reader->recipe->model, &reader->to_working[SIDE_INPUT], grid, &batch, 0, reader->rooms,
                  example->features);
    example->steps = steps_from(reader, among, sample, most_steps);
    for (size_t step = 0; step < example->steps; step++) {
        if (step > 0)
            TRY(reader_fetch(&pairs->output, sample + step, 1, &batch.outputs));
        load_image(reader, &batch.outputs, &pairs->output.shape, element);
        float *targets = example->targets + step * grid->points * (size_t)pairs->output.shape.channels;
        /* Errors add up from step to step, and the later ones would otherwise drown the first. */
        example->weights[step] = (float)(form_targets(reader, grid, targets) / (double)(step + 1));
    }
    return OPL_OK;
}
