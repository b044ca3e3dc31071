/* The input is a data name, then perhaps a newline and a layout. The current folder holds small files. */
#include "tests/fuzz/harness.h"
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { LONGEST_NAME = 256 };
    char *name = fuzz_text(data, size), *layout = strchr(name, '\n');
    if (layout)
        *layout++ = '\0';
    bool leaves_folder = name[strcspn(name, "/:")] == '/';
    if (!leaves_folder && size <= LONGEST_NAME)
        fuzz_read(name, layout);
    free(name);
    return 0;
}
