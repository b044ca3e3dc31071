/* Small additions to POSIX. */
#ifndef FORMATS_IO_SYSTEM_H
#define FORMATS_IO_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>

/* strerror, safe among threads. */
typedef struct {
    char text[128];
} cause_text;
cause_text system_cause(int number);

/* False, with errno set, unless every byte was written. */
bool write_all_at(int descriptor, size_t offset, const void *data, size_t size);

/* Where scratch files go: TMPDIR, else /var/tmp, which unlike /tmp is seldom kept in memory. */
const char *scratch_folder(void);

/* A new file in the scratch folder, whose path fills PATH_MAX bytes; -1, with errno set, on failure. */
int scratch_named(char *path);
/* The same, already unlinked. */
int scratch_descriptor(void);

#endif
