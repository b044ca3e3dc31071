/* An array whose elements lie at regular offsets in a region of a file, as in most formats. */
#pragma once

#include "formats/arrays/walk.h"
#include "formats/io/region.h"

#define HOST_IS_BIG_ENDIAN (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)

/* How the stored elements become the array's type. */
typedef enum {
    STORED_AS_IS,
    STORED_NARROWER,   /* stored as the type `narrower`; the array is float32 or float64 */
    STORED_BFLOAT16,   /* the array is float32 */
    STORED_LONG_DOUBLE /* the array is float64 */
} stored_as;

/* Where and how an array's values are stored. */
typedef struct {
    region bytes;
    byte_layout layout; /* within the unpacked region */
    bool swapped;       /* the byte order is not this machine's */
    stored_as storage;
    opl_type narrower;
} placement;

/* Refuses an array that reaches past its region. */
opl_status placement_validate(const placement *place, const opl_view *shape, const char *path);

/* Keeps a reference to the file. The region is unpacked and verified at the first read. */
opl_status strided_open(input_file *file, const placement *place, const opl_view *shape,
                        stored_array **array);

/* For an array that is all of a file, without gaps and in this machine's byte order. */
opl_status strided_open_dense(input_file *file, const opl_view *shape, bool column_major,
                              stored_array **array);

/* Reverses each of the `count` words of `size` bytes. */
void swap_bytes(void *words, size_t count, size_t size);
