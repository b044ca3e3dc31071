/* A network's error has no formula, so its causes are found by trials: with more modes, on a coarser grid, and with
 * half the training. */
#include "kinds/fno/spectra.h"
#include "kinds/fno/storage.h"
#include "kinds/fno/working_grid.h"
#include "model/advice.h"
#include "support/options.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { HELD_OUT_PART = 5, FEW_HELD_OUT = 10 };
/* What endless training would gain, over what its last doubling did, if that part of the mse falls as epochs^-0.6. */
static const double GAIN_TO_COME = 2;

/* The errors that each trial leaves on the held-out samples. */
typedef enum { AS_ASKED, ON_ITS_GRID, MORE_MODES, COARSER, HALF_TRAINED, TRIALS } trial;
typedef enum { SAMPLES, MODES, GRID, TRAINING, UNEXPLAINED, CAUSES } cause;

typedef struct {
    sample_pairs *pairs;
    sample_split split;
    opl_options options;
    opl_network_options network;
    const opl_model *model;
    double
        *errors[TRIALS]; /* [sample]; a trial that cannot be made has those of the one it is compared with */
    double *recording, output_squares, training_mse;
    double
        beyond_grid; /* the inputs' variance that the grid misses, over what a coarser one would add to that */
    opl_per_axis more_modes;
    int epochs;
} study;

static void study_release(study *s)
{
    pairs_restore_grid(s->pairs);
    pairs_select(s->pairs, s->split.kept.within);
    free(s->errors[0]);
}

static void record_error(void *context, size_t sample, const sample_error *error)
{
    study *s = context;
    s->recording[sample] = error->mse;
    s->output_squares += s->recording == s->errors[AS_ASKED] ? error->mean_square : 0;
}

static opl_status try_variant(study *s, trial which, const opl_options *options)
{
    RELEASED_BY(model_release) opl_model *model = NULL;
    pairs_select(s->pairs, &s->split.kept);
    TRY(model_fit(&fno_kind, s->pairs, options, &model));
    pairs_select(s->pairs, &s->split.held_out);
    s->recording = s->errors[which];
    return model_sample_errors(model, s->pairs, options, record_error, s);
}

static opl_status try_as_asked(study *s, opl_model **model)
{
    s->recording = s->errors[AS_ASKED];
    TRY(model_try(&fno_kind, s->pairs, &s->split, &s->options, record_error, s, model));
    s->model = *model;
    TRY(pairs_subsample(s->pairs, &s->options.train_grid));
    pairs_select(s->pairs, &s->split.held_out);
    s->recording = s->errors[ON_ITS_GRID];
    TRY(model_sample_errors(*model, s->pairs, &s->options, record_error, s));
    for (trial t = ON_ITS_GRID + 1; t < TRIALS; t++)
        memcpy(s->errors[t], s->errors[ON_ITS_GRID], s->split.held_out.count * sizeof(double));
    double errors[2];
    pairs_select(s->pairs, &s->split.kept);
    TRY(model_mean_errors(*model, s->pairs, &s->options, errors));
    s->training_mse = errors[0];
    s->epochs = (int)json_integer_at(model_training_settings(*model), "epochs");
    return OPL_OK;
}

/* If each octave of the inputs' spectrum holds r times the variance of the one below, those past the grid hold
 * r / (1 - r) times its top one. Past r = 1/2, which jumps give, that would be too bold a guess. */
static opl_status measure_beyond_grid(study *s, const fno_design *design)
{
    RELEASED_BY(spectra_release) axis_spectra spectra = {0};
    const fno_model *model = s->model->state;
    TRY(spectra_measure(s->pairs, SIDE_INPUT, model->scales[SIDE_INPUT], design->periodic, &s->options,
                        &spectra));
    double top = 0, below = 0;
    for (int a = 0; a < design->axes; a++) {
        int highest = spectra.highest[a];
        top += spectra_band(&spectra, a, (highest + 1) / 2, highest);
        below += spectra_band(&spectra, a, (highest + 1) / 4, (highest + 1) / 2);
    }
    double ratio = top > 0 ? fmin(top / below, 0.5) : 0;
    s->beyond_grid = ratio / (1 - ratio);
    return OPL_OK;
}

