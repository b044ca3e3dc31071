/* What a kind of source implements: memory, a callback, each file format, predictions, generated fields. */
#pragma once

#include "oplearn/data.h"
#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    /* Views count[a] > 0 entries from start[a] on each axis, all inside the extents. The view may have any
     * strides, and lasts until the next call on the source. */
    opl_status (*read)(opl_source *source, const size_t *start, const size_t *count, opl_view *part);
    /* Optional. Announces that reads will take whole samples, mostly in order. Bit a of `sample_axes` is set
     * if axis a counts samples. *samples_per_read comes in as a number that suits the cache, and may be
     * changed. */
    opl_status (*expect)(opl_source *source, unsigned sample_axes, size_t *samples_per_read);
    /* Optional. See opl_source_uses_file. */
    bool (*uses_file)(const opl_source *source, const char *path);
    /* Optional. Frees the state. */
    void (*release)(void *state);
} source_kind;

/* What a value reads as if it was never written, where the file cannot tell that from a written one. */
typedef struct {
    bool is_known;
    double value;
} unwritten_value;

struct opl_source {
    const source_kind *kind;
    void *state;
    char *name;     /* as the user typed it, for messages */
    opl_view shape; /* row-major, without data */
    /* Equal in two processes, even on two machines, if they read the very same files; 0 if it reads none. */
    uint64_t stamp;
    bool in_memory; /* a read costs nothing, whatever its size */
    /* For a source that computes whole samples, a bit for each axis that is cheap to read in parts; else 0. */
    unsigned sample_axes;
    char layout[OPL_MAX_RANK + 1]; /* the default layout, if the way it was named implies one */
    json_t *labels;                /* see data/labels.h; the source holds a reference */
    unwritten_value unwritten;
};

/* Validates the shape and takes over `state`, which is released if this fails. */
opl_status source_create(const source_kind *kind, void *state, const char *name, const opl_view *shape,
                         opl_source **source);

/* Where arrays are stacked as channels, the default layout has samples and then space on the other axes. Does nothing
 * if the axis is negative. */
void source_imply_layout(opl_source *source, int channel_axis);

/* A source in the caller's own struct, which needs no freeing. The view and the name must outlive it. */
opl_status source_over_view(const opl_view *view, const char *name, opl_source *source);
/* The same for both arrays of a public call that takes its inputs and outputs as views. The outputs may be NULL. */
opl_status sources_over_views(const opl_view *inputs, const opl_view *outputs, opl_source sources[2]);
