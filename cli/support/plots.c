#include "support/plots.h"
#include "report/report.h"
#include "support/files.h"
#include <string.h>
#include <strings.h>

const char *parse_plot_path(const flag *self, const char *text)
{
    *(const char **)self->target = text;
    const char *dot = strrchr(text, '.');
    return dot && (strcasecmp(dot, ".svg") == 0 || strcasecmp(dot, ".png") == 0)
               ? NULL
               : "a name ending in .svg or .png";
}

const char *parse_positions(const flag *self, const char *text)
{
    mesh_positions *mesh = self->target;
    if (mesh->array_count == MOST_POSITION_ARRAYS)
        return "one array, or one for each of up to 3 coordinates";
    mesh->names[mesh->array_count++] = text;
    return NULL;
}

int mesh_positions_open(mesh_positions *mesh, const opl_model *model)
{
    opl_source *sources[MOST_POSITION_ARRAYS];
    for (size_t i = 0; i < mesh->array_count; i++) {
        opl_status status = opl_source_open(mesh->names[i], NULL, &sources[i]);
        if (status != OPL_OK)
            return exit_code_of(status);
        protect_input(sources[i]);
    }
    return exit_code_of(opl_mesh_create(model, mesh->array_count, sources, &mesh->opened));
}

int write_plot(opl_status made, opl_figure *figure, const char *subject, const char *path)
{
    opl_status status = made == OPL_OK ? opl_figure_add_subject(figure, subject) : made;
    if (status == OPL_OK)
        status = opl_figure_write(figure, path);
    opl_figure_free(figure);
    return exit_code_of(status);
}
