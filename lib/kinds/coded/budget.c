#include "kinds/coded/budget.h"
#include "data/mask.h"
#include "data/probe.h"
#include "fast/support/blas_threads.h"
#include "kinds/coded/coded.h"
#include "kinds/coded/codes/coder.h"
#include "kinds/coded/codes/parameters.h"
#include "support/options.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { HELD_OUT_ONE_IN = 5 };

typedef struct {
    sample_pairs *pairs;
    const opl_options *options;
    sample_split split;
    size_t held_out;
    opl_model *model;
    opl_options larger; /* those that gave `best`, with every basis and size spelled out */
    /* [held_out] each: the model's errors, the best of those with a larger input code, a trial's, and each side's
     * projection errors. */
    double *errors, *best, *trial, *losses[2];
} study;

static double mean_of(const double *values, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    return sum / (double)count;
}

/* Leaves the held-out errors in s->trial. */
static opl_status try_fit(study *s, const opl_options *options, opl_model **model)
{
    return model_try(&coded_kind, s->pairs, &s->split, options, held_out_keep, s->trial, model);
}

/* Encodes and decodes one side of the held-out samples. Fills in s->losses, and adds each channel's
 * share of the mean square, and of its loss, to sums[channels][2]. */
static opl_status project(study *s, int side_index, double (*sums)[2])
{
    const coded_side *coded = &((const coded_model *)s->model->state)->sides[side_index];
    sample_reader *reader = pairs_reader(s->pairs, side_index);
    RELEASED_BY(coder_release) coder encoder = {0}, decoder = {0};
    TRY(encoder_create(coded, &reader->shape, s->options->backend, reader->source->name, &encoder));
    TRY(decoder_create(coded, &reader->shape, s->options->backend, &decoder));

    size_t values = encoder.from, coder_scratch = size_max(coder_work(&encoder, 1), coder_work(&decoder, 1));
    AUTO_FREE double *field = NULL;
    TRY(allocate_work(2 * whole_lines(values) + whole_lines(encoder.to) + coder_scratch, &field));
    double *image = field + whole_lines(values), *code = image + whole_lines(values);
    double *work = code + whole_lines(encoder.to);
    const bool *missing = reader->mask.fetched;
    size_t present = values - mask_count(missing, values);
    for (size_t i = 0; i < s->held_out; i++) {
        fast_fields fetched;
        TRY(progress_report(s->options, "projecting", i, s->held_out));
        TRY(reader_fetch(reader, subset_run_from(&s->split.held_out, i).first, 1, &fetched));
        side_load(coded, &fetched, &reader->shape, 0, field);
        fast_blas_serial_begin();
        coder_run(&encoder, 1, field, code, work);
        coder_run(&decoder, 1, code, image, work);
        fast_blas_serial_end();
        for (size_t k = 0, points = shape_points(&reader->shape); k < values; k++) {
            if (missing && missing[k])
                continue;
            double loss = (image[k] - field[k]) * (image[k] - field[k]) / (double)present;
            s->losses[side_index][i] += loss;
            sums[k / points][0] += field[k] * field[k] / (double)(present * s->held_out);
            sums[k / points][1] += loss / (double)s->held_out;
        }
    }
    return OPL_OK;
}

/* *share is what the code misses of a channel's energy, averaged over channels so that units do not matter. */
static opl_status measure_projection(study *s, int side_index, double *mean_square, double *share)
{
    int channels = pairs_reader(s->pairs, side_index)->shape.channels;
    AUTO_FREE double(*sums)[2] = NULL;
    ALLOCATE(sums, (size_t)channels);
    TRY(project(s, side_index, sums));
    for (int c = 0; c < channels; c++) {
        *mean_square += sums[c][0];
        *share += sums[c][0] > 0 ? sums[c][1] / sums[c][0] / channels : 0;
    }
    return OPL_OK;
}

static opl_per_axis modes_of(const coded_side *coded)
{
    if (side_is_pca(coded))
        return (opl_per_axis){1, {(int)coded->code.size}};
    opl_per_axis modes = {.count = coded->grid.axes};
    memcpy(modes.values, coded->code.modes, sizeof modes.values);
    return modes;
}

static opl_per_axis bases_of(const coded_side *coded)
{
    opl_per_axis bases = {.count = side_basis_count(coded)};
    for (int a = 0; a < bases.count; a++)
        bases.values[a] = (int)coded->code.bases[a];
    return bases;
}

