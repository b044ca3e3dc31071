/* Runs each guard case once, for Cachegrind to count.
 *
 * Cachegrind only reports when a process ends, and a forked child inherits the counts so far. So a child that
 * ends at once is a reading of the counter, and each line printed is a case and the readings around it. */
#include "bench.h"
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static long take_reading(void)
{
    pid_t child = fork();
    if (child == 0)
        _exit(0);
    if (child < 0 || waitpid(child, NULL, 0) < 0) {
        perror("bench-count");
        exit(1);
    }
    return child;
}

int main(void)
{
    size_t count;
    const bench_case *cases = bench_cases(&count);
    for (const bench_case *next = cases; next < cases + count; next++) {
        if (!bench_is_guard(next))
            continue;
        void *state = next->job->start(&next->problem);
        next->job->run(state);
        long before = take_reading();
        next->job->run(state);
        long after = take_reading();
        next->job->stop(state);
        printf("%s %ld %ld\n", next->name, before, after);
        fflush(stdout);
    }
    return 0;
}
