/* Each sample's misses are divided by its band_factor. The bands' *outline* is the sum of those over the n samples, and a
 * miss's *score* is its ratio to the outline of the other samples.
 *
 * That keeps the guarantee of conformal risk control without a second set of samples. Were a new sample summed with the
 * rest, all n + 1 would be exchangeable, and its own scores would be its ratios to the outline. Leaving it out only raises
 * the others' scores, and so the multiple that is chosen. */
#include "assess/bands/widths.h"
#include <stdint.h>

/* Scores times n are counted in bins, from 2^-(OCTAVES / 2) to 2^(OCTAVES / 2). A bin's upper edge stands for it. */
enum { OCTAVES = 48, BINS_PER_OCTAVE = 128, BINS = OCTAVES * BINS_PER_OCTAVE };

/* A few samples give a ragged outline, so each point also gets the channel's mean, worth this many samples. */
static const double POOLED_SAMPLES = 2;

typedef struct {
    const band_growth *growth;
    size_t samples, channels, points;
    double *outline;  /* [channel][point] */
    uint64_t *counts; /* [channel][bin] */
} tally;

/* What a sample adds to every point of a channel, beside its miss there. */
static double pooled_miss(const tally *t, const double *misses)
{
    double sum = 0, present = 0;
    for (size_t k = 0; k < t->points; k++) {
        sum += isnan(misses[k]) ? 0 : misses[k];
        present += !isnan(misses[k]);
    }
    return sum / present * POOLED_SAMPLES / (double)t->samples;
}

static void add_to_outline(void *context, const double *cues, const double *misses)
{
    const tally *t = context;
    double factor = band_factor(t->growth, cues);
    for (size_t first = 0; first < t->channels * t->points; first += t->points) {
        double pooled = pooled_miss(t, misses + first);
        for (size_t k = first; k < first + t->points; k++)
            t->outline[k] += (misses[k] + pooled) / factor;
    }
}

static size_t bin_of(double score)
{
    if (!(score > ldexp(1, -OCTAVES / 2)))
        return 0;
    if (score >= ldexp(1, OCTAVES / 2))
        return BINS - 1;
    int exponent;
    double fraction = frexp(score, &exponent);
    return (size_t)(exponent - 1 + OCTAVES / 2) * BINS_PER_OCTAVE +
           (size_t)((2 * fraction - 1) * BINS_PER_OCTAVE);
}

static double upper_edge(size_t bin)
{
    return ldexp(1 + (double)(bin % BINS_PER_OCTAVE + 1) / BINS_PER_OCTAVE,
                 (int)(bin / BINS_PER_OCTAVE) - OCTAVES / 2);
}

static void count_scores(void *context, const double *cues, const double *misses)
{
    const tally *t = context;
    double factor = band_factor(t->growth, cues);
    for (size_t c = 0; c < t->channels; c++) {
        double pooled = pooled_miss(t, misses + c * t->points);
        for (size_t k = c * t->points; k < (c + 1) * t->points; k++) {
            double others = fmax(t->outline[k] - (misses[k] + pooled) / factor, 0);
            if (!isnan(misses[k]))
                t->counts[c * BINS + bin_of((double)t->samples * misses[k] / factor / others)]++;
        }
    }
}

/* The least score that reaches the coverage, even if all of one more sample's values lay beyond it. */
static double conformal_score(const uint64_t *counts, size_t samples, double coverage)
{
    uint64_t total = 0, covered = 0;
    for (size_t bin = 0; bin < BINS; bin++)
        total += counts[bin];
    double wanted = fmin(coverage * (double)(samples + 1) / (double)samples, 1) * (double)total;
    size_t bin = 0;
    while ((double)(covered += counts[bin]) < wanted)
        bin++;
    return upper_edge(bin);
}

opl_status widths_find(miss_source *source, const band_growth *growth, double coverage, double *spread)
{
    const field_shape *shape = &source->pairs->output.shape;
    AUTO_FREE uint64_t *counts = NULL;
    ALLOCATE(counts, (size_t)shape->channels * BINS);
    tally t = {growth, misses_samples(source), (size_t)shape->channels, shape_points(shape), spread, counts};
    TRY(misses_for_each(source, add_to_outline, &t));
    TRY(misses_for_each(source, count_scores, &t));
    for (size_t c = 0; c < t.channels; c++) {
        double multiple = conformal_score(counts + c * BINS, t.samples, coverage) / (double)t.samples;
        for (size_t k = c * t.points; k < (c + 1) * t.points; k++)
            spread[k] *= multiple;
    }
    return OPL_OK;
}
