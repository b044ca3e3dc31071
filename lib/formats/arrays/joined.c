#include "formats/arrays/joined.h"
#include "formats/arrays/joined_labels.h"
#include <stdlib.h>

typedef struct {
    stored_array *open; /* or NULL */
    size_t first;       /* where the part starts on the joined axis */
} part_slot;

typedef struct {
    stored_array base;
    part_list parts;
    join_rule rule;
    const char *name;
    part_slot *slots; /* one more than there are parts, to mark the end */
    size_t latest;    /* the part opened last */
    bool has_plan;
    reading_plan plan;
    size_t samples_per_read;
    scratch values;
} joined;

static opl_view with_new_axis(const opl_view *view, int axis)
{
    opl_view wider = *view;
    for (int a = wider.rank++; a > axis; a--) {
        wider.extents[a] = wider.extents[a - 1];
        wider.strides[a] = wider.strides[a - 1];
    }
    wider.extents[axis] = 1;
    wider.strides[axis] = 0;
    return wider;
}

/* `entries` as a part sees them: `count` from `start` on the joined axis, which stacked parts lack. */
static box box_in_part(const joined *array, const box *entries, size_t start, size_t count)
{
    box inner = *entries;
    inner.start[array->rule.axis] = start;
    inner.count[array->rule.axis] = count;
    if (!array->rule.stacked)
        return inner;
    inner.rank--;
    for (int a = array->rule.axis; a < inner.rank; a++) {
        inner.start[a] = entries->start[a + 1];
        inner.count[a] = entries->count[a + 1];
        inner.step[a] = entries->step[a + 1];
    }
    return inner;
}

static size_t part_extent(const joined *array, size_t index)
{
    return array->slots[index + 1].first - array->slots[index].first;
}

/* How many of the planned entries lie before `position` on the joined axis. */
static size_t planned_before(const joined *array, size_t position)
{
    const box *planned = &array->plan.entries;
    int axis = array->rule.axis;
    size_t distance = position - size_min(position, planned->start[axis]);
    return size_min(planned->count[axis], divide_up(distance, planned->step[axis]));
}

/* A part hears only of the entries that will be read from it, since its others may be missing. */
static opl_status pass_on_plan(joined *array, size_t index)
{
    const box *planned = &array->plan.entries;
    int axis = array->rule.axis;
    size_t first = array->slots[index].first, before = planned_before(array, first);
    size_t count = planned_before(array, array->slots[index + 1].first) - before;
    if (count == 0)
        return OPL_OK;
    size_t start = planned->start[axis] + before * planned->step[axis] - first;
    unsigned axes = array->plan.sample_axes, below = axes & ((1u << axis) - 1);
    reading_plan inner = {box_in_part(array, planned, start, count),
                          array->rule.stacked ? below | axes >> (axis + 1) << axis : axes};
    stored_array *part = array->slots[index].open;
    return part->kind->expect(part, &inner, &array->samples_per_read);
}

static opl_status open_part(joined *array, size_t index)
{
    if (!array->rule.channels) {
        array_free(array->slots[array->latest].open);
        array->slots[array->latest].open = NULL;
    }
    array->latest = index;
    return array->parts.open(array->parts.context, index, &array->slots[index].open);
}

/* Whether a part's extents agree on all but the joined axis. If so, *extent is its extent on that one. */
static bool part_fits(const joined *array, const opl_view *part, size_t *extent)
{
    const opl_view *whole = &array->base.shape;
    if (part->rank + array->rule.stacked != whole->rank)
        return false;
    opl_view shape = array->rule.stacked ? with_new_axis(part, array->rule.axis) : *part;
    for (int a = 0; a < whole->rank; a++)
        if (a != array->rule.axis && shape.extents[a] != whole->extents[a])
            return false;
    *extent = shape.extents[array->rule.axis];
    return true;
}

static opl_status ensure_open(joined *array, size_t index)
{
    part_slot *slot = &array->slots[index];
    if (slot->open)
        return OPL_OK;
    TRY(open_part(array, index));
    size_t extent;
    opl_type type = array->base.shape.type;
    if (part_fits(array, &slot->open->shape, &extent) && extent == part_extent(array, index) &&
        (slot->open->shape.type == type || type == OPL_FLOAT64))
        return array->has_plan ? pass_on_plan(array, index) : OPL_OK;
    array_free(slot->open);
    slot->open = NULL;
    return failure(OPL_ERROR_FILE, "%s: %s changed while it was being read; wait until it is written",
                   array->name, array->parts.label(array->parts.context, index));
}

static size_t part_holding(const joined *array, size_t entry)
{
    size_t low = 0, high = array->parts.count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (array->slots[middle].first <= entry)
            low = middle;
        else
            high = middle;
    }
    return low;
}

