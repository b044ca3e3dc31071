#include "formats/arrays/slices.h"
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static void skip_spaces(const char **at)
{
    *at += strspn(*at, " \t");
}

static bool take_word(const char **at, const char *word)
{
    if (strncmp(*at, word, strlen(word)) != 0)
        return false;
    *at += strlen(word);
    skip_spaces(at);
    return true;
}

static bool take_integer(const char **at, long long *value)
{
    char *end;
    long long read = strtoll(*at, &end, 10);
    if (end == *at)
        return false;
    *value = read == LLONG_MIN ? -LLONG_MAX : read;
    *at = end;
    skip_spaces(at);
    return true;
}

static bool take_index(const char **at, slice_index *index)
{
    *index = (slice_index){.kind = INDEX_RANGE, .step = 1};
    if (take_word(at, "..."))
        index->kind = INDEX_ELLIPSIS;
    else if (take_word(at, "None"))
        index->kind = INDEX_NEW_AXIS;
    if (index->kind != INDEX_RANGE)
        return true;
    index->has_start = take_integer(at, &index->start);
    if (!take_word(at, ":")) {
        index->kind = INDEX_INTEGER;
        return index->has_start;
    }
    index->has_stop = take_integer(at, &index->stop);
    if (take_word(at, ":"))
        take_integer(at, &index->step);
    return true;
}

opl_status slices_parse(const char *text, const char *name, slices *parsed)
{
    *parsed = (slices){0};
    int ellipses = 0;
    skip_spaces(&text);
    do {
        if (parsed->count == MAX_INDICES)
            return failure(OPL_ERROR_ARGUMENT, "%s: too many indices; arrays have at most %d axes", name,
                           OPL_MAX_RANK);
        slice_index *index = &parsed->indices[parsed->count++];
        if (!take_index(&text, index) || (*text && !take_word(&text, ",")))
            return failure(
                OPL_ERROR_ARGUMENT,
                "%s: cannot read the slices at \"%.20s]\"; write them as in NumPy: [:800, -1, ::2]", name,
                text);
        if (index->step == 0)
            return failure(OPL_ERROR_ARGUMENT, "%s: the step of a slice cannot be 0", name);
        ellipses += index->kind == INDEX_ELLIPSIS;
    } while (*text);
    return ellipses > 1 ? failure(OPL_ERROR_ARGUMENT, "%s: the slices can hold only one ...", name) : OPL_OK;
}

/* The same indices, with a full range for each axis that ... stands for or that is left out at the end. */
static bool expand_ellipsis(const slices *given, int rank, slices *full)
{
    static const slice_index whole = {.kind = INDEX_RANGE, .step = 1};
    int implied = rank, kept = rank;
    for (int i = 0; i < given->count; i++) {
        implied -= given->indices[i].kind == INDEX_INTEGER || given->indices[i].kind == INDEX_RANGE;
        kept += (given->indices[i].kind == INDEX_NEW_AXIS) - (given->indices[i].kind == INDEX_INTEGER);
    }
    if (implied < 0 || kept > OPL_MAX_RANK)
        return false;
    full->count = 0;
    for (int i = 0; i <= given->count; i++) {
        if (i < given->count && given->indices[i].kind != INDEX_ELLIPSIS)
            full->indices[full->count++] = given->indices[i];
        else
            for (; implied > 0; implied--)
                full->indices[full->count++] = whole;
    }
    return true;
}

bool slices_axes(const slices *indices, int rank, axis_map *axes)
{
    slices full;
    if (!expand_ellipsis(indices, rank, &full))
        return false;
    *axes = (axis_map){0};
    for (int i = 0, axis = 0; i < full.count; i++) {
        int origin = full.indices[i].kind == INDEX_NEW_AXIS ? -1 : axis++;
        if (full.indices[i].kind != INDEX_INTEGER)
            axes->origins[axes->rank++] = origin;
    }
    return true;
}

bool slices_have_start(const slices *indices, int rank, int axis)
{
    slices full;
    if (!expand_ellipsis(indices, rank, &full))
        return false;
    for (int i = 0; i < full.count; i++)
        if (full.indices[i].kind != INDEX_NEW_AXIS && axis-- == 0)
            return full.indices[i].has_start;
    return false;
}

/* A range's end: counted from the back if negative, then brought within [low, low + extent]. */
static long long clamp_end(long long end, long long extent, long long low)
{
    end += end < 0 ? extent : 0;
    return end < low ? low : end > low + extent ? low + extent : end;
}

static void select_range(const slice_index *index, long long extent, int axis, selection *chosen)
{
    bool reversed = index->step < 0;
    long long step = llabs(index->step), low = reversed ? -1 : 0;
    long long first = index->has_start ? clamp_end(index->start, extent, low) : reversed ? extent - 1 : 0;
    long long stop = index->has_stop ? clamp_end(index->stop, extent, low) : reversed ? -1 : extent;
    long long distance = reversed ? first - stop : stop - first;
    long long count = distance > 0 ? (distance - 1) / step + 1 : 0;
    chosen->reversed[axis] = reversed;
    chosen->entries.count[axis] = (size_t)count;
    chosen->entries.start[axis] = count == 0 ? 0 : (size_t)(reversed ? first - (count - 1) * step : first);
    chosen->entries.step[axis] = count > 1 ? (size_t)step : 1;
}

static opl_status select_axis(const slice_index *index, const opl_view *shape, int axis, const char *name,
                              selection *chosen)
{
    long long extent = (long long)size_min(shape->extents[axis], LLONG_MAX);
    if (index->kind == INDEX_RANGE) {
        select_range(index, extent, axis, chosen);
        if (chosen->entries.count[axis] == 0 && extent > 0)
            return failure(OPL_ERROR_DATA,
                           "%s: the slice of axis %d is empty, which leaves no samples; the shape is %s",
                           name, axis, view_extents_text(shape).text);
        return OPL_OK;
    }
    if (index->start < -extent || index->start >= extent)
        return failure(OPL_ERROR_DATA, "%s: index %lld is out of range for axis %d of shape %s", name,
                       index->start, axis, view_extents_text(shape).text);
    chosen->entries.start[axis] = (size_t)(index->start + (index->start < 0 ? extent : 0));
    chosen->entries.count[axis] = 1;
    return OPL_OK;
}

opl_status slices_select(const slices *indices, const opl_view *shape, const char *name, selection *chosen)
{
    *chosen = (selection){.entries = box_whole(shape)};
    slices full;
    if (!expand_ellipsis(indices, shape->rank, &full) || !slices_axes(indices, shape->rank, &chosen->axes))
        return failure(OPL_ERROR_DATA, "%s: too many indices for an array of shape %s", name,
                       view_extents_text(shape).text);
    for (int i = 0, axis = 0; i < full.count; i++)
        if (full.indices[i].kind != INDEX_NEW_AXIS)
            TRY(select_axis(&full.indices[i], shape, axis++, name, chosen));
    return OPL_OK;
}