/* Doubles K as far as the grid and the samples allow. False if they allow no more. */
static bool enlarge(const study *s, const coded_side *coded, opl_per_axis *modes)
{
    size_t for_bases =
        coded_shares_of(&s->split.kept, s->split.kept.count, s->options->encoder_share).bases.count;
    size_t copies = (size_t)json_integer_at(model_training_settings(s->model), "copies");
    size_t values = shape_values(&coded->grid);
    bool grew = false;
    for (int a = 0; a < modes->count; a++) {
        const basis_kind *basis = basis_kind_of(coded->code.bases[a]);
        size_t most = basis->first ? (size_t)basis->most_modes(&coded->grid, a) : 0,
               now = (size_t)modes->values[a];
        if (side_is_pca(coded))
            most = size_min(for_bases * copies, values - mask_count(coded->missing, values));
        modes->values[a] = (int)size_min(size_max(2 * now, 1), most);
        grew |= (size_t)modes->values[a] > now;
    }
    return grew;
}

static opl_options spelled_out(const study *s)
{
    const coded_model *state = s->model->state;
    opl_options options = *s->options;
    options.map = state->map->info.constant;
    options.warning = NULL; /* the first fit has given them */
    options.basis = bases_of(&state->sides[SIDE_INPUT]);
    options.output_basis = bases_of(&state->sides[SIDE_OUTPUT]);
    options.modes = modes_of(&state->sides[SIDE_INPUT]);
    options.output_modes = modes_of(&state->sides[SIDE_OUTPUT]);
    return options;
}

/* *fitted is false for a code that the points cannot determine, or that is too large to fit. */
static opl_status try_codes(study *s, const opl_options *options, bool *fitted)
{
    RELEASED_BY(model_release) opl_model *model = NULL;
    opl_status status = try_fit(s, options, &model);
    *fitted = status == OPL_OK;
    return status == OPL_ERROR_DATA ? OPL_OK : status;
}

/* Refits with ever larger input codes, keeping the best errors. The search ends at a code that cannot be fitted, after two
 * in a row that gain nothing, or when nearly all the error that is left is the output code's. */
static opl_status try_larger_inputs(study *s)
{
    const coded_model *state = s->model->state;
    opl_options larger = s->larger;
    double least = 1.01 * mean_of(s->losses[SIDE_OUTPUT], s->held_out);
    for (int i = 0, misses = 0; i < state->map->larger_fits && misses < 2; i++) {
        bool fitted = false;
        if (mean_of(s->best, s->held_out) > least && enlarge(s, state->sides, &larger.modes))
            TRY(try_codes(s, &larger, &fitted));
        if (!fitted)
            break;
        bool gains = mean_of(s->trial, s->held_out) < mean_of(s->best, s->held_out);
        if (gains) {
            memcpy(s->best, s->trial, s->held_out * sizeof *s->best);
            s->larger = larger;
        }
        misses = gains ? 0 : misses + 1;
    }
    return OPL_OK;
}

/* A larger output code loses less, but the map may be unable to predict what it adds, so that takes one trial. The code
 * is doubled twice, to save the user a round, or once if that is all that can be fitted. */
static opl_status try_larger_outputs(study *s, coded_budget *budget)
{
    const coded_model *state = s->model->state;
    bool fitted = false;
    for (int doublings = 2; doublings > 0 && !fitted; doublings--) {
        opl_options larger = s->larger;
        for (int i = 0; i < doublings; i++)
            if (!enlarge(s, &state->sides[SIDE_OUTPUT], &larger.output_modes) && i == 0)
                return OPL_OK;
        if (state->map->keeps_modes)
            larger.modes = larger.output_modes;
        TRY(try_codes(s, &larger, &fitted));
        if (fitted && mean_of(s->trial, s->held_out) < mean_of(s->best, s->held_out)) {
            budget->larger = larger;
            budget->gain = held_out_mean_of(&s->split, s->errors, s->trial);
        }
    }
    return OPL_OK;
}

static void set_term(const study *s, const double *errors, const double *less, int term, coded_budget *budget)
{
    error_estimate mean = held_out_mean_of(&s->split, errors, less);
    budget->terms[term] = mean.value;
    budget->standard_errors[term] = mean.standard_error;
    if (mean.value > budget->terms[budget->dominant])
        budget->dominant = term;
}

/* If the error falls as 1 / n, halving the samples adds just what endless ones would remove. If it falls faster, all of it
 * is statistical but the noise. */
