#include "flags/settings.h"
#include "report/describe.h"
#include "report/report.h"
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
    return EXIT_SUCCESS;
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
