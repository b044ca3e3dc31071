/* Arrays in files. */
#ifndef OPLEARN_FILES_H
#define OPLEARN_FILES_H

#include "options.h"

/* Opens the array named PATH[:ARRAY][[SLICES]], such as "train.npz:y[:800, -1, ::2]". `layout` is the
 * opl_options.layout it will be read with, "n" for parameters, or NULL. If the name covers several files, they are
 * joined along the layout's first sample axis; several arrays are stacked along its channel axis. */
OPL_API opl_status opl_source_open(const char *name, const char *layout, opl_source **source);

/* Whether the source's values come from the file at `path`, under this name or another. */
OPL_API int opl_source_uses_file(const opl_source *source, const char *path);

/* Fills `array` with all of any source, a part at a time, and reports to options->progress. It has the source's type
 * and extents, and stays partly written if the call fails. */
OPL_API opl_status opl_source_copy(opl_source *source, const opl_options *options, const opl_view *array);

/* Lists a file's arrays without loading them, as JSON:
 * {"format": "npz", "arrays": [{"name": "x", "shape": [1000, 16, 16], "type": "bool"}]}.
 * Where the file says so, an array also has "units", "long_name", "standard_name", "encoding" (its attributes of
 * packing and missing values) and "dimensions", each with such texts, a "name" and "coordinates": {"first", "last", "even"}.
 * If `path` also names an array or slices, as in opl_source_open, it lists only that array. */
OPL_API opl_status opl_file_describe(const char *path, char **json);

/* Streams `count` named arrays to a file whose extension picks the format. An earlier file at `path` is
 * replaced only once the new one is whole. A .nc file also gets the dimensions, coordinates and units that a source
 * has from its own file, or a prediction from the training outputs; and a single array keeps its name from there.
 * Only .npy and .npz files take complex arrays. */
OPL_API opl_status opl_file_write(const char *path, size_t count, const char *const *names,
                                  opl_source *const *sources, const opl_options *options);

/* Fails if opl_file_write has no format for the path's extension. Call it before long work. */
OPL_API opl_status opl_file_check_extension(const char *path);

/* Writes `size` bytes to a file in the same safe way. */
OPL_API opl_status opl_file_replace(const char *path, const void *bytes, size_t size);

#endif
