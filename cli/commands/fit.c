#include "support/files.h"
#include "support/interrupt.h"
#include "support/report.h"
#include "support/save_model.h"
#include <stdlib.h>

extern const command fit_command;

static int fit(const data_files *files, const char *path, const settings *chosen, double start_time)
{
    opl_model *model = NULL;
    catch_interrupt();
    int code = exit_code_of(opl_fit_sources(files->inputs, files->outputs, &chosen->options, &model));
    if (code == EXIT_SUCCESS)
        code = save_and_summarise(model, path, chosen, start_time);
    opl_model_free(model);
    return code;
}

static int run(int argc, char **argv)
{
    const char *path = NULL;
    settings chosen;
    settings_init(&chosen);
    arguments line = {.command = &fit_command};
    ADD_FLAGS(&line, "Result",
              {"output", "MODEL", "the .npz file to write", parse_text, &path, .required = true});
    add_data_flags(&line, &chosen);
    add_model_flags(&line, &chosen);
    add_run_flags(&line, &chosen);
    parse_arguments(&line, argc, argv);

    double start_time = seconds_now();
    data_files files;
    int code =
        exit_code_of(data_files_open(&files, line.operands[0], line.operands[1], &chosen.options, NULL));
    if (code == EXIT_SUCCESS)
        code = check_destination(path, &files);
    if (code == EXIT_SUCCESS)
        code = fit(&files, path, &chosen, start_time);
    data_files_close(&files);
    return code;
}

const command fit_command = {
    .name = "fit",
    .operands = "INPUTS OUTPUTS",
    .summary = "Learn the operator that takes the inputs to the outputs",
    .details = DATA_NAME_HELP "\nBy default its first axis is samples and the others are space.",
    .example = "oplearn fit train.npz:x 'train.npz:y[:, -1]' --modes 12 -o model.npz",
    .run = run,
};
