/* The input is a text file. */
#include "tests/fuzz/harness.h"
#include <stdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char name[96];
    snprintf(name, sizeof name, "%s%s", fuzz_file(data, size), size % 2 ? "[0:, 0:]" : "");
    fuzz_read(name, NULL);
    return 0;
}
