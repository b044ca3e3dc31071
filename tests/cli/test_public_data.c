/* Test errors on public data sets, against figures computed independently with NumPy. */
#include "tests/cli/shell.h"
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void expect_error(const char *training, const char *options, const char *test, double expected)
{
    const char *folder = getenv("OPLEARN_DATA");
    if (!folder || access(folder, R_OK) != 0)
        skip();
    char line[1024];
    snprintf(line, sizeof line,
             "cd \"$OPLEARN_DATA\" && m=$FOLDER/m.npz && oplearn fit %s %s -o $m --quiet && oplearn check $m "
             "%s --quiet && "
             "oplearn eval $m %s | sed -n 's/^relative_l2//p'",
             training, options, training, test);
    assert_near(strtod(run_ok(line), NULL), expected, 1e-6);
}

TEST(mirror)
{
    expect_error("mirror/u_100mV_train.npy mirror/y_100mV_train.npy", "--layout xcnn",
                 "mirror/u_100mV_test.npy mirror/y_100mV_test.npy", 0.056244);
}

#define DARCY(name) "darcy/darcy_" name ".npz:x darcy/darcy_" name ".npz:y"

TEST(darcy)
{
    expect_error(DARCY("train_16"), "", DARCY("test_16"), 0.587173);
    expect_error(DARCY("train_16"), "", DARCY("test_32"), 0.573015);
    expect_error(DARCY("train_16"), "--bias", DARCY("test_16"), 0.318588);
    expect_error(DARCY("train_16"), "--bias", DARCY("test_32"), 0.309200);
}

#define BURGERS(name) "burgers/burgers_" name "_16.npz:x 'burgers/burgers_" name "_16.npz:y[:, -1]'"

TEST(burgers)
{
    expect_error(BURGERS("train"), "", BURGERS("test"), 0.372323);
    expect_error(BURGERS("train"), "--backend ref", BURGERS("test"), 0.372323);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(mirror), cmocka_unit_test(darcy),
                                       cmocka_unit_test(burgers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