/* Views as much of the box as one part holds, starting `done` entries along the joined axis. */
static opl_status read_from_part(joined *array, const box *entries, size_t done, opl_view *read)
{
    int axis = array->rule.axis;
    size_t step = entries->step[axis], entry = entries->start[axis] + done * step;
    size_t index = part_holding(array, entry), start = entry - array->slots[index].first;
    size_t count = size_min(entries->count[axis] - done, (part_extent(array, index) - start - 1) / step + 1);
    TRY(ensure_open(array, index));
    box inner = box_in_part(array, entries, start, count);
    stored_array *part = array->slots[index].open;
    TRY(part->kind->read(part, &inner, read));
    if (array->rule.stacked)
        *read = with_new_axis(read, axis);
    return OPL_OK;
}

static opl_status read_joined(stored_array *base, const box *entries, opl_view *part)
{
    joined *array = (joined *)base;
    int axis = array->rule.axis;
    opl_view read;
    for (size_t done = 0; done < entries->count[axis]; done += read.extents[axis]) {
        TRY(read_from_part(array, entries, done, &read));
        if (read.extents[axis] == entries->count[axis] && read.type == base->shape.type) {
            *part = read;
            return OPL_OK;
        }
        TRY(box_reserve(entries, base->shape.type, &array->values, part));
        size_t start[OPL_MAX_RANK] = {0};
        start[axis] = done;
        opl_view to = view_part(part, start, read.extents);
        view_copy(&read, &to);
    }
    return OPL_OK;
}

static opl_status expect_joined(stored_array *base, const reading_plan *plan, size_t *samples_per_read)
{
    joined *array = (joined *)base;
    if (array->rule.guessed && !(plan->sample_axes >> array->rule.axis & 1))
        return failure(OPL_ERROR_DATA,
                       "%s: the files were joined along axis %d, which does not count samples; give the "
                       "--layout when naming them",
                       array->name, array->rule.axis);
    array->plan = *plan;
    array->has_plan = true;
    array->samples_per_read = *samples_per_read;
    for (size_t index = 0; index < array->parts.count; index++)
        if (array->slots[index].open)
            TRY(pass_on_plan(array, index));
    *samples_per_read = array->samples_per_read;
    return OPL_OK;
}

static void release_joined(stored_array *base)
{
    joined *array = (joined *)base;
    for (size_t index = 0; array->slots && index < array->parts.count; index++)
        array_free(array->slots[index].open);
    free(array->slots);
    free(array->values.data);
    array->parts.release(array->parts.context);
}

static opl_status adopt_shape(joined *array, const opl_view *first)
{
    int rank = first->rank + array->rule.stacked;
    if (array->rule.axis < 0)
        array->rule.axis += rank;
    if (rank > OPL_MAX_RANK || array->rule.axis < 0 || array->rule.axis >= rank)
        return failure(OPL_ERROR_DATA, "%s: arrays of shape %s cannot be joined into one of 1 to %d axes",
                       array->name, view_extents_text(first).text, OPL_MAX_RANK);
    array->base.shape = array->rule.stacked ? with_new_axis(first, array->rule.axis) : *first;
    return OPL_OK;
}

/* Opens each part once, to learn the joined shape and labels. */
static opl_status measure_parts(joined *array, label_join *labels)
{
    const part_list *parts = &array->parts;
    opl_view *whole = &array->base.shape;
    ALLOCATE(array->slots, parts->count + 1);
    TRY(open_part(array, 0));
    opl_view first = array->slots[0].open->shape;
    TRY(adopt_shape(array, &first));
    for (size_t index = 0, extent; index < parts->count; index++) {
        if (index > 0)
            TRY(open_part(array, index));
        TRY(text_list_add_all(&array->base.other_files, &array->slots[index].open->other_files));
        const opl_view *shape = &array->slots[index].open->shape;
        if (!part_fits(array, shape, &extent) ||
            __builtin_add_overflow(array->slots[index].first, extent, &array->slots[index + 1].first))
            return failure(OPL_ERROR_DATA, "%s: %s has shape %s but %s has %s; they must agree%s",
                           array->name, parts->label(parts->context, 0), view_extents_text(&first).text,
                           parts->label(parts->context, index), view_extents_text(shape).text,
                           array->rule.stacked ? "" : " except on the first n axis of --layout");
        TRY(label_join_add(labels, index, array->slots[index].open->labels));
        /* A writer's last file is the likeliest to be unfinished. */
        array->base.unwritten = array->slots[index].open->unwritten;
        if (shape->type != whole->type)
            whole->type = OPL_FLOAT64;
    }
    whole->extents[array->rule.axis] = array->slots[parts->count].first;
    *whole = opl_view_dense(NULL, whole->type, whole->rank, whole->extents);
    return view_validate(whole, array->name);
}

opl_status joined_open(const part_list *parts, const join_rule *rule, const char *name, stored_array **array)
{
    static const array_kind kind = {read_joined, expect_joined, release_joined};
    joined *made = array_create(&kind, sizeof *made, &(opl_view){0});
    if (!made) {
        parts->release(parts->context);
        return OPL_ERROR_MEMORY;
    }
    made->parts = *parts;
    made->rule = *rule;
    made->name = name;
    label_join labels = {&made->parts, &made->rule, name};
    opl_status status = measure_parts(made, &labels);
    made->base.labels = labels.labels;
    return HAND_OVER(status, &made->base, array, array_free);
}
