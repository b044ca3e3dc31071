#include "report/interrupt.h"
#include "report/report.h"
#include "support/files.h"
#include "support/save_model.h"
#include <stdlib.h>

extern const command calibrate_command;

static int calibrate(const data_files *files, const char *path, const settings *chosen, double start_time)
{
    opl_model *calibrated = NULL;
    catch_interrupt();
    opl_status status =
        opl_calibrate_sources(files->model, files->inputs, files->outputs, &chosen->options, &calibrated);
    int code =
        status == OPL_OK ? save_and_summarise(calibrated, path, chosen, start_time) : exit_code_of(status);
    opl_model_free(calibrated);
    return code;
}

static int run(int argc, char **argv)
{
    double start_time = seconds_now();
    const char *path = NULL;
    settings chosen;
    settings_init(&chosen);
    arguments line = {.command = &calibrate_command};
    ADD_FLAGS(&line, "Result",
              {"output", "MODEL", "the .npz file to write, which may be the model's own", parse_text, &path,
               .required = true});
    add_option_flag(&line, &chosen, NULL, "coverage", false);
    add_option_flags(&line, &chosen, "data");
    add_run_flags(&line, &chosen);
    parse_arguments(&line, argc, argv);

    data_files files;
    int code =
        exit_code_of(data_files_open(&files, line.operands[1], line.operands[2], &chosen, line.operands[0]));
    if (code == EXIT_SUCCESS)
        code = check_destination(path, &files);
    if (code == EXIT_SUCCESS)
        code = calibrate(&files, path, &chosen, start_time);
    data_files_close(&files);
    settings_release(&chosen);
    return code;
}

const command calibrate_command = {
    .name = "calibrate",
    .operands = "MODEL INPUTS [OUTPUTS]",
    .summary = "Add error bands to a model, from samples that the fit did not see",
    .details =
        "On average over new samples like these, prediction +- spread then holds the asked share of the\n"
        "true values. predict --spread writes the spread.\n" DATA_NAME_HELP,
    .example = "oplearn calibrate model.npz held_out.npz:x held_out.npz:y -o model.npz",
    .run = run,
};
