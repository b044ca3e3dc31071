/* What MATLAB's file versions share. */
#ifndef FORMATS_MATLAB_MATLAB_H
#define FORMATS_MATLAB_MATLAB_H

#include "formats/container/format.h"

enum { MAT_HEADER_BYTES = 128, MAT_ALIGNMENT = 8, MAT_VERSION_5 = 0x0100, MAT_VERSION_73 = 0x0200 };

/* The tags of version 5's elements, and the flags of its variables. */
enum { MI_INT8 = 1, MI_INT32 = 5, MI_UINT32 = 6, MI_MATRIX = 14, MI_COMPRESSED = 15 };
enum { MX_LOGICAL = 0x200, MX_COMPLEX = 0x800 };

typedef struct {
    const char *name;
    opl_type type;
    uint32_t number, element_tag; /* in version 5 */
} matlab_class;

/* NULL for one that is not numeric, or a type that MATLAB lacks. */
const matlab_class *matlab_class_of_type(opl_type type);
const matlab_class *matlab_class_of_number(uint32_t number);
const matlab_class *matlab_class_of_tag(uint32_t element_tag);

/* Sets an entry's type from a version 5 class number and flags. */
void matlab_set_type(entry *found, uint32_t flags);

/* The version that a header states, or 0 if it is no header. */
unsigned matlab_version(const unsigned char *head, size_t size, bool *swapped);
/* Whether the header states `version`. Starting with `title` also counts, so that damage is reported as such. */
bool matlab_recognise(const file_head *head, unsigned version, const char *title);

opl_status matlab_write(output_file *output, const named_sources *arrays);
/* All of a version 7.3 file but its header. */
opl_status mat73_write_arrays(output_file *output, const named_sources *arrays);

/* The numeric fields of a version 5 struct, as NAME/FIELD. matio reads them, and each is loaded whole. */
opl_status matlab_list_struct(container *file, const char *name);

#endif
