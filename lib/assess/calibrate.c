#include "assess/calibrate.h"
#include "assess/bands/growth.h"
#include "assess/bands/widths.h"
#include "kinds/coded/codes/gaps.h"
#include "model/uneven_axes.h"
#include "model/witness.h"
#include "oplearn/calibrate.h"
#include "support/options.h"

static double coverage_of(const opl_options *options)
{
    return options->coverage > 0 ? options->coverage : 0.9;
}

/* The least n with n / (n + 1) at least the coverage, which may have been rounded up. */
size_t bands_samples_needed(const opl_options *options)
{
    double coverage = coverage_of(options);
    return (size_t)ceil(coverage / (1 - coverage) * (1 - 1e-9));
}

opl_status bands_require_samples(const sample_pairs *pairs, size_t held_out, const opl_options *options)
{
    if (held_out >= bands_samples_needed(options))
        return OPL_OK;
    return failure(OPL_ERROR_DATA,
                   "%s has %zu held-out sample%s, and a --coverage of %.10g needs at least %zu; add "
                   "samples, or ask for less",
                   pairs->input.source->name, held_out, held_out == 1 ? "" : "s", coverage_of(options),
                   bands_samples_needed(options));
}

/* So that the spread can be interpolated up to their edge. */
static opl_status fill_missing_points(const field_shape *grid, double *spread)
{
    AUTO_FREE double *work = NULL;
    ALLOCATE(work, gaps_work(grid));
    gaps_fill(grid, spread, work);
    for (size_t k = 0, values = shape_values(grid); k < values; k++)
        spread[k] = isnan(spread[k]) ? 0 : spread[k]; /* a channel that lacks them all */
    return OPL_OK;
}

/* A linear model keeps no fingerprints, but its whole training set has a known size. */
static void warn_of_training_samples(const opl_model *model, const miss_source *source)
{
    static const char consequence[] = "errors on those are too small, and so the bands will be too narrow; "
                                      "calibrate on samples that the fit "
                                      "did not see";
    const char *name = source->pairs->input.source->name;
    double trained = json_number_at(model_training_settings(model), "output_mean_square");
    if (source->recognised)
        options_warn(source->options, "%s holds at least %zu of the model's training inputs: %s", name,
                     source->recognised, consequence);
    else if (source->pairs->total == model_samples(model) &&
             fabs(source->mean_square - trained) < 1e-5 * trained)
        options_warn(source->options, "%s seems to hold the model's training samples: %s", name, consequence);
}

opl_status bands_calibrate(opl_model *model, sample_pairs *pairs, const held_out_fit *fits, size_t count,
                           const opl_options *options)
{
    familiarity known;
    RELEASED_BY(misses_release) miss_source source = {pairs, fits, count, &known, options};
    error_bands bands = {coverage_of(options), misses_samples(&source)};
    TRY(bands_require_samples(pairs, bands.samples, options));
    bool are_training_samples = fits[0].unseen != NULL;
    pairs_restore_grid(pairs);
    if (!json_object_get(model->settings, FAMILIARITY_PART))
        TRY(familiarity_record(model, pairs, are_training_samples, options));
    TRY(familiarity_read(model, &known));

    field_shape grids[2];
    TRY(uneven_axes_resolve(model, (field_shape[]){pairs->input.shape, pairs->output.shape}, options, grids));
    AUTO_FREE double *spread = NULL;
    ALLOCATE(spread, shape_values(&grids[SIDE_OUTPUT]));
    TRY(growth_choose(&source, &bands.growth));
    /* A search's bands have no guarantee to keep, so they take half of its margin and come closer to what was asked. */
    double n = (double)bands.samples, aim = bands.coverage * (are_training_samples ? (n + 0.5) / (n + 1) : 1);
    TRY(widths_find(&source, &bands.growth, aim, spread));
    TRY(fill_missing_points(&grids[SIDE_OUTPUT], spread));
    if (!are_training_samples)
        warn_of_training_samples(model, &source);
    bands.grid = grids[SIDE_OUTPUT];
    bands.spread = spread;
    return bands_record(model, &bands);
}

/* What an earlier calibration added is replaced, and only that gets new witnesses. */
static opl_status recalibrate(opl_model *model, sample_pairs *pairs, const opl_options *options)
{
    familiarity known;
    TRY(familiarity_read(model, &known));
    if (!known.fingerprints)
        model_remove_part(model, FAMILIARITY_PART);
    model_remove_part(model, BANDS_PART);
    TRY(bands_calibrate(model, pairs, &(held_out_fit){model}, 1, options));
    if (!known.fingerprints)
        TRY(witnesses_renew(model, FAMILIARITY_PART));
    return witnesses_renew(model, BANDS_PART);
}

opl_status opl_calibrate_sources(const opl_model *model, opl_source *inputs, opl_source *outputs,
                                 const opl_options *options, opl_model **calibrated)
{
    REQUIRE(model);
    REQUIRE(inputs);
    REQUIRE(calibrated);
    opl_options chosen;
    TRY(options_read(options, &chosen));
    chosen.team = NULL; /* each process calibrates on all the samples */
    RELEASED_BY(pairs_close) sample_pairs pairs = {0};
    TRY(pairs_open(&pairs, inputs, outputs, &chosen, model->sides));
    opl_model *made = NULL;
    TRY(model_copy(model, &made));
    return HAND_OVER(recalibrate(made, &pairs, &chosen), made, calibrated, opl_model_free);
}

opl_status opl_calibrate(const opl_model *model, const opl_view *inputs, const opl_view *outputs,
                         const opl_options *options, opl_model **calibrated)
{
    opl_source sources[2];
    TRY(sources_over_views(inputs, outputs, sources));
    return opl_calibrate_sources(model, &sources[0], outputs ? &sources[1] : NULL, options, calibrated);
}
