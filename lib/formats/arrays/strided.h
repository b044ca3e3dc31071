/* An array whose elements lie at regular offsets in a region: what most formats come down to. */
#ifndef FORMATS_ARRAYS_STRIDED_H
#define FORMATS_ARRAYS_STRIDED_H

#include "formats/arrays/walk.h"
#include "formats/io/region.h"

#define HOST_IS_BIG_ENDIAN (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)

/* How the stored elements become the array's type. */
typedef enum {
    STORED_AS_IS,
    STORED_NARROWER,   /* as `narrower`, while the array is float32 or float64 */
    STORED_BFLOAT16,   /* the array is float32 */
    STORED_LONG_DOUBLE /* the array is float64 */
} stored_as;

typedef struct {
    region bytes;
    byte_layout layout; /* within the unpacked region */
    bool swapped;       /* in the other byte order */
    stored_as storage;
    opl_type narrower;
} placement;

/* Refuses an array that reaches past its region. */
opl_status placement_validate(const placement *place, const opl_view *shape, const char *path);

/* Holds on to the file. The region is unpacked and verified at the first read. */
opl_status strided_open(input_file *file, const placement *place, const opl_view *shape,
                        stored_array **array);

/* The array that fills a scratch file. */
opl_status strided_open_dense(input_file *file, const opl_view *shape, bool column_major,
                              stored_array **array);

/* Reverses each of the `count` words of `size` bytes. */
void swap_bytes(void *words, size_t count, size_t size);

#endif
