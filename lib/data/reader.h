/* Reading a source as batches of fields, in floats or doubles, whatever its type and layout. */
#ifndef DATA_READER_H
#define DATA_READER_H

#include "data/fields.h"
#include "data/layout.h"
#include "data/source.h"

/* One side of an operator as it was trained: the defaults for later data. */
typedef struct {
    char layout[OPL_MAX_RANK + 1];
    field_shape shape; /* without coordinates; extents are 0 in a model that was not fitted to data */
} side;

/* How to read one side. */
typedef struct {
    bool is_output;
    const char *layout;                 /* as given, or NULL */
    opl_per_axis points;                /* as given */
    const opl_coordinates *coordinates; /* one per axis */
    const side *trained;                /* NULL without a model */
} side_request;

/* What the options ask of each side. `trained` is a model's input and output sides, or NULL. */
side_request request_input(const opl_options *options, const side *trained);
side_request request_output(const opl_options *options, const side *trained);

/* The layout and field shape that a request gives an array, checked against the model if there is one. */
opl_status request_resolve(const side_request *request, const opl_view *array, const char *name, layout *axes,
                           field_shape *shape);

typedef struct {
    opl_source *source;
    layout axes;
    size_t count;       /* of samples */
    field_shape stored; /* the fields as the source has them */
    field_shape shape;  /* the fields as fetched: the same, unless subsampled */
    bool single;        /* batches are floats, because the source is float32 or float16 */

    /* The rest is private. */
    int firsts[OPL_MAX_AXES], steps[OPL_MAX_AXES];
    size_t samples_per_read, window_first;
    fast_fields window;
    scratch addresses, converted;
} sample_reader;

/* The reader is safe to close even if this fails. */
opl_status reader_open(sample_reader *reader, opl_source *source, const side_request *request);
void reader_close(sample_reader *reader);

/* Fetches on a coarser grid from now on. */
opl_status reader_subsample(sample_reader *reader, const opl_per_axis *grid);

/* From 1 to `most` samples starting at `first`, valid until the next fetch. Values are not checked. */
opl_status reader_fetch(sample_reader *reader, size_t first, size_t most, fast_fields *batch);

/* Fails, naming the sample, if a batch fetched at `first` holds a NaN or an infinity. */
opl_status reader_require_finite(const sample_reader *reader, const fast_fields *batch, size_t first);

/* The unit roundoff of the stored values: 2^-11 for float16, 2^-24 for float32, else 2^-53. */
double reader_roundoff(const sample_reader *reader);

side reader_side(const sample_reader *reader);

#endif
