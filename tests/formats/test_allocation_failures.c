/* Each of our allocations, and a share of those that Jansson makes for us, fails in turn. The call must
 * report it or give the usual result, and leave no memory or file open. The linker routes the allocations here. */
#include "tests/formats/tour.h"
#include <fcntl.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_LIVE_BLOCKS = 1 << 13, JANSSON_SHARE = 7 };

static bool watching, parsing;
static size_t calls, jansson_calls, failing_call, live_count;
static void *live[MOST_LIVE_BLOCKS];

static bool must_fail(void)
{
    return watching && !parsing && ++calls == failing_call;
}

static void *remember(void *block)
{
    if (watching && block) {
        if (live_count == MOST_LIVE_BLOCKS)
            abort();
        live[live_count++] = block;
    }
    return block;
}

static void forget(const void *block)
{
    for (size_t i = live_count; i > 0; i--)
        if (live[i - 1] == block) {
            live[i - 1] = live[--live_count];
            return;
        }
}

#define WRAP(name) __typeof__(name) real_##name __asm__("__real_" #name), our_##name __asm__("__wrap_" #name)
WRAP(malloc);
WRAP(calloc);
WRAP(realloc);
WRAP(aligned_alloc);
WRAP(free);
WRAP(json_loads);

void *our_malloc(size_t size)
{
    return must_fail() ? NULL : remember(real_malloc(size));
}

void *our_calloc(size_t count, size_t size)
{
    return must_fail() ? NULL : remember(real_calloc(count, size));
}

void *our_aligned_alloc(size_t alignment, size_t size)
{
    return must_fail() ? NULL : remember(real_aligned_alloc(alignment, size));
}

void *our_realloc(void *block, size_t size)
{
    if (must_fail())
        return NULL;
    forget(block);
    return remember(real_realloc(block, size));
}

void our_free(void *block)
{
    forget(block);
    real_free(block);
}

static void *jansson_malloc(size_t size)
{
    return ++jansson_calls % JANSSON_SHARE == 0 ? our_malloc(size) : remember(real_malloc(size));
}

/* Jansson's parser drops characters when an allocation fails, so its own are left alone. */
json_t *our_json_loads(const char *text, size_t flags, json_error_t *error)
{
    parsing = true;
    json_t *parsed = real_json_loads(text, flags, error);
    parsing = false;
    return parsed;
}

static int open_descriptors(void)
{
    int count = 0;
    for (int descriptor = 0; descriptor < 32; descriptor++)
        count += fcntl(descriptor, F_GETFD) != -1;
    return count;
}

static void fail_each_allocation(tour_route route, const char *argument, const opl_options *options)
{
    const tour plan = {sample_fields(12), *options, argument, .stem = test_path("written")};
    double usual, digest;
    assert_ok(tour_take(route, &plan, &usual));
    int descriptors = open_descriptors();
    size_t reported = 0;
    for (failing_call = calls = 1; calls >= failing_call - 1; failing_call++) {
        unlink(plan.stem); /* replacing it would wait for the disk */
        calls = jansson_calls = live_count = 0;
        watching = true;
        opl_status status = tour_take(route, &plan, &digest);
        watching = false;
        reported += status == OPL_ERROR_MEMORY;
        if (status != OPL_ERROR_MEMORY && (status != OPL_OK || digest != usual))
            fail_with("%s, allocation %zu: status %d, %s", argument, failing_call, status,
                      status == OPL_OK ? "but another result" : opl_last_error());
        if (live_count > 0 || open_descriptors() != descriptors)
            fail_with("%s, allocation %zu: %zu blocks or a file leaked", argument, failing_call, live_count);
    }
    assert_true(reported > 10);
}

static const opl_options plain = {.size = sizeof plain, .threads = 1};

TEST(reading_each_format)
{
    for (const char *const *name = fixture_names; *name; name++)
        fail_each_allocation(tour_of_reading, *name, &plain);
    fail_each_allocation(tour_of_reading, sample_file("a.csv", 3), &plain);
}

TEST(reading_patterns_and_channels)
{
    sample_file("part1.npz", 3);
    sample_file("part2.npz", 2);
    fail_each_allocation(tour_of_reading, test_path("part*.npz:y,y"), &plain);
}

TEST(writing_each_format)
{
    static const char *const names[] = {"a.npy", "a.npz", "a.h5", "a.nc", "a.mat", "a.csv"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (sample_file(names[i], 1))
            fail_each_allocation(tour_of_writing, names[i] + 2, &plain);
    fail_each_allocation(tour_of_an_evaluation, "csv",
                         &(opl_options){sizeof plain, .threads = 1, .layout = "nxc"});
    fail_each_allocation(tour_of_an_evaluation, "npz",
                         &(opl_options){sizeof plain, .threads = 1, .layout = "nnc"});
}

TEST(each_kind_of_model)
{
    for (int i = 0; model_choices[i].size; i++)
        fail_each_allocation(tour_of_a_model, (char[]){'#', (char)('a' + i), '\0'}, &model_choices[i]);
    const opl_options kernel = {.size = sizeof kernel,
                                .threads = 1,
                                .map = OPL_MAP_KERNEL,
                                .kernel = OPL_KERNEL_MATERN,
                                .length_scale = 1,
                                .norm = 1,
                                .ridge = 0.1};
    fail_each_allocation(tour_of_error_bands, "bands", &plain);
    fail_each_allocation(tour_of_error_bands, "bands of a kernel", &kernel);
}

TEST(an_automatic_fit)
{
    const opl_options search = {.size = sizeof search,
                                .threads = 1,
                                .automatic = 1,
                                .effort = 1e-3,
                                .coverage = 0.5,
                                .map = OPL_MAP_LINEAR};
    fail_each_allocation(tour_of_a_search, "search", &search);
}

TEST(streaming_statistics)
{
    fail_each_allocation(tour_of_statistics, "statistics", &model_choices[0]);
}

TEST(transforms)
{
    fail_each_allocation(tour_of_a_transform, "transform", &plain);
    fail_each_allocation(tour_of_a_transform, "the reference's transform",
                         &(opl_options){sizeof plain, OPL_BACKEND_REF, .threads = 1});
}

TEST(generated_problems)
{
    fail_each_allocation(tour_of_a_problem, "heat", &plain);
    fail_each_allocation(tour_of_darcy_flow, "darcy", &plain);
    fail_each_allocation(tour_of_trajectories, "trajectories", &plain);
}

TEST(diagnoses_and_bounds)
{
    const opl_options coded = {
        .size = sizeof coded, .threads = 1, .basis = {1, {OPL_BASIS_PCA}}, .modes = {1, {2}}};
    fail_each_allocation(tour_of_a_diagnosis, "diagnosis", &plain);
    fail_each_allocation(tour_of_a_diagnosis, "diagnosis of a basis", &coded);
    fail_each_allocation(tour_of_advice, "advice", &plain);
    fail_each_allocation(tour_of_the_theory, "bounds", &plain);
}

int main(void)
{
    json_set_alloc_funcs(jansson_malloc, our_free);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reading_each_format),  cmocka_unit_test(reading_patterns_and_channels),
        cmocka_unit_test(writing_each_format),  cmocka_unit_test(each_kind_of_model),
        cmocka_unit_test(streaming_statistics), cmocka_unit_test(generated_problems),
        cmocka_unit_test(diagnoses_and_bounds), cmocka_unit_test(an_automatic_fit),
        cmocka_unit_test(transforms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
