#include "support/save_model.h"
#include "report/describe.h"
#include "report/interrupt.h"
#include "report/report.h"
#include "report/search.h"
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Creates the first of STEM.interrupted-1.npz, -2, ... that does not exist. */
static bool claim_new_name(const char *path, char *name, size_t size)
{
    size_t length = strlen(path);
    if (length > 4 && strcmp(path + length - 4, ".npz") == 0)
        length -= 4;
    for (int number = 1;; number++) {
        snprintf(name, size, "%.*s.interrupted-%d.npz", (int)length, path, number);
        int file = open(name, O_WRONLY | O_CREAT | O_EXCL, 0666);
        if (file >= 0)
            return close(file) == 0;
        if (errno != EEXIST)
            return false;
    }
}

static int summarise(json_t *description, const char *path, const settings *chosen, double start_time)
{
    double seconds = seconds_now() - start_time;
    if (!description)
        return report_error("%s is saved, but there is no memory left to describe it", path);
    if (chosen->json) {
        json_object_set_new(description, "path", json_string(path));
        json_object_set_new(description, "seconds", json_real(seconds));
        return print_json(description);
    }
    if (!chosen->quiet) {
        print_model_summary(description);
        print_search(description);
        printf("%-10s%.3f s\n%-10s%s\n", "time", seconds, "saved", path);
    }
    json_decref(description);
    return EXIT_SUCCESS;
}

int save_and_summarise(const opl_model *model, const char *path, const settings *chosen, double start_time)
{
    char other_name[PATH_MAX + 32];
    bool stopped = interrupted();
    if (stopped && !claim_new_name(path, other_name, sizeof other_name))
        return report_error("%s: %s; the interrupted model could not be kept", other_name, strerror(errno));
    path = stopped ? other_name : path;
    int code = exit_code_of(opl_model_save(model, path));
    if (code != EXIT_SUCCESS) {
        if (stopped)
            unlink(other_name);
        return code;
    }
    code = summarise(model_description(model), path, chosen, start_time);
    if (!stopped)
        return code;
    report_error("interrupted; the best model so far is in %s", path);
    return interrupted_exit_code();
}

int save_partial(const opl_accumulator *statistics, const char *path, const settings *chosen,
                 double start_time)
{
    int code = exit_code_of(opl_accumulator_save(statistics, path));
    return code == EXIT_SUCCESS ? summarise(accumulator_description(statistics), path, chosen, start_time)
                                : code;
}
