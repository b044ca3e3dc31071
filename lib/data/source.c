/* What all sources share. */
#include "data/source.h"
#include "data/view.h"
#include "support/memory.h"
#include <stdlib.h>

static opl_status make_source(const char *name, const opl_view *shape, opl_source **source)
{
    TRY(view_validate(shape, name));
    ALLOCATE(*source, 1);
    (*source)->shape = opl_view_dense(NULL, shape->type, shape->rank, shape->extents);
    return copy_text(name, &(*source)->name);
}

opl_status source_create(const source_kind *kind, void *state, const char *name, const opl_view *shape,
                         opl_source **source)
{
    opl_source *made = NULL;
    opl_status status = make_source(name, shape, &made);
    if (status != OPL_OK) {
        free(made);
        if (kind->release)
            kind->release(state);
        return status;
    }
    made->kind = kind;
    made->state = state;
    *source = made;
    return OPL_OK;
}

void source_imply_layout(opl_source *source, int channel_axis)
{
    static const char others[] = "nxyzt";
    int rank = source->shape.rank;
    if (channel_axis < 0 || rank < 3 || rank > (int)sizeof others)
        return;
    for (int a = 0; a < rank; a++)
        source->layout[a] = (char)(a == channel_axis ? 'c' : others[a - (a > channel_axis)]);
}

opl_view opl_source_shape(const opl_source *source)
{
    return source ? source->shape : (opl_view){0};
}

opl_status opl_source_read(opl_source *source, const size_t *start, const size_t *count, opl_view *part)
{
    REQUIRE(source);
    REQUIRE(start);
    REQUIRE(count);
    REQUIRE(part);
    const opl_view *shape = &source->shape;
    for (int a = 0; a < shape->rank; a++)
        if (start[a] > shape->extents[a] || count[a] > shape->extents[a] - start[a])
            return failure(OPL_ERROR_ARGUMENT, "%s: %zu entries from %zu go past axis %d of the extents %s",
                           source->name, count[a], start[a], a, view_extents_text(shape).text);
    opl_view read = opl_view_dense(NULL, shape->type, shape->rank, count);
    if (view_elements(&read) > 0)
        TRY(source->kind->read(source, start, count, &read));
    *part = read;
    return OPL_OK;
}

void opl_source_free(opl_source *source)
{
    if (!source)
        return;
    if (source->kind->release)
        source->kind->release(source->state);
    json_decref(source->labels);
    free(source->name);
    free(source);
}
