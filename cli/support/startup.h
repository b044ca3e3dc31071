/* What both programs do before anything else. */
#pragma once

/* Ignores SIGPIPE and SIGXFSZ. Under a memory limit, it first restarts the program without BLAS threads. */
void start_up(char **argv);
