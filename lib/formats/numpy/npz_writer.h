/* Streaming sources into a .npz, uncompressed and with a fixed date: the same arrays give the same bytes. */
#pragma once

#include "formats/container/format.h"
#include "formats/numpy/header.h"

typedef struct {
    const char *name; /* without .npy */
    npy_header header;
    opl_source *values;
} npz_member;

opl_status npz_write(output_file *output, const npz_member *members, size_t count,
                     const opl_options *options);
