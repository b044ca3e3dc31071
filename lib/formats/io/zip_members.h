/* Where the members of a zip file lie. libzip reads the directory; the bytes are then read as regions, because
 * libzip cannot seek in a compressed member and verifies only those read to their end. */
#pragma once

#include "formats/io/region.h"
#include <stdbool.h>
#include <stdio.h>
#include <zip.h>

typedef struct {
    input_file *file;
    FILE *stream; /* libzip's */
    zip_t *archive;
    size_t count;
} zip_members;

bool looks_like_zip(const file_head *head);

opl_status members_open(input_file *file, zip_members *members);
void members_close(zip_members *members);

const char *members_name(const zip_members *members, size_t index);
opl_status members_region(const zip_members *members, size_t index, region *bytes);
