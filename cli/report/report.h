/* What a command prints: results on stdout; progress, warnings and errors on stderr. */
#pragma once

#include "oplearn.h"
#include <jansson.h>

/* The exit code for a status, after printing the library's message if it is a failure. */
int exit_code_of(opl_status status);
/* The same, without printing. */
int exit_code_for(opl_status status);

/* Prints "oplearn: ..." and returns EXIT_FAILURE. */
int report_error(const char *format, ...) __attribute__((format(printf, 1, 2)));
void report_warning(int quiet, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* A progress callback whose context points to the `quiet` flag. It draws on a terminal only, and passes
 * on a Ctrl-C that was caught. */
opl_reply show_progress(void *context, const opl_progress *progress);

/* Prints and releases `value`; returns the exit code. */
int print_json(json_t *value);

/* A number, or null where JSON has none. */
json_t *json_number_or_null(double value);

/* `code`, or a failure if stdout could not be written. */
int finish_output(int code);

double seconds_now(void);
