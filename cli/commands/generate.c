#include "flags/settings.h"
#include "report/describe.h"
#include "report/interrupt.h"
#include "report/report.h"
#include "support/files.h"
#include <stdlib.h>
#include <string.h>

extern const command generate_command;

/* The library checks the settings, so these only collect them in a JSON object. */
static const char *collect_word(const flag *self, const char *text)
{
    return json_object_set_new(self->target, self->name, json_string(text)) == 0 ? NULL : "a word";
}

static const char *collect_number(const flag *self, const char *text)
{
    double value;
    const char *expected = parse_real(&(flag){.target = &value}, text);
    if (!expected && json_object_set_new(self->target, self->name, json_real(value)) != 0)
        return "a number";
    return expected;
}

static void add_setting_flag(arguments *line, const json_t *setting, json_t *given)
{
    const char *name = text_at(setting, "name");
    for (int i = 0; i < line->flag_count; i++)
        if (strcmp(line->flags[i].name, name) == 0)
            return;
    bool is_word = text_at(setting, "default") != NULL;
    ADD_FLAGS(line, "Settings of the problems",
              {name, is_word ? "WORD" : "NUMBER", text_at(setting, "help"),
               is_word ? collect_word : collect_number, .target = given});
}

/* Adds every problem's flags, and describes the problems in `help`. */
static void add_problem_flags(arguments *line, const json_t *problems, json_t *given, FILE *help)
{
    fputs("The file gets the arrays x and y. A sample depends only on --seed and its index.\n\n"
          "Problems, with their default settings:",
          help);
    for (size_t p = 0; p < json_array_size(problems); p++) {
        const json_t *problem = json_array_get(problems, p), *list = json_object_get(problem, "settings");
        fprintf(help, "\n  %s: %s\n   ", text_at(problem, "name"), text_at(problem, "summary"));
        for (size_t i = 0; i < json_array_size(list); i++) {
            const json_t *setting = json_array_get(list, i), *usual = json_object_get(setting, "default");
            add_setting_flag(line, setting, given);
            if (json_is_string(usual))
                fprintf(help, " --%s %s", text_at(setting, "name"), json_string_value(usual));
            else
                fprintf(help, " --%s %g", text_at(setting, "name"), json_number_value(usual));
        }
    }
}

static int summarise(const char *path, const opl_view *shape, const opl_view *outputs, const settings *chosen)
{
    if (chosen->json) {
        json_t *description = written_description(path, shape);
        json_object_set_new(description, "output_shape", shape_description(outputs));
        return print_json(description);
    }
    if (chosen->quiet)
        return EXIT_SUCCESS;
    printf("%s: x and y, %zu samples of ", path, shape->extents[0]);
    for (int a = 1; a < shape->rank; a++)
        printf("%s%zu", a > 1 ? "x" : "", shape->extents[a]);
    printf(", %s", opl_type_name(shape->type));
    if (outputs->rank > shape->rank)
        printf("; y has %zu states of each", outputs->extents[1]);
    putchar('\n');
    return EXIT_SUCCESS;
}

static int generate(const char *problem, const json_t *given, size_t samples, const char *path,
                    const settings *chosen)
{
    char *text = json_dumps(given, 0);
    if (!text)
        return report_error("out of memory");
    data_files made = {0};
    int code =
        exit_code_of(opl_generate(problem, text, samples, &chosen->options, &made.inputs, &made.outputs));
    free(text);
    if (code == EXIT_SUCCESS)
        code = check_destination(path, &made);
    catch_interrupt();
    if (code == EXIT_SUCCESS)
        code = exit_code_of(opl_file_write(path, 2, (const char *[]){"x", "y"},
                                           (opl_source *[]){made.inputs, made.outputs}, &chosen->options));
    opl_view shape = opl_source_shape(made.inputs), outputs = opl_source_shape(made.outputs);
    data_files_close(&made);
    return code == EXIT_SUCCESS ? summarise(path, &shape, &outputs, chosen) : code;
}

static int run(int argc, char **argv)
{
    char *list = NULL;
    opl_status status = opl_generate_list(&list);
    if (status != OPL_OK)
        return exit_code_of(status);
    json_auto_t *problems = parse_and_free(list), *given = json_object();
    if (!problems || !given)
        return report_error("out of memory");

    static char details[8192];
    const char *path = NULL;
    size_t samples = 0;
    settings chosen;
    settings_init(&chosen);
    command described = generate_command;
    arguments line = {.command = &described};
    ADD_FLAGS(&line, "Result",
              {"output", "FILE", "a .npz, .h5, .nc or .mat file", parse_text, &path, .required = true},
              {"samples", "N", "how many pairs of fields", parse_count, &samples, .required = true},
              {"grid", "GRID", "the extents of 1 to 4 axes, as in 128x128", parse_grid, &chosen.options.grid,
               .required = true});
    FILE *help = fmemopen(details, sizeof details - 1, "w");
    if (!help)
        return report_error("out of memory");
    add_problem_flags(&line, problems, given, help);
    fclose(help);
    described.details = details;
    add_output_flags(&line, &chosen);
    ADD_FLAGS(&line, NULL,
              {"seed", "S", "draws the samples (default 0)", parse_seed, .target = &chosen.options.seed},
              {"threads", "T", "default: every core; the file does not depend on it", parse_positive_int,
               .target = &chosen.options.threads});
    parse_arguments(&line, argc, argv);
    return generate(line.operands[0], given, samples, path, &chosen);
}

const command generate_command = {
    .name = "generate",
    .operands = "PROBLEM",
    .summary = "Write pairs of fields from a problem whose answer is known",
    .example = "oplearn generate heat -o heat.npz --samples 200 --grid 128x128 --seed 1",
    .run = run,
};
