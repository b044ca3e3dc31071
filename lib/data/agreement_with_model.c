/* An array against the data that a model was fitted to. */
#include "data/agreement.h"
#include "data/dates.h"
#include "support/options.h"
#include <math.h>
#include <string.h>
#include <strings.h>

static const json_t *last_sample_dimension(const side *described)
{
    const json_t *last = NULL, *dimension;
    for (int k = 0; (dimension = side_dimension(described, 'n', k)); k++)
        last = dimension;
    return last;
}

double agreement_step(const side *outputs, const json_t *steps)
{
    const json_t *trained = last_sample_dimension(outputs);
    conversion units;
    bool known = dimensions_match(trained, steps) && dimensions_convert(trained, steps, &units);
    return known ? json_number_at(trained, "lead") * units.scale : 0;
}

/* A quarter is allowed, since months differ in length. */
void agreement_check_step(double step, const json_t *steps, const side *outputs, const char *name,
                          const opl_options *options)
{
    double trained = agreement_step(outputs, steps);
    if (step != 0 && trained != 0 && fabs(step - trained) > fabs(trained) / 4)
        options_warn(options, "%s has steps of %.10g in %s, but the training data had steps of %.10g", name,
                     step, label_text(steps, "name"), trained);
}

typedef struct {
    const side *data, *trained;
    const char *name, *role;
    const opl_options *options;
} comparison;

/* Names that share a word, or of which one starts with three or more letters of the other, are taken to mean the
 * same: x_train and x_test, or lat and latitude. */
static bool names_are_unlike(const json_t *a, const json_t *b)
{
    const char *one = label_text(a, "name"), *other = label_text(b, "name");
    size_t shorter = size_min(strlen(one), strlen(other));
    if (shorter == 0 || strncmp(one, "dim_", 4) == 0 || strncmp(other, "dim_", 4) == 0 ||
        (shorter >= 3 && strncasecmp(one, other, shorter) == 0))
        return false;
    for (size_t length; *one; one += length + strspn(one + length, "_")) {
        length = strcspn(one, "_");
        for (const char *word = other; *word; word += strcspn(word, "_"), word += strspn(word, "_"))
            if (strcspn(word, "_") == length && strncasecmp(one, word, length) == 0)
                return false;
    }
    return true;
}

static opl_status compare_axis(const comparison *c, int a)
{
    const json_t *mine = side_dimension(c->data, 'x', a), *trained = side_dimension(c->trained, 'x', a);
    positions_relation relation = positions_compare(mine, trained);
    if (relation == POSITIONS_REVERSED)
        return failure(OPL_ERROR_DATA,
                       "%s has %s, but the training %s had %s; reverse that axis with the slice ::-1",
                       c->name, positions_range_text(mine).text, c->role, positions_range_text(trained).text);
    bool other_units = relation != POSITIONS_UNKNOWN && label_texts_differ(mine, trained, "units") &&
                       !(dimension_is_angle(mine) && dimension_is_angle(trained));
    if (c->data->shape.coordinates[a])
        return OPL_OK;
    const char *advice =
        relation == POSITIONS_REFINED && !json_object_get(trained, "domain")
            ? positions_misalignment(mine, c->data->shape.points[a], trained, c->trained->shape.points[a])
            : NULL;
    if (relation == POSITIONS_DIFFERENT || other_units)
        options_warn(c->options,
                     "%s has %s, with points at other positions than the training %s' %s; it is read as if "
                     "they lay there",
                     c->name, positions_range_text(mine).text, c->role, positions_range_text(trained).text);
    else if (advice)
        options_warn(c->options, "%s has %s, which is read as shifted against the training %s' %s; %s",
                     c->name, positions_range_text(mine).text, c->role, positions_range_text(trained).text,
                     advice);
    else if (relation == POSITIONS_UNKNOWN && !dimensions_match(mine, trained) &&
             names_are_unlike(mine, trained))
        options_warn(c->options,
                     "%s has the dimension %s where the training %s had %s; it is read as that one", c->name,
                     label_text(mine, "name"), c->role, label_text(trained, "name"));
    return OPL_OK;
}

