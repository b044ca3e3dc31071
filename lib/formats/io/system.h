/* Small additions to POSIX. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* A thread-safe strerror. */
typedef struct {
    char text[128];
} cause_text;
cause_text system_cause(int number);

/* False, with errno set, unless every byte was written. */
bool write_all_at(int descriptor, size_t offset, const void *data, size_t size);

/* Where scratch files go: TMPDIR, else /var/tmp, which unlike /tmp is seldom kept in memory. */
const char *scratch_folder(void);

/* Creates a file in the scratch folder, and fills path[PATH_MAX]. Returns a descriptor, or -1 and errno. */
int scratch_named(char *path);
/* The same for a file that is unlinked at once. */
int scratch_descriptor(void);
