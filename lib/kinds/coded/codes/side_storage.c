/* A side in the model's settings and arrays. */
#include "data/mask.h"
#include "kinds/coded/codes/side.h"
#include "model/uneven_axes.h"
#include <float.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    char text[48];
} array_name;

static array_name name_on(int side_index, const char *name)
{
    array_name full;
    snprintf(full.text, sizeof full.text, "%s_%s", side_word(side_index), name);
    return full;
}

/* (count, channel, space...), without the first if it is 0. Returns the rank. */
static int field_extents(const field_shape *grid, size_t count, size_t *extents)
{
    int rank = 0;
    if (count)
        extents[rank++] = count;
    extents[rank++] = (size_t)grid->channels;
    for (int a = 0; a < grid->axes; a++)
        extents[rank++] = (size_t)grid->extents[a];
    return rank;
}

opl_status side_add_fields(opl_model *model, int side_index, const char *name, const field_shape *grid,
                           size_t count, double **values)
{
    size_t extents[OPL_MAX_RANK];
    int rank = field_extents(grid, count, extents);
    *values = model_add_array(model, name_on(side_index, name).text, OPL_FLOAT64, rank, extents);
    return *values ? OPL_OK : OPL_ERROR_MEMORY;
}

opl_status side_add_vector(opl_model *model, int side_index, const char *name, size_t count, double **values)
{
    *values = model_add_array(model, name_on(side_index, name).text, OPL_FLOAT64, 1, &count);
    return *values ? OPL_OK : OPL_ERROR_MEMORY;
}

opl_status side_record(opl_model *model, int side_index, const coded_side *coded)
{
    const field_shape *grid = &coded->grid;
    const char *names[OPL_MAX_AXES];
    for (int a = 0; a < side_basis_count(coded); a++)
        names[a] = basis_kind_of(coded->code.bases[a])->name;
    json_t *settings = model_side_settings(model, side_index);
    TRY(json_put(settings, "basis", json_words(names, (int[]){0, 1, 2, 3}, side_basis_count(coded))));
    TRY(json_put(settings, "modes",
                 side_is_pca(coded)
                     ? json_integer((json_int_t)coded->code.size)
                     : json_integers(coded->code.modes, side_has_series(coded) ? grid->axes : 0)));
    TRY(json_put(settings, "code_size", json_integer((json_int_t)side_whole_code(coded).size)));
    TRY(uneven_axes_record(model, side_index, grid));
    if (coded->missing || coded->parameters.beside || !shape_has_space_axes(grid))
        model_require_format(model, FORMAT_WITH_MASKS_AND_PARAMETERS);
    if (coded->scales) {
        model_require_format(model, FORMAT_WITH_SCALES);
        TRY(json_put(settings, "scaled", json_true()));
    }
    return side_is_pca(coded) ? json_put(settings, "centered", json_boolean(coded->mean != NULL)) : OPL_OK;
}

static opl_status require(const opl_model *model, int side_index, const char *name, int rank,
                          const size_t *extents, const double **values)
{
    const void *data;
    TRY(model_require_array(model, name_on(side_index, name).text, OPL_FLOAT64, rank, extents, &data));
    *values = data;
    return OPL_OK;
}

/* Either the setting or the array calls for scales, so that losing the other is noticed. */
static opl_status bind_scales(const opl_model *model, int side_index, coded_side *coded)
{
    array_name name = name_on(side_index, "scales");
    size_t channels = (size_t)coded->grid.channels;
    if (!json_is_true(json_object_get(model_side_settings(model, side_index), "scaled")) &&
        !model_find_array(model, name.text))
        return OPL_OK;
    TRY(require(model, side_index, "scales", 1, &channels, &coded->scales));
    for (size_t c = 0; c < channels; c++)
        if (!(coded->scales[c] >= DBL_MIN))
            return failure(OPL_ERROR_FORMAT, "the %s are not all positive", name.text);
    return OPL_OK;
}

