/* Cachegrind only reports when a process ends, and a forked child inherits the counts so far. So a child that ends at
 * once is a *reading* of the counters. */
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* Returns the child's process number, which names its report. */
static inline long take_reading(void)
{
    pid_t child = fork();
    if (child == 0)
        _exit(0);
    if (child < 0 || waitpid(child, NULL, 0) < 0) {
        perror("bench");
        exit(1);
    }
    return child;
}