static opl_status split_map_term(study *s, coded_budget *budget)
{
    sample_split half = s->split;
    half.kept = split_off_last(s->pairs, s->pairs->total - s->split.kept.count / 2).kept;
    if (half.kept.count < 2 || half.kept.count >= s->split.kept.count)
        return OPL_OK;
    opl_options quiet = *s->options;
    quiet.warning = NULL;
    RELEASED_BY(model_release) opl_model *model = NULL;
    opl_status status = model_try(&coded_kind, s->pairs, &half, &quiet, held_out_keep, s->trial, &model);
    if (status != OPL_OK) /* half the samples may be too few for the options */
        return status == OPL_ERROR_DATA ? OPL_OK : status;
    double added = held_out_mean_of(&s->split, s->trial, s->errors).value, whole = budget->terms[CODED_MAP];
    /* Noise makes the training error as much smaller than itself as it makes the test error larger. */
    double errors[2];
    pairs_select(s->pairs, &s->split.kept);
    status = model_mean_errors(s->model, s->pairs, &quiet, errors);
    pairs_select(s->pairs, s->split.kept.within);
    TRY(status);
    double noise = sqrt(errors[0]) * sqrt(budget->test_mse) - (budget->test_mse - whole);
    set_term(s, s->trial, s->errors, CODED_STATISTICAL, budget);
    budget->standard_errors[CODED_STATISTICAL] =
        fmin(budget->standard_errors[CODED_STATISTICAL], budget->standard_errors[CODED_MAP]);
    budget->terms[CODED_STATISTICAL] = fmax(fmin(added, whole - fmax(noise, 0)), 0);
    budget->terms[CODED_MAP] = whole - budget->terms[CODED_STATISTICAL];
    budget->standard_errors[CODED_MAP] *= whole > 0 ? budget->terms[CODED_MAP] / whole : 1;
    budget->term_count = CODED_TERMS;
    for (int t = 0; t < CODED_TERMS; t++)
        budget->dominant = budget->terms[t] > budget->terms[budget->dominant] ? t : budget->dominant;
    return OPL_OK;
}

static const char *option_to_raise(const study *s, int dominant)
{
    const coded_side *output = &((const coded_model *)s->model->state)->sides[SIDE_OUTPUT];
    if (dominant >= CODED_MAP || (dominant == CODED_OUTPUT_PROJECTION && !side_has_size(output)))
        return NULL;
    return dominant == CODED_INPUT_PROJECTION || coded_map_for(s->options)->keeps_modes ? "modes"
                                                                                        : "output-modes";
}

static opl_status measure(study *s, coded_budget *budget)
{
    size_t count = s->held_out;
    ALLOCATE(s->errors, 5 * count);
    s->best = s->errors + count;
    s->trial = s->best + count;
    TRY(try_fit(s, s->options, &s->model));
    memcpy(s->errors, s->trial, count * sizeof *s->trial);
    memcpy(s->best, s->trial, count * sizeof *s->trial);
    double energies[2] = {0}, shares[2] = {0};
    for (int i = 0; i < 2; i++) {
        s->losses[i] = s->trial + (size_t)(i + 1) * count;
        TRY(measure_projection(s, i, &energies[i], &shares[i]));
    }
    s->larger = spelled_out(s);
    if (shares[SIDE_INPUT] > 1e-24)
        TRY(try_larger_inputs(s));
    *budget = (coded_budget){.test_mse = mean_of(s->errors, count),
                             .output_mean_square = energies[SIDE_OUTPUT],
                             .input_unresolved = shares[SIDE_INPUT],
                             .output_unresolved = shares[SIDE_OUTPUT],
                             .held_out = count,
                             .held_groups = s->split.held_groups,
                             .term_count = CODED_STATISTICAL,
                             .dominant = CODED_MAP,
                             .larger = s->larger,
                             .gain = held_out_mean_of(&s->split, s->errors, s->best)};
    set_term(s, s->best, s->losses[SIDE_OUTPUT], CODED_MAP, budget);
    set_term(s, s->losses[SIDE_OUTPUT], NULL, CODED_OUTPUT_PROJECTION, budget);
    set_term(s, s->errors, s->best, CODED_INPUT_PROJECTION, budget);
    if (((const coded_model *)s->model->state)->map->follows_samples)
        TRY(split_map_term(s, budget));
    budget->raise = option_to_raise(s, budget->dominant);
    return budget->dominant == CODED_OUTPUT_PROJECTION ? try_larger_outputs(s, budget) : OPL_OK;
}

opl_status coded_budget_of(sample_pairs *pairs, const opl_options *options, coded_budget *budget,
                           opl_model **model)
{
    TRY(split_require_two(pairs, "diagnose"));
    TRY(pairs_require_sizes(pairs, true, options));
    study s = {pairs, options, split_off_last(pairs, divide_up(pairs->total, HELD_OUT_ONE_IN))};
    s.held_out = s.split.held_out.count;
    opl_status status = measure(&s, budget);
    *model = s.model;
    free(s.errors);
    return status;
}
