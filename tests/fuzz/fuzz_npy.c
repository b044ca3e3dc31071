/* The input is a .npy file after its magic string. */
#include "tests/fuzz/harness.h"
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const uint8_t magic[] = {0x93, 'N', 'U', 'M', 'P', 'Y'};
    uint8_t *file = malloc(sizeof magic + size);
    memcpy(file, magic, sizeof magic);
    memcpy(file + sizeof magic, data, size);
    fuzz_read(fuzz_file(file, sizeof magic + size), NULL);
    free(file);
    return 0;
}
