#include "kinds/coded/coded.h"
#include "kinds/coded/codes/coder.h"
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
        TRY(align_components(&state->sides[s], &state->aligned[s]));
    }
    return state->map->bind(model, (code_shape[]){state->sides[0].code, state->sides[1].code},
                            &state->map_state);
}

static void release(void *handle)
{
    coded_model *state = handle;
    if (state->map_state)
        state->map->release(state->map_state);
    free(state->aligned[SIDE_INPUT]);
    free(state->aligned[SIDE_OUTPUT]);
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
               "coordinates output_coordinates",
    .maps = coded_maps,
    .map_for = map_for,
    .check_options = coded_check_options,
    .fit = coded_fit,
    .bind = bind,
    .release = release,
    .plan = coded_plan_create,
    .predict = coded_predict,
    .plan_free = coded_plan_free,
    .check = coded_check,
    .diagnose = coded_diagnose,
};
