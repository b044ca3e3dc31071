/* Holding a model against the reference: its bases, its predictions, then what was fitted. */
#include "kinds/coded/check.h"
#include "data/view.h"
#include "fast/support/blas_threads.h"
#include "kinds/coded/bases/series.h"
#include "kinds/coded/pca/pca.h"
#include "model/stored_options.h"
#include <stdlib.h>

/* About the nanoseconds that the reference may spend on encoding and mapping all the samples. */
static const double REFERENCE_WORK = 1e9;

void coder_pair_run(const coder_pair *pair, const coder *which, const double *in, double *out)
{
    fast_blas_serial_begin();
    coder_run(which, 1, in, out, pair->work);
    fast_blas_serial_end();
}

/* The terms are counted as in coder_allowance. */
double coder_roundoff(const coder *c)
{
    double terms = side_is_pca(c->side) ? (double)c->from : c->side->grid.axes == 0, gain = 1;
    for (int a = 0; a < c->side->grid.axes; a++) {
        terms += (double)(c->steps[a].from + c->steps[a].to);
        gain *= c->steps[a].gain;
    }
    return 8 * DBL_EPSILON * terms * sqrt(gain);
}

static opl_status check_side(const coded_side *coded, int side_index, uint64_t seed, coder_pair *pair,
                             opl_check_result *result)
{
    *pair = (coder_pair){.side = coded, .name = side_word(side_index)};
    TRY(encoder_create(coded, &coded->grid, OPL_BACKEND_FAST, "the model", &pair->encoder));
    TRY(decoder_create(coded, &coded->grid, OPL_BACKEND_FAST, &pair->decoder));
    TRY(allocate_work(size_max(coder_work(&pair->encoder, 1), coder_work(&pair->decoder, 1)), &pair->work));
    random_stream random = random_start(seed, "check basis", (uint64_t)side_index);
    return (side_is_pca(coded) ? check_components : check_series)(pair, &random, result);
}

static opl_status check_stages(const opl_model *model, sample_pairs *pairs, const opl_options *options,
                               opl_check_result *result)
{
    const coded_model *state = model->state;
    coder_pair sides[2] = {0};
    opl_status status = OPL_OK;
    for (int s = 0; s < 2 && status == OPL_OK; s++)
        status = check_side(&state->sides[s], s, options->seed, &sides[s], result);
    if (status == OPL_OK)
        status = check_predictions(model, sides, pairs, options, result);
    for (int s = 0; s < 2; s++) {
        coder_release(&sides[s].encoder);
        coder_release(&sides[s].decoder);
        free(sides[s].work);
    }
    return status;
}

/* The reference passes over each stored number, and over its table of each axis for each line of a field, a few times
 * for every row. Making the tables is counted at more than its time, which keeps them small too. */
static double reference_work(const opl_model *model, double rows)
{
    const coded_model *state = model->state;
    double work = 0;
    for (size_t i = 0; i < model->array_count; i++)
        work += 8 * rows * (double)view_elements(&model->arrays[i].view);
    for (const coded_side *coded = state->sides; coded < state->sides + 2; coded++)
        for (int a = 0; a < coded->grid.axes; a++) {
            const series_family *family = basis_kind_of(coded->code.bases[a])->family;
            double count = coded->code.extents[a], points = coded->grid.extents[a];
            if (family)
                work +=
                    24 * rows * count * (double)shape_values(&coded->grid) +
                    count * points * (200 + count + ref_function_cost(family->ref, coded->code.extents[a]));
        }
    return work;
}

/* The options that say which rows the model was fitted to. */
static opl_options fitted_with(const opl_model *model, const opl_options *options)
{
    const char *seed = json_string_value(json_object_get(model_training_settings(model), "augment_seed"));
    opl_options fitted = *options;
    fitted.seed = seed ? strtoull(seed, NULL, 10) : 0;
    options_restore(model, "encoder_share augment", &fitted, NULL);
    return fitted;
}

static opl_status check_shares(const opl_model *model, const code_source *source, const coded_shares *shares,
                               opl_check_result *result)
{
    const coded_model *state = model->state;
    pairs_select(source->pairs, &shares->bases);
    for (int s = 0; s < 2; s++)
        if (side_is_pca(&state->sides[s]))
            TRY(pca_check(source, s, &state->sides[s], result));
    if (!state->map->check) {
        verdict_not_checked(result, "how the map was trained: %s has no best fit to compare with",
                            state->map->info.nature);
        return OPL_OK;
    }
    pairs_select(source->pairs, &shares->map);
    RELEASED_BY(codes_close) code_pairs codes = {0};
    TRY(codes_open(source, &state->sides[SIDE_INPUT], &state->sides[SIDE_OUTPUT], &codes));
    return state->map->check(model, state->map_state, &codes, source->options, result);
}

static opl_status check_fit(const opl_model *model, sample_pairs *pairs, const opl_options *options,
                            opl_check_result *result)
{
    const coded_model *state = model->state;
    opl_options fitted = fitted_with(model, options);
    symmetry_group group;
    TRY(symmetry_group_of(state->sides, &fitted, state->map->solves_shifts, &group));
    bool affordable = reference_work(model, (double)pairs->total * (double)group.copies) <= REFERENCE_WORK;
    fitted.backend = affordable ? OPL_BACKEND_REF : OPL_BACKEND_FAST;
    coded_shares shares = coded_shares_of(pairs->subset, pairs->total, fitted.encoder_share);
    opl_status status = check_shares(model, &(code_source){pairs, &group, &fitted}, &shares, result);
    pairs_select(pairs, shares.map.within);
    return status;
}

opl_status coded_check(const opl_model *model, sample_pairs *pairs, const opl_options *options,
                       opl_check_result *result)
{
    const coded_model *state = model->state;
    opl_per_axis train_grid = model_train_grid(model);
    field_shape grids[2];
    TRY(pairs_subsample(pairs, &train_grid));
    TRY(coded_grids(state, (field_shape[]){pairs->input.shape, pairs->output.shape}, options, grids));
    for (int s = 0; s < 2; s++)
        if (!shape_same_grid(&grids[s], &state->sides[s].grid)) {
            verdict_on_points(result, INFINITY, "the points of the %s are not those that it was fitted on",
                              s == SIDE_INPUT ? "inputs" : "outputs");
            verdict_not_checked(result,
                                "the bases, the map and the training error, which need the training data");
            return OPL_OK;
        }
    pairs->input.shape = state->sides[SIDE_INPUT].grid;
    pairs->output.shape = state->sides[SIDE_OUTPUT].grid;
    TRY(check_parameters(&state->sides[SIDE_INPUT].parameters, pairs, result));
    TRY(check_stages(model, pairs, options, result));
    return check_fit(model, pairs, options, result);
}
