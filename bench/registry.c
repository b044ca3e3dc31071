#include "bench.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CASES = 512 };

static bench_case cases[MOST_CASES];
static size_t case_count;

static bench_case *add(const bench_job *job, bench_problem problem)
{
    if (case_count == MOST_CASES) {
        fputs("bench: too many cases; raise MOST_CASES\n", stderr);
        exit(1);
    }
    problem.channels += problem.channels == 0;
    problem.threads += problem.threads == 0;
    cases[case_count] = (bench_case){.job = job, .problem = problem};
    return &cases[case_count++];
}

void bench_add(const char *prefix, const bench_job *job, bench_problem problem)
{
    bench_case *added = add(job, problem);
    char modes[16] = "all", channels[32] = "";
    if (problem.modes)
        snprintf(modes, sizeof modes, "k%d", problem.modes);
    if (problem.channels > 1)
        snprintf(channels, sizeof channels, "/%dx%d", problem.channels, problem.channels);
    snprintf(added->name, sizeof added->name, "%s%s/%dd%d/n%zu/%s%s%s/%s/%s%d", prefix, job->name,
             problem.axes, problem.extent, problem.samples, modes, channels,
             problem.network ? "/mlp"
             : problem.bias  ? "/bias"
                             : "",
             problem.single ? "f32" : "f64", problem.reference ? "ref" : "t", added->problem.threads);
}

void bench_add_to_series(const char *name, size_t size, const bench_job *job, bench_problem problem)
{
    bench_case *added = add(job, problem);
    snprintf(added->name, sizeof added->name, "%s", name);
    added->size = size;
}

const bench_case *bench_cases(size_t *count)
{
    *count = case_count;
    return cases;
}

size_t bench_points(const bench_problem *problem)
{
    size_t points = 1;
    for (int a = 0; a < problem->axes; a++)
        points *= (size_t)problem->extent;
    return points;
}

size_t bench_array_bytes(const bench_problem *problem)
{
    return problem->samples * (size_t)problem->channels * bench_points(problem) *
           (problem->single ? sizeof(float) : sizeof(double));
}

bool bench_is_guard(const bench_case *which)
{
    return strncmp(which->name, "guard/", strlen("guard/")) == 0;
}
