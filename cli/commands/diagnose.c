#include "flags/settings.h"
#include "report/describe.h"
#include "report/report.h"
#include "support/files.h"
#include "support/plots.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

extern const command diagnose_command;

typedef struct {
    char text[1024];
} sentence;

/* On a terminal it is broken into lines, of which the first starts at `column`. */
static sentence sentence_at(const json_t *object, const char *key, FILE *stream, int column)
{
    enum { WIDTH = 100 };
    sentence s;
    snprintf(s.text, sizeof s.text, "%s", json_string_value(json_object_get(object, key)));
    bool wraps = isatty(fileno(stream));
    for (int i = 0, space = -1; wraps && s.text[i]; i++, column++) {
        space = s.text[i] == ' ' ? i : space;
        if (column >= WIDTH && space >= 0) {
            s.text[space] = '\n';
            column = i - space - 1;
            space = -1;
        }
    }
    return s;
}

static void print_heading(const json_t *report)
{
    printf("%.0f samples", number_at(report, "samples"));
    if (json_object_get(report, "held_out")) {
        printf(", %.0f of them held out\n\n", number_at(report, "held_out"));
        return;
    }
    printf(" in %.0f folds, trained on ", number_at(report, "folds"));
    print_joined(json_object_get(report, "grid"), "x");
    fputs(" points with --modes ", stdout);
    print_joined(json_object_get(report, "modes"), ",");
    if (number_at(report, "ridge") > 0)
        printf(" --ridge %.3g", number_at(report, "ridge"));
    if (number_at(report, "smooth") > 0)
        printf(" --smooth %.0f", number_at(report, "smooth"));
    fputs("\n\n", stdout);
}

static void print_budget(const json_t *report)
{
    double total = number_at(report, "expected_mse"), scale = number_at(report, "output_mean_square");
    const char *name, *dominant = json_string_value(json_object_get(report, "dominant"));
    json_t *error;
    printf("%-18s%10s%16s%7s\n", "", "mse", "standard error", "share");
    json_object_foreach (json_object_get(report, "standard_errors"), name, error) {
        double term = number_at(report, name);
        printf("%-18s%10.3g%16.2g%6.0f%%%s\n", name, term,
               json_is_number(error) ? json_number_value(error) : NAN, total > 0 ? 100 * term / total : 0,
               strcmp(name, dominant) == 0 ? "  largest" : "");
    }
    printf("%-18s%10.3g", "expected in all", total);
    if (scale > 0)
        printf(", an error of %.3g%% of the outputs' rms", 100 * sqrt(total / scale));
    putchar('\n');
}

static void print_unresolved(const json_t *report, const char *key)
{
    const double rounding = 1e-12; /* the energy of errors in the last few bits of a float */
    double share = number_at(report, key);
    if (share > 0 && share < rounding)
        fputs("almost none", stdout);
    else
        printf("%.3g%%", 100 * share);
}

static void print_report(const json_t *report)
{
    print_heading(report);
    print_budget(report);
    double finer = number_at(json_object_get(report, "extrapolated"), "finer_grid_gain");
    if (finer > 0.05 * number_at(report, "expected_mse"))
        printf("Extrapolated, not measured: data on a finer grid might gain an mse of %.2g.\n", finer);
    if (json_object_get(report, "input_unresolved")) {
        fputs("The codes leave out ", stdout);
        print_unresolved(report, "input_unresolved");
        fputs(" of the inputs' energy and ", stdout);
        print_unresolved(report, "output_unresolved");
        puts(" of the outputs'.");
    }
    printf("\n%s\n", sentence_at(report, "advice", stdout, 0).text);
}

static int draw(const opl_diagnosis *diagnosis, const arguments *line, const char *path)
{
    char subject[512];
    snprintf(subject, sizeof subject, "%s to %s", line->operands[0], line->operands[line->operand_count - 1]);
    opl_figure *figure = NULL;
    opl_status made = opl_diagnosis_figure(diagnosis, &figure);
    return write_plot(made, figure, subject, path);
}

static int present(const opl_diagnosis *diagnosis, const arguments *line, const char *plot_path,
                   const settings *chosen)
{
    char *text;
    opl_status status = opl_diagnosis_describe(diagnosis, &text);
    if (status != OPL_OK)
        return exit_code_of(status);
    json_auto_t *report = parse_and_free(text);
    if (!report)
        return report_error("out of memory");
    const json_t *warnings = json_object_get(report, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++)
        report_warning(
            chosen->quiet, "%s",
            sentence_at(json_array_get(warnings, i), "message", stderr, sizeof "oplearn: warning:").text);
    int code = chosen->json ? print_json(json_incref(report)) : EXIT_SUCCESS;
    if (!chosen->json)
        print_report(report);
    if (plot_path && draw(diagnosis, line, plot_path) != EXIT_SUCCESS)
        code = EXIT_FAILURE;
    return code;
}

static int run(int argc, char **argv)
{
    const char *plot_path = NULL;
    settings chosen;
    settings_init(&chosen);
    arguments line = {.command = &diagnose_command};
    ADD_FLAGS(&line, "Result",
              {"plot", "FILE", "draw the diagnosis as .svg or .png (needs gnuplot)", parse_plot_path,
               .target = &plot_path});
    add_option_flags(&line, &chosen, "data");
    add_option_flags_but(&line, &chosen, "fit", "auto");
    add_run_flags(&line, &chosen);
    parse_arguments(&line, argc, argv);

    data_files files;
    opl_diagnosis *diagnosis = NULL;
    int code = exit_code_of(data_files_open(&files, line.operands[0], line.operands[1], &chosen, NULL));
    if (code == EXIT_SUCCESS && plot_path)
        code = check_destination(plot_path, &files);
    if (code == EXIT_SUCCESS)
        code = exit_code_of(opl_diagnose_sources(files.inputs, files.outputs, &chosen.options, &diagnosis));
    data_files_close(&files);
    settings_release(&chosen);
    if (code == EXIT_SUCCESS)
        code = present(diagnosis, &line, plot_path, &chosen);
    opl_diagnosis_free(diagnosis);
    return code;
}

const command diagnose_command = {
    .name = "diagnose",
    .operands = "INPUTS [OUTPUTS]",
    .summary = "Say which error limits a model, and what to do about it",
    .details =
        "Give it the training data and the options you would give fit. It estimates the test error from\n"
        "held-out samples and splits it: for a Fourier multiplier into irreducible, truncation,\n"
        "discretization and statistical error; for an FNO into statistical, truncation, discretization,\n"
        "training and unexplained error; for other models into the two projections and the map, and for a\n"
        "kernel statistical error too.\n" DATA_NAME_HELP,
    .example = "oplearn diagnose train.npz:x train.npz:y --modes 12 --plot diagnosis.svg",
    .run = run,
};