static void compare_variable(const comparison *c, const json_t *mine, const json_t *trained)
{
    if (names_are_unlike(mine, trained))
        options_warn(c->options,
                     "%s has the variable %s where the training %s had %s; check that it is meant", c->name,
                     label_text(mine, "name"), c->role, label_text(trained, "name"));
    if (label_texts_differ(mine, trained, "units"))
        options_warn(c->options,
                     "%s is in %s, but the training %s were in %s; oplearn does not convert units", c->name,
                     label_text(mine, "units"), c->role, label_text(trained, "units"));
}

/* Channels or points that a coordinate of strings names. */
static opl_status compare_texts(const comparison *c, char role, int k)
{
    const json_t *mine = side_dimension(c->data, role, k), *trained = side_dimension(c->trained, role, k);
    const char *entry = role == 'c' ? "channel" : "point";
    size_t here, there;
    if (dimension_entry_moved(mine, trained, &here, &there))
        return failure(OPL_ERROR_DATA,
                       "%s has %s as %s %zu, but the training %s had it as %s %zu; reorder them", c->name,
                       dimension_entry_name(mine, here), entry, here + 1, c->role, entry, there + 1);
    if (dimension_texts_differ(mine, trained))
        options_warn(c->options,
                     "%s names its %ss otherwise than the training %s did; check that it is meant", c->name,
                     entry, c->role);
    return OPL_OK;
}

static opl_status compare_channels(const comparison *c)
{
    const json_t *mine = json_object_get(side_dimension(c->data, 'c', 0), "variables");
    const json_t *trained = json_object_get(side_dimension(c->trained, 'c', 0), "variables");
    size_t here, there;
    if (mine && trained &&
        dimension_entry_moved(side_dimension(c->data, 'c', 0), side_dimension(c->trained, 'c', 0), &here,
                              &there))
        return failure(OPL_ERROR_DATA,
                       "%s has %s as channel %zu, but the training %s were %s; name them in that order",
                       c->name, label_text(json_array_get(mine, here), "name"), here + 1, c->role,
                       label_text(c->trained->labels, "name"));
    for (size_t i = 0; i < json_array_size(mine); i++)
        compare_variable(c, json_array_get(mine, i), json_array_get(trained, i));
    if (positions_compare(side_dimension(c->data, 'c', 0), side_dimension(c->trained, 'c', 0)) >
        POSITIONS_SAME)
        options_warn(c->options, "%s has the channels %s, but the training %s had %s", c->name,
                     positions_range_text(side_dimension(c->data, 'c', 0)).text, c->role,
                     positions_range_text(side_dimension(c->trained, 'c', 0)).text);
    return OPL_OK;
}

opl_status agreement_check_trained(const side *data, const char *name, const side *trained, bool is_output,
                                   const opl_options *options)
{
    comparison c = {data, trained, name, is_output ? "outputs" : "inputs", options};
    if (sides_swap_dimensions(data, trained))
        return failure(
            OPL_ERROR_DATA,
            "%s has dimensions %s, read as '%s', but the training %s had %s, read as '%s'; correct the "
            "layout, or transpose it to that order",
            name, labels_dimensions_text(data->labels).text, data->layout, c.role,
            labels_dimensions_text(trained->labels).text, trained->layout);
    for (int a = 0; a < data->shape.axes; a++) {
        TRY(compare_axis(&c, a));
        TRY(compare_texts(&c, 'x', a));
    }
    TRY(compare_channels(&c));
    TRY(compare_texts(&c, 'c', 0));
    const json_t *steps = last_sample_dimension(data);
    agreement_check_step(json_number_at(steps, "lead"), steps, trained, name, options);
    if (!json_object_get(side_dimension(data, 'c', 0), "variables"))
        compare_variable(&c, data->labels, trained->labels);
    return OPL_OK;
}
