/* A dataset that HDF5 itself must read: chunked, filtered, compact or of an unusual type. */
#pragma once

#include "formats/hdf5/library.h"

/* Shapes and boxes are in the user's order of axes. `reversed` affects only the calls to HDF5. */
typedef struct {
    input_file *file;
    hid_t identifier, memory_type; /* an open dataset keeps its file open */
    char *name;
    opl_view shape;
    bool reversed, swapped;
    size_t chunk[OPL_MAX_RANK]; /* all 1 if it is not chunked */
    scratch values;
} dataset;

/* Safe to close even if it fails. */
opl_status dataset_open(container *file, const entry *chosen, dataset *opened);
void dataset_close(dataset *opened);

size_t dataset_chunk_bytes(const dataset *opened);

/* The view is dense in the file's order, and lasts until the next read. */
opl_status dataset_read(dataset *opened, const box *entries, opl_view *part);
