/* Writing a file so that a failure or a kill leaves an earlier one at its path whole. */
#ifndef FORMATS_IO_OUTPUT_H
#define FORMATS_IO_OUTPUT_H

#include "support/error.h"
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct {
    FILE *stream;     /* seekable; output_close notices its errors */
    const char *path; /* the caller's, which must last */

    /* The rest is private. */
    bool to_device;           /* the path is a pipe or a device, which gets a copy at the end */
    char target[PATH_MAX];    /* the path with links followed */
    char temporary[PATH_MAX]; /* empty while the file has no name */
} output_file;

opl_status output_open(const char *path, output_file *output);

/* Puts the file in place if `status` is OPL_OK, and otherwise discards it. Returns the final status. */
opl_status output_close(output_file *output, opl_status status);

/* Writes past the stream's buffer, so the two must not cover the same bytes. */
opl_status output_write_at(output_file *output, size_t offset, const void *data, size_t size);

/* The failure to write for the reason that an errno value gives. */
opl_status output_failure(const output_file *output, int cause);

#endif
