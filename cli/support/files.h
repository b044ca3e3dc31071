/* Opening a command's data and protecting it from its output. */
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include "oplearn.h"
#include <stdbool.h>

typedef struct {
    opl_source *inputs, *outputs;
} data_files;

/* `outputs` and `model` may be NULL. The files are safe to close even if this fails. */
opl_status data_files_open(data_files *files, const char *inputs, const char *outputs,
                           const opl_options *options, const opl_model *model);
void data_files_close(data_files *files);

/* A model, and data to read with its defaults. They are safe to close even if this fails. */
typedef struct {
    opl_model *model;
    data_files data;
} model_files;
opl_status model_files_open(model_files *files, const char *model, const char *inputs, const char *outputs,
                            const opl_options *options);
void model_files_close(model_files *files);

/* Takes over a source that a flag named, so that check_destination knows of it. */
void protect_input(opl_source *source);

/* Before any work: 0 if `path` can be written and is none of the data files, else the exit code, reported. */
int check_destination(const char *path, const data_files *files);

/* The same for a file that the command reads whole, such as a model. */
int check_not_same_file(const char *path, const char *input_path);

bool same_file(const char *path, const char *other_path);

#endif
