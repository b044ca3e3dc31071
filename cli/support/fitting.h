/* `fit`, as both oplearn and oplearn-mpi run it. */
#pragma once

#include "flags/settings.h"
#include "support/files.h"

extern const command fit_command;

typedef struct {
    settings chosen;
    const char *inputs, *outputs, *path;
    int partial;
    double start_time;
    data_files files;
    opl_model *model;            /* the result, */
    opl_accumulator *statistics; /* or this one with --partial */
} fit_job;

/* The steps, in order. Parsing exits on bad usage. Steps that return an exit code print their own errors. */
void fit_parse(fit_job *job, const command *described, int argc, char **argv);
opl_status fit_open(fit_job *job);
int fit_check_destination(const fit_job *job);
opl_status fit_compute(fit_job *job);
int fit_save(const fit_job *job);
void fit_release(fit_job *job);
