#include "support/files.h"
#include "report/describe.h"
#include "report/report.h"
#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

opl_status data_files_open(data_files *files, const char *inputs, const char *outputs, settings *chosen,
                           const char *model_path)
{
    const opl_options *options = &chosen->options;
    *files = (data_files){0};
    opl_status status = model_path ? opl_model_load(model_path, &files->model) : OPL_OK;
    if (status != OPL_OK)
        return status;
    json_auto_t *description = files->model ? model_description(files->model) : NULL;
    const char *trained[2] = {"", ""};
    json_unpack(description, "{s{ss}s{ss}}", "input", "layout", &trained[0], "output", "layout", &trained[1]);
    const char *input_layout = options->layout || !description ? options->layout : trained[0];
    if (!options->layout && !outputs)
        json_unpack(description, "{s{s{ss}}}", "input", "trajectories", "layout", &input_layout);
    const char *output_layout = strcmp(trained[0], trained[1]) == 0 ? input_layout : trained[1];
    status = opl_source_open(inputs, input_layout, &files->inputs);
    if (status == OPL_OK && outputs)
        status = opl_source_open(outputs, options->output_layout ? options->output_layout : output_layout,
                                 &files->outputs);
    if (status == OPL_OK && chosen->parameters)
        status = opl_source_open(chosen->parameters, "n", &files->parameters);
    chosen->options.parameters = files->parameters;
    return status;
}

void data_files_close(data_files *files)
{
    opl_source_free(files->inputs);
    opl_source_free(files->outputs);
    opl_source_free(files->parameters);
    opl_model_free(files->model);
}

static int refuse_overwrite(const char *path)
{
    return report_error("%s is also an input, and would be overwritten; give the output another name", path);
}

enum { MOST_PROTECTED = 3 * OPL_MAX_AXES }; /* the coordinates of both sides, and a mesh's positions */
static opl_source *protected_inputs[MOST_PROTECTED];
static int protected_count;

void protect_input(opl_source *source)
{
    if (source && protected_count < MOST_PROTECTED)
        protected_inputs[protected_count++] = source;
    else
        opl_source_free(source);
}

int check_destination(const char *path, const data_files *files)
{
    for (int i = 0; i < protected_count; i++)
        if (opl_source_uses_file(protected_inputs[i], path))
            return refuse_overwrite(path);
    if ((files->inputs && opl_source_uses_file(files->inputs, path)) ||
        (files->outputs && opl_source_uses_file(files->outputs, path)) ||
        (files->parameters && opl_source_uses_file(files->parameters, path)))
        return refuse_overwrite(path);
    /* A device or a pipe is written in place, whatever its folder. */
    struct stat existing;
    if (stat(path, &existing) == 0 && !S_ISREG(existing.st_mode))
        return S_ISDIR(existing.st_mode) ? report_error("%s is a folder; name a file in it", path)
                                         : EXIT_SUCCESS;
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    const char *folder = dirname(copy);
    if (access(folder, W_OK | X_OK) != 0)
        return report_error("%s: cannot write in the folder %s: %s; create it or choose another", path,
                            folder, strerror(errno));
    return EXIT_SUCCESS;
}

int check_not_same_file(const char *path, const char *input_path)
{
    return same_file(path, input_path) ? refuse_overwrite(path) : EXIT_SUCCESS;
}

bool same_file(const char *path, const char *other_path)
{
    struct stat one, other;
    return stat(path, &one) == 0 && stat(other_path, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}
