/* Runs one case whenever it is asked to, so that two builds can take turns within milliseconds of each other.
 *
 * Without an argument it lists the guard cases. With one's name, it answers each line of input with the CPU
 * seconds of a run, which for one thread is its time less what other programs took. */
#include "workload.h"
#include <stdio.h>
#include <string.h>

static const double SHORTEST_TURN = 0.001;

static double take_turn(const bench_job *job, void *state)
{
    double start = bench_cpu_seconds();
    for (int runs = 1;; runs++) {
        job->run(state);
        double taken = bench_cpu_seconds() - start;
        if (taken >= SHORTEST_TURN)
            return taken / runs;
    }
}

static void serve(const bench_case *chosen)
{
    void *state = chosen->job->start(&chosen->problem);
    while (getchar() != EOF) {
        printf("%.9g\n", take_turn(chosen->job, state));
        fflush(stdout);
    }
    chosen->job->stop(state);
}

int main(int argc, char **argv)
{
    size_t count;
    const bench_case *cases = bench_cases(&count);
    for (const bench_case *next = cases; next < cases + count; next++) {
        if (argc == 1 && bench_is_guard(next))
            puts(next->name);
        if (argc > 1 && strcmp(next->name, argv[1]) == 0) {
            serve(next);
            return 0;
        }
    }
    if (argc > 1)
        fprintf(stderr, "bench-turns: no case is named %s; run it without arguments for a list\n", argv[1]);
    return argc > 1;
}
