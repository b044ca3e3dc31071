#include "studies/bound/report.h"
#include "support/json.h"
#include <math.h>

/* If B grows by more than this factor from half the grid to the whole, its estimate is not to be trusted. */
static const double SETTLED_GROWTH = 1.05;

static json_t *whole_number(double value)
{
    return value < 0x1p53 ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *describe_theorem(bound_terms terms, bound_hypotheses hypotheses)
{
    json_t *failed = json_array();
    for (const char *const *statement = hypotheses.failed; *statement; statement++)
        json_push(&failed, json_string(*statement));
    return json_pack("{sososososo}", "statistical", json_finite(terms.statistical), "discretization",
                     json_finite(terms.discretization), "truncation", json_finite(terms.truncation), "total",
                     json_finite(terms.total), "failed_hypotheses", failed);
}

static json_t *list_estimated(const bound_estimates *estimates)
{
    json_t *names = json_array();
    if (estimates->norm)
        json_push(&names, json_string("norm"));
    if (estimates->bound)
        json_push(&names, json_string("bound"));
    return names;
}

static json_t *warning(const char *code, json_t *message)
{
    return json_pack("{ssso}", "code", code, "message", message);
}

static json_t *list_warnings(const bound_case *given, const bound_estimates *estimates)
{
    json_t *warnings = json_array();
    if (estimates->norm && estimates->norm_growth > SETTLED_GROWTH)
        json_push(
            &warnings,
            warning("norm_growing",
                    json_sprintf(
                        "B is still growing with the grid (%.3g times its value on half the grid), so the "
                        "fields may not be in H^%d and the theorems may not apply; rough, noisy or "
                        "non-periodic fields do this",
                        estimates->norm_growth, given->smoothness)));
    double trivial = pow(given->norm * (given->bound + 1), 2);
    if (upper_bound_terms(given).total > trivial)
        json_push(
            &warnings,
            warning("vacuous",
                    json_sprintf("at these sizes the upper bound says nothing: no allowed multiplier has "
                                 "a risk above B^2 (C+1)^2 = %.4g",
                                 trivial)));
    return warnings;
}

opl_status bound_report(const bound_case *given, const bound_estimates *estimates, char **json)
{
    json_t *report = json_pack(
        "{si si sf sf so so so so so so so so}", "axes", given->axes, "smoothness", given->smoothness, "norm",
        given->norm, "bound", given->bound, "samples", whole_number(given->samples), "grid",
        whole_number(given->grid), "modes", whole_number(given->modes), "estimated",
        list_estimated(estimates), "norm_growth", json_finite(estimates->norm ? estimates->norm_growth : NAN),
        "upper", describe_theorem(upper_bound_terms(given), upper_bound_hypotheses(given)), "lower",
        describe_theorem(lower_bound_terms(given), lower_bound_hypotheses(given)), "warnings",
        list_warnings(given, estimates));
    return json_finish(OPL_OK, report, json);
}
