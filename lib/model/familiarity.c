#include "model/familiarity.h"
#include "data/split.h"
#include "support/options.h"
#include "support/team.h"
#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { TAIL = 10, MOST_FINGERPRINTS = 512 };
static const char ranges_name[] = FAMILIARITY_PART "_ranges",
                  fingerprints_name[] = FAMILIARITY_PART "_fingerprints";

/* The share of ordinary inputs that may pass a limit, over all the traits, if their tails are exponential. */
static const double FALSE_ALARMS = 0.002;
/* Amplitudes often have heavier tails than that, so they get a share this many times smaller. */
static const double AMPLITUDE_CAUTION = 4;
/* However narrow its range, a field's amplitude or roughness may pass it by this factor. That leaves room for other grids. */
static const double LEAST_FACTOR = 1.5;
/* Of a value, for inputs that come as floats. */
static const double ROUNDING = 1e-6;

/* The largest values of a trait, in decreasing order. The samples of a group (data/split.h) are alike, so each group gives
 * only its largest. */
typedef struct {
    size_t count, groups[TAIL + 1];
    double values[TAIL + 1];
} tail;

static void tail_add(tail *top, double value, size_t group)
{
    if (top->count > TAIL && value <= top->values[TAIL])
        return;
    size_t place = 0;
    while (place < size_min(top->count, TAIL) && top->groups[place] != group)
        place++;
    if (place < top->count && value <= top->values[place])
        return;
    top->count += place == top->count;
    for (; place > 0 && top->values[place - 1] < value; place--) {
        top->values[place] = top->values[place - 1];
        top->groups[place] = top->groups[place - 1];
    }
    top->values[place] = value;
    top->groups[place] = group;
}

static void merge_tails(void *context, const void *earlier, void *later, size_t bytes)
{
    (void)context;
    for (size_t t = 0; t < bytes / sizeof(tail); t++) {
        const tail *from = (const tail *)earlier + t;
        for (size_t i = 0; i < from->count; i++)
            tail_add((tail *)later + t, from->values[i], from->groups[i]);
    }
}

/* How far past the largest of n values the limit lies. Take an exponential tail, whose scale is estimated by the mean
 * excess of the k largest over the next. A new value passes the largest by t scales with a chance of about
 * (1 + t / k)^-k / (n + 1). */
static double margin_of(const tail *top, size_t n, double chance)
{
    if (top->count < 2)
        return INFINITY;
    double k = (double)(top->count - 1), scale = 0;
    for (size_t i = 0; i + 1 < top->count; i++)
        scale += (top->values[i] - top->values[top->count - 1]) / k;
    return scale * fmax(k * (pow(chance * (double)(n + 1), -1 / k) - 1), 2);
}

/* An amplitude cannot fall below zero, so its lower tail is that of its logarithm. */
static double least_amplitude(tail negated, size_t n, double chance)
{
    double least = -negated.values[0];
    for (size_t i = 0; i < negated.count; i++)
        negated.values[i] = -log(fmax(-negated.values[i], DBL_MIN));
    return least / fmax(exp(margin_of(&negated, n, chance)), LEAST_FACTOR);
}

/* Its upper tail is that of its root. The amplitude's own would give false alarms where a few samples are far larger than
 * the rest, and the logarithm's would miss many fields eight times as large. */
static double largest_amplitude(tail top, size_t n, double chance)
{
    double most = top.values[0];
    for (size_t i = 0; i < top.count; i++)
        top.values[i] = sqrt(top.values[i]);
    return fmax(pow(top.values[0] + margin_of(&top, n, chance), 2), most * LEAST_FACTOR);
}

static double finite_part(double value)
{
    return fmax(fmin(value, DBL_MAX), -DBL_MAX);
}

/* tails[0] holds the trait negated, and tails[1] the trait itself. */
static trait_range range_of(const tail tails[2], bool is_amplitude, double slack, size_t n, double chance)
{
    double least = -tails[0].values[0], most = tails[1].values[0];
    double low =
        is_amplitude ? least_amplitude(tails[0], n, chance) : least - margin_of(&tails[0], n, chance);
    double high =
        is_amplitude ? largest_amplitude(tails[1], n, chance) : most + margin_of(&tails[1], n, chance);
    return (trait_range){finite_part(low - slack), least, most, finite_part(high + slack)};
}

static double rounding_of(const tail tails[2])
{
    return ROUNDING * fmax(tails[0].values[0], tails[1].values[0]);
}

static void set_ranges(const opl_model *model, const tail *tails, size_t n, trait_range *ranges)
{
    size_t traits = trait_count(model), varying = 0, first = 0;
    for (size_t t = 0; t < traits; t++)
        varying += tails[2 * t + 1].values[0] > -tails[2 * t].values[0];
    double chance = FALSE_ALARMS / (double)(2 * size_max(varying, 1));
    for (int c = 0; c < model->sides[SIDE_INPUT].shape.channels; c++, first += TRAITS) {
        const tail *means = &tails[2 * (first + TRAIT_MEAN)];
        for (size_t t = first + TRAIT_AMPLITUDE; t < first + TRAITS; t++)
            ranges[t] = range_of(&tails[2 * t], true, rounding_of(means), n, chance / AMPLITUDE_CAUTION);
        /* A field's mean gets the room that its amplitude has, too. */
        const trait_range *amplitude = &ranges[first + TRAIT_AMPLITUDE];
        ranges[first + TRAIT_MEAN] = range_of(means, false, amplitude->high - amplitude->most, n, chance);
    }
    for (size_t t = first; t < traits; t++)
        ranges[t] = range_of(&tails[2 * t], false, rounding_of(&tails[2 * t]), n, chance);
}

