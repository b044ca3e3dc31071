#include "support/fitting.h"
#include "report/report.h"
#include "support/save_model.h"
#include <string.h>

void fit_parse(fit_job *job, const command *described, int argc, char **argv)
{
    *job = (fit_job){.start_time = seconds_now()};
    settings_init(&job->chosen);
    arguments line = {.command = described};
    ADD_FLAGS(&line, "Result",
              {"output", "MODEL", "the .npz file to write", parse_text, &job->path, .required = true},
              {"partial", NULL, "write the statistics instead, for oplearn merge", parse_switch,
               .target = &job->partial});
    add_option_flags(&line, &job->chosen, "data");
    add_option_flags(&line, &job->chosen, "fit");
    add_run_flags(&line, &job->chosen);
    parse_arguments(&line, argc, argv);
    job->inputs = line.operands[0];
    job->outputs = line.operands[1];
}

opl_status fit_open(fit_job *job)
{
    return data_files_open(&job->files, job->inputs, job->outputs, &job->chosen, NULL);
}

int fit_check_destination(const fit_job *job)
{
    const char *checkpoint = job->chosen.network.checkpoint;
    if (checkpoint && (strcmp(checkpoint, job->path) == 0 || same_file(checkpoint, job->path)))
        return report_error("%s would be both the checkpoint and the model; give them different names",
                            job->path);
    return check_destination(job->path, &job->files);
}

opl_status fit_compute(fit_job *job)
{
    const data_files *files = &job->files;
    if (!job->partial)
        return opl_fit_sources(files->inputs, files->outputs, &job->chosen.options, &job->model);
    opl_status status = opl_accumulator_create(&job->chosen.options, &job->statistics);
    return status == OPL_OK ? opl_accumulator_add_sources(job->statistics, files->inputs, files->outputs)
                            : status;
}

int fit_save(const fit_job *job)
{
    return job->partial ? save_partial(job->statistics, job->path, &job->chosen, job->start_time)
                        : save_and_summarise(job->model, job->path, &job->chosen, job->start_time);
}

void fit_release(fit_job *job)
{
    opl_model_free(job->model);
    opl_accumulator_free(job->statistics);
    data_files_close(&job->files);
    settings_release(&job->chosen);
}
