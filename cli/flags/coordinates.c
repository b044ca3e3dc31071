/* Reading the positions of a non-uniform axis from the file that a flag names. */
#include "flags/values.h"
#include "report/report.h"
#include "support/files.h"
#include "support/positions.h"
#include <stdlib.h>

/* The index of the array's only axis of more than one entry, or -1. */
static int long_axis(const opl_view *shape)
{
    int found = shape->rank > 0 ? 0 : -1, count = 0;
    for (int a = 0; a < shape->rank; a++)
        if (shape->extents[a] != 1) {
            found = a;
            count++;
        }
    return count <= 1 ? found : -1;
}

static int read_coordinates(opl_source *source, const char *name, opl_coordinates *coordinates)
{
    opl_view shape = opl_source_shape(source);
    int axis = long_axis(&shape);
    if (axis < 0 || shape.extents[axis] == 0 || !holds_positions(shape.type))
        return report_error("%s is not a list of coordinates; give integers, float32 or float64 on one axis, "
                            "slicing it if need be",
                            name);
    double *values = calloc(shape.extents[axis], sizeof *values);
    if (!values)
        return report_error("%s: out of memory", name);
    *coordinates = (opl_coordinates){shape.extents[axis], values};
    return read_along(source, (size_t[OPL_MAX_RANK]){0}, axis, values);
}

/* Without "AXIS=", the file is for the first axis that has none yet. */
const char *parse_coordinates(const flag *self, const char *text)
{
    opl_coordinates *axes = self->target;
    int axis = 0;
    while (axis < OPL_MAX_AXES && axes[axis].count)
        axis++;
    if (text[0] >= '0' && text[0] <= '9' && text[1] == '=') {
        axis = text[0] - '1';
        text += 2;
    }
    if (axis < 0 || axis >= OPL_MAX_AXES || axes[axis].count || !*text)
        return "a file, or 2=FILE for the second space axis, once for each of up to 4 axes";
    opl_source *source = NULL;
    int code = exit_code_of(opl_source_open(text, NULL, &source));
    if (code == EXIT_SUCCESS)
        code = read_coordinates(source, text, &axes[axis]);
    if (code != EXIT_SUCCESS) {
        opl_source_free(source);
        exit(code);
    }
    protect_input(source);
    return NULL;
}
