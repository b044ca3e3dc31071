/* Arrays: views of memory, and sources that can be read a part at a time. */
#ifndef OPLEARN_DATA_H
#define OPLEARN_DATA_H

#include "status.h"
#include <stddef.h>

#define OPL_MAX_AXES 4 /* space axes of a field */
#define OPL_MAX_RANK 8 /* axes of an array: space, channel and samples */

/* Element types, in this machine's byte order. */
typedef enum opl_type {
    OPL_FLOAT64 = 0,
    OPL_FLOAT32 = 1,
    OPL_FLOAT16 = 2,
    OPL_BOOL = 3,
    OPL_INT8 = 4,
    OPL_INT16 = 5,
    OPL_INT32 = 6,
    OPL_INT64 = 7,
    OPL_UINT8 = 8,
    OPL_UINT16 = 9,
    OPL_UINT32 = 10,
    OPL_UINT64 = 11,
    OPL_COMPLEX128 = 12 /* for coefficients and a model's own arrays; fields are real */
} opl_type;

/* Bytes per element, and NumPy's name for the type ("float32"); 0 and NULL for an unknown type. */
OPL_API size_t opl_type_size(opl_type type);
OPL_API const char *opl_type_name(opl_type type);

/* An array in the caller's memory. What its axes mean is given by opl_options.layout. */
typedef struct opl_view {
    void *data; /* only written to when the view is a call's result */
    opl_type type;
    int rank; /* the number of axes */
    size_t extents[OPL_MAX_RANK];
    ptrdiff_t strides[OPL_MAX_RANK]; /* in bytes; may be negative */
} opl_view;

/* The view of a row-major array without gaps. */
OPL_API opl_view opl_view_dense(const void *data, opl_type type, int rank, const size_t *extents);

/* An array that can be read in parts, in any order and any number of times. */
typedef struct opl_source opl_source;

/* A source over memory, which must outlive it. `name` is what errors call it. */
OPL_API opl_status opl_source_from_view(const opl_view *view, const char *name, opl_source **source);

/* Your function: fills the row-major `buffer` with entries first .. first + count - 1 of the first axis. It
 * returns 0, or anything else to make the library call that is reading fail. */
typedef int (*opl_reader)(void *context, size_t first, size_t count, void *buffer);

/* A source that `read` produces on demand. `shape` gives its type and extents; samples come first. */
OPL_API opl_status opl_source_from_reader(const opl_view *shape, opl_reader read, void *context,
                                          const char *name, opl_source **source);

/* The source's type and extents, as a row-major view without data. */
OPL_API opl_view opl_source_shape(const opl_source *source);

/* Sets `part` to the entries start[a] .. start[a] + count[a] - 1 of each axis a. That view is valid until the
 * next call on the source. */
OPL_API opl_status opl_source_read(opl_source *source, const size_t *start, const size_t *count,
                                   opl_view *part);

/* A source's labels say what its numbers mean, as a NetCDF file does. They are a JSON object in which every key is
 * optional: "name", "units", "long_name", "standard_name", and "dimensions". That has an object for each axis, with the
 * same four texts, a "calendar", and lists as long as the axis: "values" or "texts" for its coordinates, and for an
 * axis of channels "variables", the four texts of each. Calls compare labels, models keep them, and predictions get
 * theirs from both. A binding may add "moved", a list of strings that the model only keeps: Python names there the inputs'
 * other coordinates that the outputs do not share. Set labels before the source's first use. */
OPL_API opl_status opl_source_labels(const opl_source *source, char **json);
OPL_API opl_status opl_source_set_labels(opl_source *source, const char *json);

OPL_API void opl_source_free(opl_source *source);

#endif
