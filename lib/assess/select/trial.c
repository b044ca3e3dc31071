#include "assess/select/trial.h"
#include "assess/calibrate.h"
#include "assess/select/scoring.h"
#include "kinds/registry.h"
#include "support/options.h"
#include <math.h>
#include <string.h>

/* A trial is tested on no more folds once its error is this many times the best one's. */
static const double HOPELESS = 1.5;
/* A gain must pass its standard error, within these shares of the error. */
static const double LEAST_GAIN = 0.02, SURE_GAIN = 0.2;
/* A model overfits if its error on its own samples is less than this share of the held-out one. */
static const double WELL_FITTED = 0.7;
enum { OWN_SAMPLES_TESTED = 100 };

/* Asked to finish, the search ends the training that is under way, and completes any other work. */
static opl_reply relay_progress(void *context, const opl_progress *progress)
{
    selection *s = context;
    char stage[sizeof s->stage + 64];
    snprintf(stage, sizeof stage, "%s%s", s->stage, progress->stage);
    opl_progress named = *progress;
    named.stage = stage;
    opl_reply reply = s->asked->progress(s->asked->progress_context, &named);
    bool is_training = !isnan(progress->loss);
    s->has_trained |= is_training;
    if (reply != OPL_REPLY_FINISH)
        return reply;
    s->interrupted = true;
    return is_training ? reply : s->best || s->has_trained ? OPL_REPLY_CONTINUE : OPL_REPLY_CANCEL;
}

static void keep_warning(void *context, const char *message)
{
    trial *t = context;
    json_push(&t->warnings, json_stringn_nocheck(message, strlen(message)));
}

bool trial_options(selection *s, const proposal *proposed, trial *t, fit_request *request)
{
    if (!proposal_request(proposed, &s->given, request))
        return false;
    request->options.progress = s->asked->progress ? relay_progress : NULL;
    request->options.progress_context = s;
    request->options.warning = t ? keep_warning : NULL;
    request->options.warning_context = t;
    return true;
}

static void release_fits(trial *t)
{
    for (int f = 0; f < MOST_FOLDS; f++) {
        opl_model_free(t->fits[f]);
        t->fits[f] = NULL;
    }
}

void trial_release(trial *t)
{
    release_fits(t);
    json_decref(t->description);
    json_decref(t->warnings);
    free(t->scores);
    *t = (trial){0};
}

static size_t compared_samples(const selection *s)
{
    const sample_split *split = &s->usual->splits[0];
    return split->held_out.count + (s->usual == &s->folds ? split->kept.count : 0);
}

typedef struct {
    const selection *s;
    trial *t;
} scoring;

static void add_score(void *context, const predicted_sample *sample)
{
    const selection *s = ((scoring *)context)->s;
    trial *t = ((scoring *)context)->t;
    sample_score found = score_of(s, sample);
    t->tested++;
    t->score += found.score;
    t->mse += found.mse;
    t->nonzero += !isnan(found.relative_l2);
    t->relative_l2 += isnan(found.relative_l2) ? 0 : found.relative_l2;
    if (t->scores)
        t->scores[s->usual == &s->folds ? reader_source_number(&s->pairs->input, sample->sample)
                                        : sample->sample] = found.score;
}

opl_per_axis trial_modes(const trial *t)
{
    const json_t *chosen = json_object_get(model_side_settings(t->fits[0], SIDE_INPUT), "modes");
    opl_per_axis modes = {(int)json_array_size(chosen)};
    json_read_integers(chosen, modes.count, 0, MAX_FIELD_VALUES, modes.values);
    return modes;
}

/* Tuning a multiplier costs dozens of fits, so the later folds keep what the first one chose. */
static void keep_tuning(const trial *t, opl_options *options)
{
    const opl_model *first = t->fits[0];
    options->modes = trial_modes(t);
    options->ridge = json_number_value(json_object_get(first->settings, "ridge"));
    options->smooth = (int)json_integer_value(json_object_get(first->settings, "smooth"));
    options->auto_modes = options->auto_ridge = options->auto_smooth = 0;
}

