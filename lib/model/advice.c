#include "model/advice.h"
#include "support/options.h"
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const double WORTHWHILE_SHARE = 0.1;

static double mean_difference(const double *errors, const double *less, size_t first, size_t end)
{
    double sum = 0;
    for (size_t i = first; i < end; i++)
        sum += errors[i] - (less ? less[i] : 0);
    return sum / (double)(end - first);
}

error_estimate held_out_mean_of(const sample_split *split, const double *errors, const double *less)
{
    size_t count = split->held_out.count, units = split->held_groups > 1 ? split->held_groups : count;
    double mean = mean_difference(errors, less, 0, count), norm = 0;
    for (size_t i = 0; i < units; i++)
        norm = hypot(norm, mean_difference(errors, less, i * count / units, (i + 1) * count / units) - mean);
    return (error_estimate){mean, units > 1 ? norm / sqrt((double)units * (double)(units - 1)) : NAN};
}

void held_out_keep(void *errors, size_t sample, const sample_error *error)
{
    ((double *)errors)[sample] = error->mse;
}

/* The standard error of a gain that removes nearly all the error is mostly that of the error itself, which a few large
 * samples can make wide. So less is asked of it. */
bool gain_is_clear(double error, double gain, double standard_error)
{
    return gain > WORTHWHILE_SHARE * error && gain > (gain > 0.9 * error ? 1 : 2) * standard_error;
}

void change_add(option_change *change, const char *format, ...)
{
    size_t used = strlen(change->flags);
    va_list values;
    va_start(values, format);
    vsnprintf(change->flags + used, sizeof change->flags - used, format, values);
    va_end(values);
}

void change_add_words(option_change *change, const char *flag, const char *const *words, int axes)
{
    bool same = true;
    for (int a = 1; a < axes; a++)
        same &= strcmp(words[a], words[0]) == 0;
    change_add(change, " %s", flag);
    for (int a = 0; a < axes && (a == 0 || !same); a++)
        change_add(change, "%c%s", a ? ',' : ' ', words[a]);
}

void change_add_modes(option_change *change, const char *flag, const int *modes, int axes)
{
    char numbers[OPL_MAX_AXES][12];
    const char *words[OPL_MAX_AXES];
    for (int a = 0; a < axes; a++) {
        snprintf(numbers[a], sizeof numbers[a], "%d", modes[a]);
        words[a] = numbers[a];
    }
    change_add_words(change, flag, words, axes);
}

static json_t *words_of(const char *text)
{
    json_t *words = json_array();
    for (size_t length; *(text += strspn(text, " ")); text += length) {
        length = strcspn(text, " ");
        json_push(&words, json_stringn(text, length));
    }
    return words;
}

/* Takes over `sentence`. */
static opl_status record(findings *found, json_t *sentence, const char *flags, const char *drop)
{
    TRY(json_put(found->report, "advice", sentence));
    TRY(json_put(found->report, "flags", words_of(flags)));
    return json_put(found->report, "drop", words_of(drop));
}

opl_status advise_change(findings *found, const char *lead, const option_change *change, cut_text cut)
{
    return record(found,
                  json_sprintf("%s%s%s%s would cut the error by %s.", lead, change->flags,
                               *change->drop ? " without" : "", change->drop, cut.text),
                  change->flags, change->drop);
}

/* Adds each given option that helps to pick the model. --history says what the inputs are, so it stays. */
static opl_status list_model_options(const opl_options *given, char *list, size_t size)
{
    opl_network_options network;
    TRY(network_options_read(given, &network));
    for (const option_row *row = option_table; row->name; row++) {
        bool picks = row->group ? strcmp(row->group->calls, "fit") == 0 : strncmp(row->name, "auto_", 5) == 0;
        if (!picks || strcmp(row->name, "history") == 0 || !option_is_given(row, given, &network))
            continue;
        flag_text flag = option_flag(row);
        size_t used = strlen(list);
        snprintf(list + used, size - used, " %.*s", (int)strcspn(flag.text, " "), flag.text);
    }
    return OPL_OK;
}

opl_status advise_search(findings *found, const char *format, ...)
{
    char limit[256], drop[640] = "";
    va_list values;
    va_start(values, format);
    vsnprintf(limit, sizeof limit, format, values);
    va_end(values);
    TRY(list_model_options(found->given, drop, sizeof drop));
    found->points_to_search = true;
    return record(found,
                  json_sprintf("%s `oplearn fit --auto` compares models on held-out samples%s%s.", limit,
                               *drop ? "; it keeps the options it is given, so leave out" : "", drop),
                  "--auto", drop);
}

opl_status advise_data(findings *found, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    json_t *sentence = json_vsprintf(format, values);
    va_end(values);
    return record(found, sentence, "", "");
}

opl_status advise_nothing(findings *found)
{
    return advise_data(found, "The error is too small to tell from rounding: nothing needs to change.");
}
