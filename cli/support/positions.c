#include "support/positions.h"
#include "report/describe.h"
#include "report/report.h"
#include "support/files.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool holds_positions(opl_type type)
{
    return type != OPL_FLOAT16 && type != OPL_BOOL && type != OPL_COMPLEX128;
}

static double number_of(opl_type type, const void *entry)
{
    union {
        double f8;
        float f4;
        int8_t i1;
        int16_t i2;
        int32_t i4;
        int64_t i8;
        uint8_t u1;
        uint16_t u2;
        uint32_t u4;
        uint64_t u8;
    } as = {0};
    memcpy(&as, entry, opl_type_size(type));
    const double values[] = {
        [OPL_FLOAT64] = as.f8, [OPL_FLOAT32] = as.f4,       [OPL_INT8] = as.i1,  [OPL_INT16] = as.i2,
        [OPL_INT32] = as.i4,   [OPL_INT64] = (double)as.i8, [OPL_UINT8] = as.u1, [OPL_UINT16] = as.u2,
        [OPL_UINT32] = as.u4,  [OPL_UINT64] = (double)as.u8};
    return values[type];
}

int read_along(opl_source *source, const size_t *start, int axis, double *values)
{
    opl_view shape = opl_source_shape(source), part;
    for (int a = 0; a < shape.rank; a++)
        shape.extents[a] = a == axis ? shape.extents[a] : 1;
    opl_status status = opl_source_read(source, start, shape.extents, &part);
    for (size_t j = 0; status == OPL_OK && j < shape.extents[axis]; j++)
        values[j] = number_of(part.type, (const char *)part.data + (ptrdiff_t)j * part.strides[axis]);
    return exit_code_of(status);
}

const char *parse_positions(const flag *self, const char *text)
{
    mesh_positions *mesh = self->target;
    if (mesh->array_count == MOST_COORDINATES)
        return "one array, or one for each of up to 3 coordinates";
    mesh->arrays[mesh->array_count++].name = text;
    return NULL;
}

/* If two axes are as long as the mesh, they are taken to be in the order of the data's. */
static bool find_axes(position_array *array, const mesh_positions *mesh, bool nodes_come_first)
{
    opl_view shape = opl_source_shape(array->source);
    array->node_axis = array->coordinate_axis = array->sample_axis = -1;
    for (int a = 0; a < shape.rank; a++)
        if (shape.extents[a] == mesh->nodes && (array->node_axis < 0 || !nodes_come_first))
            array->node_axis = a;
    for (int a = shape.rank - 1; a >= 0; a--) {
        size_t extent = shape.extents[a];
        if (a == array->node_axis || extent == 1)
            continue;
        if (mesh->array_count == 1 && array->coordinate_axis < 0 && extent <= MOST_COORDINATES)
            array->coordinate_axis = a;
        else if (array->sample_axis < 0)
            array->sample_axis = a;
        else
            return false;
        if (extent == 0)
            return false;
    }
    return array->node_axis >= 0 && holds_positions(shape.type);
}

int mesh_positions_open(mesh_positions *mesh, const opl_model *model)
{
    json_auto_t *description = model_description(model);
    if (!description)
        return report_error("out of memory");
    const json_t *side = json_object_get(description, "output");
    side = strchr(text_at(side, "layout"), 'p') ? side : json_object_get(description, "input");
    const char *layout = text_at(side, "layout"), *nodes = strchr(layout, 'p');
    if (!nodes) {
        report_error(
            "--positions is for a mesh, but this model has no p in its layouts; leave it out, or for the "
            "points of a grid give --coordinates");
        return EXIT_USAGE;
    }
    mesh->nodes = (size_t)json_integer_value(json_array_get(json_object_get(side, "grid"), 0));
    for (position_array *array = mesh->arrays; array < mesh->arrays + mesh->array_count; array++) {
        opl_status status = opl_source_open(array->name, NULL, &array->source);
        if (status != OPL_OK)
            return exit_code_of(status);
        protect_input(array->source);
        if (!find_axes(array, mesh, strchr(nodes, 'n') != NULL))
            return report_error(
                "%s is not the positions of %zu nodes; give integers, float32 or float64 as (%zu, 2 "
                "or 3), or repeat --positions with one coordinate each time",
                array->name, mesh->nodes, mesh->nodes);
        int axis = array->coordinate_axis;
        mesh->coordinates += axis < 0 ? 1 : opl_source_shape(array->source).extents[axis];
    }
    return EXIT_SUCCESS;
}

int mesh_positions_read(const mesh_positions *mesh, size_t sample, size_t count, double *values)
{
    for (size_t k = 0; k < mesh->coordinates; k++, values += mesh->nodes) {
        const position_array *array = &mesh->arrays[mesh->array_count == 1 ? 0 : k];
        size_t start[OPL_MAX_RANK] = {0};
        if (array->coordinate_axis >= 0)
            start[array->coordinate_axis] = k;
        if (array->sample_axis >= 0) {
            size_t given = opl_source_shape(array->source).extents[array->sample_axis];
            if (given != count)
                return report_error(
                    "%s has positions for %zu samples, but the data has %zu; slice it as the data is",
                    array->name, given, count);
            start[array->sample_axis] = sample;
        }
        int code = read_along(array->source, start, array->node_axis, values);
        if (code != EXIT_SUCCESS)
            return code;
        for (size_t node = 0; node < mesh->nodes; node++)
            if (!(fabs(values[node]) < 1e150))
                return report_error("%s has %g as a position of node %zu; give every node a finite one",
                                    array->name, values[node], node);
    }
    return EXIT_SUCCESS;
}
