/* What a file format implements, and the table of them. */
#ifndef FORMATS_CONTAINER_FORMAT_H
#define FORMATS_CONTAINER_FORMAT_H

#include "data/source.h"
#include "formats/arrays/strided.h"
#include "formats/io/output.h"
#include "oplearn/options.h"

typedef struct container container;
typedef struct entry entry;

/* One of a file's arrays. */
struct entry {
    char *name;
    opl_view shape;
    char foreign_type[60]; /* not empty for elements that are not read: "complex64", "object" */
    bool too_many_axes;    /* the shape holds only the first of them */
    placement place;       /* where its values lie in the container's file */
    /* Optional: opens values that `place` cannot describe. The array may outlive the container. */
    opl_status (*open)(container *file, const entry *chosen, stored_array **array);
    /* Not 0 where a table's first row or column may only number the others: the line that shows it. */
    size_t doubtful_row_line, doubtful_column_line;
};

typedef struct {
    size_t count;
    const char *const *names;
    opl_source *const *sources;
    const opl_options *options;
} named_sources;

/* How much of a file's start is shown to each format. */
enum { HEAD_BYTES = 4096 };

typedef struct {
    const char *name;
    /* Whether a file that starts so is in this format. */
    bool (*recognise)(input_file *file, const unsigned char *head, size_t size);
    /* Adds the file's entries, without reading their values where the format allows. */
    opl_status (*list)(container *file);

    /* Optional: the extensions that ask for this format, each followed by a space, and its writer. */
    const char *extensions;
    bool holds_one_array;
    opl_status (*write)(output_file *output, const named_sources *arrays);
} file_format;

extern const file_format npy_format, npz_format, pt_format, mat5_format, mat73_format, hdf5_format,
    text_format;

/* In the order in which they are tried; ends with NULL. */
extern const file_format *const file_formats[];

#endif
