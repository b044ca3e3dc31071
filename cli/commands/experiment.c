#include "flags/settings.h"
#include "report/curves.h"
#include "report/describe.h"
#include "report/interrupt.h"
#include "report/report.h"
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

extern const command experiment_command;

static const char *const picture_formats[] = {"svg", "png", NULL};

typedef struct {
    settings chosen;
    const char *folder;
    int quick, format;
    bool lacks_gnuplot;
    json_t *curves; /* of every experiment so far */
} job;

static int make_folder(const char *folder)
{
    char path[PATH_MAX];
    /* Leaves room for the figures' names. */
    if (snprintf(path, sizeof path, "%s/", folder) > PATH_MAX - NAME_MAX)
        return report_error("%s: the name is too long; choose a shorter one", folder);
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path, 0777) != 0 && errno != EEXIST)
            return report_error("%s: cannot create the folder: %s; choose another", path, strerror(errno));
        *slash = '/';
    }
    if (access(path, W_OK | X_OK) != 0)
        return report_error("%s: cannot write in it: %s; choose another folder", folder, strerror(errno));
    return EXIT_SUCCESS;
}

static int draw(job *work, const char *result, const char *name, const char *path)
{
    opl_figure *figure = NULL;
    opl_status status = opl_experiment_figure(result, name, &figure);
    if (status == OPL_OK)
        status = opl_figure_write(figure, path);
    opl_figure_free(figure);
    int code = exit_code_of(status);
    work->lacks_gnuplot = status == OPL_ERROR_UNSUPPORTED;
    return work->lacks_gnuplot ? EXIT_SUCCESS : code;
}

/* `curves` are those of one figure of the `result`. */
static int write_figure(job *work, const char *result, const json_t *curves)
{
    const char *name = text_at(json_array_get(curves, 0), "figure"), *format = picture_formats[work->format];
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s.csv", work->folder, name);
    if (exit_code_of(opl_experiment_write_csv(result, name, path)) != EXIT_SUCCESS)
        return EXIT_FAILURE;
    json_auto_t *panels = curves_grouped(curves, "panel");
    if (!panels)
        return report_error("out of memory");
    if (!work->chosen.json && !work->chosen.quiet) {
        printf("%s\n", path);
        curves_print(panels);
        fflush(stdout);
    }
    snprintf(path, sizeof path, "%s/%s.%s", work->folder, name, format);
    return work->lacks_gnuplot ? EXIT_SUCCESS : draw(work, result, name, path);
}

static int run_experiment(job *work, const char *name)
{
    char *text = NULL;
    int code = exit_code_of(opl_experiment(name, work->quick, &work->chosen.options, &text));
    if (code != EXIT_SUCCESS)
        return code;
    json_auto_t *result = json_loads(text, 0, NULL);
    json_t *curves = json_object_get(result, "curves");
    json_auto_t *figures = curves_grouped(curves, "figure");
    if (!figures || json_array_extend(work->curves, curves) != 0)
        code = report_error("out of memory");
    /* One figure's failure does not lose the others, which took minutes to measure. */
    for (size_t i = 0; i < json_array_size(figures); i++)
        code |= write_figure(work, text, json_array_get(figures, i));
    opl_text_free(text);
    return code;
}

static bool is_selected(const json_t *entry, const char *wanted)
{
    return strcmp(wanted, "all") == 0 || strcmp(wanted, text_at(entry, "name")) == 0;
}

static int run_selected(job *work, const json_t *list, const char *wanted)
{
    int code = make_folder(work->folder);
    catch_interrupt();
    for (size_t i = 0; i < json_array_size(list) && code == EXIT_SUCCESS; i++)
        if (is_selected(json_array_get(list, i), wanted))
            code = run_experiment(work, text_at(json_array_get(list, i), "name"));
    if (work->lacks_gnuplot)
        report_warning(work->chosen.quiet, "no plots were drawn; the CSV files in %s hold every curve",
                       work->folder);
    if (code == EXIT_SUCCESS && work->chosen.json)
        code = print_json(json_pack("{sOss*}", "curves", work->curves, "path", work->folder));
    return code;
}

static void describe_experiments(const json_t *list, char *text, size_t size)
{
    size_t length = (size_t)snprintf(text, size, "NAME is all, or one of:");
    for (size_t i = 0; i < json_array_size(list) && length < size; i++)
        length += (size_t)snprintf(text + length, size - length, "\n  %-16s%s",
                                   text_at(json_array_get(list, i), "name"),
                                   text_at(json_array_get(list, i), "summary"));
}

static int parse_and_run(job *work, const json_t *list, int argc, char **argv)
{
    char details[2048];
    describe_experiments(list, details, sizeof details);
    command described = experiment_command;
    described.details = details;
    arguments line = {.command = &described};
    ADD_FLAGS(
        &line, "Result",
        {"output", "DIR", "gets a CSV file and a plot for each figure", parse_text, &work->folder,
         .required = true},
        {"format", "svg|png", "of the plots (default svg)", parse_word, &work->format,
         .words = picture_formats},
        {"quick", NULL, "small sizes: seconds instead of minutes", parse_switch, .target = &work->quick});
    add_run_flags(&line, &work->chosen);
    parse_arguments(&line, argc, argv);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (is_selected(json_array_get(list, i), line.operands[0]))
            return run_selected(work, list, line.operands[0]);
    usage_error(&line, "'%s' is not an experiment. %s", line.operands[0], details);
}

static int run(int argc, char **argv)
{
    char *text = NULL;
    opl_status status = opl_experiment_list(&text);
    if (status != OPL_OK)
        return exit_code_of(status);
    json_auto_t *list = parse_and_free(text), *curves = json_array();
    job work = {.curves = curves};
    settings_init(&work.chosen);
    return list && curves ? parse_and_run(&work, list, argc, argv) : report_error("out of memory");
}

const command experiment_command = {
    .name = "experiment",
    .operands = "NAME",
    .summary = "Reproduce the papers' figures, as tables and plots with fitted slopes",
    .example = "oplearn experiment all -o figures --quick",
    .run = run,
};
