/* Writing a source to a file or an array a piece at a time, so that memory stays bounded. */
#pragma once

#include "data/layout.h"
#include "data/source.h"
#include "formats/arrays/walk.h"
#include "formats/io/input.h"
#include "formats/io/output.h"
#include "oplearn/options.h"

/* Private to streaming.c. */
typedef struct {
    opl_source *source;
    const opl_options *options;
    byte_layout destination;
    bool swapped;                /* the destination has the other byte order */
    layout axes;                 /* only the sample axes are set: the source is cut into pieces along them */
    size_t done, total, at_once; /* in samples */
    box entries;                 /* the latest piece */
    walk order;                  /* where its bytes go in the destination */
    scratch packed;
} pieces;

/* Writes the packed elements of a box to the offsets that `order` gives them. */
opl_status scatter_to_scratch(input_file *file, const walk *order, const void *bytes);

/* Writes all the values of a source from `offset` on, without gaps. */
opl_status write_values(output_file *output, size_t offset, opl_source *source, bool column_major,
                        const opl_options *options);

/* The same at any places, and with the most significant byte first. */
opl_status write_big_endian(output_file *output, const byte_layout *places, opl_source *source,
                            const opl_options *options);

/* A source's bytes in sequence, for writers that cannot seek. If the source computes them in another order,
 * they pass through a scratch file. */
typedef struct {
    pieces from;
    input_file *reordered;
    size_t offset; /* in that file */
} byte_stream;

/* The elements come in the order of their offsets in `order`. Safe to close even if it fails. */
opl_status stream_open(byte_stream *stream, opl_source *source, const byte_layout *order,
                       const opl_options *options);
/* The next bytes, valid until the next call. *size is 0 after the last. */
opl_status stream_next(byte_stream *stream, const unsigned char **bytes, size_t *size);
void stream_close(byte_stream *stream);