/* Every second or third point, where both sides allow it. False if no axis does. */
static bool coarser_grid(const study *s, const fno_design *design, opl_options *options)
{
    const field_shape *input = &s->pairs->input.shape;
    bool coarser = false;
    options->train_grid.count = design->axes;
    for (int a = 0; a < design->axes; a++) {
        int intervals = shape_intervals(input, a), step = intervals % 2 == 0 ? 2 : intervals % 3 == 0 ? 3 : 1;
        step = input->coordinates[a] || intervals < 4 * step ? 1 : step;
        options->train_grid.values[a] = input->extents[a] - intervals + intervals / step;
        options->modes.values[a] = (int)fmin(design->modes[a], floor((double)intervals / step / 2));
        coarser |= step > 1;
    }
    return coarser && shape_same_grid(input, &s->pairs->output.shape);
}

static opl_status run_trials(study *s, json_t *report)
{
    const fno_design *design = &((const fno_model *)s->model->state)->design;
    field_shape working = working_shape((field_shape[]){s->pairs->input.shape, s->pairs->output.shape});
    opl_options same = s->options;
    same.warning = NULL; /* the first fit has given them */
    same.epochs = s->epochs;
    same.modes.count = s->more_modes.count = design->axes;
    for (int a = 0; a < design->axes; a++) {
        int modes = same.modes.values[a] = design->modes[a], usable = (shape_intervals(&working, a) - 1) / 2;
        s->more_modes.values[a] = (int)fmax(modes, fmin(2 * fmax(modes, 1), usable));
    }
    opl_options coarser = same, wider = same, shorter = same;
    bool has_coarser = coarser_grid(s, design, &coarser);
    TRY(measure_beyond_grid(s, design));
    wider.modes = s->more_modes;
    shorter.epochs = s->epochs / 2;
    if (!per_axis_equal(&wider.modes, &same.modes))
        TRY(try_variant(s, MORE_MODES, &wider));
    if (shorter.epochs > 0)
        TRY(try_variant(s, HALF_TRAINED, &shorter));
    return has_coarser ? try_variant(s, COARSER, &coarser)
                       : report_warn(report, "no_coarser_grid", NO_SIDE,
                                     "no coarser grid lies within both sides' points, so the grid's share "
                                     "was not tried, and counts as unexplained");
}

/* What one trial loses against another, on the mean. */
static error_estimate mean_of(const study *s, const double *errors, const double *less, double factor)
{
    error_estimate mean = held_out_mean_of(&s->split, errors, less);
    return (error_estimate){factor * mean.value, factor * mean.standard_error};
}

/* Each cause takes what its trial shows, out of what the earlier ones have left. */
static void share_out(const study *s, error_estimate causes[CAUSES])
{
    double *const *errors = s->errors;
    error_estimate all = mean_of(s, errors[ON_ITS_GRID], NULL, 1);
    causes[SAMPLES] = (error_estimate){all.value - s->training_mse, all.standard_error};
    causes[MODES] = mean_of(s, errors[ON_ITS_GRID], errors[MORE_MODES], 1);
    causes[GRID] = mean_of(s, errors[COARSER], errors[ON_ITS_GRID], s->beyond_grid);
    causes[TRAINING] = mean_of(s, errors[HALF_TRAINED], errors[ON_ITS_GRID], GAIN_TO_COME);
    causes[UNEXPLAINED] = all;
    error_estimate subsampling = mean_of(s, errors[AS_ASKED], errors[ON_ITS_GRID], 1);
    double left = all.value + fmin(subsampling.value, 0);
    for (cause c = 0; c < CAUSES; c++) {
        causes[c].value = fmax(0, fmin(causes[c].value, left));
        causes[c].standard_error = fmin(causes[c].standard_error, all.standard_error);
        left -= causes[c].value;
    }
    causes[GRID].value += fmax(subsampling.value, 0);
}

