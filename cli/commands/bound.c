#include "flags/settings.h"
#include "report/describe.h"
#include "report/report.h"
#include "support/files.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

extern const command bound_command;

/* JSON has null for a bound that is infinite. */
static double number_or_infinity(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : INFINITY;
}

static void print_quantity(const json_t *report, const char *key, const char *symbol, const char *note)
{
    double value = number_or_infinity(report, key);
    bool whole = json_is_integer(json_object_get(report, key));
    printf("%-12s%s = %.*g%s\n", key, symbol, whole ? 16 : 4, value, note);
}

static const char *note_if_estimated(const json_t *report, const char *key, const char *note)
{
    const json_t *names = json_object_get(report, "estimated");
    for (size_t i = 0; i < json_array_size(names); i++)
        if (strcmp(json_string_value(json_array_get(names, i)), key) == 0)
            return note;
    return "";
}

static const char *note_if_chosen(const opl_bound_request *request, double given)
{
    return request->risk > 0 && given == 0 ? " (chosen for the risk)" : "";
}

static void print_case(const json_t *report, const opl_bound_request *request)
{
    print_quantity(report, "axes", "d", "");
    print_quantity(report, "smoothness", "s", "");
    print_quantity(report, "norm", "B",
                   note_if_estimated(report, "norm", " (an estimate: the largest among the samples)"));
    print_quantity(report, "bound", "C",
                   note_if_estimated(report, "bound", " (an estimate: the largest in an unconstrained fit)"));
    print_quantity(report, "samples", "n", note_if_chosen(request, request->samples));
    print_quantity(report, "grid", "N", note_if_chosen(request, request->grid));
    print_quantity(report, "modes", "K", note_if_chosen(request, request->modes));
}

static void print_failures(const char *theorem, const json_t *terms)
{
    const json_t *failed = json_object_get(terms, "failed_hypotheses");
    if (json_array_size(failed) == 0)
        return;
    printf("%s does not apply: it needs ", theorem);
    print_joined(failed, " and ");
    puts(".");
}

static void print_theorems(const json_t *report)
{
    static const char *const terms[] = {"statistical", "discretization", "truncation", "total"};
    const json_t *upper = json_object_get(report, "upper"), *lower = json_object_get(report, "lower");
    printf("\n%-16s%-24s%s\n", "excess risk", "at most (Theorem 3.2)",
           "worst case at least (Theorem 3.3, corrected)");
    for (size_t i = 0; i < sizeof terms / sizeof *terms; i++)
        printf("%-16s%-24.4g%.4g\n", terms[i], number_or_infinity(upper, terms[i]),
               number_or_infinity(lower, terms[i]));
    print_failures("Theorem 3.2", upper);
    print_failures("Theorem 3.3", lower);
}

static int report_bounds(const opl_bound_request *request, const data_files *files, const settings *chosen)
{
    char *text = NULL;
    int code = exit_code_of(opl_bound(request, files->inputs, files->outputs, &chosen->options, &text));
    if (code != EXIT_SUCCESS)
        return code;
    json_auto_t *report = parse_and_free(text);
    if (!report)
        return report_error("out of memory");
    if (chosen->json) {
        code = print_json(json_incref(report));
    } else {
        print_case(report, request);
        print_theorems(report);
    }
    const json_t *warnings = json_object_get(report, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++)
        report_warning(chosen->quiet, "%s", text_at(json_array_get(warnings, i), "message"));
    return code;
}

static int run(int argc, char **argv)
{
    opl_bound_request request = {.size = sizeof request};
    settings chosen;
    settings_init(&chosen);
    arguments line = {.command = &bound_command};
    ADD_FLAGS(
        &line, "The problem", {"axes", "d", "space axes", parse_positive_int, .target = &request.axes},
        {"smoothness", "s", "the fields are in H^s (default: the least s above d/2)", parse_positive_int,
         .target = &request.smoothness},
        {"norm", "B", "the largest H^s norm of an input or output", parse_positive_real,
         .target = &request.norm},
        {"bound", "C", "the largest modulus of a multiplier", parse_positive_real, .target = &request.bound});
    ADD_FLAGS(
        &line, "Sizes", {"samples", "n", "training samples", parse_positive_real, .target = &request.samples},
        {"grid", "N", "points on each axis", parse_positive_real, .target = &request.grid},
        {"modes", "K", "default: the largest with N > 2K", parse_positive_real, .target = &request.modes},
        {"risk", "R", "choose the sizes not given, so that the upper bound is at most R", parse_positive_real,
         .target = &request.risk});
    add_option_flags(&line, &chosen, "data");
    add_run_flags(&line, &chosen);
    parse_arguments(&line, argc, argv);

    data_files files = {0};
    int code = EXIT_SUCCESS;
    if (line.operand_count > 0)
        code = exit_code_of(data_files_open(&files, line.operands[0], line.operands[1], &chosen, NULL));
    if (code == EXIT_SUCCESS)
        code = report_bounds(&request, &files, &chosen);
    data_files_close(&files);
    settings_release(&chosen);
    return code;
}

const command bound_command = {
    .name = "bound",
    .operands = "[INPUTS OUTPUTS]",
    .summary = "Evaluate the upper and lower bounds on the Fourier multiplier's excess risk",
    .details = "Data supplies whatever is not given: d, n, N and K as they are, B and C as "
               "estimates.\n" DATA_NAME_HELP,
    .example = "oplearn bound --axes 2 --norm 1 --bound 2 --risk 0.1",
    .run = run,
};
