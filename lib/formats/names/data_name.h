/* PATH[:ARRAY][[SLICES]], taken apart. A path may itself hold colons and brackets, so what exists decides. */
#ifndef FORMATS_NAMES_DATA_NAME_H
#define FORMATS_NAMES_DATA_NAME_H

#include "formats/arrays/slices.h"
#include "formats/names/pattern.h"

typedef struct {
    char *typed;
    text_list paths; /* at least one */
    bool by_pattern;
    char *arrays; /* empty if none was named */
    slices indices;
} data_name;

/* The result is safe to free even if this fails. */
opl_status data_name_parse(const char *typed, data_name *name);
void data_name_free(data_name *name);

#endif
