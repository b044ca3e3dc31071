/* The four terms of the error, with their standard errors. */
#include "kinds/fourier/diagnosis/study.h"
#include <math.h>

enum { IRREDUCIBLE, TRUNCATION, DISCRETIZATION, STATISTICAL, TERMS };

/* Each term is a difference within a fold, so what the folds have in common does not blur it. */
static void estimate_terms(study *s, error_estimate *terms)
{
    const validation_sums *own = &s->own.found.sums, *trained = &s->trained->found.sums;
    double remainder[MOST_FOLDS], sums[TERMS][MOST_FOLDS];
    validation_remainder(&s->own.request, own, remainder);
    s->remainder = fold_estimate_of(&s->plan, remainder).value;
    for (int f = 0; f < s->plan.count; f++) {
        sums[IRREDUCIBLE][f] = remainder[f] + own->limit[0][f] + own->limit[1][f];
        sums[TRUNCATION][f] = own->power[0][f] - own->limit[0][f];
        sums[DISCRETIZATION][f] = trained->limit[1][f] - own->limit[1][f];
        sums[STATISTICAL][f] = trained->statistical[f];
    }
    for (int t = 0; t < TERMS; t++)
        terms[t] = fold_estimate_of(&s->plan, sums[t]);
    terms[STATISTICAL].standard_error = fold_estimate_of(&s->plan, trained->curvature).standard_error;
}

/* A term that is near zero can come out negative. It is then set to 0 and the term before it is lowered, so
 * that the sum is still the estimate of the whole error. */
static void remove_negatives(error_estimate *terms)
{
    for (int t = TERMS - 1; t >= 0; t--) {
        if (t > 0)
            terms[t - 1].value += fmin(terms[t].value, 0);
        terms[t].value = terms[t].value < 0 ? 0 : terms[t].value;
    }
}

opl_status report_budget(study *s, json_t *report)
{
    static const char *const names[TERMS] = {"irreducible", "truncation", "discretization", "statistical"};
    error_estimate terms[TERMS];
    estimate_terms(s, terms);
    remove_negatives(terms);
    s->errors.ideal = terms[IRREDUCIBLE].value;
    s->errors.truncated = s->errors.ideal + terms[TRUNCATION].value;
    s->errors.coarse = s->errors.truncated + terms[DISCRETIZATION].value;
    s->errors.expected = s->errors.coarse + terms[STATISTICAL].value;
    for (int t = 0; t < TERMS; t++)
        TRY(report_term(report, names[t], terms[t].value, terms[t].standard_error));
    return OPL_OK;
}
