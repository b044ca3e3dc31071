/* Running gnuplot. It reads the script on stdin and writes the picture to stdout, so it never sees a path. */
#include "flags/values.h"
#include "plot/plot_script.h"
#include "report/report.h"
#include <errno.h>
#include <spawn.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

const char *parse_plot_path(const flag *self, const char *text)
{
    *(const char **)self->target = text;
    return has_extension(text, ".svg") || has_extension(text, ".png") ? NULL
                                                                      : "a name ending in .svg or .png";
}

/* Returns 0 once gnuplot has ended with `wait_status`, or else why it could not be run. */
static int run_gnuplot(FILE *script, FILE *picture, FILE *messages, int *wait_status)
{
    posix_spawn_file_actions_t actions;
    int cause = posix_spawn_file_actions_init(&actions);
    if (cause != 0)
        return cause;
    FILE *streams[] = {script, picture, messages};
    for (int i = 0; i < 3 && cause == 0; i++)
        cause = posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
    pid_t child = 0;
    if (cause == 0)
        cause = posix_spawnp(&child, "gnuplot", &actions, NULL, (char *[]){"gnuplot", "-d", NULL}, environ);
    posix_spawn_file_actions_destroy(&actions);
    while (cause == 0 && waitpid(child, wait_status, 0) < 0)
        cause = errno == EINTR ? 0 : errno;
    return cause;
}

/* gnuplot's last line says what went wrong. */
static void report_messages(const char *path, FILE *messages)
{
    char line[256], last[256] = "it gave no reason";
    rewind(messages);
    while (fgets(line, sizeof line, messages)) {
        const char *text = line + strspn(line, " \t\n");
        if (*text)
            snprintf(last, sizeof last, "%.*s", (int)strcspn(text, "\n"), text);
    }
    report_error("%s: gnuplot could not draw it: %s", path, last);
}

static plot_outcome save_picture(FILE *picture, size_t size, const char *path)
{
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fileno(picture), 0);
    if (bytes == MAP_FAILED) {
        report_error("%s: cannot read gnuplot's picture back: %s", path, strerror(errno));
        return PLOT_FAILED;
    }
    int code = exit_code_of(opl_file_replace(path, bytes, size));
    munmap(bytes, size);
    return code == 0 ? PLOT_WRITTEN : PLOT_FAILED;
}

static plot_outcome draw(FILE *script, FILE *picture, FILE *messages, const char *path)
{
    int wait_status = 0, cause = run_gnuplot(script, picture, messages, &wait_status);
    if (cause == ENOENT) {
        report_error("%s was not drawn, because gnuplot is not on the PATH; install it (Debian: gnuplot-nox)",
                     path);
        return PLOT_NO_GNUPLOT;
    }
    off_t size = lseek(fileno(picture), 0, SEEK_END);
    if (cause != 0)
        report_error("%s: cannot run gnuplot: %s", path, strerror(cause));
    else if (wait_status != 0 || size <= 0)
        report_messages(path, messages);
    else
        return save_picture(picture, (size_t)size, path);
    return PLOT_FAILED;
}

plot_outcome plot_write(const plot_figure *figure, const char *path)
{
    FILE *script = tmpfile(), *picture = tmpfile(), *messages = tmpfile();
    if (script)
        write_plot_script(script, figure, has_extension(path, ".png"));
    plot_outcome outcome = PLOT_FAILED;
    if (script && picture && messages && fflush(script) == 0 && !ferror(script) &&
        fseek(script, 0, SEEK_SET) == 0)
        outcome = draw(script, picture, messages, path);
    else
        report_error("%s: cannot write gnuplot's script to a temporary file: %s", path, strerror(errno));
    if (script)
        fclose(script);
    if (picture)
        fclose(picture);
    if (messages)
        fclose(messages);
    return outcome;
}
