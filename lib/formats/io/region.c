#include "formats/io/region.h"
#include "support/memory.h"
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    BLOCK_BYTES = 1 << 18,
    MOST_BYTES_IN_MEMORY = 2 << 20,
    BEST_DEFLATE_RATIO = 1032 /* two bits can stand for 258 bytes, and no fewer can */
};

static bool is_compressed(const region *bytes)
{
    return bytes->coding == REGION_ZIP_DEFLATED || bytes->coding == REGION_ZLIB;
}

static opl_status damaged(const input_file *file, const char *how)
{
    return failure(OPL_ERROR_FORMAT, "%s: the file is damaged: %s; copy or download it again", file->path,
                   how);
}

region region_plain(size_t offset, size_t size)
{
    return (region){.coding = REGION_PLAIN, .offset = offset, .stored_size = size, .size = size};
}

opl_status region_validate(const input_file *file, const region *bytes)
{
    TRY(input_require(file, bytes->offset, bytes->stored_size));
    size_t most = size_product(bytes->stored_size, is_compressed(bytes) ? BEST_DEFLATE_RATIO : 1);
    return bytes->size <= most ? OPL_OK : damaged(file, "an array claims more bytes than it holds");
}

/* Goes through a region's bytes in order. */
typedef struct {
    const input_file *file;
    const region *bytes;
    size_t consumed; /* of the stored bytes */
    bool ended;
    z_stream zlib;
    unsigned char packed[1 << 14];
} decoder;

static opl_status decoder_start(decoder *from, const input_file *file, const region *bytes)
{
    *from = (decoder){.file = file, .bytes = bytes};
    int window = bytes->coding == REGION_ZLIB ? MAX_WBITS : -MAX_WBITS;
    return !is_compressed(bytes) || inflateInit2(&from->zlib, window) == Z_OK ? OPL_OK : out_of_memory();
}

static void decoder_end(decoder *from)
{
    if (is_compressed(from->bytes))
        inflateEnd(&from->zlib);
}

static opl_status take_stored(decoder *from, unsigned char *buffer, size_t size, size_t *got)
{
    *got = size_min(size, from->bytes->stored_size - from->consumed);
    TRY(input_read(from->file, from->bytes->offset + from->consumed, buffer, *got));
    from->consumed += *got;
    return OPL_OK;
}

static opl_status inflate_some(decoder *from)
{
    if (from->zlib.avail_in == 0) {
        size_t got;
        TRY(take_stored(from, from->packed, sizeof from->packed, &got));
        from->zlib.next_in = from->packed;
        from->zlib.avail_in = (uInt)got;
    }
    int result = inflate(&from->zlib, Z_NO_FLUSH);
    from->ended = result == Z_STREAM_END;
    if (result == Z_MEM_ERROR)
        return out_of_memory();
    return result == Z_OK || from->ended
               ? OPL_OK
               : damaged(from->file, "compressed data is invalid or fails its checksum");
}

/* Gets fewer than `size` bytes only at the end. */
static opl_status decoder_take(decoder *from, unsigned char *buffer, size_t size, size_t *got)
{
    if (!is_compressed(from->bytes))
        return take_stored(from, buffer, size, got);
    from->zlib.next_out = buffer;
    from->zlib.avail_out = (uInt)size;
    while (from->zlib.avail_out > 0 && !from->ended)
        TRY(inflate_some(from));
    *got = size - from->zlib.avail_out;
    return OPL_OK;
}

opl_status region_peek(const input_file *file, const region *bytes, void *buffer, size_t size, size_t *got)
{
    decoder from;
    TRY(decoder_start(&from, file, bytes));
    opl_status status = decoder_take(&from, buffer, size_min(size, bytes->size), got);
    decoder_end(&from);
    return status;
}

static size_t block_bytes(const region *bytes)
{
    return size_min(BLOCK_BYTES, bytes->size + 1);
}

/* Verifies every byte, and keeps them in `copy` unless that is NULL. */
static opl_status verify_blocks(decoder *from, unsigned char *block, const unpacked *copy)
{
    const region *bytes = from->bytes;
    bool has_crc = bytes->coding == REGION_ZIP_STORED || bytes->coding == REGION_ZIP_DEFLATED;
    uLong crc = 0;
    size_t done = 0;
    for (size_t got = block_bytes(bytes); got == block_bytes(bytes); done += got) {
        TRY(decoder_take(from, block, block_bytes(bytes), &got));
        if (got > bytes->size - done)
            return damaged(from->file, "an array holds more bytes than it claims");
        if (has_crc)
            crc = crc32_z(crc, block, got);
        if (copy && copy->memory)
            memcpy(copy->memory + done, block, got);
        else if (copy)
            TRY(input_scratch_write(copy->file, done, block, got));
    }
    if (done < bytes->size)
        return damaged(from->file, "an array claims more bytes than it holds");
    return has_crc && crc != bytes->crc ? damaged(from->file, "an array fails its checksum") : OPL_OK;
}

static opl_status verify(const input_file *file, const region *bytes, const unpacked *copy)
{
    decoder from;
    TRY(decoder_start(&from, file, bytes));
    unsigned char *block = allocate(block_bytes(bytes), 1);
    opl_status status = block ? verify_blocks(&from, block, copy) : OPL_ERROR_MEMORY;
    free(block);
    decoder_end(&from);
    return status;
}

opl_status region_verify(const input_file *file, const region *bytes)
{
    return bytes->coding == REGION_PLAIN ? OPL_OK : verify(file, bytes, NULL);
}

opl_status region_unpack(input_file *file, const region *bytes, unpacked *ready)
{
    *ready = (unpacked){0};
    /* Deflate cannot seek. Unpacking once keeps the time linear for any order or number of reads. */
    if (!is_compressed(bytes))
        *ready = (unpacked){.file = input_retain(file), .offset = bytes->offset};
    else if (bytes->size <= MOST_BYTES_IN_MEMORY)
        ALLOCATE(ready->memory, bytes->size);
    else
        TRY(input_scratch(file->path, &ready->file));
    opl_status status = is_compressed(bytes) ? verify(file, bytes, ready) : region_verify(file, bytes);
    if (status != OPL_OK)
        unpacked_free(ready);
    return status;
}

opl_status unpacked_read(const unpacked *ready, size_t offset, void *buffer, size_t size)
{
    if (!ready->memory)
        return input_read(ready->file, ready->offset + offset, buffer, size);
    memcpy(buffer, ready->memory + offset, size);
    return OPL_OK;
}

void unpacked_free(unpacked *ready)
{
    input_release(ready->file);
    free(ready->memory);
    *ready = (unpacked){0};
}

opl_status region_load(input_file *file, const region *bytes, unsigned char **contents)
{
    unpacked copy = {0};
    ALLOCATE(copy.memory, bytes->size + 1);
    return HAND_OVER(verify(file, bytes, &copy), copy.memory, contents, free);
}
