/* Where the inputs, the outputs and the error have their energy, and whether the grid resolves it. */
#include "estimator/mode_block.h"
#include "kinds/fourier/diagnosis/study.h"
#include "kinds/fourier/mode_walk.h"
#include <math.h>

enum { ERROR_SPECTRUM = 2, SPECTRA, FEWEST_POINTS = 6 };
static const double UNRESOLVED_SHARE = 0.01;

typedef struct {
    double (*shells)[SPECTRA];
    double (*top)[OPL_MAX_AXES]; /* for each channel: the energy in the last modes below Nyquist */
} energies;

/* The last sixteenth of the modes below Nyquist. */
static int top_first(int extent)
{
    return (extent - 1) / 2 - extent / 32;
}

static void energies_release(energies *e)
{
    free(e->shells);
    free(e->top);
}

static void add_mode(const study *s, const mode_walk *walk, size_t h, energies *e)
{
    const fold_level *own = s->levels;
    int p = own->problem.input.channels, q = own->problem.output.channels;
    double *shell = e->shells[mode_walk_shell(walk)];
    for (int c = 0; c < p + q; c++) {
        const fast_grid *grid = c < p ? &own->problem.input : &own->problem.output;
        double energy = 0;
        for (int f = 0; f < s->plan.count; f++)
            energy += moments_power(&own->folds[f], h, (size_t)c);
        energy *= (h == 0 ? 1 : mode_walk_weight(walk, grid)) / (double)s->plan.samples;
        shell[c >= p] += energy / grid->channels;
        for (int a = 0; a < s->axes; a++)
            if (abs(walk->mode[a]) >= top_first(grid->extents[a]) &&
                2 * abs(walk->mode[a]) < grid->extents[a])
                e->top[c][a] += energy;
    }
    shell[ERROR_SPECTRUM] +=
        mode_walk_inside(walk, s->kept)
            ? s->trained->found.modes[mode_walk_entry(walk, s->train->problem.modes)].expected
            : s->own.found.modes[h].power;
}

static opl_status list_spectra(const energies *e, int widest, json_t *spectra)
{
    static const char *const names[SPECTRA] = {"input", "output", "error"};
    for (int first = 0, last; first <= widest; first = last + 1) {
        last = last_shell_of_run(first, widest);
        TRY(report_append(spectra, "at", first + (last - first) / 2.0));
        for (int i = 0; i < SPECTRA; i++) {
            double sum = 0;
            for (int k = first; k <= last; k++)
                sum += e->shells[k][i];
            TRY(report_append(spectra, names[i], fmax(sum, 0) / (last - first + 1)));
        }
    }
    return OPL_OK;
}

/* The level at the top as a share of a flat spectrum's with the same variance. For a tail that falls as a power
 * of the mode, that is about the share of the variance beyond Nyquist. */
static double top_level(const study *s, const energies *e, int channel, int axis, int extent)
{
    double variance = 0, mean_square = 0;
    for (int f = 0; f < s->plan.count; f++) {
        variance += s->levels->folds[f].variance[channel] / (double)s->plan.samples;
        mean_square += s->levels->folds[f].energy[channel] / (double)s->plan.samples;
    }
    int last = (extent - 1) / 2;
    if (extent < FEWEST_POINTS || s->levels->problem.modes[axis] < last || variance <= 1e-24 * mean_square)
        return 0;
    return e->top[channel][axis] / variance * (extent / 2.0) / (last - top_first(extent) + 1);
}

static opl_status warn_if_unresolved(const study *s, const energies *e, int side_index, json_t *report)
{
    const fourier_problem *problem = &s->levels->problem;
    const fast_grid *grid = side_index == SIDE_INPUT ? &problem->input : &problem->output;
    double worst = 0;
    for (int c = 0; c < grid->channels; c++)
        for (int a = 0; a < s->axes; a++)
            worst =
                fmax(worst, top_level(s, e, side_index * problem->input.channels + c, a, grid->extents[a]));
    if (worst < UNRESOLVED_SHARE)
        return OPL_OK;
    return report_warn(
        report, "not_decayed", side_index,
        "the %s' spectrum has not decayed by Nyquist, where it is at %.0f%% of its average "
        "level; unless that is noise, finer detail is aliased into these data, and only a finer "
        "grid can show how much",
        side_index == SIDE_INPUT ? "inputs" : "outputs", 100 * worst);
}

opl_status report_spectra(const study *s, json_t *report)
{
    const fourier_problem *problem = &s->levels->problem;
    int widest = modes_widest(s->axes, problem->modes);
    RELEASED_BY(energies_release) energies e = {0};
    ALLOCATE(e.shells, (size_t)widest + 1);
    ALLOCATE(e.top, (size_t)problem->input.channels + (size_t)problem->output.channels);
    mode_walk walk = mode_walk_from(s->axes, problem->modes, 0);
    for (size_t h = 0; h < s->levels->folds[0].modes; h++, mode_walk_advance(&walk))
        add_mode(s, &walk, h, &e);
    TRY(list_spectra(&e, widest, report_section(report, "spectra")));
    TRY(warn_if_unresolved(s, &e, SIDE_INPUT, report));
    return warn_if_unresolved(s, &e, SIDE_OUTPUT, report);
}
