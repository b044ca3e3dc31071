/* Writing a file under a temporary name, so that a failure leaves an earlier one whole. */
#ifndef CLI_REPLACE_H
#define CLI_REPLACE_H

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct {
    FILE *stream;
    const char *path;
    char temporary[PATH_MAX];
} replacement;

/* Each returns false after reporting an error of its own. */
bool replacement_open(replacement *file, const char *path);
bool replacement_finish(replacement *file);

void replacement_discard(replacement *file);

#endif
