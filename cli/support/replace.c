#include "support/replace.h"
#include "report/report.h"
#include <errno.h>
#include <string.h>
#include <unistd.h>

static bool refuse(const char *path, int cause)
{
    report_error("%s: cannot be written: %s; check the folder, or choose another", path, strerror(cause));
    return false;
}

bool replacement_open(replacement *file, const char *path)
{
    const char *slash = strrchr(path, '/');
    file->path = path;
    for (int attempt = 0;; attempt++) {
        int length = snprintf(file->temporary, sizeof file->temporary, "%.*s.oplearn-%ld-%d",
                              slash ? (int)(slash + 1 - path) : 0, path, (long)getpid(), attempt);
        if (length >= (int)sizeof file->temporary)
            return refuse(path, ENAMETOOLONG);
        file->stream = fopen(file->temporary, "wx");
        if (file->stream || errno != EEXIST)
            return file->stream || refuse(path, errno);
    }
}

bool replacement_finish(replacement *file)
{
    bool written = fflush(file->stream) == 0 && !ferror(file->stream) && fsync(fileno(file->stream)) == 0;
    if (written && rename(file->temporary, file->path) == 0) {
        fclose(file->stream);
        return true;
    }
    int cause = errno;
    replacement_discard(file);
    return refuse(file->path, cause);
}

void replacement_discard(replacement *file)
{
    fclose(file->stream);
    unlink(file->temporary);
}
