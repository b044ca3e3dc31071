/* The flags that several commands share, and what they set. */
#pragma once

#include "flags/values.h"

typedef struct {
    opl_options options;
    opl_network_options network; /* the options point to it once one of its flags is given */
    const char *parameters;      /* the name of their data, which data_files_open opens */
    int json, quiet;
} settings;

/* The defaults, with progress shown on a terminal unless --quiet is given. */
void settings_init(settings *chosen);
void settings_release(settings *chosen); /* frees the coordinates that flags have read */

void add_output_flags(arguments *line, settings *chosen); /* --json, --quiet */
void add_run_flags(arguments *line, settings *chosen);    /* those, and --backend, --threads, --seed, ... */

/* Adds a flag for each option whose "calls" in opl_option_list is `calls`: "data", "fit", "predict" or "run". */
void add_option_flags(arguments *line, settings *chosen, const char *calls);
/* The same, without the option named `skipped` and the others under its heading. */
void add_option_flags_but(arguments *line, settings *chosen, const char *calls, const char *skipped);
/* Adds one option's flag, which takes the value "auto" only with `or_auto`. */
void add_option_flag(arguments *line, settings *chosen, const char *heading, const char *name, bool or_auto);

/* How data is named, for the details of --help. */
#define DATA_NAME_HELP                                                                                       \
    "Data is named PATH[:ARRAY][[SLICES]] with NumPy's slices, as in 'train.npz:y[:800, -1, ::2]'."
