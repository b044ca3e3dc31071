#include "figures/mesh.h"
#include "data/source.h"
#include "data/view.h"
#include "model/model.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* If two axes are as long as the mesh, they are taken to be in the order of the data's. */
static bool find_axes(position_array *array, const opl_mesh *mesh, bool nodes_come_first)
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
    return array->node_axis >= 0 && shape.type != OPL_FLOAT16 && shape.type != OPL_BOOL &&
           shape.type != OPL_COMPLEX128;
}

opl_status opl_mesh_create(const opl_model *model, size_t count, opl_source *const *positions,
                           opl_mesh **mesh)
{
    REQUIRE(model);
    REQUIRE(positions);
    REQUIRE(mesh);
    if (count < 1 || count > MOST_COORDINATES)
        return failure(OPL_ERROR_ARGUMENT,
                       "--positions takes one array, or one for each of up to 3 coordinates");
    const side *meshed = &model->sides[model->sides[SIDE_OUTPUT].shape.is_mesh ? SIDE_OUTPUT : SIDE_INPUT];
    const char *from_nodes = strchr(meshed->layout, 'p');
    if (!from_nodes)
        return failure(
            OPL_ERROR_ARGUMENT,
            "--positions is for a mesh, but this model has no p in its layouts; leave it out, or for the "
            "points of a grid give --coordinates");
    opl_mesh found = {.array_count = count, .nodes = (size_t)meshed->shape.extents[0]};
    for (size_t i = 0; i < count; i++) {
        REQUIRE(positions[i]);
        position_array *array = &found.arrays[i];
        array->source = positions[i];
        if (!find_axes(array, &found, strchr(from_nodes, 'n') != NULL))
            return failure(
                OPL_ERROR_DATA,
                "%s is not the positions of %zu nodes; give integers, float32 or float64 as (%zu, 2 "
                "or 3), or repeat --positions with one coordinate each time",
                array->source->name, found.nodes, found.nodes);
        int axis = array->coordinate_axis;
        found.coordinates += axis < 0 ? 1 : opl_source_shape(array->source).extents[axis];
    }
    opl_mesh *made;
    ALLOCATE(made, 1);
    *made = found;
    *mesh = made;
    return OPL_OK;
}

void opl_mesh_free(opl_mesh *mesh)
{
    free(mesh);
}

/* Reads every node, at the entries `start` of the other axes. */
static opl_status read_nodes(const position_array *array, const size_t *start, double *values)
{
    opl_view box = opl_source_shape(array->source), part;
    for (int a = 0; a < box.rank; a++)
        box.extents[a] = a == array->node_axis ? box.extents[a] : 1;
    TRY(opl_source_read(array->source, start, box.extents, &part));
    opl_view doubles = opl_view_dense(values, OPL_FLOAT64, box.rank, box.extents);
    view_copy(&part, &doubles);
    for (size_t node = 0; node < box.extents[array->node_axis]; node++)
        if (!(fabs(values[node]) < 1e150))
            return failure(OPL_ERROR_DATA,
                           "%s has %g as a position of node %zu; give every node a finite one",
                           array->source->name, values[node], node);
    return OPL_OK;
}

opl_status mesh_read(const opl_mesh *mesh, size_t sample, size_t count, double *values)
{
    for (size_t k = 0; k < mesh->coordinates; k++) {
        const position_array *array = &mesh->arrays[mesh->array_count == 1 ? 0 : k];
        size_t start[OPL_MAX_RANK] = {0};
        if (array->coordinate_axis >= 0)
            start[array->coordinate_axis] = k;
        if (array->sample_axis >= 0) {
            size_t given = opl_source_shape(array->source).extents[array->sample_axis];
            if (given != count)
                return failure(
                    OPL_ERROR_DATA,
                    "%s has positions for %zu samples, but the data has %zu; slice it as the data is",
                    array->source->name, given, count);
            start[array->sample_axis] = sample;
        }
        TRY(read_nodes(array, start, values + k * mesh->nodes));
    }
    return OPL_OK;
}
