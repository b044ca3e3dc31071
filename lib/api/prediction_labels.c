#include "api/prediction_labels.h"
#include "data/agreement.h"
#include "data/dates.h"
#include "support/options.h"
#include <string.h>

typedef struct {
    const opl_model *model;
    side inputs;
    const prediction_form *form;
    const opl_options *options;
} labelling;

static opl_status copy_values(const json_t *from, json_t *dimension)
{
    const char *key = json_object_get(from, "texts") ? "texts" : "values";
    const json_t *values = json_object_get(from, key);
    return values ? json_put(dimension, key, json_deep_copy(values)) : OPL_OK;
}

static opl_status name_if_nameless(json_t *dimension, const char *name)
{
    return *label_text(dimension, "name") ? OPL_OK : json_put(dimension, "name", json_string(name));
}

/* The inputs' coordinates, moved on by as much as the training outputs were ahead. Where that is not one known
 * amount, they get another name, so that nobody takes them for the outputs' own. */
static opl_status label_samples(const labelling *from, int k, size_t steps, json_t **dimension)
{
    const json_t *given = side_dimension(&from->inputs, 'n', k), *lead = NULL, *trained = NULL;
    TRY(labels_copy_texts(given, dimension));
    TRY(name_if_nameless(*dimension, "sample"));
    /* The training axis in the same place comes first, since any two dates match. */
    for (int i = -1; !lead && i < OPL_MAX_RANK; i++) {
        trained = side_dimension(&from->model->sides[SIDE_OUTPUT], 'n', i < 0 ? k : i);
        lead = dimensions_match(given, trained) ? json_object_get(trained, "lead") : NULL;
    }
    if (*label_text(given, "differs"))
        return OPL_OK;
    if ((!lead && (steps == 0 || !dimension_is_date(given))) ||
        (json_is_number(lead) && json_number_value(lead) == 0) || positions_count(given) == 0)
        return copy_values(given, *dimension);
    conversion units;
    if (!json_is_number(lead) || steps > 0 || !dimensions_convert(trained, given, &units)) {
        TRY(json_put(*dimension, "name", json_sprintf("input_%s", label_text(given, "name"))));
        return copy_values(given, *dimension);
    }
    json_t *values = json_array();
    for (size_t j = 0; j < positions_count(given); j++)
        json_push(&values, json_finite(position_at(given, j) + json_number_value(lead) * units.scale));
    return json_put(*dimension, "values", values);
}

static opl_status spread_over(domain range, const field_shape *shape, int a, json_t *dimension)
{
    json_t *values = json_array();
    for (int j = 0; j < shape->extents[a]; j++)
        json_push(&values,
                  json_finite(range.start + shape_position(shape, a, j) * (range.end - range.start)));
    return json_put(dimension, "values", values);
}

/* Whether the training outputs lay where the inputs did, as far as anything says. Predictions then do too. */
static bool follows_inputs(const opl_model *model, int a)
{
    const side *in = &model->sides[SIDE_INPUT], *out = &model->sides[SIDE_OUTPUT];
    const json_t *trained = side_dimension(out, 'x', a);
    positions_relation relation = positions_compare(side_dimension(in, 'x', a), trained);
    if (!shape_same_axes(&in->shape, &out->shape) || !axis_same_points(&in->shape, a, &out->shape, a))
        return false;
    return relation == POSITIONS_SAME || (positions_count(trained) == 0 &&
                                          !label_texts_differ(side_dimension(in, 'x', a), trained, "name"));
}

/* The domain in the units of a dimension's coordinates. False if those do not map to [0, 1] by a straight line. */
static bool labelled_domain(const json_t *dimension, opl_points points, domain *range)
{
    if (!dimension_domain(dimension, points, range))
        return false;
    if (!json_object_get(dimension, "domain"))
        return positions_are_even(dimension);
    double middle = position_at(dimension, positions_count(dimension) / 2);
    return (middle - range->start) * (middle - range->end) <= 0;
}

