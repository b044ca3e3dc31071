/* A figure as a file. gnuplot reads the script on stdin and writes the picture to stdout, so it never sees a path. */
#include "figures/gnuplot/run.h"
#include "figures/gnuplot/script.h"
#include "figures/plot/figure.h"
#include "formats/io/system.h"
#include "formats/text/cells.h"
#include "oplearn/files.h"
#include "support/memory.h"
#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <unistd.h>

/* The script ends by printing this unless a line failed, so that success shows even without gnuplot's exit status. */
#define FINISHED "oplearn: drawn"

static bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

/* gnuplot's last line says what went wrong. */
static opl_status judge(const char *path, FILE *messages, int wait_status, bool has_picture)
{
    char line[256], last[256] = "it gave no reason";
    bool finished = false;
    rewind(messages);
    while (fgets(line, sizeof line, messages)) {
        const char *text = line + strspn(line, " \t\n");
        if (strcmp(text, FINISHED "\n") == 0)
            finished = true;
        else if (*text)
            snprintf(last, sizeof last, "%.*s", (int)strcspn(text, "\n"), text);
    }
    if (has_picture && (wait_status == STATUS_UNKNOWN ? finished : wait_status == 0))
        return OPL_OK;
    return failure(OPL_ERROR_FILE, "%s: gnuplot could not draw it: %s", path, last);
}

static opl_status save_picture(FILE *picture, size_t size, const char *path)
{
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fileno(picture), 0);
    if (bytes == MAP_FAILED)
        return failure(OPL_ERROR_FILE, "%s: cannot read gnuplot's picture back: %s", path,
                       system_cause(errno).text);
    opl_status status = opl_file_replace(path, bytes, size);
    munmap(bytes, size);
    return status;
}

static opl_status draw(FILE *script, FILE *picture, FILE *messages, const char *path)
{
    int wait_status = 0, cause = run_gnuplot((FILE *[]){script, picture, messages}, &wait_status);
    if (cause == ENOENT)
        return failure(
            OPL_ERROR_UNSUPPORTED,
            "%s was not drawn, because gnuplot is not on the PATH; install it (Debian: gnuplot-nox)", path);
    if (cause != 0)
        return failure(OPL_ERROR_FILE, "%s: cannot run gnuplot: %s", path, system_cause(cause).text);
    off_t size = lseek(fileno(picture), 0, SEEK_END);
    TRY(judge(path, messages, wait_status, size > 0));
    return save_picture(picture, (size_t)size, path);
}

static void close_file(FILE **file)
{
    if (*file)
        fclose(*file);
}

opl_status opl_figure_write(const opl_figure *figure, const char *path)
{
    REQUIRE(figure);
    REQUIRE(path);
    if (!has_extension(path, ".svg") && !has_extension(path, ".png"))
        return failure(OPL_ERROR_ARGUMENT, "%s: a picture needs a name ending in .svg or .png", path);
    RELEASED_BY(close_file) FILE *script = private_temporary();
    RELEASED_BY(close_file) FILE *picture = private_temporary();
    RELEASED_BY(close_file) FILE *messages = private_temporary();
    if (script && picture && messages) {
        locale_t hosts;
        TRY(c_locale_enter(&hosts));
        write_plot_script(script, &figure->plot, has_extension(path, ".png"));
        c_locale_leave(hosts);
        fputs("if (GPVAL_ERRNO == 0) { print '" FINISHED "' }\n", script);
        if (fflush(script) == 0 && !ferror(script) && fseek(script, 0, SEEK_SET) == 0)
            return draw(script, picture, messages, path);
    }
    return failure(OPL_ERROR_FILE, "%s: cannot write gnuplot's script to a temporary file: %s", path,
                   system_cause(errno).text);
}
