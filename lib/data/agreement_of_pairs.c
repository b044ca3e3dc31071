/* Inputs against outputs. Any two arrays may be paired, so nothing here is an error. */
#include "data/agreement.h"
#include "data/dates.h"
#include "support/memory.h"
#include "support/options.h"
#include <math.h>

typedef struct {
    side sides[2];
    const char *names[2];
    const opl_options *options;
} pairing;

static void compare_space(const pairing *p)
{
    if (sides_swap_dimensions(&p->sides[0], &p->sides[1])) {
        options_warn(
            p->options,
            "%s has dimensions %s but %s has %s, in another order; if that is not meant, transpose one",
            p->names[0], labels_dimensions_text(p->sides[0].labels).text, p->names[1],
            labels_dimensions_text(p->sides[1].labels).text);
        return;
    }
    for (int a = 0; a < p->sides[0].shape.axes; a++) {
        const json_t *in = side_dimension(&p->sides[0], 'x', a), *out = side_dimension(&p->sides[1], 'x', a);
        positions_relation relation = positions_compare(in, out);
        const field_shape *shapes[] = {&p->sides[0].shape, &p->sides[1].shape};
        const char *advice = relation == POSITIONS_REFINED && dimensions_match(in, out) &&
                                     !shapes[0]->coordinates[a] && !shapes[1]->coordinates[a]
                                 ? positions_misalignment(in, shapes[0]->points[a], out, shapes[1]->points[a])
                                 : NULL;
        if (advice)
            options_warn(p->options,
                         "%s has %s but %s has %s, which are read as shifted against each other; %s",
                         p->names[0], positions_range_text(in).text, p->names[1],
                         positions_range_text(out).text, advice);
        bool comparable = dimensions_match(in, out) ||
                          (relation == POSITIONS_REVERSED && !label_texts_differ(in, out, "units"));
        if (comparable && relation >= POSITIONS_REVERSED)
            options_warn(p->options, "%s has %s but %s has %s; %s", p->names[0],
                         positions_range_text(in).text, p->names[1], positions_range_text(out).text,
                         relation == POSITIONS_REVERSED
                             ? "if that is not meant, reverse one with the slice ::-1"
                             : "their points differ, but are read as spanning one domain");
    }
}

/* The outputs' coordinates less the inputs', on one sample axis and in the outputs' units. */
typedef struct {
    bool known;
    double least, most, step; /* the step is the inputs' */
    size_t least_at, most_at;
} lead_range;

static lead_range lead_between(const json_t *in, const json_t *out)
{
    lead_range lead = {.least = INFINITY, .most = -INFINITY};
    conversion units = {1, 0};
    lead.known = positions_count(in) > 0 && positions_count(in) == positions_count(out) &&
                 dimensions_match(in, out) && dimensions_convert(in, out, &units);
    lead.step = fabs(positions_step(in)) * units.scale;
    for (size_t j = 0; lead.known && j < positions_count(in); j++) {
        double ahead = position_at(out, j) - (position_at(in, j) * units.scale + units.shift);
        lead.least_at = ahead < lead.least ? j : lead.least_at;
        lead.most_at = ahead > lead.most ? j : lead.most_at;
        lead.least = fmin(lead.least, ahead);
        lead.most = fmax(lead.most, ahead);
    }
    return lead;
}

opl_status agreement_lead(const side sides[2], int k, json_t **lead)
{
    const json_t *in = side_dimension(&sides[0], 'n', k);
    lead_range found = lead_between(in, side_dimension(&sides[1], 'n', k));
    bool steady = found.most - found.least <= 1e-3 * fabs(found.most);
    *lead = !found.known ? NULL : steady ? json_finite(found.most) : json_null();
    return *lead || !found.known ? OPL_OK : out_of_memory();
}

static void compare_samples(const pairing *p, int k, const side *trained)
{
    const json_t *in = side_dimension(&p->sides[0], 'n', k), *out = side_dimension(&p->sides[1], 'n', k);
    const json_t *usual = trained ? side_dimension(&trained[1], 'n', k) : NULL;
    const json_t *usual_lead = json_object_get(usual, "lead");
    size_t here, there, earlier;
    /* Outputs that are all one entry further on are not out of order: they lack the inputs' first. */
    if (dimension_entry_moved(in, out, &here, &there) && dimension_entry_moved(out, in, &earlier, &there) &&
        here == earlier)
        options_warn(p->options,
                     "%s and %s are in different orders: %s %s is paired with %s; sort them alike",
                     p->names[0], p->names[1], label_text(in, "name"), dimension_entry_name(in, here),
                     dimension_entry_name(out, here));
    lead_range lead = lead_between(in, out);
    if (!lead.known)
        return;
    /* Less than half a step is allowed, since months differ in length. */
    double step = lead.step, slack = step / 2;
    conversion units;
    if (lead.most - lead.least > slack)
        options_warn(
            p->options,
            "%s and %s are not in step: %s %.10g is paired with %.10g, but %.10g with %.10g; check their "
            "order and gaps",
            p->names[0], p->names[1], label_text(in, "name"), position_at(in, lead.least_at),
            position_at(out, lead.least_at), position_at(in, lead.most_at), position_at(out, lead.most_at));
    else if (json_is_number(usual_lead) && dimensions_match(usual, out) &&
             dimensions_convert(usual, out, &units)) {
        double expected = json_number_value(usual_lead) * units.scale;
        if (fabs(lead.most - expected) >
            fmax(expected != 0 ? fmin(slack, fabs(expected) / 4) : slack, 1e-3 * fabs(lead.most)))
            options_warn(p->options,
                         "%s is %.10g ahead of %s in %s, but the training outputs were %.10g ahead",
                         p->names[1], lead.most, p->names[0], label_text(in, "name"), expected);
    } else if (k == 0 && step > 0 && fabs(lead.most) > step * (double)(positions_count(in) - 1) + slack)
        options_warn(p->options,
                     "%s has %s but %s has %s, with nothing in common; check that they belong together",
                     p->names[0], positions_range_text(in).text, p->names[1], positions_range_text(out).text);
}

void agreement_check_pairs(const sample_reader *input, const sample_reader *output, const side *trained,
                           const opl_options *options)
{
    pairing p = {
        {reader_side(input), reader_side(output)},
        {input->source->name, *output->windows.form.layout ? "the next state" : output->source->name},
        options};
    if (!input->source->labels || !output->source->labels)
        return;
    /* A model with labels has been compared with each side, and knows how the two differ. */
    if (!trained || !trained[0].labels || !trained[1].labels)
        compare_space(&p);
    for (int k = 0; k < input->axes.sample_count; k++)
        compare_samples(&p, k, trained);
}
