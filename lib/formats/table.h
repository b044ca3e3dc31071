/* Choosing a file's format from the table of them. */
#pragma once

#include "formats/container/format.h"

/* Opens a file in the format that its content shows, and lists its arrays. */
opl_status container_open(const char *path, container **file);

/* The format that the path's extension asks for, if that can hold `count` arrays. */
opl_status format_for_writing(const char *path, size_t count, const file_format **chosen);
