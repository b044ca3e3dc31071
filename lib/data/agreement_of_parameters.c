/* Parameters against the inputs that they go with, and against those that a model was fitted with. */
#include "data/agreement.h"
#include "data/dates.h"
#include "data/positions.h"
#include "support/options.h"
#include <math.h>

/* NULL if the array has only the axes of its rows. */
static json_t *column_dimension(const opl_source *parameters, size_t columns)
{
    int last = parameters->shape.rank - 1;
    return columns > 1 && parameters->shape.extents[last] == columns
               ? labels_dimension(parameters->labels, last)
               : NULL;
}

/* The first entry at which two dimensions of one name have different coordinates, or SIZE_MAX. */
static size_t first_difference(const json_t *rows, const json_t *samples)
{
    conversion units;
    size_t here, there, count = positions_count(rows);
    if (!dimensions_match(rows, samples))
        return SIZE_MAX;
    if (dimension_entry_moved(rows, samples, &here, &there))
        return here;
    if (count != positions_count(samples) || !dimensions_convert(rows, samples, &units))
        return SIZE_MAX;
    for (size_t j = 0; j < count; j++) {
        double at = position_at(samples, j);
        if (fabs(position_at(rows, j) * units.scale + units.shift - at) >
            1e-3 * fabs(positions_step(samples)) + 1e-7 * fabs(at))
            return j;
    }
    return SIZE_MAX;
}

static opl_status keep_names(sample_reader *inputs, const json_t *columns)
{
    json_t *names = json_array();
    for (size_t j = 0; j < inputs->parameters.columns; j++)
        json_push(&names, json_string(dimension_entry_name(columns, j)));
    json_auto_t *labels = NULL, *kept = json_pack("{so}", "texts", names);
    TRY(labels_copy(inputs->labels, inputs->axes.rank, &labels));
    TRY(json_put(labels, "parameters", json_incref(kept)));
    json_decref(inputs->labels);
    inputs->labels = json_incref(labels);
    return OPL_OK;
}

opl_status agreement_check_parameters(sample_reader *inputs, const side *trained, const opl_options *options)
{
    const opl_source *parameters = options->parameters;
    if (!parameters || !parameters->labels)
        return OPL_OK;
    side data = reader_side(inputs);
    for (int k = 0; k < inputs->axes.sample_count; k++) {
        const json_t *rows = labels_dimension(parameters->labels, k);
        size_t entry = first_difference(rows, side_dimension(&data, 'n', k));
        if (entry != SIZE_MAX)
            options_warn(
                options,
                "%s and %s differ in %s at entry %zu (counting from 0), but are paired as they stand; "
                "check their order",
                parameters->name, inputs->source->name, label_text(rows, "name"), entry);
    }
    const json_t *columns = column_dimension(parameters, inputs->parameters.columns);
    size_t here, there;
    if (trained &&
        dimension_entry_moved(columns, json_object_get(trained->labels, "parameters"), &here, &there))
        return failure(
            OPL_ERROR_DATA,
            "%s has %s as parameter %zu, but the model was fitted with it as parameter %zu; reorder them",
            parameters->name, dimension_entry_name(columns, here), here + 1, there + 1);
    return !trained && *dimension_entry_name(columns, 0) ? keep_names(inputs, columns) : OPL_OK;
}
