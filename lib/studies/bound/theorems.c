#include "studies/bound/theorems.h"
#include "support/error.h"
#include <math.h>
#include <stdbool.h>

static bound_terms scaled_terms(double scale, double statistical, double discretization, double truncation)
{
    bound_terms terms = {scale * statistical, scale * discretization, scale * truncation, 0};
    terms.total = terms.statistical + terms.discretization + terms.truncation;
    return terms;
}

bound_terms upper_bound_terms(const bound_case *given)
{
    double s = given->smoothness;
    return scaled_terms(8 * pow(given->norm * (given->bound + 1), 2), 1 / sqrt(given->samples),
                        pow(2 / given->grid, s) * pow(M_PI, given->axes / 2.0), pow(given->modes, -2 * s));
}

double sobolev_weight(int mode, int smoothness)
{
    double weight = 1, square = pow(2 * M_PI * mode, 2);
    for (int k = 0; k < smoothness; k++)
        weight = 1 + square * weight;
    return weight;
}

/* The norm is largest on the first wave, whose squared amplitude is B^2 / (s + 1). */
double norm_of_scaled(double scaled_norm, int smoothness)
{
    return scaled_norm * sqrt(sobolev_weight(1, smoothness) / (smoothness + 1));
}

bound_terms lower_bound_terms(const bound_case *given)
{
    double s = given->smoothness, scaled_norm = given->norm / norm_of_scaled(1, given->smoothness);
    double constant_is_drawn = 1 - pow(2.0 / 3, given->samples);
    return scaled_terms(scaled_norm * scaled_norm / (3 * (s + 1)), 1 / (8 * given->samples),
                        2 * constant_is_drawn * pow(given->grid, -2 * s), pow(given->modes + 2, -2 * s));
}

static void require(bound_hypotheses *hypotheses, bool holds, const char *statement)
{
    const char **end = hypotheses->failed;
    while (*end)
        end++;
    *end = holds ? NULL : statement;
}

bound_hypotheses upper_bound_hypotheses(const bound_case *given)
{
    bound_hypotheses hypotheses = {0};
    require(&hypotheses, 2 * given->smoothness > given->axes, "s > d/2");
    require(&hypotheses, given->grid > 5, "N > 5");
    require(&hypotheses, given->grid > 2 * given->modes, "N > 2K");
    return hypotheses;
}

/* The proof needs multipliers of 1 and of sqrt(2) / N^s to be allowed, and a wave that the grid can see. */
bound_hypotheses lower_bound_hypotheses(const bound_case *given)
{
    bound_hypotheses hypotheses = {0};
    require(&hypotheses, 2 * given->smoothness > given->axes, "s > d/2");
    require(&hypotheses, given->bound >= 1, "C >= 1");
    require(&hypotheses, given->grid >= 2, "N >= 2");
    return hypotheses;
}

/* The least whole size, from `least`, at which a term that is `at_one` / size^power fits in `allowance`. */
static double size_for(double at_one, double power, double allowance, double least)
{
    return fmax(ceil(pow(at_one / allowance, 1 / power)), least);
}

/* The part of the upper bound that is due to the sizes known so far. */
static double spent(bound_case sized)
{
    sized.samples = sized.samples > 0 ? sized.samples : INFINITY;
    sized.grid = sized.grid > 0 ? sized.grid : INFINITY;
    sized.modes = sized.modes > 0 ? sized.modes : INFINITY;
    return upper_bound_terms(&sized).total;
}

/* An equal share of what is left for each size still to choose, less a margin for rounding. */
static double allowance(const bound_case *sized)
{
    int unknown = (sized->samples == 0) + (sized->grid == 0) + (sized->modes == 0);
    return fmax(sized->risk * (1 - 1e-12) - spent(*sized), 0) / unknown;
}

/* Samples are chosen last: they cost most, so they get whatever slack is left by rounding K and N up. */
opl_status bound_choose_sizes(bound_case *sized)
{
    bound_case unit = *sized, chosen = *sized;
    unit.samples = unit.grid = unit.modes = 1;
    bound_terms at_one = upper_bound_terms(&unit);
    double s = sized->smoothness,
           most_modes = sized->grid > 0 ? fmax(ceil(sized->grid / 2) - 1, 1) : INFINITY;
    if (chosen.modes == 0)
        chosen.modes = fmin(size_for(at_one.truncation, 2 * s, allowance(&chosen), 1), most_modes);
    if (chosen.grid == 0)
        chosen.grid = size_for(at_one.discretization, s, allowance(&chosen), fmax(6, 2 * chosen.modes + 1));
    if (spent(chosen) > sized->risk || (chosen.samples == 0 && spent(chosen) == sized->risk))
        return failure(OPL_ERROR_DATA,
                       "--risk %g is out of reach: the sizes given already put the upper bound at %g; raise "
                       "them, or leave them out to have them chosen",
                       sized->risk, spent(chosen));
    if (chosen.samples == 0)
        chosen.samples = size_for(at_one.statistical, 0.5, allowance(&chosen), 1);
    if (!isfinite(chosen.samples + chosen.grid + chosen.modes))
        return failure(OPL_ERROR_DATA, "--risk %g needs sizes past 1e308; ask for a larger risk",
                       sized->risk);
    *sized = chosen;
    return OPL_OK;
}
