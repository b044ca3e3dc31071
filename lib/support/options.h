/* Taking in a caller's options, and the helpers that read them. */
#pragma once

#include "support/option_table.h"

/* Copies a struct that starts with its size into today's version of it, zeroing fields the caller's lacks.
 * NULL gives all zeros. A larger struct is accepted while the fields unknown here are zero. */
opl_status sized_struct_read(const void *given, const char *type_name, void *copy, size_t size);

/* For results: checks the caller's size before the work, then writes as many fields as it has. */
opl_status sized_struct_expect(const void *given, const char *type_name);
void sized_struct_write(void *given, const void *result, size_t size);

/* A checked copy of `given`, with `threads` resolved. Internal functions take only such copies. */
opl_status options_read(const opl_options *given, opl_options *options);

/* A checked copy of options->network: all zeros if that is NULL. */
opl_status network_options_read(const opl_options *options, opl_network_options *network);

/* Whether the row's field is set to anything but its default. */
bool option_is_given(const option_row *row, const opl_options *options, const opl_network_options *network);
/* Whether a number is within the row's range. */
opl_status option_check_range(const option_row *row, double value);

/* The value of a number among the options: `usual` if it was not given, and 0 for OPL_NONE. */
static inline double option_or_default(double given, double usual)
{
    return given == 0 ? usual : given > 0 ? given : 0;
}

/* Spreads a setting over `axes` axes; if it was not given, `values` stays as it is. */
opl_status per_axis_values(const opl_per_axis *setting, const char *flag, int axes, int *values);

/* Whether two settings agree on every axis. One that was not given counts as zeros. */
bool per_axis_equal(const opl_per_axis *a, const opl_per_axis *b);

/* Whether the outputs get the same bases and modes as the inputs. */
bool options_have_equal_sides(const opl_options *options);

/* Calls the progress callback, if there is one, and returns its reply. */
opl_reply progress_ask(const opl_options *options, const char *stage, size_t done, size_t total, double loss);
/* The same for work that has nothing to keep when stopped: OPL_CANCELLED unless told to continue. */
opl_status progress_report(const opl_options *options, const char *stage, size_t done, size_t total);

/* Passes a sentence to the warning callback, if there is one. */
void options_warn(const opl_options *options, const char *format, ...) __attribute__((format(printf, 2, 3)));
