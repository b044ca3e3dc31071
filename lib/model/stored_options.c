#include "model/stored_options.h"
#include "support/options.h"
#include <limits.h>
#include <math.h>

static json_t *section_of(const opl_model *model, const option_row *row)
{
    return *row->stored ? json_object_get(model->settings, row->stored) : model->settings;
}

static json_t *word_set_to_json(const option_row *row, unsigned bits)
{
    int chosen[sizeof bits * CHAR_BIT], count = 0;
    for (int i = 0; row->words[i]; i++)
        if (bits >> i & 1)
            chosen[count++] = i;
    return json_words(row->words, chosen, count);
}

static json_t *to_json(const option_row *row, const void *field)
{
    double value = row->type == OPTION_REAL ? *(const double *)field : *(const int *)field;
    if (row->stored_as_null && (value == 0 || isinf(value)))
        return json_null();
    switch (row->type) {
    case OPTION_SWITCH:
        return json_boolean(value != 0);
    case OPTION_WORD:
        return json_string(row->words[(int)value]);
    case OPTION_WORD_SET:
        return word_set_to_json(row, (unsigned)value);
    case OPTION_INTEGER:
        return json_integer((json_int_t)value);
    default:
        return json_real(value <= row->zero_as ? 0 : value);
    }
}

static bool can_be_stored(const option_row *row)
{
    return row && row->stored &&
           (row->type == OPTION_SWITCH || row->type == OPTION_INTEGER || row->type == OPTION_REAL ||
            row->type == OPTION_WORD_SET || (row->type == OPTION_WORD && row->words));
}

opl_status options_record(opl_model *model, const char *names, const opl_options *options,
                          const opl_network_options *network)
{
    while (*names) {
        const char *rest = names;
        const option_row *row = option_next(&names);
        if (!can_be_stored(row))
            return failure(OPL_ERROR_UNSUPPORTED, "the table of options cannot store the first of '%s'",
                           rest);
        if (!section_of(model, row))
            TRY(json_put(model->settings, row->stored, json_object()));
        TRY(json_put(section_of(model, row), row->name, to_json(row, option_field(row, options, network))));
    }
    return OPL_OK;
}

static double word_set_from_json(const option_row *row, const json_t *words)
{
    unsigned bits = 0;
    for (size_t i = 0; i < json_array_size(words); i++) {
        int word = json_word_index(json_array_get(words, i), row->words);
        if (word < 0)
            return NAN;
        bits |= 1U << word;
    }
    return bits;
}

/* What the field should hold: out of its range if the value is of the wrong type. */
static double from_json(const option_row *row, const json_t *value)
{
    if (row->stored_as_null && json_is_null(value))
        return 0;
    switch (row->type) {
    case OPTION_SWITCH:
        return json_is_boolean(value) ? (double)json_is_true(value) : NAN;
    case OPTION_WORD:
        return json_word_index(value, row->words);
    case OPTION_WORD_SET:
        return json_is_array(value) ? word_set_from_json(row, value) : NAN;
    case OPTION_INTEGER:
        return json_is_integer(value) ? json_number_value(value) : NAN;
    default:
        return !json_is_number(value)          ? NAN
               : json_number_value(value) == 0 ? row->zero_as
                                               : json_number_value(value);
    }
}

bool options_restore(const opl_model *model, const char *names, opl_options *options,
                     opl_network_options *network)
{
    bool whole = true;
    while (*names) {
        const option_row *row = option_next(&names);
        if (!can_be_stored(row))
            return false;
        double value = from_json(row, json_object_get(section_of(model, row), row->name));
        if (option_check_range(row, value) != OPL_OK) {
            value = 0;
            whole = false;
        }
        if (row->type == OPTION_REAL)
            *(double *)option_field(row, options, network) = value;
        else
            *(int *)option_field(row, options, network) = (int)value;
    }
    return whole;
}
