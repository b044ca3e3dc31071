#include "tests/cli/shell.h"
#include "data/view.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

const char *run_line(int code, const char *line, const char *file, int line_number)
{
    static char output[1 << 14];
    if (!getenv("OPLEARN"))
        fail_at(file, line_number, "set OPLEARN to the command's full path");
    setenv("FOLDER", test_path(""), 1);
    setenv("LINE", line, 1);
    FILE *shell = popen("cd \"$FOLDER\" && oplearn() { \"$OPLEARN\" \"$@\"; } && eval \"$LINE\" 2>&1", "r");
    assert_non_null(shell);
    output[fread(output, 1, sizeof output - 1, shell)] = '\0';
    int status = pclose(shell);
    if (!WIFEXITED(status) || WEXITSTATUS(status) != code)
        fail_at(file, line_number, "%s\nexited with %d, not %d:\n%s", line, WEXITSTATUS(status), code,
                output);
    return output;
}

void expect_words(const char *text, const char *words, const char *file, int line_number)
{
    if (!strstr(text, words))
        fail_at(file, line_number, "\"%s\" is not in:\n%s", words, text);
}

void write_array(const char *name, const double *values, size_t rows, size_t columns)
{
    opl_view view = opl_view_dense(values, OPL_FLOAT64, 2, (size_t[]){rows, columns});
    opl_source *source;
    assert_ok(opl_source_from_view(&view, name, &source));
    assert_ok(opl_file_write(test_path(name), 1, (const char *[]){"x"}, &source, NULL));
    opl_source_free(source);
}

void read_array(const char *name, double *values, size_t rows, size_t columns)
{
    opl_view wanted = opl_view_dense(values, OPL_FLOAT64, 2, (size_t[]){rows, columns}), stored;
    opl_source *source;
    assert_ok(opl_source_open(test_path(name), NULL, &source));
    assert_memory_equal(opl_source_shape(source).extents, wanted.extents, sizeof wanted.extents);
    assert_ok(opl_source_read(source, (size_t[]){0, 0}, wanted.extents, &stored));
    view_copy(&stored, &wanted);
    opl_source_free(source);
}
