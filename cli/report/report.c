#include "report/report.h"
#include "flags/arguments.h"
#include "report/interrupt.h"
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static bool progress_is_drawn;

static void clear_progress(void)
{
    if (progress_is_drawn)
        fputs("\r\033[K", stderr);
    progress_is_drawn = false;
}

static void draw_progress(const opl_progress *progress)
{
    /* Work that ends at once shows nothing. */
    static double next_time;
    double now = seconds_now();
    if (next_time == 0)
        next_time = now + 0.3;
    if (now < next_time)
        return;
    next_time = now + 0.1;
    if (!isatty(STDERR_FILENO))
        return;
    fprintf(stderr, "\r\033[K%s %zu/%zu", progress->stage, progress->done, progress->total);
    if (!isnan(progress->loss))
        fprintf(stderr, ", loss %.4g", progress->loss);
    progress_is_drawn = true;
}

opl_reply show_progress(void *context, const opl_progress *progress)
{
    if (progress->done >= progress->total)
        clear_progress();
    else if (!*(const int *)context)
        draw_progress(progress);
    return interrupted() ? OPL_REPLY_FINISH : OPL_REPLY_CONTINUE;
}

__attribute__((format(printf, 2, 0))) static void print_line(const char *prefix, const char *format,
                                                             va_list values)
{
    clear_progress();
    fflush(stdout);
    fputs(prefix, stderr);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
}

int report_error(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print_line("oplearn: ", format, values);
    va_end(values);
    return EXIT_FAILURE;
}

void report_warning(int quiet, const char *format, ...)
{
    if (quiet)
        return;
    va_list values;
    va_start(values, format);
    print_line("oplearn: warning: ", format, values);
    va_end(values);
}

int exit_code_for(opl_status status)
{
    if (status == OPL_CANCELLED)
        return interrupted_exit_code();
    return status == OPL_OK ? EXIT_SUCCESS : status == OPL_ERROR_ARGUMENT ? EXIT_USAGE : EXIT_FAILURE;
}

int exit_code_of(opl_status status)
{
    clear_progress();
    if (status != OPL_OK)
        report_error("%s", opl_last_error());
    return exit_code_for(status);
}

int print_json(json_t *value)
{
    if (!value)
        return report_error("the result could not be put into JSON; names in it must be UTF-8");
    json_dumpf(value, stdout, 0);
    putchar('\n');
    json_decref(value);
    return EXIT_SUCCESS;
}

json_t *json_number_or_null(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

int finish_output(int code)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return code;
    return report_error("cannot write to standard output: %s; any files named by -o are whole",
                        strerror(errno));
}

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
