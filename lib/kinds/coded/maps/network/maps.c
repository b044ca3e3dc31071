/* The mlp and multi-index maps. They differ only in their shape, which settings.c derives from the options. */
#include "kinds/coded/maps/network/maps.h"
#include "kinds/coded/maps/network/apply.h"
#include "kinds/coded/maps/network/stored.h"
#include <math.h>

static opl_status train_and_record(const network_examples *examples, const opl_options *options,
                                   const opl_network_options *given, opl_model *model)
{
    network_settings settings;
    fast_network network;
    training_outcome outcome;
    TRY(network_settings_choose(options, given, examples, &settings));
    TRY(network_add_arrays(model, examples, &settings.shape, &network));
    TRY(network_train(examples, &settings, options, &network, &outcome));
    return network_add_settings(model, examples, &settings, &outcome);
}

static opl_status fit(code_pairs *codes, const opl_options *options, opl_model *model)
{
    opl_network_options given;
    TRY(network_options_read(options, &given));
    network_examples examples = {0};
    opl_status status =
        network_examples_load(codes, options, given.loss, network_held_out(&given, codes->total), &examples);
    if (status == OPL_OK)
        status = train_and_record(&examples, options, &given, model);
    network_examples_release(&examples);
    return status;
}

/* An input component is worth having only with enough samples to learn its effect; an output one costs little.
 * Copies under a symmetry are worth less than new samples. */
static pca_size default_pca(int side_index, size_t samples, size_t copies)
{
    double inputs = fmin(fmax(1.5 * sqrt((double)samples * cbrt((double)copies)), 32), 256);
    return (pca_size){1 - 1e-8, (size_t)(side_index == SIDE_INPUT ? inputs : fmax(inputs, 128))};
}

#define NETWORK_MAP(map_name)                                                                                \
    {                                                                                                        \
        .name = (map_name), .is_network = true, .default_pca = default_pca, .fit = fit,                      \
        .bind = network_bind, .release = network_release, .scratch_bytes = network_scratch_bytes,            \
        .apply = network_apply, .apply_ref = network_apply_ref                                               \
    }

const coded_map mlp_map = NETWORK_MAP("mlp"), multi_index_map = NETWORK_MAP("multi-index");
