/* Pulling a source a bounded piece at a time, to write it. */
#ifndef FORMATS_ARRAYS_STREAMING_H
#define FORMATS_ARRAYS_STREAMING_H

#include "data/layout.h"
#include "data/source.h"
#include "formats/arrays/walk.h"
#include "formats/io/input.h"
#include "formats/io/output.h"
#include "oplearn/options.h"

typedef struct {
    opl_source *source;
    const opl_options *options;
    byte_layout destination;
    layout axes; /* only its sample axes: those along which the source is cut */
    size_t done, total, at_once;
    box entries; /* of the latest piece */
    walk order;  /* of its bytes in the destination */
    scratch packed;
} pieces;

/* Writes a packed box where its walk says. */
opl_status scatter_to_scratch(input_file *file, const walk *order, const void *bytes);

/* Writes all of a source at `offset`, without gaps. */
opl_status write_values(output_file *output, size_t offset, opl_source *source, bool column_major,
                        const opl_options *options);

/* A source's bytes from first to last. If it computes them in another order, they pass through a scratch file. */
typedef struct {
    pieces from;
    input_file *reordered;
    size_t offset; /* in that file */
} byte_stream;

/* The stream holds the elements in the order that `order` gives them. Safe to close even if it fails. */
opl_status stream_open(byte_stream *stream, opl_source *source, const byte_layout *order,
                       const opl_options *options);
opl_status stream_next(byte_stream *stream, const unsigned char **bytes, size_t *size);
void stream_close(byte_stream *stream);

#endif
