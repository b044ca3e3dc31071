#include "kinds/coded/coded.h"
#include "kinds/coded/codes/coder.h"
#include "kinds/coded/codes/parameters.h"
#include <stdlib.h>
#include <string.h>

enum { CACHED_COMPONENTS = 1 << 17 };

/* Components that stay in cache are applied a third faster if they start on a cache line. */
static opl_status align_components(coded_side *coded, double **copy)
{
    size_t count = coded->code.size * shape_values(&coded->grid);
    if (!side_is_pca(coded) || count > CACHED_COMPONENTS)
        return OPL_OK;
    TRY(allocate_work(count, copy));
    coded->components = memcpy(*copy, coded->components, count * sizeof **copy);
    return OPL_OK;
}

static opl_status bind(opl_model *model)
{
    coded_model *state;
    ALLOCATE(state, 1);
    model->state = state;
    const char *name = json_string_value(json_object_get(model->settings, "map"));
    if (!name)
        return failure(OPL_ERROR_FORMAT, "its settings name no map");
    state->map = coded_map_named(name);
    if (!state->map)
        return failure(OPL_ERROR_UNSUPPORTED,
                       "the model has the map '%s', which oplearn %s lacks; upgrade it", name, opl_version());
    for (int s = 0; s < 2; s++) {
        TRY(side_bind(model, s, &state->sides[s]));
        TRY(side_bind_mask(model, s, &state->sides[s], &state->masks[s]));
        TRY(align_components(&state->sides[s], &state->aligned[s]));
    }
    if (state->map->info.needs_plain_fields && model->sides[SIDE_INPUT].parameters)
        return failure(OPL_ERROR_FORMAT, "its settings give parameters to a map that takes none");
    TRY(parameters_bind(model, &state->sides[SIDE_INPUT]));
    return state->map->bind(model, (code_shape[]){side_whole_code(&state->sides[0]), state->sides[1].code},
                            &state->map_state);
}

static void release(void *handle)
{
    coded_model *state = handle;
    if (state->map_state)
        state->map->release(state->map_state);
    for (int s = 0; s < 2; s++) {
        free(state->aligned[s]);
        free(state->masks[s]);
    }
    free(state);
}

static const map_info *map_for(const opl_options *options)
{
    const coded_map *map = coded_map_for(options);
    return map ? &map->info : NULL;
}

const model_kind coded_kind = {
    .name = "coded",
    .options = "basis modes output_basis output_modes energy output_energy uncentered encoder_share augment "
               "coordinates output_coordinates parameters",
    .maps = coded_maps,
    .takes_missing = true,
    .takes_gridless = true,
    .map_for = map_for,
    .check_options = coded_check_options,
    .fit = coded_fit,
    .bind = bind,
    .release = release,
    .plan = coded_plan_create,
    .predict = coded_predict,
    .gradient = coded_gradient,
    .plan_free = coded_plan_free,
    .distances = coded_distances,
    .check = coded_check,
    .diagnose = coded_diagnose,
};
