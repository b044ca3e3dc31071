#include "tests/support/testing.h"
#include <ftw.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char current_case[160];

void fail_at(const char *file, int line, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    fprintf(stderr, "%s:%d: ", file, line);
    vfprintf(stderr, format, values);
    fprintf(stderr, "%s\n", current_case);
    va_end(values);
    _fail(file, line);
    abort();
}

void expect_status(opl_status actual, opl_status expected, const char *words, const char *file, int line)
{
    if (actual != expected || !strstr(opl_last_error(), words))
        fail_at(file, line, "expected status %d \"%s\", got %d \"%s\"", expected, words, actual,
                actual == OPL_OK ? "" : opl_last_error());
}

void expect_near(double actual, double expected, double tolerance, const char *what, const char *file,
                 int line)
{
    if (!(fabs(actual - expected) <= tolerance))
        fail_at(file, line, "%s is %.17g, which is %.3g from %.17g; the tolerance is %.3g", what, actual,
                fabs(actual - expected), expected, tolerance);
}

void expect_at_most(double actual, double limit, const char *what, const char *file, int line)
{
    if (!(actual <= limit))
        fail_at(file, line, "%s is %.17g, above %.17g", what, actual, limit);
}

int test_cases(int usual)
{
    const char *effort = getenv("OPLEARN_TEST_EFFORT");
    return (int)fmax(1, round(usual * (effort ? strtod(effort, NULL) : 1)));
}

random_stream test_case(const char *name, int index)
{
    const char *text = getenv("OPLEARN_TEST_SEED");
    uint64_t seed = text ? strtoull(text, NULL, 10) : 1;
    snprintf(current_case, sizeof current_case, " [%s, case %d, OPLEARN_TEST_SEED=%" PRIu64 "]", name, index,
             seed);
    return random_start(seed, name, (uint64_t)index);
}

void *test_allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        fail_with("no memory for %zu elements", count);
    return memory;
}

enum { PATH_BYTES = 512, MOST_PATHS = 256 };
static char folder[PATH_BYTES / 2];
static pid_t folder_owner;

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static void remove_folder(void)
{
    if (getpid() == folder_owner)
        nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *test_path(const char *name)
{
    static char paths[MOST_PATHS][PATH_BYTES];
    if (!*folder) {
        const char *parent = getenv("TMPDIR");
        snprintf(folder, sizeof folder, "%s/oplearn-test-XXXXXX", parent ? parent : "/tmp");
        if (!mkdtemp(folder))
            fail_with("cannot make %s", folder);
        folder_owner = getpid();
        atexit(remove_folder);
    }
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    for (int i = 0; i < MOST_PATHS; i++)
        if (!*paths[i] || strcmp(paths[i], path) == 0)
            return memcpy(paths[i], path, sizeof path);
    fail_with("more than %d test paths", MOST_PATHS);
}
