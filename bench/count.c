/* Runs each guard case once, for Cachegrind to count. Each line printed is a case and the readings (reading.h) around it.
 * The arguments are the bytes of the two caches that Cachegrind simulates, for the library to plan by. */
#include "bench.h"
#include "fast/simd/tuning.h"
#include "reading.h"

int main(int argc, char **argv)
{
    if (argc == 3)
        fast_forced.caches = (cache_sizes){strtoul(argv[1], NULL, 10), strtoul(argv[2], NULL, 10)};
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
