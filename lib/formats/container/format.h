/* What a file format implements. A new one defines a file_format, and gets a row in formats/table.c.
 * Every field is required unless its comment says otherwise. */
#pragma once

#include "data/source.h"
#include "formats/container/container.h"
#include "formats/io/output.h"
#include "oplearn/options.h"

/* The arrays to write: real unless the format holds complex ones, and with distinct names. */
typedef struct {
    size_t count;
    const char *const *names;
    opl_source *const *sources;
    const opl_options *options;
} named_sources;

enum { MAX_EXTENSIONS = 4 };

typedef struct {
    const char *name; /* as `oplearn info` prints it */
    /* As in "not a NumPy, PyTorch or ... file"; NULL if an earlier format's title covers this one. */
    const char *title;
    /* Whether the file is in this format, judged by its content and never by its name. */
    bool (*recognise)(const file_head *head);
    /* Calls container_add for each array, without reading the values where the format allows. */
    opl_status (*list)(container *file);

    /* Optional: the writer, and the extensions that choose it, such as ".npy". */
    opl_status (*write)(output_file *output, const named_sources *arrays);
    const char *extensions[MAX_EXTENSIONS];
    bool holds_one_array, holds_complex;
} file_format;