static opl_status fit_and_test(selection *s, trial *t, int f, const model_kind *kind, opl_options *options)
{
    if (f == 1 && t->proposed.tunes)
        keep_tuning(t, options);
    const sample_split *split = &t->splits->splits[f];
    pairs_select(s->pairs, t->is_final ? NULL : &split->kept);
    /* Blocks of whole trajectories from all over the samples, as if they were being held out. */
    sample_split some = split_off_blocks(s->pairs, t->most_samples, options->seed);
    if (t->is_capped)
        pairs_select(s->pairs, &some.held_out);
    if (f == 0)
        t->fitted_to = t->is_final ? split->kept.count : s->pairs->total;
    opl_status status = model_fit(kind, s->pairs, options, &t->fits[f]);
    pairs_select(s->pairs, NULL);
    TRY(status);
    TRY(predictions_visit(s, t->fits[f], &split->held_out, SIZE_MAX, NULL, options, add_score,
                          &(scoring){s, t}));
    return isfinite(t->score) ? OPL_OK : failure(OPL_ERROR_NUMERIC, "its predictions overflow");
}

static void trial_plan(const selection *s, const proposal *proposed, size_t most_samples,
                       const split_list *splits, trial *t)
{
    *t = (trial){*proposed, most_samples, .is_capped = most_samples < s->usual->splits[0].kept.count};
    bool has_own_validation = s->given.network && s->given.network->validation != 0;
    t->is_final = proposed->map == OPL_MAP_FNO && !t->is_capped && !has_own_validation;
    t->proposed.validation = t->is_final ? s->validation : 0;
    t->splits = is_network(proposed->map) ? &s->blocks : splits;
}

/* The first refusal by a model that reads all the user's options says most, and failing that the FNO's. */
static void note_refusal(selection *s, opl_status status, bool reads_options)
{
    if (s->refusal.reads_options)
        return;
    s->refusal.status = status;
    s->refusal.reads_options = reads_options;
    snprintf(s->refusal.message, sizeof s->refusal.message, "%s", opl_last_error());
}

/* A network is tested on one split, which may be too small for bands that folds could give. */
static bool leaves_samples_for_bands(selection *s, const trial *t)
{
    size_t needed = bands_samples_needed(s->asked), held_out = s->blocks.splits[0].held_out.count;
    if (!is_network(t->proposed.map) || s->asked->coverage == 0 || held_out >= needed)
        return true;
    snprintf(s->why_no_networks, sizeof s->why_no_networks,
             "a network holds out %zu of the samples of %s, and a --coverage of %.10g needs %zu; "
             "give at least %zu samples, or ask for less",
             held_out, s->pairs->input.source->name, s->asked->coverage, needed, 3 * needed);
    return false;
}

/* Leaves *kind NULL if the proposal does not suit the options or the data. */
static opl_status prepare(selection *s, trial *t, fit_request *request, const model_kind **kind)
{
    *kind = NULL;
    if (!trial_options(s, &t->proposed, t, request))
        return OPL_OK;
    TRY(selection_use_points(s, &request->options.points));
    json_auto_t *keywords = NULL;
    TRY(keywords_of(&request->options, s->asked, &keywords));
    t->description = json_pack("{so}", "flags", flags_of(keywords));
    t->warnings = json_array();
    if (!t->description || !t->warnings)
        return out_of_memory();
    opl_status status = kind_for_pairs(s->pairs, &request->options, kind);
    if (status != OPL_OK && t->proposed.map == OPL_MAP_FNO)
        note_refusal(s, status, false);
    if (status != OPL_OK || !leaves_samples_for_bands(s, t))
        *kind = NULL;
    const char *map = *kind ? (*kind)->map_for(&request->options)->name : "";
    snprintf(s->stage, sizeof s->stage, "trial %d, %s map: ", s->trial_count + 1, map);
    return json_put(t->description, "map", json_string(map));
}

static bool was_tried(const selection *s, const trial *t)
{
    bool found = false;
    for (const trial *other = s->trials; other < s->trials + s->trial_count; other++)
        found |= json_equal(json_object_get(other->description, "flags"),
                            json_object_get(t->description, "flags")) &&
                 other->is_capped == t->is_capped &&
                 (!t->is_capped || other->most_samples == t->most_samples);
    return found;
}

static opl_status describe_outcome(trial *t)
{
    const json_t *settings = t->fits[0]->settings;
    const json_t *bases = json_object_get(model_side_settings(t->fits[0], SIDE_INPUT), "basis");
    const json_t *augment = json_object_get(json_object_get(settings, "training"), "augment");
    json_auto_t *outcome = json_pack("{sososIsIsoso}", "basis", json_deep_copy(bases), "augment",
                                     augment ? json_deep_copy(augment) : json_array(), "samples",
                                     (json_int_t)t->fitted_to, "held_out_samples", (json_int_t)t->tested,
                                     "relative_l2", json_finite(t->relative_l2 / (double)t->nonzero), "mse",
                                     json_finite(t->mse / (double)t->tested));
    return t->warnings && json_object_update(t->description, outcome) == 0 ? OPL_OK : out_of_memory();
}

