#include "kinds/fno/storage.h"
#include "model/stored_options.h"
#include "model/uneven_axes.h"

static const char *const array_names[FNO_ARRAYS] = {"lift",  "spectral", "inner",  "gate",
                                                    "outer", "hidden",   "readout"};
static const char *const mean_names[2] = {"input_means", "output_means"};
static const char *const scale_names[2] = {"input_scales", "output_scales"};
static const char *const boundary_names[] = {"padded", "periodic", NULL}; /* by fno_design.periodic */

int fno_array_extents(const fno_design *design, fno_array array, size_t *extents)
{
    size_t width = (size_t)design->width, depth = (size_t)design->depth;
    const size_t all[FNO_ARRAYS][6] = {[FNO_LIFT] = {(size_t)fno_features(design) + 1, width},
                                       [FNO_SPECTRAL] = {depth, fno_mode_count(design), 2, width, width},
                                       [FNO_INNER] = {depth, width + 1, width},
                                       [FNO_GATE] = {depth, width + 1, width},
                                       [FNO_OUTER] = {depth, width + 1, width},
                                       [FNO_HIDDEN] = {width + 1, 2 * width},
                                       [FNO_READOUT] = {2 * width + 1, (size_t)design->outputs}};
    int rank = 0;
    for (; all[array][rank] > 0; rank++)
        extents[rank] = all[array][rank];
    return rank;
}

fno_role fno_role_of(fno_array array)
{
    static const fno_role roles[FNO_ARRAYS] = {BLOCK_LIFT,  BLOCK_SPECTRAL, BLOCK_INNER,  BLOCK_GATE,
                                               BLOCK_OUTER, BLOCK_HIDDEN,   BLOCK_READOUT};
    return roles[array];
}

fast_fno_shape fno_shape_of(const fno_design *design)
{
    return (fast_fno_shape){design->axes,
                            {design->modes[0], design->modes[1], design->modes[2]},
                            (size_t)fno_features(design),
                            (size_t)design->width,
                            (size_t)design->depth,
                            (size_t)design->outputs};
}

size_t fno_mode_count(const fno_design *design)
{
    fast_fno_shape shape = fno_shape_of(design);
    return fast_fno_mode_count(&shape);
}

static size_t scaled_count(const fno_design *design, int side_index)
{
    return (size_t)(side_index == SIDE_INPUT ? design->inputs + design->parameters : design->outputs);
}

static opl_status store_design(const fno_design *design, opl_model *model)
{
    int periodic[FNO_MAX_AXES];
    for (int a = 0; a < design->axes; a++)
        periodic[a] = design->periodic[a];
    TRY(json_put(model->settings, "map", json_string("fno")));
    TRY(model_record_fourier_sides(model, design->modes));
    TRY(options_record(model, "depth width", NULL,
                       &(opl_network_options){.depth = design->depth, .width = design->width}));
    json_t *network = json_object_get(model->settings, "network");
    TRY(json_put(network, "axes", json_words(boundary_names, periodic, design->axes)));
    TRY(json_put(network, "sees_positions", json_boolean(design->sees_positions)));
    return json_put(network, "adds_input", json_boolean(design->adds_input));
}

opl_status fno_store(const fno_model *described, const fast_fno *network, opl_model *model)
{
    TRY(store_design(&described->design, model));
    for (int s = 0; s < 2; s++) {
        size_t count = scaled_count(&described->design, s);
        TRY(uneven_axes_record(model, s, &described->trained[s]));
        TRY(model_store_doubles(model, mean_names[s], described->means[s], count));
        TRY(model_store_doubles(model, scale_names[s], described->scales[s], count));
    }
    for (fno_array array = 0; array < FNO_ARRAYS; array++) {
        size_t extents[OPL_MAX_RANK];
        int rank = fno_array_extents(&described->design, array, extents);
        float *weights = model_add_array(model, array_names[array], OPL_FLOAT32, rank, extents);
        if (!weights)
            return OPL_ERROR_MEMORY;
        fast_fno_get(network, fno_role_of(array), weights);
    }
    return OPL_OK;
}

static bool read_design(const opl_model *model, fno_design *design)
{
    const side *input = &model->sides[SIDE_INPUT], *output = &model->sides[SIDE_OUTPUT];
    const json_t *settings = json_object_get(model->settings, "network");
    const json_t *positions = json_object_get(settings, "sees_positions"),
                 *adds = json_object_get(settings, "adds_input");
    opl_network_options network = {0};
    bool whole = options_restore(model, "depth width", NULL, &network);
    *design = (fno_design){input->shape.axes,
                           network.width,
                           network.depth,
                           .inputs = input->shape.channels,
                           .parameters = input->parameters,
                           .outputs = output->shape.channels,
                           .marks_missing = input->has_missing,
                           .sees_positions = json_is_true(positions),
                           .adds_input = json_is_true(adds)};
    int periodic[FNO_MAX_AXES];
    if (!whole || design->axes < 1 || design->axes > FNO_MAX_AXES || output->shape.axes != design->axes ||
        !json_read_words(json_object_get(settings, "axes"), design->axes, boundary_names, periodic))
        return false;
    for (int a = 0; a < design->axes; a++)
        design->periodic[a] = periodic[a];
    return design->width > 0 && design->width <= FNO_MOST_WIDTH && design->depth > 0 &&
           json_is_boolean(positions) && json_is_boolean(adds) &&
           (!design->adds_input || design->inputs >= design->outputs) &&
           json_read_integers(json_object_get(model_side_settings(model, SIDE_INPUT), "modes"), design->axes,
                              0, FNO_MOST_MODES, design->modes);
}

opl_status fno_bind(opl_model *model)
{
    fno_model *state;
    ALLOCATE(state, 1);
    model->state = state;
    if (!read_design(model, &state->design))
        return failure(OPL_ERROR_FORMAT, "its settings do not describe a Fourier neural operator");
    for (fno_array array = 0; array < FNO_ARRAYS; array++) {
        size_t extents[OPL_MAX_RANK];
        int rank = fno_array_extents(&state->design, array, extents);
        TRY(model_require_array(model, array_names[array], OPL_FLOAT32, rank, extents,
                                (const void **)&state->weights[array]));
    }
    for (int s = 0; s < 2; s++) {
        size_t count = scaled_count(&state->design, s);
        state->trained[s] = model->sides[s].shape;
        TRY(uneven_axes_bind(model, s, &state->trained[s]));
        TRY(model_require_array(model, mean_names[s], OPL_FLOAT64, 1, &count,
                                (const void **)&state->means[s]));
        TRY(model_require_array(model, scale_names[s], OPL_FLOAT64, 1, &count,
                                (const void **)&state->scales[s]));
    }
    for (size_t c = 0; c < scaled_count(&state->design, SIDE_INPUT); c++)
        if (state->scales[SIDE_INPUT][c] <= 0)
            return failure(OPL_ERROR_FORMAT, "the input_scales are not all positive");
    return OPL_OK;
}
