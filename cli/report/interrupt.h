/* Ctrl-C as a request: long calls stop at their next progress report and clean up. */
#pragma once

#include <stdbool.h>

enum { EXIT_INTERRUPTED = 130 };

/* A second Ctrl-C kills the program as usual. */
void catch_interrupt(void);
bool interrupted(void);
