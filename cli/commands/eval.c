#include "flags/settings.h"
#include "report/describe.h"
#include "report/evaluation_report.h"
#include "report/interrupt.h"
#include "report/report.h"
#include "support/files.h"
#include "support/plots.h"
#include <stdlib.h>
#include <string.h>

extern const command eval_command;

/* What the command's own flags ask for. */
typedef struct {
    size_t steps;
    const char *per_sample, *plot;
    mesh_positions mesh;
} results;

static int check_results_differ(const results *wanted)
{
    if (!wanted->per_sample || !wanted->plot || !same_file(wanted->per_sample, wanted->plot))
        return EXIT_SUCCESS;
    return report_error("%s and %s are one file; give --per-sample and --plot different ones",
                        wanted->per_sample, wanted->plot);
}

static int check_results(results *wanted, const data_files *files, const char *model_path)
{
    int code = wanted->mesh.array_count ? mesh_positions_open(&wanted->mesh, files->model) : EXIT_SUCCESS;
    const char *paths[] = {wanted->per_sample, wanted->plot};
    for (int i = 0; i < 2; i++) {
        if (code == EXIT_SUCCESS && paths[i])
            code = check_not_same_file(paths[i], model_path);
        if (code == EXIT_SUCCESS && paths[i])
            code = check_destination(paths[i], files);
    }
    if (code == EXIT_SUCCESS && wanted->per_sample)
        code = exit_code_of(opl_file_check_extension(wanted->per_sample));
    return code == EXIT_SUCCESS ? check_results_differ(wanted) : code;
}

static int print_report(const opl_evaluation *evaluation, json_t *report, const settings *chosen)
{
    if (!chosen->json) {
        print_evaluation(evaluation, report);
        return EXIT_SUCCESS;
    }
    json_t *figures = json_copy(report);
    json_object_del(figures, "examples");
    return print_json(figures);
}

/* The name of the data or the model, without its folders. */
static const char *short_name(const char *name)
{
    const char *start = name;
    for (; *name && *name != ':' && *name != '['; name++)
        start = *name == '/' && name[1] && !strchr(":[", name[1]) ? name + 1 : start;
    return start;
}

static int draw(const opl_evaluation *evaluation, const json_t *report, const results *wanted,
                const arguments *line, int quiet)
{
    for (int s = 0; s < 2 && !wanted->mesh.array_count; s++) {
        const json_t *side = json_object_get(json_object_get(report, "examples"), s ? "input" : "output");
        if (json_is_true(json_object_get(side, "mesh"))) {
            report_warning(
                quiet, "the mesh is drawn against its nodes' numbers; for a map of it, give their positions "
                       "with --positions");
            break;
        }
    }
    char subject[400];
    snprintf(subject, sizeof subject, "%s on %s", short_name(line->operands[0]),
             short_name(line->operands[line->operand_count - 1]));
    /* A link may have led nowhere until the other file was written. */
    if (check_results_differ(wanted) != EXIT_SUCCESS)
        return EXIT_FAILURE;
    opl_figure *figure = NULL;
    opl_status made = opl_evaluation_figure(evaluation, wanted->mesh.opened, &figure);
    return write_plot(made, figure, subject, wanted->plot);
}

static int present(const opl_evaluation *evaluation, const results *wanted, const arguments *line,
                   const settings *chosen)
{
    char *text;
    opl_status status = opl_evaluation_describe(evaluation, &text);
    if (status != OPL_OK)
        return exit_code_of(status);
    json_auto_t *report = parse_and_free(text);
    if (!report)
        return report_error("out of memory");
    int code = print_report(evaluation, report, chosen);
    if (code == EXIT_SUCCESS && wanted->per_sample) {
        catch_interrupt();
        code = exit_code_of(opl_evaluation_write(evaluation, wanted->per_sample, &chosen->options));
    }
    return code == EXIT_SUCCESS && wanted->plot ? draw(evaluation, report, wanted, line, chosen->quiet)
                                                : code;
}

static int run(int argc, char **argv)
{
    results wanted = {0};
    settings chosen;
    settings_init(&chosen);
    arguments line = {.command = &eval_command};
    ADD_FLAGS(
        &line, "Result",
        {"steps", "T", "for trajectories: the relative_l2 of each of T steps from their start too",
         parse_count, .target = &wanted.steps},
        {"per-sample", "FILE", "write every sample's errors to a .csv, .npy, .npz, .h5, .nc or .mat file",
         parse_text, .target = &wanted.per_sample},
        {"plot", "FILE", "draw the median and worst samples and the errors as .svg or .png (needs gnuplot)",
         parse_plot_path, .target = &wanted.plot},
        {"positions", "DATA", "for the plot of a mesh: (nodes, 2 or 3), or repeated for each coordinate",
         parse_positions, .target = &wanted.mesh});
    add_option_flags(&line, &chosen, "data");
    add_run_flags(&line, &chosen);
    parse_arguments(&line, argc, argv);
    if (wanted.steps && line.operands[2])
        usage_error(&line,
                    "--steps is for trajectories; give one array, with an s for the steps in its --layout");
    if (wanted.mesh.array_count && !wanted.plot)
        usage_error(&line, "--positions is for the picture; give --plot too");

    data_files files;
    opl_evaluation *evaluation = NULL;
    opl_evaluation_request request = {sizeof request, wanted.steps, wanted.per_sample != NULL,
                                      wanted.plot != NULL};
    int code =
        exit_code_of(data_files_open(&files, line.operands[1], line.operands[2], &chosen, line.operands[0]));
    if (code == EXIT_SUCCESS)
        code = check_results(&wanted, &files, line.operands[0]);
    if (code == EXIT_SUCCESS)
        code = exit_code_of(opl_evaluation_create(files.model, files.inputs, files.outputs, &request,
                                                  &chosen.options, &evaluation));
    if (code == EXIT_SUCCESS)
        code = present(evaluation, &wanted, &line, &chosen);
    opl_evaluation_free(evaluation);
    opl_mesh_free(wanted.mesh.opened);
    data_files_close(&files);
    settings_release(&chosen);
    return code;
}

const command eval_command = {
    .name = "eval",
    .operands = "MODEL INPUTS [OUTPUTS]",
    .summary = "Measure a model's error on the outputs' grid, and show where it is",
    .details =
        "relative_l2 is the mean over samples of |prediction - truth| / |truth|, relative_mse the mean of\n"
        "its square, and mse the mean of |prediction - truth|^2, in root mean square norms. It also gives\n"
        "them for each channel and for the worst samples.\n" DATA_NAME_HELP,
    .example = "oplearn eval model.npz test.npz:x test.npz:y --per-sample errors.csv --plot errors.png",
    .run = run,
};