static opl_status label_space(const labelling *from, int a, json_t **dimension)
{
    const side *trained = &from->model->sides[SIDE_OUTPUT];
    const field_shape *shape = &from->form->shape;
    const opl_options *options = from->options;
    const json_t *given = side_dimension(&from->inputs, 'x', a), *kept = side_dimension(trained, 'x', a);
    bool follows = follows_inputs(from->model, a);
    /* Inputs on the model's own uneven axis are not given its positions again, so only the model has their domain. */
    bool needs_kept_domain = options->grid.count && json_object_get(kept, "domain") &&
                             !json_object_get(given, "domain") &&
                             positions_count(given) == positions_count(kept);
    bool by_inputs = follows && (positions_count(given) > 0 || !kept) && !needs_kept_domain;
    const json_t *pattern = by_inputs ? given : kept;
    opl_points points = by_inputs ? from->inputs.shape.points[a] : trained->shape.points[a];
    char name[16];
    snprintf(name, sizeof name, "x%d", a + 1);
    TRY(labels_copy_texts(*label_text(pattern, "name") ? pattern : kept, dimension));
    TRY(name_if_nameless(*dimension, name));

    bool as_many = positions_count(pattern) == (size_t)shape->extents[a] ||
                   json_array_size(json_object_get(pattern, "texts")) == (size_t)shape->extents[a];
    bool for_outputs = options->output_coordinates[a].count || !shape_has_space_axes(&from->inputs.shape);
    bool asked = shape->coordinates[a] && (for_outputs || !as_many);
    if (asked && placed_physically(&from->form->placed.axes[a]))
        return positions_put(*dimension, request_output(options, from->model->sides).coordinates[a].values,
                             (size_t)shape->extents[a]);
    bool made_uniform = options->grid.count && json_object_get(pattern, "domain");
    if (as_many && !asked && !made_uniform && points == shape->points[a])
        return copy_values(pattern, *dimension);
    domain range = {0, 1};
    if (positions_count(pattern) > 0)
        return labelled_domain(pattern, points, &range) ? spread_over(range, shape, a, *dimension) : OPL_OK;
    /* Positions in [0, 1] suit only an axis that has no name of its own, and that the model takes as uniform. */
    const json_t *uneven = json_object_get(model_side_settings(from->model, SIDE_OUTPUT), "coordinates");
    bool known = asked || options->grid.count || json_array_size(uneven) == 0;
    return known && json_text_is(*dimension, "name", name) ? spread_over(range, shape, a, *dimension)
                                                           : OPL_OK;
}

/* Channels and the points of a mesh are always those of the training outputs. If those had no labels, but are as many
 * as the inputs', the inputs' dimension is taken. Its channels are other quantities, unless they are `fed_back`. */
static opl_status label_as_trained(const labelling *from, char role, bool fed_back, json_t **dimension)
{
    const side *outputs = &from->model->sides[SIDE_OUTPUT];
    const field_shape *in = &from->inputs.shape, *out = &from->form->shape;
    const char *name = role == 'c' ? "channel" : "point";
    const json_t *trained = side_dimension(outputs, role, 0), *given = side_dimension(&from->inputs, role, 0);
    bool as_many = role == 'c' ? in->channels == out->channels : in->is_mesh && shape_same_grid(in, out);
    if (!outputs->labels && as_many && (role != 'c' || fed_back))
        trained = given;
    else if (!outputs->labels && as_many && *label_text(given, "name"))
        name = label_text(given, "name");
    *dimension = json_is_object(trained) ? json_deep_copy(trained) : json_object();
    return name_if_nameless(*dimension, name);
}

/* A spread has the outputs' name and units, but is not their quantity. */
static opl_status label_as_spread(json_t *labels)
{
    const char *quantity = label_text(labels, *label_text(labels, "long_name") ? "long_name" : "name");
    json_object_del(labels, "standard_name");
    return json_put(labels, "long_name",
                    json_sprintf("half-width of the error band%s%s", *quantity ? " of " : "", quantity));
}

opl_status prediction_labels(const opl_model *model, const sample_reader *inputs, const prediction_form *form,
                             size_t steps, const opl_options *options, json_t **labels)
{
    labelling from = {model, reader_side(inputs), form, options};
    bool fed_back = steps > 1 || model->sides[SIDE_INPUT].trajectories.history > 0;
    const json_t *trained = model->sides[SIDE_OUTPUT].labels;
    TRY(labels_copy_texts(!trained && fed_back ? from.inputs.labels : trained, labels));
    if (options->spread)
        TRY(label_as_spread(*labels));
    if (model->sides[SIDE_OUTPUT].has_missing)
        TRY(json_put(*labels, "missing", json_string("NaN")));
    TRY(json_put(*labels, "dimensions", json_array()));
    for (int axis = 0, samples = 0, space = 0; axis < form->axes.rank; axis++) {
        json_auto_t *dimension = NULL;
        char letter = form->axes.letters[axis];
        TRY(letter == 'n'   ? label_samples(&from, samples++, steps, &dimension)
            : letter == 'c' ? label_as_trained(&from, 'c', fed_back, &dimension)
            : letter == 'p' ? label_as_trained(&from, 'x', fed_back, &dimension)
                            : label_space(&from, space++, &dimension));
        if (json_array_append(json_object_get(*labels, "dimensions"), dimension) != 0)
            return out_of_memory();
    }
    return OPL_OK;
}

opl_status prediction_labels_add_steps(const opl_model *model, const sample_reader *inputs, int axis,
                                       size_t steps, json_t *labels)
{
    const json_t *last = json_object_get(inputs->labels, "last_steps");
    double step = positions_count(last) > 0 ? agreement_step(&model->sides[SIDE_OUTPUT], last) : 0;
    json_auto_t *dimension = NULL;
    TRY(labels_copy_texts(step != 0 ? last : NULL, &dimension));
    TRY(name_if_nameless(dimension, "step"));
    json_t *values = json_array();
    for (size_t t = 1; t <= steps && steps <= MOST_POSITIONS; t++)
        json_push(&values,
                  json_finite(step != 0 ? position_at(last, positions_count(last) - 1) + (double)t * step
                                        : (double)t));
    TRY(json_put(dimension, "values", values));
    bool added = json_array_insert(json_object_get(labels, "dimensions"), (size_t)axis, dimension) == 0;
    return added ? OPL_OK : out_of_memory();
}
