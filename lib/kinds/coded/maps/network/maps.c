/* The mlp and multi-index maps. */
#include "kinds/coded/maps/map.h"
#include "kinds/coded/maps/network/stored.h"
#include "model/stored_options.h"
#include "support/options.h"
#include <math.h>

static const network_design MLP = {.usual_width = 256, .usual_rate = 0.002},
                            MULTI_INDEX = {.per_output = true, .usual_width = 32, .usual_rate = 0.01};

static opl_status fit(const network_design *design, code_pairs *codes, const opl_options *options,
                      opl_model *model)
{
    opl_network_options given;
    TRY(network_options_read(options, &given));
    if (given.intrinsic_dim && given.sizing == OPL_SIZING_FIXED)
        return failure(OPL_ERROR_ARGUMENT,
                       "--intrinsic-dim only enters the sizing rules; add --sizing dense or "
                       "--sizing sparse, or leave it out");
    RELEASED_BY(network_examples_release) network_examples examples = {0};
    network_settings settings;
    fast_network network;
    training_outcome outcome;
    TRY(network_examples_load(codes, options, given.loss, design->per_output, &examples));
    TRY(network_settings_choose(design, codes, &examples, options, &given, &settings));
    TRY(network_add_arrays(model, &examples, &settings.shape, &network));
    TRY(network_train(&examples, &settings, options, &network, &outcome));
    TRY(options_record(model, "depth width index_dim nonzeros weight_bound clip", NULL, &settings.network));
    return training_record(model, &settings.plan, &outcome);
}

static opl_status fit_mlp(code_pairs *codes, const opl_options *options, opl_model *model)
{
    return fit(&MLP, codes, options, model);
}

static opl_status bind_mlp(const opl_model *model, const code_shape shapes[2], void **state)
{
    return network_bind(MLP.per_output, model, shapes, state);
}

static opl_status fit_multi_index(code_pairs *codes, const opl_options *options, opl_model *model)
{
    return fit(&MULTI_INDEX, codes, options, model);
}

static opl_status bind_multi_index(const opl_model *model, const code_shape shapes[2], void **state)
{
    return network_bind(MULTI_INDEX.per_output, model, shapes, state);
}

/* An input component is worth having only with enough samples to learn its effect; an output one costs little.
 * Copies under a symmetry are worth less than new samples. */
static pca_size default_pca(int side_index, size_t samples, size_t copies)
{
    double inputs = fmin(fmax(1.5 * sqrt((double)samples * cbrt((double)copies)), 32), 256);
    return (pca_size){1 - 1e-8, (size_t)(side_index == SIDE_INPUT ? inputs : fmax(inputs, 128))};
}

/* A network always learns a bias, so asking for one is no error. */
#define NETWORK_OPTIONS TRAINING_OPTIONS " bias depth width clip weight_bound nonzeros sizing intrinsic_dim"

#define NETWORK_ENTRIES                                                                                      \
    .has_one_loss = true,                                                                                    \
    .shortcoming = "the network lacks samples, training or size, or the outputs are noisy",                  \
    .larger_fits = 1, .default_pca = default_pca, .release = network_release,                                \
    .scratch_bytes = network_scratch_bytes, .apply = network_apply, .apply_ref = network_apply_ref,          \
    .gradient = network_gradient, .gradient_bytes = network_gradient_bytes

const coded_map mlp_map = {{OPL_MAP_MLP, "mlp", "a network", NETWORK_OPTIONS, .is_nonlinear = true},
                           .fit = fit_mlp,
                           .bind = bind_mlp,
                           NETWORK_ENTRIES};
const coded_map multi_index_map = {
    {OPL_MAP_MULTI_INDEX, "multi-index", "a network", NETWORK_OPTIONS " index_dim", .is_nonlinear = true},
    .fit = fit_multi_index,
    .bind = bind_multi_index,
    NETWORK_ENTRIES};