typedef struct {
    input_gauge gauge;
    grouping groups;
    size_t traits;
    tail *tails;          /* [trait][2] */
    double *fingerprints; /* of every `stride`-th sample, or NULL */
    size_t stride;
} survey;

static void survey_sample(const survey *s, size_t sample)
{
    size_t group = group_of(&s->groups, sample);
    for (size_t t = 0; t < s->traits; t++) {
        tail_add(&s->tails[2 * t], -finite_part(s->gauge.traits[t]), group);
        tail_add(&s->tails[2 * t + 1], finite_part(s->gauge.traits[t]), group);
    }
    if (s->fingerprints && sample % s->stride == 0)
        s->fingerprints[sample / s->stride] = gauge_fingerprint(&s->gauge);
}

static opl_status survey_inputs(const survey *s, sample_pairs *pairs, const opl_options *options)
{
    static const char stage[] = "surveying the inputs";
    sample_batch batch;
    for (size_t first = 0;; first += batch.inputs.count) {
        /* OPL_REPLY_FINISH asks for the model so far, which this completes. */
        if (progress_ask(options, stage, first, pairs->count, NAN) == OPL_REPLY_CANCEL)
            return failure(OPL_CANCELLED, "cancelled while %s", stage);
        if (first == pairs->count)
            return team_reduce(options, s->tails, 2 * s->traits * sizeof *s->tails, merge_tails, NULL);
        TRY(reader_fetch_inputs(&pairs->input, first,
                                size_min(reader_batch_size(&pairs->input), pairs->count - first), &batch));
        for (size_t i = 0; i < batch.inputs.count; i++) {
            gauge_measure(&s->gauge, &batch, i);
            survey_sample(s, pairs->start + first + i);
        }
    }
}

static void survey_release(survey *s)
{
    gauge_release(&s->gauge);
    free(s->tails);
}

opl_status familiarity_record(opl_model *model, sample_pairs *pairs, bool are_training_samples,
                              const opl_options *options)
{
    pairs_restore_grid(pairs);
    const field_shape *shape = &pairs->input.shape;
    RELEASED_BY(survey_release)
    survey s = {.groups = split_into_groups(pairs),
                .traits = trait_count(model),
                .stride = (pairs->total - 1) / MOST_FINGERPRINTS + 1};
    TRY(gauge_create(model, (field_shape[]){*shape, pairs->output.shape}, options, &s.gauge));
    ALLOCATE(s.tails, 2 * s.traits);
    size_t prints = are_training_samples ? (pairs->total - 1) / s.stride + 1 : 0;
    trait_range *ranges = model_add_array(model, ranges_name, OPL_FLOAT64, 2, (size_t[]){s.traits, 4});
    if (!ranges ||
        (prints && !(s.fingerprints = model_add_array(model, fingerprints_name, OPL_FLOAT64, 1, &prints))))
        return OPL_ERROR_MEMORY;
    TRY(survey_inputs(&s, pairs, options));
    TRY(team_sum(options, s.fingerprints, prints));
    set_ranges(model, s.tails, s.groups.count, ranges);
    TRY(json_put(model->settings, FAMILIARITY_PART,
                 json_pack("{sIsosbsI}", "samples", (json_int_t)pairs->total, "grid",
                           json_integers(shape->extents, shape->axes), "uniform", s.gauge.is_uniform,
                           "fingerprints", (json_int_t)prints)));
    return familiarity_read(model, &(familiarity){0});
}

opl_status familiarity_read(const opl_model *model, familiarity *known)
{
    *known = (familiarity){0};
    const json_t *settings = json_object_get(model->settings, FAMILIARITY_PART);
    if (!settings)
        return OPL_OK;
    if (!json_read_integers(json_object_get(settings, "grid"), model->sides[SIDE_INPUT].shape.axes, 1,
                            MAX_FIELD_VALUES, known->grid))
        return failure(OPL_ERROR_FORMAT, "the grid of its familiar inputs cannot be read");
    known->is_uniform = json_is_true(json_object_get(settings, "uniform"));
    size_t traits = trait_count(model);
    const void *ranges, *prints = NULL;
    TRY(model_require_array(model, ranges_name, OPL_FLOAT64, 2, (size_t[]){traits, 4}, &ranges));
    known->fingerprint_count = (size_t)json_integer_at(settings, "fingerprints");
    if (known->fingerprint_count)
        TRY(model_require_array(model, fingerprints_name, OPL_FLOAT64, 1, &known->fingerprint_count,
                                &prints));
    known->ranges = ranges;
    known->fingerprints = prints;
    for (const trait_range *r = known->ranges; r < known->ranges + traits; r++)
        if (r->low > r->least || r->least > r->most || r->most > r->high)
            return failure(OPL_ERROR_FORMAT, "the %s are out of order", ranges_name);
    return OPL_OK;
}

double familiarity_size(const familiarity *known, const input_gauge *gauge)
{
    double squares = 0;
    for (int c = 0; c < gauge->shape.channels; c++) {
        const trait_range *mean = &known->ranges[c * TRAITS + TRAIT_MEAN],
                          *amplitude = &known->ranges[c * TRAITS + TRAIT_AMPLITUDE];
        bool is_constant = amplitude->most <= ROUNDING * fmax(-mean->least, mean->most);
        double share = is_constant ? 0 : gauge->traits[c * TRAITS + TRAIT_AMPLITUDE] / amplitude->most;
        squares += share * share;
    }
    return sqrt(squares / gauge->shape.channels);
}
