#include "backend/operations.h"
#include "kinds/fno/recipe.h"
#include "model/stored_options.h"

static opl_status record_training(const fno_recipe *recipe, const opl_options *options,
                                  const training_outcome *outcome, opl_model *model)
{
    TRY(training_record(model, &recipe->plan, outcome));
    TRY(options_record(model, "augment", options, NULL));
    TRY(json_put(model_training_settings(model), "unroll", json_integer((json_int_t)recipe->unroll)));
    return json_put(model_training_settings(model), "started_from_model",
                    json_boolean(recipe->earlier != NULL));
}

opl_status fno_fit(sample_pairs *pairs, const opl_options *options, opl_model *model)
{
    RELEASED_BY(recipe_release) fno_recipe recipe = {0};
    TRY(recipe_choose(pairs, model, options, &recipe));
    fast_fno_shape shape = fno_shape_of(&recipe.model.design);
    /* The weights, their transposes, gradient and best values, the optimiser's two averages, and the model's copy. */
    TRY(memory_require(7 * (double)fast_fno_floats(&shape) * sizeof(float), "training this FNO",
                       "lower --modes, --width or --depth"));
    RELEASED_BY(fast_fno_release) fast_fno network = {0};
    TRY(status_of_fast(fast_fno_create(&shape, true, &network)));
    TRY(weights_start(&recipe, options->seed, &network));
    training_outcome outcome;
    TRY(fno_train(pairs, &recipe, options, &network, &outcome));
    TRY(fno_store(&recipe.model, &network, model));
    return record_training(&recipe, options, &outcome, model);
}
