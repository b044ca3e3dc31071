/* Flags made from the library's list of options. */
#include "flags/settings.h"
#include "report/describe.h"
#include "report/report.h"
#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WORDS = 32 };

typedef struct {
    settings *chosen;
    const json_t *field, *auto_field; /* the second is the switch behind "auto"; NULL if there is none */
    char name[40], value[256];
    const char *words[MOST_WORDS + 1];
} option_flag;

/* The library's list of options. Flags point into it, so it is never freed. */
static const json_t *all_fields(void)
{
    static json_t *listing;
    char *text;
    if (!listing && opl_option_list(&text) == OPL_OK)
        listing = parse_and_free(text);
    if (!listing)
        exit(report_error("out of memory"));
    return json_object_get(listing, "fields");
}

static const json_t *field_named(const char *prefix, const char *name)
{
    size_t i, length = strlen(prefix);
    json_t *field;
    json_array_foreach (all_fields(), i, field)
        if (strncmp(text_at(field, "name"), prefix, length) == 0 &&
            strcmp(text_at(field, "name") + length, name) == 0)
            return field;
    return NULL;
}

/* Other models refuse a network's options, so they are attached only once one of them is set. */
static void *field_to_set(settings *chosen, const json_t *field)
{
    if (strcmp(text_at(field, "type"), "source") == 0)
        return &chosen->parameters;
    size_t offset = (size_t)number_at(field, "offset");
    if (strcmp(text_at(field, "struct"), "opl_options") == 0)
        return (char *)&chosen->options + offset;
    chosen->options.network = &chosen->network;
    return (char *)&chosen->network + offset;
}

static const char *parse_real_option(const json_t *field, const char *text, double *value)
{
    static char range[48];
    const json_t *zero = json_object_get(field, "zero"), *limit = json_object_get(field, "most");
    double most = json_is_number(limit) ? json_number_value(limit) : INFINITY;
    *value = INFINITY;
    if (json_is_null(limit) && strcmp(text, "inf") == 0)
        return NULL;
    if (!parse_real(&(flag){.target = value}, text) && (zero ? *value >= 0 : *value > 0) && *value <= most) {
        *value = *value == 0 ? json_number_value(zero) : *value;
        return NULL;
    }
    snprintf(range, sizeof range, isfinite(most) ? "a number %s 0 and at most %g" : "a number %s 0",
             zero ? "of at least" : "above", most);
    return range;
}

static const char *parse_integer_option(const json_t *field, const char *text, int *value)
{
    static char range[48];
    double most = json_object_get(field, "most") ? number_at(field, "most") : INT_MAX;
    snprintf(range, sizeof range, "a whole number from 1 to %.0f", most);
    return !parse_positive_int(&(flag){.target = value}, text) && *value <= most ? NULL : range;
}

static const char *parse_value(const option_flag *option, const char *text, void *target)
{
    static const struct {
        const char *type;
        flag_parser parse;
    } parsers[] = {
        {"switch", parse_switch},
        {"uint64", parse_seed},
        {"text", parse_text},
        {"source", parse_text},
        {"word", parse_word},
        {"word_set", parse_word_set},
        {"axis_words", parse_axis_words},
        {"axis_integers", parse_axis_numbers},
        {"grid", parse_grid},
        {"coordinates", parse_coordinates},
    };
    for (size_t i = 0; i < sizeof parsers / sizeof *parsers; i++)
        if (strcmp(parsers[i].type, text_at(option->field, "type")) == 0)
            return parsers[i].parse(&(flag){.value = option->value, .target = target, .words = option->words},
                                    text);
    if (strcmp(text_at(option->field, "type"), "integer") == 0)
        return parse_integer_option(option->field, text, target);
    return parse_real_option(option->field, text, target);
}

static const char *parse_option(const flag *self, const char *text)
{
    static char or_auto[128];
    const option_flag *option = self->target;
    void *target = field_to_set(option->chosen, option->field);
    if (!option->auto_field)
        return parse_value(option, text, target);
    /* The last of a repeated flag counts, so "auto" also unsets an earlier value. */
    bool is_auto = strcmp(text, "auto") == 0;
    *(int *)field_to_set(option->chosen, option->auto_field) = is_auto;
    memset(target, 0, strcmp(text_at(option->field, "type"), "real") == 0 ? sizeof(double) : sizeof(int));
    const char *expected = is_auto ? NULL : parse_value(option, text, target);
    snprintf(or_auto, sizeof or_auto, "auto, or %s", expected ? expected : "");
    return expected ? or_auto : NULL;
}

static void append(char *text, size_t size, const char *word)
{
    size_t used = strlen(text);
    snprintf(text + used, size - used, "%s%s", used ? "|" : "", word);
}

static void add_field(arguments *line, const char *heading, option_flag made)
{
    static option_flag made_so_far[MAX_FLAGS];
    const json_t *words = json_object_get(made.field, "words");
    assert(line->flag_count < MAX_FLAGS && json_array_size(words) <= MOST_WORDS);
    option_flag *option = &made_so_far[line->flag_count];
    *option = made;
    snprintf(option->name, sizeof option->name, "%s", text_at(made.field, "name"));
    for (char *c = option->name; (c = strchr(c, '_'));)
        *c = '-';
    const char *value = text_at(made.field, "value");
    if (value)
        append(option->value, sizeof option->value, value);
    for (size_t i = 0; i < json_array_size(words); i++) {
        option->words[i] = json_string_value(json_array_get(words, i));
        if (!value)
            append(option->value, sizeof option->value, option->words[i]);
    }
    if (made.auto_field)
        append(option->value, sizeof option->value, "auto");
    ADD_FLAGS(line, heading,
              {option->name, *option->value ? option->value : NULL, text_at(made.field, "help"), parse_option,
               .target = option});
}

void add_option_flags_but(arguments *line, settings *chosen, const char *calls, const char *skipped)
{
    const char *heading = skipped ? text_at(field_named("", skipped), "heading") : "";
    size_t i;
    json_t *field;
    json_array_foreach (all_fields(), i, field)
        if (text_at(field, "calls") && strcmp(text_at(field, "calls"), calls) == 0 &&
            strcmp(text_at(field, "heading"), heading) != 0)
            add_field(line, text_at(field, "heading"),
                      (option_flag){chosen, field, field_named("auto_", text_at(field, "name"))});
}

void add_option_flags(arguments *line, settings *chosen, const char *calls)
{
    add_option_flags_but(line, chosen, calls, NULL);
}

void add_option_flag(arguments *line, settings *chosen, const char *heading, const char *name, bool or_auto)
{
    add_field(line, heading,
              (option_flag){chosen, field_named("", name), or_auto ? field_named("auto_", name) : NULL});
}