static opl_status run(selection *s, trial *t, bool *ran)
{
    fit_request request;
    const model_kind *kind;
    TRY(prepare(s, t, &request, &kind));
    if (!kind || was_tried(s, t))
        return OPL_OK;
    ALLOCATE(t->scores, compared_samples(s));
    for (size_t i = 0; i < compared_samples(s); i++)
        t->scores[i] = NAN;
    for (int f = 0; f < t->splits->count && (f == 0 || !s->best || trial_ratio(s, t, s->best) < HOPELESS);
         f++)
        TRY(fit_and_test(s, t, f, kind, &request.options));
    *ran = true;
    return describe_outcome(t);
}

opl_status trial_run(selection *s, const proposal *proposed, size_t most_samples, trial **result)
{
    *result = NULL;
    if (!selection_is_open(s) || s->trial_count == MOST_TRIALS)
        return OPL_OK;
    for (trial *earlier = s->trials; earlier < s->trials + s->trial_count; earlier++)
        if (earlier != s->best && !is_network(earlier->proposed.map))
            release_fits(earlier);
    trial *t = &s->trials[s->trial_count];
    trial_plan(s, proposed, most_samples, s->usual, t);
    bool ran = false;
    opl_status status = run(s, t, &ran);
    if (status != OPL_OK || !ran) {
        trial_release(t);
        /* The data were found sound, so these say that the model cannot take them. */
        bool is_unsuited =
            status == OPL_ERROR_ARGUMENT || status == OPL_ERROR_DATA || status == OPL_ERROR_NUMERIC;
        if (is_unsuited)
            note_refusal(s, status, true);
        return is_unsuited ? OPL_OK : status;
    }
    s->trial_count++;
    *result = t;
    if (trial_beats(s, t, s->best))
        s->best = t;
    if (trial_score(s->best) < 1.5 * s->exact_score)
        s->ending = "exact";
    return OPL_OK;
}

opl_status trial_assess(selection *s, const proposal *proposed, size_t wanted, trial *t)
{
    fit_request request;
    const model_kind *kind;
    trial_plan(s, proposed, SIZE_MAX, &s->folds, t);
    TRY(prepare(s, t, &request, &kind));
    snprintf(s->stage, sizeof s->stage, "the best model: ");
    for (int f = 0; f < t->splits->count && t->tested < wanted; f++)
        TRY(fit_and_test(s, t, f, kind, &request.options));
    return describe_outcome(t);
}

/* The scores of the samples that both were tested on, and their differences. */
static void pair_up(const selection *s, const trial *a, const trial *b, tally *of_b, tally *gains)
{
    *of_b = *gains = (tally){0};
    for (size_t i = 0; i < compared_samples(s); i++)
        if (!isnan(a->scores[i]) && !isnan(b->scores[i])) {
            tally_add(of_b, b->scores[i]);
            tally_add(gains, b->scores[i] - a->scores[i]);
        }
    if (of_b->count == 0) {
        tally_add(of_b, trial_score(b));
        tally_add(gains, trial_score(b) - trial_score(a));
    }
}

double trial_ratio(const selection *s, const trial *a, const trial *b)
{
    tally of_b, gains;
    pair_up(s, a, b, &of_b, &gains);
    return 1 - gains.sum / of_b.sum;
}

bool trial_beats(const selection *s, const trial *a, const trial *b)
{
    if (!a || !b)
        return a != NULL;
    tally of_b, gains;
    pair_up(s, a, b, &of_b, &gains);
    double error = tally_mean(&of_b);
    return tally_mean(&gains) > fmax(LEAST_GAIN * error, fmin(tally_error(&gains), SURE_GAIN * error));
}

bool trial_is_promising(const selection *s, const trial *earlier, const trial *latest, double steps,
                        double hope)
{
    double each = earlier ? fmin(pow(trial_ratio(s, latest, earlier), 1.2), 1) : hope;
    return trial_ratio(s, latest, s->best) * pow(each, steps) < 1 - LEAST_GAIN;
}

opl_status trial_overfits(selection *s, const trial *t, bool *overfits)
{
    fit_request request;
    trial own = {0};
    trial_options(s, &t->proposed, NULL, &request);
    TRY(selection_use_points(s, &request.options.points));
    TRY(predictions_visit(s, t->fits[0], &t->splits->splits[0].kept, OWN_SAMPLES_TESTED, NULL,
                          &request.options, add_score, &(scoring){s, &own}));
    *overfits = trial_score(&own) < WELL_FITTED * trial_score(t);
    return OPL_OK;
}
