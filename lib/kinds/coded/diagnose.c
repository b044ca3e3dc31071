/* The report of a diagnosis, from the budget of errors. */
#include "kinds/coded/budget.h"
#include "kinds/coded/coded.h"
#include "support/options.h"
#include <stdio.h>

enum { FEW_HELD_OUT = 10, ORDER_MATTERS = 30 };

static opl_status advise_map(const coded_budget *budget, findings *found)
{
    const coded_map *map = ((const coded_model *)found->model->state)->map;
    const char *own = map->shortcoming_of ? map->shortcoming_of(found->model) : NULL;
    return advise_search(
        found, "The map limits this model: %s. Larger codes could cut the error by %s.",
        own ? own : map->shortcoming,
        report_cut(budget->test_mse, budget->terms[CODED_MAP] + budget->terms[CODED_STATISTICAL]).text);
}

static opl_status advise_samples(const coded_budget *budget, findings *found)
{
    const coded_side *sides = ((const coded_model *)found->model->state)->sides;
    bool could_augment = shape_has_space_axes(&sides[SIDE_INPUT].grid) && !sides[SIDE_INPUT].missing &&
                         !sides[SIDE_OUTPUT].missing;
    return (could_augment ? advise_search : advise_data)(
        found, "Samples limit this model, and more of them could cut the error by %s.%s",
        report_cut(budget->test_mse, budget->test_mse - budget->terms[CODED_STATISTICAL]).text,
        could_augment ? " Symmetries, if the problem has any, can stand in for more." : "");
}

static void add_bases(option_change *change, const char *flag, const opl_per_axis *bases)
{
    const char *words[OPL_MAX_AXES];
    for (int a = 0; a < bases->count; a++)
        words[a] = basis_kind_of(bases->values[a])->name;
    change_add_words(change, flag, words, bases->count);
}

/* The flags that turn the given options into the trial's. The default bases and map depend on the sizes, so those are
 * named too where they might move. */
static option_change change_to(const opl_options *trial, const findings *found)
{
    const coded_model *state = found->model->state;
    opl_options next = *found->given;
    option_change change = {0};
    bool input_has_size = side_has_size(&state->sides[SIDE_INPUT]);
    snprintf(change.drop, sizeof change.drop, "%s%s%s", next.modes.count && !input_has_size ? " --modes" : "",
             next.energy > 0 ? " --energy" : "", next.output_energy > 0 ? " --output-energy" : "");
    if (!per_axis_equal(&next.basis, &trial->basis)) {
        next.basis = trial->basis;
        add_bases(&change, "--basis", &next.basis);
    }
    if (!per_axis_equal(side_basis_option(&next, SIDE_OUTPUT), &trial->output_basis)) {
        next.output_basis = trial->output_basis;
        add_bases(&change, "--output-basis", &next.output_basis);
    }
    if (input_has_size) {
        next.modes = trial->modes;
        change_add_modes(&change, "--modes", next.modes.values, next.modes.count);
    }
    if (side_has_size(&state->sides[SIDE_OUTPUT]) && (!state->map->keeps_modes || next.output_modes.count)) {
        next.output_modes = trial->output_modes;
        change_add_modes(&change, "--output-modes", next.output_modes.values, next.output_modes.count);
    }
    if (coded_map_for(&next) != state->map)
        change_add(&change, " --map %s", state->map->info.name);
    return change;
}

static opl_status advise_codes(const coded_budget *budget, findings *found)
{
    bool is_input = budget->dominant == CODED_INPUT_PROJECTION;
    if (!gain_is_clear(budget->test_mse, budget->gain.value, budget->gain.standard_error))
        return advise_search(
            found, "The %s code limits this model, but no larger one was seen to do clearly better.",
            is_input ? "input" : "output");
    option_change change = change_to(&budget->larger, found);
    return advise_change(found,
                         is_input ? "The input code is too small: going by a trial,"
                                  : "The output code is too small: going by a trial,",
                         &change, report_cut(budget->test_mse, budget->test_mse - budget->gain.value));
}

/* For a map that measures its own held-out error, by leaving out samples from among the others. */
static opl_status warn_of_order(const coded_budget *budget, const opl_model *model, json_t *report)
{
    const json_t *held_out = json_object_get(model_training_settings(model), "held_out");
    const json_t *own = json_object_get(held_out, "mse");
    if (!json_is_number(own) ||
        fmax(budget->test_mse, json_number_value(own)) <= 1e-16 * budget->output_mean_square)
        return OPL_OK;
    if (json_object_get(held_out, "sharing") && json_number_value(own) > ORDER_MATTERS * budget->test_mse)
        return report_warn(
            report, "repeated_inputs", SIDE_INPUT,
            "the last samples share inputs with the others, so this report is hopeful: it has an mse of "
            "%.2g, where leaving out all that share a value gives %.2g",
            budget->test_mse, json_number_value(own));
    if (budget->test_mse <= ORDER_MATTERS * json_number_value(own))
        return OPL_OK;
    return report_warn(
        report, "ordered_samples", NO_SIDE,
        "the last samples have an mse of %.2g, but samples left out from among the others %.2g. If they "
        "are sorted, this report is about going beyond their range. If neighbours are steps of one run, "
        "give the runs an axis in --layout, or the fit will flatter itself",
        budget->test_mse, json_number_value(own));
}

static opl_status advise(const coded_budget *budget, findings *found)
{
    if (budget->test_mse <= 1e-24 * budget->output_mean_square)
        return advise_nothing(found);
    if (budget->dominant == CODED_STATISTICAL)
        return advise_samples(budget, found);
    return budget->dominant == CODED_MAP ? advise_map(budget, found) : advise_codes(budget, found);
}

static opl_status report_codes(const coded_budget *budget, const coded_side sides[2], json_t *report)
{
    TRY(json_put(report, "held_out", json_integer((json_int_t)budget->held_out)));
    TRY(json_put(report, "output_mean_square", json_finite(budget->output_mean_square)));
    TRY(json_put(
        report, "code_sizes",
        json_pack("[II]", (json_int_t)side_whole_code(&sides[0]).size, (json_int_t)sides[1].code.size)));
    TRY(json_put(report, "input_unresolved", json_finite(budget->input_unresolved)));
    TRY(json_put(report, "output_unresolved", json_finite(budget->output_unresolved)));
    return json_put(report, "raise", budget->raise ? json_string(budget->raise) : json_null());
}

opl_status coded_diagnose(sample_pairs *pairs, const opl_options *options, findings *found)
{
    static const char *const names[CODED_TERMS] = {"input_projection", "output_projection", "map",
                                                   "statistical"};
    coded_budget budget;
    TRY(coded_budget_of(pairs, options, &budget, &found->model));
    found->example = pairs->total - 1; /* the last samples are the ones held out */
    const coded_side *sides = ((const coded_model *)found->model->state)->sides;
    TRY(report_codes(&budget, sides, found->report));
    for (int t = 0; t < budget.term_count; t++)
        TRY(report_term(found->report, names[t], budget.terms[t] < 0 ? 0 : budget.terms[t],
                        budget.standard_errors[t]));
    if (budget.held_groups < FEW_HELD_OUT)
        TRY(report_warn(found->report, "few_samples", NO_SIDE,
                        "with %zu of %zu %s held out the estimates and their standard errors are rough",
                        budget.held_groups, pairs->total / (budget.held_out / budget.held_groups),
                        budget.held_groups < budget.held_out ? "trajectories" : "samples"));
    TRY(warn_of_order(&budget, found->model, found->report));
    return advise(&budget, found);
}
