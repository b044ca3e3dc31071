#include "report/interrupt.h"
#include "report/report.h"
#include "support/fitting.h"
#include <stdlib.h>

static int run(int argc, char **argv)
{
    fit_job job;
    fit_parse(&job, &fit_command, argc, argv);
    int code = exit_code_of(fit_open(&job));
    if (code == EXIT_SUCCESS)
        code = fit_check_destination(&job);
    catch_interrupt();
    if (code == EXIT_SUCCESS)
        code = exit_code_of(fit_compute(&job));
    if (code == EXIT_SUCCESS)
        code = fit_save(&job);
    fit_release(&job);
    return code;
}

const command fit_command = {
    .name = "fit",
    .operands = "INPUTS [OUTPUTS]",
    .summary = "Learn the operator that takes the inputs to the outputs",
    .details = DATA_NAME_HELP
    "\nBy default its first axis is samples and the others are space. For trajectories, give one array\n"
    "and an s for the steps in --layout, as in nsxy. For a table of parameters, give --layout nc; for a\n"
    "mesh's nodes, np; for one number a sample, n. Use --output-layout if the outputs differ.",
    .example = "oplearn fit train.npz:x 'train.npz:y[:, -1]' --modes 12 -o model.npz",
    .run = run,
};
