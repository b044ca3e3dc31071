/* What both programs do before anything else. */
#ifndef CLI_STARTUP_H
#define CLI_STARTUP_H

/* Ignores SIGPIPE and SIGXFSZ. Under a memory limit, it first restarts the program without BLAS threads. */
void start_up(char **argv);

#endif
