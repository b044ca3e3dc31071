/* What the fuzz targets share. */
#pragma once

#include "oplearn.h"
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The input and a zero byte, to free(). */
char *fuzz_text(const uint8_t *data, size_t size);

/* The path of a file in memory that holds the input, until the next call. */
const char *fuzz_file(const uint8_t *data, size_t size);

/* Opens a data name and reads both ends of it. Aborts on a failure without a message. */
void fuzz_read(const char *name, const char *layout);
