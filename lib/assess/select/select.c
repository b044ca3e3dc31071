/* The search's stages in order, and making the winner into the model. */
#include "assess/select/select.h"
#include "assess/calibrate.h"
#include "assess/select/trial.h"
#include "kinds/registry.h"
#include "support/options.h"
#include "support/team.h"
#include <math.h>

/* The winner is tested on folds until it has been on this many samples, times the effort, for the sake of its error bands. */
enum { ENOUGH_TESTED = 250 };

static opl_status check_request(const sample_pairs *pairs, const opl_options *options)
{
    opl_network_options network;
    TRY(network_options_read(options, &network));
    if (team_ranks(options) > 1)
        return failure(OPL_ERROR_ARGUMENT,
                       "--auto runs in one process; run it so on some of the samples, and give "
                       "the flags that it prints to the shared fit");
    if (options->backend == OPL_BACKEND_REF || network.checkpoint)
        return failure(OPL_ERROR_ARGUMENT,
                       "--auto fits many models, and %s is for one; leave it out, and give it "
                       "with the flags that --auto prints",
                       network.checkpoint ? "--checkpoint" : "--backend ref");
    return options->coverage > 0 ? bands_require_samples(pairs, pairs->total, options) : OPL_OK;
}

static opl_status search(selection *s)
{
    trial *kernel = NULL, *last_resort;
    TRY(try_closed_forms(s));
    TRY(try_kernels(s, &kernel));
    TRY(try_networks(s));
    TRY(try_larger_kernels(s, kernel));
    if (!s->best)
        TRY(trial_run(s, &(proposal){s->given.map}, SIZE_MAX, &last_resort));
    /* For the report, since the best model is the best judge. */
    return symmetries_find(s, s->best, OPL_AUGMENT_SHIFT | OPL_AUGMENT_FLIP | OPL_AUGMENT_TRANSPOSE,
                           &(unsigned){0});
}

static opl_status fit_plainly(selection *s)
{
    const model_kind *kind;
    RELEASED_BY(model_release) opl_model *model = NULL;
    TRY(selection_use_points(s, &s->given.points));
    pairs_select(s->pairs, NULL);
    TRY(kind_for_pairs(s->pairs, &s->given, &kind));
    return model_fit(kind, s->pairs, &s->given, &model);
}

static opl_status explain_failure(selection *s)
{
    if (*s->why_no_networks)
        return failure(OPL_ERROR_DATA, "%s", s->why_no_networks);
    opl_status status = fit_plainly(s);
    if (status == OPL_OK)
        return failure(OPL_ERROR_DATA,
                       "%s has too few samples to test this model on some of them; leave out --auto",
                       s->pairs->input.source->name);
    /* Without a map, the plain fit is of a model that the options may not have been meant for. */
    if (status != OPL_ERROR_ARGUMENT || s->given.map || !s->refusal.status)
        return status;
    return failure(s->refusal.status, "%s%s",
                   s->refusal.reads_options ? "" : "no model takes all these options; for --map fno, ",
                   s->refusal.message);
}

static json_t *describe_symmetries(const selection *s)
{
    const option_row *row = option_next(&(const char *){"augment"});
    json_t *list = json_array();
    for (int i = 0; i < SYMMETRIES; i++)
        if (symmetries_judged(s) >> i & 1)
            json_push(&list, json_pack("{sssbso}", "name", row->words[i], "holds", s->symmetries[i].holds,
                                       "growth", json_finite(s->symmetries[i].growth)));
    return list;
}

static opl_status record_search(const selection *s, const trial *winner, const opl_options *options,
                                opl_model *model)
{
    json_t *candidates = json_array(), *periodic = json_array();
    for (int i = 0; i < s->trial_count; i++)
        json_push(&candidates, json_deep_copy(s->trials[i].description));
    for (int a = 0; selection_has_both_grids(s) && a < s->pairs->input.stored.axes; a++)
        json_push(&periodic, json_boolean(s->periodic[a]));
    json_auto_t *keywords = NULL;
    json_auto_t *found = json_pack("{sos{sisfsssosos{sOsOsO}}}", "candidates", candidates, "auto", "winner",
                                   (int)(s->best - s->trials), "effort", s->effort, "ending",
                                   s->interrupted ? "interrupted"
                                   : s->ending    ? s->ending
                                                  : "complete",
                                   "periodic", periodic, "symmetries", describe_symmetries(s), "expected",
                                   "relative_l2", json_object_get(winner->description, "relative_l2"), "mse",
                                   json_object_get(winner->description, "mse"), "samples",
                                   json_object_get(winner->description, "held_out_samples"));
    if (json_object_update(model->settings, found) != 0)
        return out_of_memory();
    TRY(keywords_of(options, NULL, &keywords));
    TRY(json_put(json_object_get(model->settings, "auto"), "keywords", json_incref(keywords)));
    return json_put(model->settings, "flags", flags_of(keywords));
}

