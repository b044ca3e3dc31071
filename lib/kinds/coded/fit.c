/* Fitting: first the bases, then the map between their codes. */
#include "kinds/coded/coded.h"
#include "kinds/coded/pca/pca.h"
#include "model/evaluate.h"
#include "support/team.h"
#include <math.h>

static int value_on(const opl_per_axis *setting, int axis)
{
    return setting->count == 0 ? 0 : setting->values[axis < setting->count ? axis : 0];
}

static bool same_values(const opl_per_axis *a, const opl_per_axis *b)
{
    int count = a->count > b->count ? a->count : b->count;
    for (int axis = 0; axis < count; axis++)
        if (value_on(a, axis) != value_on(b, axis))
            return false;
    return true;
}

bool coded_allows_diagonal(const opl_options *options)
{
    for (int a = 0; a < options->basis.count; a++)
        if (!basis_kind_of((opl_basis)options->basis.values[a])->diagonalises)
            return false;
    return same_values(&options->basis, side_basis_option(options, SIDE_OUTPUT)) &&
           (!options->output_modes.count ||
            (options->modes.count && same_values(&options->modes, &options->output_modes)));
}

opl_map coded_map_for(const opl_options *options)
{
    if (options->map != OPL_MAP_DEFAULT)
        return options->map;
    return coded_allows_diagonal(options) ? OPL_MAP_DIAGONAL : OPL_MAP_LINEAR;
}

sample_range coded_map_range(size_t samples, double encoder_share)
{
    return (sample_range){size_min((size_t)llround(encoder_share * (double)samples), samples), samples};
}

static opl_status fit_basis(const code_source *source, const coded_map *map, int side_index,
                            coded_side *coded, opl_model *model)
{
    const opl_options *options = source->options;
    if (side_is_pca(coded)) {
        double energy = side_index == SIDE_OUTPUT && options->output_energy > 0 ? options->output_energy
                                                                                : options->energy;
        pca_size wanted = energy > 0 ? (pca_size){energy, SIZE_MAX}
                                     : map->default_pca(side_index, source->range.to, source->group->copies);
        TRY(pca_fit(source, side_index, wanted, coded, model));
        opl_check_result result = {0};
        if (options->backend == OPL_BACKEND_REF)
            TRY(pca_check(source, side_index, coded, &result));
        if (result.mode_discrepancy > 1)
            return failure(OPL_ERROR_NUMERIC,
                           "the principal components fail the reference's check; rescale the data");
    }
    return side_record(model, side_index, coded);
}

static opl_status record_training(opl_model *model, const opl_options *options, const symmetry_group *group)
{
    int chosen[SYMMETRY_COUNT], count = 0;
    for (int i = 0; i < SYMMETRY_COUNT; i++)
        if (options->augment & 1U << i)
            chosen[count++] = i;
    json_t *training = model_training_settings(model);
    TRY(json_put(training, "augment", json_words(symmetry_names, chosen, count)));
    TRY(json_put(training, "copies", json_integer((json_int_t)group->copies)));
    if (group->copies < group->size)
        TRY(json_put(training, "augment_seed", json_sprintf("%llu", (unsigned long long)options->seed)));
    return json_put(training, "encoder_share", json_real(options->encoder_share));
}

opl_status coded_fit_first(sample_pairs *pairs, size_t samples, const opl_options *options, opl_model *model)
{
    opl_map chosen = coded_map_for(options);
    const coded_map *map = coded_map_of(chosen);
    coded_side sides[2];
    symmetry_group group;
    TRY(sides_choose(pairs, options, chosen == OPL_MAP_DIAGONAL, sides));
    TRY(symmetry_group_of(sides, options, &group));
    sample_range rest = coded_map_range(samples, options->encoder_share);
    code_source source = {pairs, {0, options->encoder_share > 0 ? rest.from : samples}, &group, options};
    if (source.range.to == 0 || rest.from == rest.to)
        return failure(
            OPL_ERROR_DATA,
            "%s: --encoder-share %g of %zu samples leaves none for the %s; give a share nearer 0.5",
            pairs->input.source->name, options->encoder_share, samples, rest.from ? "map" : "bases");
    TRY(json_put(model->settings, "map", json_string(map->name)));
    TRY(record_training(model, options, &group));
    for (int s = 0; s < 2; s++)
        TRY(fit_basis(&source, map, s, &sides[s], model));
    source.range = rest;
    code_pairs codes;
    opl_status status = codes_open(&source, &sides[SIDE_INPUT], &sides[SIDE_OUTPUT], &codes);
    if (status == OPL_OK)
        status = map->fit(&codes, options, model);
    codes_close(&codes);
    return status;
}

static void add_errors(void *context, size_t sample, double error, double truth)
{
    (void)sample;
    double *sums = context;
    sums[0] += error;
    sums[1] += truth;
}

opl_status coded_errors(const opl_model *model, sample_pairs *pairs, const opl_options *options,
                        double errors[2])
{
    errors[0] = errors[1] = 0;
    TRY(model_sample_errors(model, pairs, options, add_errors, errors));
    TRY(team_sum(options, errors, 2));
    errors[0] /= (double)pairs->total;
    errors[1] /= (double)pairs->total;
    return OPL_OK;
}

/* By now there is a model, so a request to finish is granted by going on. */
static opl_reply go_on_to_finish(void *context, const opl_progress *progress)
{
    const opl_options *options = context;
    opl_reply reply = options->progress(options->progress_context, progress);
    return reply == OPL_REPLY_FINISH ? OPL_REPLY_CONTINUE : reply;
}

static opl_status record_errors(sample_pairs *pairs, const opl_options *options, opl_model *model)
{
    opl_options measuring = *options;
    measuring.precision = OPL_PRECISION_DOUBLE;
    measuring.progress = options->progress ? go_on_to_finish : NULL;
    measuring.progress_context = (void *)options;
    double errors[2];
    TRY(coded_errors(model, pairs, &measuring, errors));
    TRY(json_put(model_training_settings(model), "output_mean_square", json_finite(errors[1])));
    return json_put(model_training_settings(model), "mse", json_finite(errors[0]));
}

opl_status coded_fit(sample_pairs *pairs, const opl_options *options, opl_model *model)
{
    TRY(coded_fit_first(pairs, pairs->total, options, model));
    opl_status status = coded_kind.bind(model);
    if (status == OPL_OK)
        status = record_errors(pairs, options, model);
    if (model->state)
        coded_kind.release(model->state);
    model->state = NULL;
    if (status == OPL_ERROR_FORMAT)
        return failure(OPL_ERROR_NUMERIC, "the fit of %s to %s overflowed (%s); rescale the data",
                       pairs->input.source->name, pairs->output.source->name, opl_last_error());
    return status;
}
