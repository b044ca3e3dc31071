#include "flags/settings.h"
#include "report/describe.h"
#include "report/interrupt.h"
#include "report/report.h"
#include "support/files.h"
#include <stdlib.h>

extern const command transform_command;

static int summarise(const char *path, const opl_view *shape, bool has_bound, const settings *chosen)
{
    if (chosen->json) {
        json_t *description = written_description(path, shape), *modes = json_array();
        for (int a = 2; a < shape->rank; a++)
            json_array_append_new(modes, json_integer((json_int_t)(shape->extents[a] / 2)));
        json_object_set_new(description, "modes", modes);
        json_object_set_new(description, "bound", json_boolean(has_bound));
        return print_json(description);
    }
    if (chosen->quiet)
        return EXIT_SUCCESS;
    printf("%s: coefficients, ", path);
    print_type_and_shape(shape);
    puts(has_bound ? ", and a bound on the error of each" : "");
    return EXIT_SUCCESS;
}

static int transform(opl_source *inputs, const char *path, const settings *chosen)
{
    bool has_bound = chosen->options.backend == OPL_BACKEND_REF;
    opl_source *results[2] = {NULL, NULL};
    /* The transform shows its own progress, so the writer only passes on a Ctrl-C. */
    opl_options writing = chosen->options;
    writing.progress_context = &(int){1};
    catch_interrupt();
    opl_status status =
        opl_transform_source(inputs, &chosen->options, &results[0], has_bound ? &results[1] : NULL);
    if (status == OPL_OK)
        status = opl_file_write(path, has_bound ? 2 : 1, (const char *[]){"coefficients", "bound"}, results,
                                &writing);
    opl_view shape = opl_source_shape(results[0]);
    opl_source_free(results[0]);
    opl_source_free(results[1]);
    int code = exit_code_of(status);
    return code == EXIT_SUCCESS ? summarise(path, &shape, has_bound, chosen) : code;
}

static int run(int argc, char **argv)
{
    const char *path = NULL;
    settings chosen;
    settings_init(&chosen);
    arguments line = {.command = &transform_command};
    ADD_FLAGS(&line, "Result",
              {"output", "FILE", "a .npz file; or .npy, which has no room for the bound", parse_text, &path,
               .required = true},
              {"modes", "K[,K...]", "keep modes -K..K, up to Nyquist (default: all below it)",
               parse_axis_numbers, .target = &chosen.options.modes});
    add_option_flag(&line, &chosen, "Data", "layout", false);
    add_option_flag(&line, &chosen, "Data", "points", false);
    add_run_flags(&line, &chosen);
    parse_arguments(&line, argc, argv);

    data_files files;
    int code = exit_code_of(data_files_open(&files, line.operands[0], NULL, &chosen, NULL));
    if (code == EXIT_SUCCESS)
        code = check_destination(path, &files);
    if (code == EXIT_SUCCESS)
        code = transform(files.inputs, path, &chosen);
    data_files_close(&files);
    settings_release(&chosen);
    return code;
}

const command transform_command = {
    .name = "transform",
    .operands = "INPUTS",
    .summary = "Write Fourier coefficients, from the reference with a proved bound on their errors",
    .details =
        "The array 'coefficients' is (samples, channels, 2K+1, ...), mode -K first. Each is the mean of\n"
        "u(x) exp(-2 pi i <m,x>), halved for each axis on which m is the Nyquist mode. --backend ref adds\n"
        "'bound', of the same shape. That covers the reference's own rounding: code that you test against\n"
        "it needs an allowance for its own.\n" DATA_NAME_HELP,
    .example = "oplearn transform 'train.npz:x[:10]' --modes 12 --backend ref -o oracle.npz",
    .run = run,
};
