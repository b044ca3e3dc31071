/* What MATLAB's file versions share. */
#pragma once

#include "formats/container/format.h"

enum { MAT_HEADER_BYTES = 128, MAT_ALIGNMENT = 8, MAT_VERSION_5 = 0x0100, MAT_VERSION_73 = 0x0200 };

/* Version 5's data types and array flags, named as in MATLAB's description of the format. */
enum { MI_INT8 = 1, MI_INT32 = 5, MI_UINT32 = 6, MI_MATRIX = 14, MI_COMPRESSED = 15 };
enum { MX_LOGICAL = 0x200, MX_COMPLEX = 0x800 };

typedef struct {
    const char *name;
    opl_type type;
    uint32_t number, element_tag; /* version 5's numbers for the class, and for values stored in this type */
} matlab_class;

/* Each gives NULL for a class or tag that is not numeric, or a type that MATLAB lacks. */
const matlab_class *matlab_class_of_type(opl_type type);
const matlab_class *matlab_class_of_tag(uint32_t element_tag);

/* Sets an entry's type from a version 5 class number and flags. */
void matlab_set_type(entry *found, uint32_t flags);

/* The version that a header states, or 0 if it is not MATLAB's. *swapped: its byte order is not ours. */
unsigned matlab_version(const unsigned char *head, size_t size, bool *swapped);
/* Whether the header states `version`, or starts with `title` and so is a damaged one of that version. */
bool matlab_recognise(const file_head *head, unsigned version, const char *title);

opl_status matlab_write(output_file *output, const named_sources *arrays);
/* All of a version 7.3 file but its header. */
opl_status mat73_write_arrays(output_file *output, const named_sources *arrays);

/* Refuses a version 5 variable that is nested past MAX_NESTING. */
opl_status matlab_require_shallow(const container *file, const region *variable, bool swapped);

/* Adds the fields of a version 5 struct as NAME/FIELD. matio reads them, and loads each one whole. */
opl_status matlab_list_struct(container *file, const char *name);
