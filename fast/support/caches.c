#include "support/caches.h"
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

/* The smallest in common use, for a system that does not say. */
static cache_sizes sizes = {32 << 10, 256 << 10};

static void read_size(const char *path, size_t *bytes)
{
    char text[32];
    FILE *file = fopen(path, "re");
    size_t kibibytes = file && fgets(text, sizeof text, file) ? strtoul(text, NULL, 10) : 0;
    if (kibibytes > 0)
        *bytes = kibibytes << 10;
    if (file)
        fclose(file);
}

/* Always the first core's. sysconf answers for whichever core the process began on, so on a processor with two kinds of
 * core the blocks, and so the rounding, would change from run to run. */
static void read_sizes(void)
{
    read_size("/sys/devices/system/cpu/cpu0/cache/index0/size", &sizes.first);
    read_size("/sys/devices/system/cpu/cpu0/cache/index2/size", &sizes.second);
}

cache_sizes caches_of_processor(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_sizes);
    return sizes;
}
