#include "flags/settings.h"
#include "report/describe.h"
#include "report/report.h"
#include "report/search.h"
#include <stdlib.h>
#include <string.h>

extern const command info_command;

static bool has_array(const json_t *listing, const char *name)
{
    const json_t *arrays = json_object_get(listing, "arrays");
    for (size_t i = 0; i < json_array_size(arrays); i++)
        if (strcmp(text_at(json_array_get(arrays, i), "name"), name) == 0)
            return true;
    return false;
}

static int show_model(const char *path, bool may_be_partial, const settings *chosen)
{
    opl_model *model = NULL;
    opl_accumulator *statistics = NULL;
    /* The accumulator refuses a model as unsupported, so one that has an array "gram" still opens. */
    opl_status status =
        may_be_partial ? opl_accumulator_load(path, NULL, &statistics) : OPL_ERROR_UNSUPPORTED;
    bool partial = status != OPL_ERROR_UNSUPPORTED;
    if (!partial)
        status = opl_model_load(path, &model);
    if (status != OPL_OK)
        return exit_code_of(status);
    json_auto_t *description = partial ? accumulator_description(statistics) : model_description(model);
    opl_model_free(model);
    opl_accumulator_free(statistics);
    if (chosen->json || !description)
        return print_json(json_incref(description));
    printf("%s: %s\n", path, partial ? "statistics for oplearn merge" : "a model");
    print_model_summary(description);
    print_search(description);
    return EXIT_SUCCESS;
}

static void print_dimension(const json_t *dimension)
{
    const json_t *coordinates = json_object_get(dimension, "coordinates");
    const char *units = text_at(dimension, "units");
    if (coordinates)
        printf("      %s: %.10g to %.10g%s%s%s\n", text_at(dimension, "name"),
               number_at(coordinates, "first"), number_at(coordinates, "last"), units ? " " : "",
               units ? units : "",
               json_is_true(json_object_get(coordinates, "even")) ? "" : ", unevenly spaced");
}

static void print_attribute(const json_t *value)
{
    for (size_t i = 0; i < json_array_size(value); i++)
        print_attribute(json_array_get(value, i));
    if (json_is_number(value))
        printf(" %.10g", json_number_value(value));
    else if (!json_is_array(value))
        printf(" %s", json_is_string(value) ? json_string_value(value)
                      : json_is_true(value) ? "true"
                                            : "NaN");
}

/* The rest of an array's line, and a line each for its encoding and its coordinates. */
static void print_labels(const json_t *array)
{
    const json_t *dimensions = json_object_get(array, "dimensions");
    size_t rank = json_array_size(dimensions), shown = 0;
    for (size_t a = 0; a < rank; a++) {
        const char *name = text_at(json_array_get(dimensions, a), "name");
        printf("%s%s%s", a ? ", " : "  (", name ? name : "?", a + 1 == rank ? ")" : "");
    }
    if (text_at(array, "long_name"))
        printf("  %s", text_at(array, "long_name"));
    if (text_at(array, "units"))
        printf("  [%s]", text_at(array, "units"));
    const char *key;
    const json_t *value;
    json_object_foreach (json_object_get(array, "encoding"), key, value) {
        printf("%s%s", shown++ ? ", " : "\n      ", key);
        print_attribute(value);
    }
    putchar('\n');
    for (size_t a = 0; a < rank; a++)
        print_dimension(json_array_get(dimensions, a));
}

static void print_arrays(const char *path, const json_t *listing)
{
    const json_t *arrays = json_object_get(listing, "arrays");
    size_t count = json_array_size(arrays), width = 0;
    for (size_t i = 0; i < count; i++) {
        size_t length = strlen(text_at(json_array_get(arrays, i), "name"));
        width = length > width ? length : width;
    }
    printf("%s: %s, %zu array%s\n", path, text_at(listing, "format"), count, count == 1 ? "" : "s");
    for (size_t i = 0; i < count; i++) {
        const json_t *array = json_array_get(arrays, i);
        printf("  %-*s  %-8s (", (int)width, text_at(array, "name"), text_at(array, "type"));
        print_joined(json_object_get(array, "shape"), ", ");
        putchar(')');
        print_labels(array);
    }
}

static int run(int argc, char **argv)
{
    settings chosen;
    settings_init(&chosen);
    arguments line = {.command = &info_command};
    add_output_flags(&line, &chosen);
    parse_arguments(&line, argc, argv);

    const char *path = line.operands[0];
    char *text;
    opl_status status = opl_file_describe(path, &text);
    if (status != OPL_OK)
        return exit_code_of(status);
    json_auto_t *listing = parse_and_free(text);
    if (has_array(listing, "format_version"))
        return show_model(path, has_array(listing, "gram"), &chosen);
    if (chosen.json || !listing)
        return print_json(json_incref(listing));
    print_arrays(path, listing);
    return EXIT_SUCCESS;
}

const command info_command = {
    .name = "info",
    .operands = "FILE",
    .summary = "Show a model's settings, or a data file's arrays",
    .example = "oplearn info train.npz",
    .run = run,
};