static opl_status advise(const study *s, const error_estimate causes[CAUSES], findings *found)
{
    double total = json_number_at(found->report, "expected_mse");
    if (total <= 1e-12 * s->output_squares / (double)s->split.held_out.count)
        return advise_nothing(found);
    cause largest = 0;
    for (cause c = 0; c < CAUSES; c++)
        largest = causes[c].value > causes[largest].value ? c : largest;
    cut_text cut = report_cut(total, total - causes[largest].value);
    bool is_clear = gain_is_clear(total, causes[largest].value, causes[largest].standard_error);
    option_change change = {0};
    if (largest == SAMPLES)
        return advise_search(found,
                             "Samples limit this model: its error is %s lower on those it was trained on. "
                             "Symmetries, if the problem has any, can stand in for more.",
                             cut.text);
    if (largest == UNEXPLAINED || !is_clear)
        return advise_search(found, "No trial clearly explains most of the error. It may be noise in the "
                                    "outputs, or something that they depend on and the inputs lack.");
    if (largest == MODES) {
        change_add_modes(&change, "--modes", s->more_modes.values, s->more_modes.count);
        return advise_change(found, "Modes limit this model: going by a trial,", &change, cut);
    }
    /* More epochs were not tried, and gain little once the network fits its own samples better than others. */
    if (largest == TRAINING && gain_is_clear(total, causes[SAMPLES].value, causes[SAMPLES].standard_error))
        return advise_search(
            found, "Training limits this model, but so do samples, and more epochs may overfit them.");
    if (largest == TRAINING) {
        change_add(&change, " --epochs %.0f", 4.0 * s->epochs);
        return advise_change(found, "Training limits this model: going by a trial with half the epochs,",
                             &change, cut);
    }
    return (s->options.train_grid.count ? advise_search : advise_data)(
        found, "The grid limits this model: going by a trial on a coarser one, %s could cut the error by %s.",
        s->options.train_grid.count ? "training on a finer one" : "data on a finer grid", cut.text);
}

opl_status fno_diagnose(sample_pairs *pairs, const opl_options *options, findings *found)
{
    static const char *const names[CAUSES] = {"statistical", "truncation", "discretization", "training",
                                              "unexplained"};
    TRY(split_require_two(pairs, "diagnose"));
    RELEASED_BY(study_release)
    study s = {pairs, split_off_last(pairs, divide_up(pairs->total, HELD_OUT_PART)), *options};
    TRY(network_options_read(options, &s.network));
    if (s.network.checkpoint)
        return failure(OPL_ERROR_ARGUMENT,
                       "diagnose trains several models, and keeps none; leave out --checkpoint");
    size_t held = s.split.held_out.count;
    ALLOCATE(s.errors[0], TRIALS * held);
    for (trial t = 1; t < TRIALS; t++)
        s.errors[t] = s.errors[t - 1] + held;
    TRY(try_as_asked(&s, &found->model));
    TRY(run_trials(&s, found->report));
    found->example = s.split.kept.count + held - 1;
    error_estimate causes[CAUSES];
    share_out(&s, causes);
    TRY(json_put(found->report, "held_out", json_integer((json_int_t)held)));
    TRY(json_put(found->report, "output_mean_square", json_finite(s.output_squares / (double)held)));
    for (cause c = 0; c < CAUSES; c++)
        TRY(report_term(found->report, names[c], causes[c].value, causes[c].standard_error));
    if (s.split.held_groups < FEW_HELD_OUT)
        TRY(report_warn(found->report, "few_samples", NO_SIDE,
                        "with so few %s held out (%zu) the estimates and their standard errors are rough",
                        s.split.held_groups < held ? "trajectories" : "samples", s.split.held_groups));
    return advise(&s, causes, found);
}
