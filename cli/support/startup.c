#include "support/startup.h"
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

static bool is_limited(int resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

/* As it loads, OpenBLAS starts a thread per core, and each asks for 128 MB until it gets it. We never use them,
 * and the only way not to have them is a variable that is set before the program starts. */
static void leave_out_blas_threads(char **argv)
{
    if ((is_limited(RLIMIT_AS) || is_limited(RLIMIT_DATA)) && !getenv("OPENBLAS_NUM_THREADS") &&
        setenv("OPENBLAS_NUM_THREADS", "1", 1) == 0)
        execv("/proc/self/exe", argv);
}

void start_up(char **argv)
{
    leave_out_blas_threads(argv);
    /* A closed pipe or a file size limit is then an error that we can report and clean up after. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}
