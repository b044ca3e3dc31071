/* Running the command as a user would, in a temporary folder. */
#pragma once

#include "tests/support/testing.h"

/* Runs a shell line in which `oplearn` is the command under test, and requires this exit code. Returns what
 * it wrote to stdout and stderr, until the next call. */
#define run_expecting(code, line) run_line(code, line, __FILE__, __LINE__)
#define run_ok(line) run_expecting(0, line)
const char *run_line(int code, const char *line, const char *file, int line_number);

#define assert_contains(text, words) expect_words(text, words, __FILE__, __LINE__)
void expect_words(const char *text, const char *words, const char *file, int line_number);

/* Row-major float64 arrays, in the temporary folder. */
void write_array(const char *name, const double *values, size_t rows, size_t columns);
void read_array(const char *name, double *values, size_t rows, size_t columns);
