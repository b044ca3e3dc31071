/* The flags that several commands share, and what they set. */
#ifndef CLI_FLAGS_SETTINGS_H
#define CLI_FLAGS_SETTINGS_H

#include "flags/values.h"

typedef struct {
    opl_options options;
    int json, quiet;
} settings;

/* The defaults, with progress shown on a terminal unless --quiet is given. */
void settings_init(settings *chosen);

void add_output_flags(arguments *line, settings *chosen); /* --json, --quiet */
void add_run_flags(arguments *line, settings *chosen);    /* those, and --backend, --threads, --seed, ... */
void add_data_flags(arguments *line, settings *chosen);   /* --layout, --points, ... */
void add_model_flags(arguments *line, settings *chosen);  /* everything that says what to fit and how */

/* Parts of those. */
void add_coordinate_flags(arguments *line, settings *chosen);
void add_basis_flags(arguments *line, settings *chosen);
void add_network_flags(arguments *line, settings *chosen);

/* How data is named, for the details of --help. */
#define DATA_NAME_HELP                                                                                       \
    "Data is named PATH[:ARRAY][[SLICES]] with NumPy's slices, as in 'train.npz:y[:800, -1, ::2]'."

#endif
