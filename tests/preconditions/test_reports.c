/* A call outside a precondition is reported, with its function and clause. */
#include "ref/field.h"
#include "ref/kernel.h"
#include "ref/network.h"
#include "tests/support/testing.h"
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void expect_report(void (*call)(void), const char *words)
{
    const char *path = test_path("faults");
    remove(path);
    pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setenv("OPLEARN_TEST_FAULTS", path, 1);
        dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
        call();
        _exit(0);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
    char report[256] = "";
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    assert_non_null(fgets(report, sizeof report, file));
    fclose(file);
    if (!strstr(report, words))
        fail_with("the report is: %s", report);
}

static void scale_by_zero(void)
{
    ref_scaled_input(1, 0, 0);
}

TEST(a_scalar_out_of_range_is_reported)
{
    expect_report(scale_by_zero, "ref_scaled_input was called outside its precondition 'scale': scale > 0");
}

static void average_null(void)
{
    ref_field_mean(NULL, 3);
}

TEST(a_null_array_is_reported)
{
    expect_report(average_null, "ref_field_mean was called outside its precondition 'field'");
}

static void write_over_the_last_weight(void)
{
    double values[7] = {0};
    ref_kernel_point(2, values, values, values + 2, values + 3);
}

TEST(arrays_may_touch_but_not_overlap)
{
    double values[6] = {0};
    ref_kernel_point(2, values, values, values + 2, values + 4);
    expect_report(write_over_the_last_weight, "ref_kernel_point was called outside its precondition 'apart'");
}

#ifdef __SANITIZE_ADDRESS__
static void average_past_the_end(void)
{
    ref_field_mean(test_allocate(3, sizeof(double)), 4);
}

TEST(a_short_array_is_reported)
{
    expect_report(average_past_the_end, "ref_field_mean was called outside its precondition 'field'");
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scalar_out_of_range_is_reported),
        cmocka_unit_test(a_null_array_is_reported),
        cmocka_unit_test(arrays_may_touch_but_not_overlap),
#ifdef __SANITIZE_ADDRESS__
        cmocka_unit_test(a_short_array_is_reported),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
