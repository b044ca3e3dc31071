#include "formats/io/system.h"
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

cause_text system_cause(int number)
{
    cause_text cause;
    if (strerror_r(number, cause.text, sizeof cause.text) != 0)
        snprintf(cause.text, sizeof cause.text, "system error %d", number);
    return cause;
}

bool write_all_at(int descriptor, size_t offset, const void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t written = pwrite(descriptor, (const char *)data + done, size - done, (off_t)(offset + done));
        if (written < 0 && errno != EINTR)
            return false;
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

const char *scratch_folder(void)
{
    const char *chosen = getenv("TMPDIR");
    if (chosen && *chosen)
        return chosen;
    return access("/var/tmp", W_OK) == 0 ? "/var/tmp" : "/tmp";
}

int scratch_named(char *path)
{
    snprintf(path, PATH_MAX, "%s/oplearn-XXXXXX", scratch_folder());
    int descriptor = mkstemp(path);
    if (descriptor >= 0)
        fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    return descriptor;
}

int scratch_descriptor(void)
{
    char path[PATH_MAX];
    int descriptor = scratch_named(path);
    if (descriptor >= 0)
        unlink(path);
    return descriptor;
}
