#include "flags/settings.h"
#include "report/describe.h"
#include "report/interrupt.h"
#include "report/report.h"
#include "support/files.h"
#include <stdlib.h>
#include <string.h>

extern const command predict_command;

static int summarise(const char *path, const char *spread_path, const opl_view *shape, const settings *chosen)
{
    if (chosen->json) {
        json_t *description = written_description(path, shape);
        if (spread_path)
            json_object_set_new(description, "spread", json_string(spread_path));
        return print_json(description);
    }
    for (const char *const *name = (const char *[]){path, spread_path, NULL}; *name && !chosen->quiet;
         name++) {
        printf("%s: ", *name);
        print_type_and_shape(shape);
        putchar('\n');
    }
    return EXIT_SUCCESS;
}

static int write_file(const data_files *files, size_t steps, const char *path, opl_options options,
                      opl_view *shape)
{
    opl_source *predictions = NULL;
    options.scratch_predictions = 1; /* the file only takes its name once it is whole */
    opl_status status = opl_predict_source(files->model, files->inputs, steps, &options, &predictions);
    if (status == OPL_OK)
        status = opl_file_write(path, 1, (const char *[]){"y"}, &predictions, &options);
    *shape = opl_source_shape(predictions);
    opl_source_free(predictions);
    return exit_code_of(status);
}

static int require_two_files(const char *path, const char *spread_path)
{
    return strcmp(path, spread_path) == 0 || same_file(path, spread_path)
               ? report_error(
                     "%s would hold both the predictions and their spread; give them different names", path)
               : EXIT_SUCCESS;
}

/* The spread goes first, so that a model without bands fails before any work. */
static int predict(const data_files *files, size_t steps, const char *path, const char *spread_path,
                   const settings *chosen)
{
    opl_view shape;
    opl_options for_spread = chosen->options;
    for_spread.spread = 1;
    for_spread.warning = NULL; /* the predictions give them */
    catch_interrupt();
    int code = spread_path ? write_file(files, steps, spread_path, for_spread, &shape) : EXIT_SUCCESS;
    if (code == EXIT_SUCCESS && spread_path) /* two spellings of a new name show only now */
        code = require_two_files(path, spread_path);
    if (code == EXIT_SUCCESS)
        code = write_file(files, steps, path, chosen->options, &shape);
    return code == EXIT_SUCCESS ? summarise(path, spread_path, &shape, chosen) : code;
}

static int check_output(const char *path, const char *model_path, const data_files *files)
{
    int code = check_not_same_file(path, model_path);
    return code == EXIT_SUCCESS ? check_destination(path, files) : code;
}

static int run(int argc, char **argv)
{
    const char *path = NULL, *spread_path = NULL;
    size_t steps = 0;
    settings chosen;
    settings_init(&chosen);
    arguments line = {.command = &predict_command};
    ADD_FLAGS(&line, "Result",
              {"output", "FILE",
               "a .npy, .npz, .h5, .nc, .mat or .csv file; the array is named y, or in .nc as in training",
               parse_text, &path, .required = true});
    add_option_flags(&line, &chosen, "predict");
    ADD_FLAGS(&line, NULL,
              {"steps", "T", "apply the model T times and keep each step, on an axis after the samples",
               parse_count, .target = &steps},
              {"spread", "FILE", "also write the half-width of the error bands, which calibrate adds",
               parse_text, .target = &spread_path});
    add_option_flags(&line, &chosen, "data");
    add_run_flags(&line, &chosen);
    parse_arguments(&line, argc, argv);

    data_files files;
    int code = exit_code_of(data_files_open(&files, line.operands[1], NULL, &chosen, line.operands[0]));
    if (code == EXIT_SUCCESS)
        code = check_output(path, line.operands[0], &files);
    if (code == EXIT_SUCCESS && spread_path)
        code = check_output(spread_path, line.operands[0], &files);
    if (code == EXIT_SUCCESS && spread_path)
        code = require_two_files(path, spread_path);
    if (code == EXIT_SUCCESS)
        code = predict(&files, steps, path, spread_path, &chosen);
    data_files_close(&files);
    settings_release(&chosen);
    return code;
}

const command predict_command = {
    .name = "predict",
    .operands = "MODEL INPUTS",
    .summary = "Apply a model, from any grid to any grid",
    .details = DATA_NAME_HELP
    "\nLayouts and points default to the model's, and predictions come in the outputs' layout.",
    .example = "oplearn predict model.npz test.npz:x --grid 128x128 -o predictions.npy",
    .run = run,
};
