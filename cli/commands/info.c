#include "support/describe.h"
#include "support/report.h"
#include "support/settings.h"
#include <stdlib.h>
#include <string.h>

extern const command info_command;

static bool is_model(const json_t *listing)
{
    const json_t *arrays = json_object_get(listing, "arrays");
    for (size_t i = 0; i < json_array_size(arrays); i++) {
        const char *name = json_string_value(json_object_get(json_array_get(arrays, i), "name"));
        if (name && strcmp(name, "format_version") == 0)
            return true;
    }
    return false;
}

static int show_model(const char *path, const settings *chosen)
{
    opl_model *model;
    opl_status status = opl_model_load(path, &model);
    if (status != OPL_OK)
        return exit_code_of(status);
    json_t *description = model_description(model);
    opl_model_free(model);
    if (chosen->json || !description)
        return print_json(description);
    printf("%s: a model, format version %" JSON_INTEGER_FORMAT "\n", path,
           json_integer_value(json_object_get(description, "format_version")));
    print_model_summary(description);
    json_decref(description);
    return EXIT_SUCCESS;
}

static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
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
        puts(")");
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
    json_t *listing = json_loads(text, 0, NULL);
    opl_text_free(text);
    if (is_model(listing)) {
        json_decref(listing);
        return show_model(path, &chosen);
    }
    if (chosen.json || !listing)
        return print_json(listing);
    print_arrays(path, listing);
    json_decref(listing);
    return EXIT_SUCCESS;
}

const command info_command = {
    .name = "info",
    .operands = "FILE",
    .summary = "Show a model's settings, or a data file's arrays",
    .example = "oplearn info train.npz",
    .run = run,
};
