/* Running gnuplot from a library, whose host may have other threads, signal handlers and children. */
#pragma once

#include <stdio.h>

/* A temporary file that the host's other children do not inherit. NULL, with errno set, if there is none. */
FILE *private_temporary(void);

/* For a gnuplot whose status was taken by the host, which reaps or ignores its children. */
enum { STATUS_UNKNOWN = -1 };

/* The streams are its standard input, output and error. They are files and not pipes, so nothing can block or raise
 * SIGPIPE. Returns 0 once it has ended with `wait_status`, or else the errno value for why it could not be run. */
int run_gnuplot(FILE *const streams[3], int *wait_status);
