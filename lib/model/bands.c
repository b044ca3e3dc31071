/* Error bands in a model's settings and arrays. */
#include "model/bands.h"
#include "model/uneven_axes.h"
#include "support/option_table.h"

static const char spread_name[] = BANDS_PART "_spread";
static const char *const position_names[OPL_MAX_AXES] = {
    BANDS_PART "_coordinates_1", BANDS_PART "_coordinates_2", BANDS_PART "_coordinates_3",
    BANDS_PART "_coordinates_4"};
static const char *const cue_names[CUES] = {"size", "distance"};

opl_status bands_record(opl_model *model, const error_bands *bands)
{
    const field_shape *grid = &bands->grid;
    int points[OPL_MAX_AXES];
    TRY(model_store_array(model, spread_name, field_dense(grid, OPL_FLOAT64, bands->spread)));
    for (int a = 0; a < grid->axes; a++) {
        points[a] = (int)grid->points[a];
        if (grid->coordinates[a])
            TRY(model_store_doubles(model, position_names[a], grid->coordinates[a],
                                    (size_t)grid->extents[a]));
    }
    json_t *settings =
        json_pack("{sfsI}", "coverage", bands->coverage, "samples", (json_int_t)bands->samples);
    TRY(json_put(model->settings, BANDS_PART, settings));
    TRY(json_put(settings, "grid", json_integers(grid->extents, grid->axes)));
    TRY(json_put(settings, "points", json_words(points_names, points, grid->axes)));
    for (int j = 0; j < CUES; j++)
        TRY(json_put(settings, cue_names[j],
                     json_pack("{sfsf}", "power", bands->growth.powers[j], "knee", bands->growth.knees[j])));
    return bands_read(model, &(error_bands){0});
}

static bool read_grid(const json_t *settings, field_shape *grid)
{
    int points[OPL_MAX_AXES], nodes = grid->extents[0];
    if (!json_read_integers(json_object_get(settings, "grid"), grid->axes, 1, MAX_FIELD_VALUES,
                            grid->extents) ||
        !json_read_words(json_object_get(settings, "points"), grid->axes, points_names, points))
        return false;
    for (int a = 0; a < grid->axes; a++)
        shape_set_points(grid, a, (opl_points)points[a]);
    return shape_validate(grid, "") == OPL_OK && (!grid->is_mesh || grid->extents[0] == nodes);
}

static bool read_settings(const opl_model *model, const json_t *settings, error_bands *bands)
{
    bands->coverage = json_number_at(settings, "coverage");
    bands->samples = (size_t)json_integer_at(settings, "samples");
    bands->grid = model->sides[SIDE_OUTPUT].shape;
    band_growth *growth = &bands->growth;
    for (int j = 0; j < CUES; j++) {
        const json_t *cue = json_object_get(settings, cue_names[j]);
        growth->powers[j] = json_number_at(cue, "power");
        growth->knees[j] = json_number_at(cue, "knee");
        if (growth->powers[j] < 0 || growth->knees[j] <= 0)
            return false;
    }
    return bands->coverage > 0 && bands->coverage < 1 && read_grid(settings, &bands->grid) &&
           json_object_get(model->settings, FAMILIARITY_PART);
}

opl_status bands_read(const opl_model *model, error_bands *bands)
{
    *bands = (error_bands){0};
    const json_t *settings = json_object_get(model->settings, BANDS_PART);
    if (!settings)
        return OPL_OK;
    if (!read_settings(model, settings, bands))
        return failure(OPL_ERROR_FORMAT, "the settings of its error bands cannot be read");
    for (int a = 0; shape_has_space_axes(&bands->grid) && a < bands->grid.axes; a++)
        if (model_find_array(model, position_names[a]))
            TRY(uneven_axis_bind(model, position_names[a], a, &bands->grid));
    opl_view form = field_dense(&bands->grid, OPL_FLOAT64, NULL);
    const void *spread;
    TRY(model_require_array(model, spread_name, OPL_FLOAT64, form.rank, form.extents, &spread));
    bands->spread = spread;
    for (size_t k = 0, values = shape_values(&bands->grid); k < values; k++)
        if (bands->spread[k] < 0)
            return failure(OPL_ERROR_FORMAT, "the %s holds a negative number", spread_name);
    return OPL_OK;
}