static opl_status bind_pca(const opl_model *model, int side_index, coded_side *coded)
{
    const json_t *settings = model_side_settings(model, side_index);
    json_int_t count = json_integer_at(settings, "modes");
    if (count < 1 || count > LARGEST_CODE || shape_values(&coded->grid) > LARGEST_CODE)
        return failure(OPL_ERROR_FORMAT, "its number of components cannot be read");
    coded->code.size = (size_t)count;
    coded->code.channels = 1;
    size_t extents[OPL_MAX_RANK];
    int rank = field_extents(&coded->grid, coded->code.size, extents);
    TRY(require(model, side_index, "components", rank, extents, &coded->components));
    TRY(require(model, side_index, "variances", 1, extents, &coded->variances));
    TRY(bind_scales(model, side_index, coded));
    if (json_is_false(json_object_get(settings, "centered")))
        return OPL_OK;
    return require(model, side_index, "mean", rank - 1, extents + 1, &coded->mean);
}

static bool read_modes(const json_t *settings, coded_side *coded)
{
    int *modes = coded->code.modes;
    if (side_has_series(coded) &&
        !json_read_integers(json_object_get(settings, "modes"), coded->grid.axes, 0, LARGEST_CODE, modes))
        return false;
    for (int a = 0; a < coded->grid.axes; a++) {
        const basis_kind *basis = basis_kind_of(coded->code.bases[a]);
        if (basis->first &&
            (modes[a] < basis->first(modes[a]) || modes[a] > basis->most_modes(&coded->grid, a)))
            return false;
    }
    return side_measure(coded);
}

static opl_status read_basis(const char *name, opl_basis *basis)
{
    for (int b = 0; name && basis_kind_of(b); b++)
        if (strcmp(name, basis_kind_of(b)->name) == 0) {
            *basis = (opl_basis)b;
            return OPL_OK;
        }
    return name ? failure(OPL_ERROR_UNSUPPORTED,
                          "the model has the basis '%s', which oplearn %s lacks; upgrade it", name,
                          opl_version())
                : failure(OPL_ERROR_FORMAT, "its settings name no basis");
}

opl_status side_bind(const opl_model *model, int side_index, coded_side *coded)
{
    const json_t *settings = model_side_settings(model, side_index);
    const json_t *bases = json_object_get(settings, "basis");
    *coded = (coded_side){0};
    if (!model_training_shape(model, side_index, &coded->grid) ||
        json_array_size(bases) != (size_t)side_basis_count(coded))
        return failure(OPL_ERROR_FORMAT, "the grid or the basis in its settings cannot be read");
    for (int a = 0; a < side_basis_count(coded); a++) {
        TRY(read_basis(json_string_value(json_array_get(bases, (size_t)a)), &coded->code.bases[a]));
        if ((coded->code.bases[a] == OPL_BASIS_PCA) != side_is_pca(coded))
            return failure(OPL_ERROR_FORMAT, "its settings mix pca with another basis");
    }
    if (side_has_series(coded) &&
        (!shape_has_space_axes(&coded->grid) || model->sides[side_index].has_missing))
        return failure(OPL_ERROR_FORMAT, "its settings give a series basis to a side without a whole grid");
    TRY(uneven_axes_bind(model, side_index, &coded->grid));
    if (side_is_pca(coded))
        return bind_pca(model, side_index, coded);
    return read_modes(settings, coded)
               ? OPL_OK
               : failure(OPL_ERROR_FORMAT, "the modes in its settings do not suit its grid");
}

opl_status side_bind_mask(const opl_model *model, int side_index, coded_side *coded, bool **mask)
{
    const side *trained = &model->sides[side_index];
    if (!trained->has_missing)
        return OPL_OK;
    TRY(mask_resample(trained->missing, &trained->missing_grid, &coded->grid, mask));
    if (!*mask) /* --train-grid passed over every gap */
        ALLOCATE(*mask, shape_values(&coded->grid));
    coded->missing = *mask;
    return OPL_OK;
}
