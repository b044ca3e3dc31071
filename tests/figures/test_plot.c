/* Figures through gnuplot: names stay text, odd data still draws, and a failure keeps the earlier picture. */
#include "figures/plot/figure.h"
#include "tests/support/testing.h"
#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>

static const double x[] = {1, 2, 4}, y[] = {3, NAN, 0}, flat[] = {2, 2, 2};

static const char *contents(const char *path)
{
    static char text[1 << 20];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

static size_t occurrences(const char *text, const char *word)
{
    size_t count = 0;
    while ((text = strstr(text, word))) {
        text += strlen(word);
        count++;
    }
    return count;
}

static opl_status plot_write(const plot_figure *plot, const char *path)
{
    opl_figure *figure = NULL;
    assert_ok(figure_keep(plot, &figure));
    opl_status status = opl_figure_write(figure, path);
    opl_figure_free(figure);
    return status;
}

TEST(names_are_drawn_as_they_are)
{
    static const char *const cases[][2] = {
        {"`echo a`", "`echo a`"},
        {"a\"; exit; \"b", "a\"; exit; \"b"},
        {"it's c:\\new\\", "it's c:\\new\\"},
        {"x_1^2 @a {b}", "x_1^2 @a {b}"},
        {"100%s %n 07", "100%s %n 07"},
        {"a\nexit", "a?exit"},
        {"<b>&amp;", "&lt;b>&amp;amp;"},
        {"&#x", "&amp;\342\200\213#x"},
        {"γ.npz", "γ.npz"},
        {"a\377b", "a?b"},
    };
    const char *path = test_path("it's \"a\" `name`.svg");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *name = cases[i][0];
        plot_series bars = {PLOT_BARS, name, 1, .y = flat, .names = &name};
        plot_panel panel = {name, name, name, .series = &bars, .series_count = 1};
        assert_ok(plot_write(&(plot_figure){name, &panel, 1, 1}, path));
        /* Two titles, two axes, the legend and the tick. */
        if (occurrences(contents(path), cases[i][1]) < 6)
            fail_with("%s is not drawn as text everywhere", name);
    }
}

TEST(every_style_draws_flat_missing_and_empty_data)
{
    plot_series series[(PLOT_IMAGE + 1) * 3];
    plot_panel panels[COUNT_OF(series)];
    for (size_t i = 0; i < COUNT_OF(series); i++) {
        series[i] = (plot_series){(plot_style)(i / 3), "label",  i % 3 == 2 ? 0 : 3, 1, x,
                                  i % 3 ? y : flat,    .low = y, .high = x};
        panels[i] = (plot_panel){
            "panel",          "x", "y", i / 3 < PLOT_BARS, i / 3 < PLOT_IMAGE, .series = &series[i],
            .series_count = 1};
    }
    const char *path = test_path("styles.svg");
    assert_ok(plot_write(&(plot_figure){NULL, panels, COUNT_OF(panels), 3}, path));
    assert_int_equal(occurrences(contents(path), ">panel<"), COUNT_OF(panels));
}

TEST(a_failure_keeps_the_earlier_picture)
{
    plot_series line = {PLOT_LINE, "line", 3, .x = x, .y = x};
    plot_figure figure = {NULL, &(plot_panel){.series = &line, .series_count = 1}, 1, 1};
    const char *path = test_path("kept.PNG");
    assert_ok(plot_write(&figure, path));
    assert_int_equal(plot_write(&figure, test_path("absent/plot.png")), OPL_ERROR_FILE);

    const char *usual = getenv("PATH");
    char *search_path = strdup(usual ? usual : "");
    setenv("PATH", test_path(""), 1);
    opl_status without = plot_write(&figure, path);
    FILE *broken = fopen(test_path("gnuplot"), "w");
    assert_non_null(broken);
    fputs("#!/bin/sh\necho half a picture\nexit 1\n", broken);
    fclose(broken);
    chmod(test_path("gnuplot"), 0700);
    opl_status with_broken = plot_write(&figure, path);
    setenv("PATH", search_path, 1);
    free(search_path);

    assert_int_equal(without, OPL_ERROR_UNSUPPORTED);
    assert_int_equal(with_broken, OPL_ERROR_FILE);
    assert_memory_equal(contents(path), "\211PNG", 4);
}

static void reap_children(int signal_number __attribute__((unused)))
{
    int cause = errno;
    while (waitpid(-1, NULL, WNOHANG) > 0)
        continue;
    errno = cause;
}

/* gnuplot's exit status is then lost, and waiting for it is interrupted. */
TEST(a_host_may_reap_or_ignore_its_children)
{
    plot_series line = {PLOT_LINE, "line", 3, .x = x, .y = x};
    plot_panel panel = {.series = &line, .series_count = 1};
    plot_panel refused[] = {panel,
                            {.log_y = true, .series = &line, .series_count = 1, .low = -2, .high = -1}};
    const char *path = test_path("reaped.svg");
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = reap_children}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 1000}, {0, 1000}}, NULL);
    for (int ignores = 0; ignores < 2; ignores++) {
        sigaction(SIGCHLD, &(struct sigaction){.sa_handler = ignores ? SIG_IGN : reap_children}, NULL);
        remove(path);
        assert_ok(plot_write(&(plot_figure){"whole", &panel, 1, 1}, path));
        assert_fails(plot_write(&(plot_figure){"half", refused, 2, 2}, path), OPL_ERROR_FILE,
                     "could not draw");
        assert_int_equal(occurrences(contents(path), "whole"), 1);
    }
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    signal(SIGCHLD, SIG_DFL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_drawn_as_they_are),
        cmocka_unit_test(every_style_draws_flat_missing_and_empty_data),
        cmocka_unit_test(a_failure_keeps_the_earlier_picture),
        cmocka_unit_test(a_host_may_reap_or_ignore_its_children),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
