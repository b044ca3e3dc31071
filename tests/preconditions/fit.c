/* The preconditions of the functions that go from fields to a multiplier, and from fields to fields. */
#include "ref/fit.h"
#include "ref/gather.h"
#include "ref/predict.h"
#include "ref/solve.h"
#include "tests/preconditions/grids.h"
#include "tests/preconditions/settings.h"
#include <math.h>

static double field_count(ref_side s, int count)
{
    return TIMES(count, s.channels);
}

static double value_count(ref_side s, int count)
{
    return field_count(s, count) * points(s.grid);
}

static bool valid_side(ref_side s, int count)
{
    return valid_grid(s.grid) && s.channels >= 1 && count >= 1 && value_count(s, count) <= INT_MAX;
}

static bool valid_problem(ref_problem p, int count)
{
    return valid_side(p.input, count) && valid_side(p.output, count) && p.mode_count >= 1 &&
           VALID(SPAN(p.modes, p.mode_count));
}

static double widest(ref_problem p)
{
    return fmax(points(p.input.grid), points(p.output.grid));
}

static double entry_count(ref_problem p)
{
    return p.mode_count * (TIMES(p.input.channels + p.output.channels, p.input.channels) + p.output.channels);
}

#define WAVE_SPANS(wave, p) SPAN((wave).cosines, widest(p)), SPAN((wave).sines, widest(p))
#define SIDE_SPANS(fields, room, s, count)                                                                   \
    SPAN(fields, value_count(s, count)), SPAN((room).means, field_count(s, count)),                          \
        SPAN((room).coefficients, field_count(s, count))
#define STATISTICS_SPANS(s, p)                                                                               \
    SPAN((s).pairs, entry_count(p)), SPAN((s).energies, (p).input.channels + (p).output.channels)
/* In terms of ref_gather's parameters. */
#define GATHERING_SPANS                                                                                      \
    WAVE_SPANS(room.wave, p), SIDE_SPANS(inputs, room.input, p.input, count),                                \
        SIDE_SPANS(outputs, room.output, p.output, count), STATISTICS_SPANS(s, p)

/* The earlier samples are gone, so this is only what any samples would give. */
static bool could_be_gathered(ref_statistics s, ref_problem p)
{
    for (size_t e = 0, entries = (size_t)entry_count(p); e < entries; e++)
        if (!(s.pairs[e].count >= 0 && s.pairs[e].count == s.pairs[0].count))
            return false;
    for (int c = 0; c < p.input.channels + p.output.channels; c++)
        if (!(s.energies[c].energy >= 0 && s.energies[c].spread >= 0))
            return false;
    return true;
}

WRAPS(ref_gather);
void checked_ref_gather(ref_problem p, int count, const double *inputs, const double *outputs, ref_room room,
                        ref_statistics s)
{
    REQUIRES(problem, valid_problem(p, count));
    REQUIRES(room, entry_count(p) <= INT_MAX && VALID(GATHERING_SPANS));
    REQUIRES(apart, SEPARATED(GATHERING_SPANS));
    REQUIRES(before, could_be_gathered(s, p));
    real_ref_gather(p, count, inputs, outputs, room, s);
}

WRAPS(ref_fit);
void checked_ref_fit(ref_problem p, ref_settings settings, ref_noise noise, int count, const double *inputs,
                     const double *outputs, ref_room room, ref_statistics s, ref_complex *multiplier,
                     ref_complex *bias)
{
    REQUIRES(problem, valid_problem(p, count) && p.input.channels == 1 && p.output.channels == 1);
    REQUIRES(settings, valid_settings(settings) && noise.points >= 1);
    span factors = SPAN(multiplier, p.mode_count), biases = SPAN(bias, p.mode_count);
    REQUIRES(room, entry_count(p) <= INT_MAX && VALID(GATHERING_SPANS, factors, biases));
    REQUIRES(apart, SEPARATED(GATHERING_SPANS));
    REQUIRES(result_apart, SEPARATED(STATISTICS_SPANS(s, p), factors, biases));
    REQUIRES(before, could_be_gathered(s, p));
    real_ref_fit(p, settings, noise, count, inputs, outputs, room, s, multiplier, bias);
}

WRAPS(ref_solve);
void checked_ref_solve(const ref_moments *pairs, int count, ref_energy energy, ref_noise noise,
                       ref_settings settings, ref_complex *multiplier, ref_complex *bias)
{
    REQUIRES(settings, valid_settings(settings) && valid_noise(energy, noise) && count >= 0 &&
                           TIMES(3, count) <= INT_MAX);
    REQUIRES(statistics, VALID(SPAN(pairs, 3 * count)));
    for (size_t k = 0; k < (size_t)count; k++)
        REQUIRES(statistics, pairs[3 * k].count >= 0);
    REQUIRES(room, VALID(SPAN(multiplier, count), SPAN(bias, count)));
    REQUIRES(apart, SEPARATED(SPAN(pairs, 3 * count), SPAN(multiplier, count), SPAN(bias, count)));
    real_ref_solve(pairs, count, energy, noise, settings, multiplier, bias);
}

WRAPS(ref_predict);
void checked_ref_predict(ref_problem p, const ref_complex *multiplier, const ref_complex *bias, int count,
                         const double *inputs, ref_wave wave, ref_side_room room, double *outputs)
{
    REQUIRES(problem, valid_problem(p, count));
    double rows = TIMES(p.mode_count, p.output.channels), entries = rows * p.input.channels;
    span factors = SPAN(multiplier, entries), biases = SPAN(bias, rows);
    span result = SPAN(outputs, value_count(p.output, count));
    REQUIRES(model, entries <= INT_MAX && VALID(factors, biases));
    REQUIRES(room, VALID(WAVE_SPANS(wave, p), SIDE_SPANS(inputs, room, p.input, count), result));
    REQUIRES(apart, SEPARATED(WAVE_SPANS(wave, p), SIDE_SPANS(inputs, room, p.input, count), result, factors,
                              biases));
    real_ref_predict(p, multiplier, bias, count, inputs, wave, room, outputs);
}
