/* The end of a command that makes a model: saving it and saying what it is. */
#pragma once

#include "flags/settings.h"

/* After Ctrl-C the model goes under a new name beside `path`, and overwrites nothing. Returns the exit code. */
int save_and_summarise(const opl_model *model, const char *path, const settings *chosen, double start_time);

/* The same for the statistics of --partial. */
int save_partial(const opl_accumulator *statistics, const char *path, const settings *chosen,
                 double start_time);
