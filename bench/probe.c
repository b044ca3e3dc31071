/* Measures one fit or prediction of the fast Fourier path, without its planning, for each line of input.
 *
 * A line is: PREDICTS AXES EXTENT K SINGLE SIMD FIRST_CACHE SECOND_CACHE, where SIMD is a fast_simd and the caches are
 * bytes, or 0 for the processor's. A fast_path may follow, to time a route that spectrum/costs.c would not choose.
 * The answer is the values on each side, then the CPU seconds that they took; or with the argument `count`, the
 * readings (reading.h) around them. It is empty if the processor lacks the instructions. */
#include "fast/simd/kernels.h"
#include "fast/simd/tuning.h"
#include "fast/support/sizes.h"
#include "reading.h"
#include "workload.h"
#include <string.h>

/* Runs move on through the pool, which is larger than the caches. NumPy's arrays start 16 bytes into a cache line. */
enum {
    POOL_VALUES = 1 << 23,
    TIMED_VALUES = 1 << 18,
    COUNTED_VALUES = 1 << 15,
    MOST_SAMPLES = 1 << 10,
    SKEW = 16
};

typedef struct {
    fast_grid grid;
    size_t points, samples;
    fast_sums *sums;
    double complex *multiplier;
    fast_predictor *predictor;
} probe;

static void require(bool condition, const char *complaint)
{
    if (!condition) {
        fprintf(stderr, "bench-probe: %s\n", complaint);
        exit(1);
    }
}

static void *create_pool(bool single)
{
    void *pool = bench_allocate(POOL_VALUES + SKEW, single ? sizeof(float) : sizeof(double));
    for (ptrdiff_t i = 0; i < POOL_VALUES + SKEW; i++)
        store_real(pool, single, i, (double)(i * 7919 % 10007) / 10007 - 0.5);
    return (char *)pool + SKEW;
}

/* The next samples of a side's pool. They last until the next call for that side. */
static fast_fields next_fields(const probe *job, int side)
{
    static void *pools[2][2], *samples[2][MOST_SAMPLES];
    static size_t used[2];
    bool single = job->grid.single;
    if (!pools[side][single])
        pools[side][single] = create_pool(single);
    used[side] = used[side] + job->samples * job->points > POOL_VALUES ? 0 : used[side];
    for (size_t i = 0; i < job->samples; i++, used[side] += job->points)
        samples[side][i] =
            (char *)pools[side][single] + used[side] * (single ? sizeof(float) : sizeof(double));
    used[side] = round_up(used[side], SKEW);
    fast_fields fields = {samples[side], job->samples, single};
    for (ptrdiff_t a = job->grid.axes - 1, stride = 1; a >= 0; stride *= job->grid.extents[a--])
        fields.strides[a] = stride;
    return fields;
}

static void plan(probe *job, bool predicts, int largest_mode)
{
    const fast_effort effort = {.threads = 1, .scratch_predictions = true};
    const int modes[FAST_MAX_AXES] = {largest_mode, largest_mode, largest_mode, largest_mode};
    if (!predicts) {
        require(fast_sums_create(&job->grid, &job->grid, modes, false, &effort, &job->sums) == FAST_OK,
                "no plan");
        return;
    }
    size_t half = bench_points(&(bench_problem){job->grid.axes, 2 * largest_mode + 1}) / 2 + 1;
    job->multiplier = bench_allocate(half, sizeof *job->multiplier);
    for (size_t h = 0; h < half; h++)
        job->multiplier[h] = 1;
    require(fast_predictor_create(&job->grid, &job->grid, modes, job->multiplier, NULL, &effort,
                                  &job->predictor) == FAST_OK,
            "no plan");
}

static void run(const probe *job)
{
    fast_fields inputs = next_fields(job, 0), outputs = next_fields(job, 1);
    fast_status status = job->sums ? fast_sums_add(job->sums, &inputs, &outputs)
                                   : fast_predictor_run(job->predictor, &inputs, &outputs);
    require(status == FAST_OK, "the run failed");
}

static void measure(const probe *job, bool counts)
{
    run(job);
    printf("%zu ", job->samples * job->points);
    if (counts) {
        long before = take_reading();
        run(job);
        printf("%ld %ld", before, take_reading());
    } else {
        double start = bench_cpu_seconds();
        run(job);
        printf("%.9g", bench_cpu_seconds() - start);
    }
}

static void answer(char *line, bool counts)
{
    enum { PREDICTS, AXES, EXTENT, MODES, SINGLE, SIMD, FIRST_CACHE, SECOND_CACHE, PATH, WORDS };
    int words[WORDS];
    for (int i = 0; i < WORDS; i++)
        words[i] = (int)strtol(line, &line, 10);
    require(words[AXES] >= 1 && words[AXES] <= FAST_MAX_AXES && words[EXTENT] > 2 * words[MODES],
            "no such case");
    if (!fast_simd_supported((fast_simd)words[SIMD]))
        return;
    fast_forced = (fast_tuning){.simd = (fast_simd)words[SIMD],
                                .path = (fast_path)words[PATH],
                                .caches = {(size_t)words[FIRST_CACHE], (size_t)words[SECOND_CACHE]}};
    int extent = words[EXTENT];
    probe job = {{words[AXES], 1, {extent, extent, extent, extent}, .single = words[SINGLE]},
                 bench_points(&(bench_problem){words[AXES], extent})};
    require(job.points <= POOL_VALUES, "the grid is too large");
    job.samples = size_min(size_max((counts ? COUNTED_VALUES : TIMED_VALUES) / job.points, 1), MOST_SAMPLES);
    plan(&job, words[PREDICTS], words[MODES]);
    measure(&job, counts);
    fast_sums_free(job.sums);
    fast_predictor_free(job.predictor);
    free(job.multiplier);
}

int main(int argc, char **argv)
{
    char line[256];
    while (fgets(line, sizeof line, stdin)) {
        answer(line, argc > 1 && strcmp(argv[1], "count") == 0);
        puts("");
        fflush(stdout);
    }
    return 0;
}
