#include "flags/settings.h"
#include "report/report.h"
#include "support/files.h"
#include <stdlib.h>

extern const command eval_command;

static int report(const opl_errors *errors, const settings *chosen)
{
    if (errors->zero_samples)
        report_warning(chosen->quiet,
                       "%zu of the %zu outputs are zero, and are left out of the relative errors",
                       errors->zero_samples, errors->samples);
    if (chosen->json)
        return print_json(json_pack("{sIsososfsI}", "samples", (json_int_t)errors->samples, "relative_l2",
                                    json_number_or_null(errors->relative_l2), "relative_mse",
                                    json_number_or_null(errors->relative_mse), "mse", errors->mse,
                                    "zero_samples", (json_int_t)errors->zero_samples));
    printf("samples       %zu\nrelative_l2   %.6g\nrelative_mse  %.6g\nmse           %.6g\n", errors->samples,
           errors->relative_l2, errors->relative_mse, errors->mse);
    return EXIT_SUCCESS;
}

static int run(int argc, char **argv)
{
    settings chosen;
    settings_init(&chosen);
    arguments line = {.command = &eval_command};
    add_option_flags(&line, &chosen, "data");
    add_run_flags(&line, &chosen);
    parse_arguments(&line, argc, argv);

    data_files files;
    opl_errors errors = {.size = sizeof errors};
    opl_status status =
        data_files_open(&files, line.operands[1], line.operands[2], &chosen.options, line.operands[0]);
    if (status == OPL_OK)
        status = opl_evaluate_sources(files.model, files.inputs, files.outputs, &chosen.options, &errors);
    data_files_close(&files);
    settings_release(&chosen);
    return status == OPL_OK ? report(&errors, &chosen) : exit_code_of(status);
}

const command eval_command = {
    .name = "eval",
    .operands = "MODEL INPUTS OUTPUTS",
    .summary = "Measure a model's error, on the outputs' grid",
    .details =
        "relative_l2 is the mean over samples of |prediction - truth| / |truth|, relative_mse the mean of\n"
        "its square, and mse the mean of |prediction - truth|^2, in root mean square norms.\n" DATA_NAME_HELP,
    .example = "oplearn eval model.npz test.npz:x test.npz:y --json",
    .run = run,
};
