#include "figures/gnuplot/run.h"
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

FILE *private_temporary(void)
{
    FILE *inheritable = tmpfile();
    if (!inheritable)
        return NULL;
    /* Above the standard streams, which a daemon may have closed. */
    int descriptor = fcntl(fileno(inheritable), F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w+b");
    int cause = errno;
    if (descriptor >= 0 && !file)
        close(descriptor);
    fclose(inheritable);
    errno = cause;
    return file;
}

/* Loaded with RTLD_DEEPBIND, as Python loads it, the library sees an empty `environ` if the program has its own. */
static char **host_environment(void)
{
    void *program = environ ? NULL : dlopen(NULL, RTLD_LAZY);
    if (!program)
        return environ;
    char ***address = dlsym(program, "environ");
    dlclose(program);
    return address ? *address : NULL;
}

/* The calling thread may have blocked signals, which gnuplot should still obey. */
static int spawn_unblocked(const posix_spawn_file_actions_t *actions, pid_t *child)
{
    posix_spawnattr_t attributes;
    int cause = posix_spawnattr_init(&attributes);
    if (cause != 0)
        return cause;
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    cause = posix_spawnp(child, "gnuplot", actions, &attributes, (char *[]){"gnuplot", "-d", NULL},
                         host_environment());
    posix_spawnattr_destroy(&attributes);
    return cause;
}

int run_gnuplot(FILE *const streams[3], int *wait_status)
{
    posix_spawn_file_actions_t actions;
    int cause = posix_spawn_file_actions_init(&actions);
    if (cause != 0)
        return cause;
    for (int i = 0; i < 3 && cause == 0; i++)
        cause = posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
    pid_t child = 0;
    if (cause == 0)
        cause = spawn_unblocked(&actions, &child);
    posix_spawn_file_actions_destroy(&actions);
    *wait_status = STATUS_UNKNOWN;
    while (cause == 0 && waitpid(child, wait_status, 0) < 0 && errno != ECHILD)
        cause = errno == EINTR ? 0 : errno;
    return cause;
}
