/* Ctrl-C as a request: long calls stop at their next progress report and clean up. */
#ifndef CLI_REPORT_INTERRUPT_H
#define CLI_REPORT_INTERRUPT_H

#include <stdbool.h>

enum { EXIT_INTERRUPTED = 130 };

/* A second Ctrl-C kills the program as usual. */
void catch_interrupt(void);
bool interrupted(void);

#endif