static opl_status add_bands(selection *s, const trial *winner, opl_options options, opl_model *model)
{
    held_out_fit fits[MOST_FOLDS] = {{model, &winner->splits->splits[0].held_out}};
    size_t count = winner->is_final;
    for (; count < MOST_FOLDS && winner->fits[count]; count++)
        fits[count] = (held_out_fit){winner->fits[count], &winner->splits->splits[count].held_out};
    options.coverage = s->asked->coverage;
    if (options.coverage > 0 || winner->tested >= bands_samples_needed(&options))
        return bands_calibrate(model, s->pairs, fits, count, &options);
    options_warn(&options,
                 "the model has no error bands, which need %zu held-out samples where it had %zu; add them "
                 "with calibrate on other samples",
                 bands_samples_needed(&options), winner->tested);
    return OPL_OK;
}

static opl_status fit_winner(selection *s, trial *winner, opl_model **model)
{
    fit_request request;
    const model_kind *kind;
    opl_options *options = &request.options;
    trial_options(s, &winner->proposed, NULL, &request);
    options->warning = s->asked->warning;
    options->warning_context = s->asked->warning_context;
    snprintf(s->stage, sizeof s->stage, "the best model: ");
    TRY(selection_use_points(s, &options->points));
    pairs_select(s->pairs, NULL);
    TRY(kind_for_pairs(s->pairs, options, &kind));
    if (winner->is_final) {
        *model = winner->fits[0];
        winner->fits[0] = NULL;
        for (size_t i = 0; i < json_array_size(winner->warnings); i++)
            options_warn(options, "%s", json_string_value(json_array_get(winner->warnings, i)));
    } else {
        TRY(model_fit(kind, s->pairs, options, model));
        pairs_restore_grid(s->pairs);
    }
    TRY(record_search(s, winner, options, *model));
    if (kind->map_for(options)->is_nonlinear)
        TRY(familiarity_record(*model, s->pairs, true, options));
    TRY(add_bands(s, winner, *options, *model));
    return pairs_subsample(s->pairs, &options->train_grid);
}

static opl_status finish(selection *s, opl_model **model)
{
    trial *winner = s->best;
    RELEASED_BY(trial_release) trial assessed = {0};
    bool is_assessed =
        winner->is_final ||
        (!winner->is_capped && (winner->splits == &s->folds || is_network(winner->proposed.map)));
    if (!is_assessed && !s->interrupted) {
        size_t wanted = size_max((size_t)(ENOUGH_TESTED * s->effort), 2 * bands_samples_needed(s->asked));
        TRY(trial_assess(s, &winner->proposed, wanted, &assessed));
        winner = &assessed;
    }
    if (*s->why_no_networks)
        options_warn(s->asked, "no network was tried: %s", s->why_no_networks);
    opl_model *made = NULL;
    return HAND_OVER(fit_winner(s, winner, &made), made, model, opl_model_free);
}

opl_status select_and_fit(sample_pairs *pairs, opl_source *inputs, opl_source *outputs,
                          const opl_options *options, opl_model **model)
{
    TRY(check_request(pairs, options));
    opl_network_options network;
    TRY(network_options_read(options, &network));
    RELEASED_BY(selection_release)
    selection s = {
        pairs,          {inputs, outputs}, *options, options, options->effort > 0 ? options->effort : 1,
        options->points};
    s.given.automatic = 0;
    s.given.effort = s.given.coverage = 0;
    s.given.team = NULL;
    s.given.network = options->network ? &network : NULL;
    TRY(selection_begin(&s));
    TRY(search(&s));
    return s.best ? finish(&s, model) : explain_failure(&s);
}
