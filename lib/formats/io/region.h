/* A run of bytes in a file, which may be compressed and may carry a checksum. */
#pragma once

#include "formats/io/input.h"
#include <stdint.h>

typedef enum {
    REGION_PLAIN,
    REGION_ZIP_STORED,   /* plain, with a CRC-32 */
    REGION_ZIP_DEFLATED, /* raw deflate, with a CRC-32 */
    REGION_ZLIB          /* deflate that carries its own checksum */
} region_coding;

typedef struct {
    region_coding coding;
    size_t offset, stored_size; /* in the file */
    size_t size;                /* once unpacked */
    uint32_t crc;
} region;

region region_plain(size_t offset, size_t size);

/* Refuses a region that lies past the end of the file, or claims more than its bytes can unpack to. */
opl_status region_validate(const input_file *file, const region *bytes);

/* The first `size` bytes, unverified; `*got` is less if there are fewer. */
opl_status region_peek(const input_file *file, const region *bytes, void *buffer, size_t size, size_t *got);

/* Reads a region through to check its size and checksum, unless it is plain. */
opl_status region_verify(const input_file *file, const region *bytes);

/* A region's bytes, verified and ready to be read in any order. */
typedef struct {
    input_file *file; /* the file itself, or a scratch file */
    size_t offset;
    unsigned char *memory; /* instead of a file, for a small compressed region */
} unpacked;

/* Leaves `ready` all zeros if it fails. */
opl_status region_unpack(input_file *file, const region *bytes, unpacked *ready);
opl_status unpacked_read(const unpacked *ready, size_t offset, void *buffer, size_t size);
void unpacked_free(unpacked *ready);

/* All of a region, verified, and a zero byte after it. The caller frees it. */
opl_status region_load(input_file *file, const region *bytes, unsigned char **contents);
