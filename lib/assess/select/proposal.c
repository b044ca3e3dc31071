#include "assess/select/proposal.h"
#include "kinds/registry.h"
#include "support/options.h"
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void fill(opl_per_axis *setting, const opl_per_axis *proposed)
{
    if (!setting->count)
        *setting = *proposed;
}

bool proposal_request(const proposal *proposed, const opl_options *given, fit_request *request)
{
    opl_options *o = &request->options;
    opl_network_options *network = &request->network;
    *o = *given;
    if (network_options_read(given, network) != OPL_OK ||
        (o->map && proposed->map && o->map != proposed->map))
        return false;
    o->map = o->map ? o->map : proposed->map;
    fill(&o->basis, &proposed->basis);
    fill(&o->modes, &proposed->modes);
    fill(&o->points, &proposed->points);
    fill(&o->train_grid, &proposed->train_grid);
    o->bias |= proposed->bias;
    o->auto_modes |= proposed->tunes && !o->modes.count;
    o->auto_ridge |= proposed->tunes && o->ridge == 0;
    o->auto_smooth |= proposed->tunes && !o->smooth;
    o->augment = o->augment ? o->augment : proposed->augment;
    o->epochs = o->epochs ? o->epochs : proposed->epochs;
    network->width = network->width ? network->width : proposed->width;
    network->validation = network->validation != 0 ? network->validation : proposed->validation;
    o->network = given->network || proposed->width || proposed->validation > 0 ? network : NULL;
    return true;
}

static json_t *per_axis_value(const option_row *row, const opl_per_axis *setting)
{
    bool same = true;
    for (int a = 1; a < setting->count; a++)
        same &= setting->values[a] == setting->values[0];
    json_t *values = json_array();
    for (int a = 0; a < (same ? 1 : setting->count); a++)
        json_push(&values, row->type == OPTION_AXIS_WORDS ? json_string(option_word(row, setting->values[a]))
                                                          : json_integer(setting->values[a]));
    if (!same)
        return values;
    json_t *only = json_incref(json_array_get(values, 0));
    json_decref(values);
    return only;
}

static json_t *word_set_value(const option_row *row, unsigned bits)
{
    json_t *words = json_array();
    for (int i = 0; row->words[i]; i++)
        if (bits >> i & 1)
            json_push(&words, json_string(row->words[i]));
    return words;
}

static json_t *value_of(const option_row *row, const void *field)
{
    switch (row->type) {
    case OPTION_SWITCH:
        return row->group ? json_true() : json_string("auto");
    case OPTION_INTEGER:
        return json_integer(*(const int *)field);
    case OPTION_UINT64: {
        uint64_t value = *(const uint64_t *)field;
        return value <= INT64_MAX ? json_integer((json_int_t)value) : json_sprintf("%" PRIu64, value);
    }
    case OPTION_REAL: {
        double value = *(const double *)field;
        return isinf(value) ? json_string("inf") : json_real(value == row->zero_as ? 0 : value);
    }
    case OPTION_TEXT:
        return json_string(*(const char *const *)field);
    case OPTION_WORD:
        return json_string(option_word(row, *(const int *)field));
    case OPTION_WORD_SET:
        return word_set_value(row, *(const unsigned *)field);
    default:
        return per_axis_value(row, field);
    }
}

static bool is_automatic(const option_row *row)
{
    return strncmp(row->name, "auto_", 5) == 0;
}

static bool decides_model(const option_row *row)
{
    if (!row->group)
        return is_automatic(row);
    if (strcmp(row->group->calls, "run") == 0)
        return strcmp(row->name, "seed") == 0 || strcmp(row->name, "precision") == 0;
    if (row->type == OPTION_TEXT) /* a layout, and not a file's name */
        return strcmp(row->group->calls, "data") == 0;
    return strcmp(row->group->calls, "predict") != 0 && row->type != OPTION_SOURCE &&
           row->type != OPTION_COORDINATES;
}

opl_status keywords_of(const opl_options *options, const opl_options *known, json_t **keywords)
{
    opl_network_options network, known_network;
    TRY(network_options_read(options, &network));
    TRY(network_options_read(known ? known : options, &known_network));
    json_auto_t *made = json_object();
    if (!made)
        return out_of_memory();
    if (options->map && !(known && known->map)) /* so that it comes first */
        TRY(json_put(made, "map", json_null()));
    for (const option_row *row = option_table; row->name; row++)
        if (decides_model(row) && option_is_given(row, options, &network) &&
            !(known && option_is_given(row, known, &known_network)))
            TRY(json_put(made, row->name + (is_automatic(row) ? 5 : 0),
                         value_of(row, option_field(row, options, &network))));
    *keywords = json_incref(made);
    return OPL_OK;
}

static json_t *word_of(const json_t *value, const char *separator)
{
    char text[128] = "";
    size_t used = 0;
    for (size_t i = 0; i < (json_is_array(value) ? json_array_size(value) : 1); i++) {
        const json_t *entry = json_is_array(value) ? json_array_get(value, i) : value;
        used += (size_t)snprintf(text + used, sizeof text - used, "%s%s", i ? separator : "",
                                 json_is_string(entry) ? json_string_value(entry) : "");
        if (json_is_number(entry))
            used +=
                json_dumpb(entry, text + used, sizeof text - used, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    }
    return used > 0 ? json_stringn(text, used) : NULL;
}

json_t *flags_of(const json_t *keywords)
{
    json_t *words = json_array();
    const char *name;
    const json_t *value;
    json_object_foreach ((json_t *)keywords, name, value) {
        const option_row *row = option_next(&(const char *){name});
        json_push(&words, json_string(option_flag(row).text));
        if (!json_is_true(value))
            json_push(&words, word_of(value, row->type == OPTION_GRID ? "x" : ","));
    }
    return words;
}
