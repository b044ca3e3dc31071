/* What both programs do before anything else. */
#ifndef CLI_STARTUP_H
#define CLI_STARTUP_H

/* May start the program again with the same arguments. */
void start_up(char **argv);

#endif
