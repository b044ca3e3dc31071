#include "formats/zarr/chunks.h"
#include "formats/arrays/by_chunks.h"
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

enum { MOST_CHUNK_BYTES = INT32_MAX, ZLIB_OR_GZIP = MAX_WBITS + 32, BEST_DEFLATE_RATIO = 1032 };

typedef struct {
    stored_array base;
    zarr_array described;
    zarr_path folder;
    size_t chunk_bytes;
    zarr_path held; /* the chunk that `chunk` holds; empty if none */
    bool is_absent; /* it then holds only one fill value */
    scratch chunk, compressed, values;
} chunk_files;

static opl_status chunk_damaged(const input_file *file)
{
    return failure(OPL_ERROR_FORMAT, "%s: the chunk is cut short or damaged; copy or write the store again",
                   file->path);
}

static opl_status unpack(chunk_files *array, const input_file *file)
{
    bool is_deflated = array->described.is_deflated;
    if (is_deflated ? file->size > UINT_MAX || file->size * BEST_DEFLATE_RATIO < array->chunk_bytes
                    : file->size != array->chunk_bytes)
        return chunk_damaged(file);
    TRY(scratch_reserve(&array->chunk, array->chunk_bytes, 1));
    if (!is_deflated)
        return input_read(file, 0, array->chunk.data, file->size);
    TRY(scratch_reserve(&array->compressed, file->size, 1));
    TRY(input_read(file, 0, array->compressed.data, file->size));
    z_stream stream = {.next_in = array->compressed.data,
                       .avail_in = (uInt)file->size,
                       .next_out = array->chunk.data,
                       .avail_out = (uInt)array->chunk_bytes};
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK)
        return out_of_memory();
    int result = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (result == Z_MEM_ERROR)
        return out_of_memory();
    return result == Z_STREAM_END && stream.avail_out == 0 ? OPL_OK : chunk_damaged(file);
}

/* The fill value as an element, in this machine's byte order. False if the type cannot hold it. */
static bool store_fill(double fill, opl_type type, void *element)
{
    size_t size = opl_type_size(type);
    if (type == OPL_FLOAT64 || type == OPL_FLOAT32) {
        opl_view to = opl_view_dense(element, type, 0, NULL),
                 from = opl_view_dense(&fill, OPL_FLOAT64, 0, NULL);
        view_copy(&from, &to);
        return true;
    }
    double span = ldexp(1, 8 * (int)size), least = type < OPL_UINT8 ? -span / 2 : 0;
    if (fill < least || fill >= least + span || fill != floor(fill))
        return false;
    uint64_t bits = fill < 0 ? (uint64_t)(int64_t)fill : (uint64_t)fill;
    memcpy(element, (char *)&bits + (HOST_IS_BIG_ENDIAN ? sizeof bits - size : 0), size);
    return true;
}

static opl_status fill_absent(chunk_files *array, const char *path)
{
    TRY(scratch_reserve(&array->chunk, 1, opl_type_size(array->base.shape.type)));
    if (!array->described.fill_is_missing ||
        !store_fill(array->described.fill, array->base.shape.type, array->chunk.data))
        return failure(
            OPL_ERROR_DATA,
            "%s: this chunk is missing, or was never written; slice it out, or if it stands for the fill "
            "value, write the store with write_empty_chunks=True",
            path);
    return OPL_OK;
}

static opl_status read_present(chunk_files *array, const char *path)
{
    input_file *file;
    TRY(input_open(path, &file));
    opl_status status = unpack(array, file);
    input_release(file);
    size_t size = opl_type_size(array->base.shape.type);
    if (status == OPL_OK && array->described.listed.place.swapped)
        swap_bytes(array->chunk.data, array->chunk_bytes / size, size);
    return status;
}

/* Loads the chunk that holds the entry at `index`. */
static opl_status load_chunk(chunk_files *array, const size_t *index)
{
    char key[OPL_MAX_RANK * 22] = "0";
    for (int a = 0, used = 0; a < array->base.shape.rank; a++)
        used += snprintf(key + used, sizeof key - (size_t)used, "%.*s%zu", a > 0, &array->described.separator,
                         index[a] / array->described.chunk[a]);
    zarr_path path = zarr_join(array->folder.text, key);
    if (strcmp(path.text, array->held.text) == 0)
        return OPL_OK;
    array->held.text[0] = '\0';
    array->is_absent = access(path.text, F_OK) != 0 && errno == ENOENT;
    TRY(array->is_absent ? fill_absent(array, path.text) : read_present(array, path.text));
    array->held = path;
    return OPL_OK;
}

/* Copies the entries of the box from `done` on that lie in one chunk, and sets their `count` on each axis. */
static opl_status copy_from_chunk(chunk_files *array, const box *entries, const size_t *done, size_t *count,
                                  const opl_view *part)
{
    const size_t *chunk = array->described.chunk;
    opl_view from = opl_view_dense(NULL, part->type, part->rank, chunk);
    byte_layout order = dense_layout(&from, 0, opl_type_size(part->type), array->described.column_major);
    size_t index[OPL_MAX_RANK] = {0}, offset = 0;
    for (int a = 0; a < part->rank; a++) {
        index[a] = entries->start[a] + done[a] * entries->step[a];
        count[a] = size_min(entries->count[a] - done[a],
                            (chunk[a] - 1 - index[a] % chunk[a]) / entries->step[a] + 1);
        offset += index[a] % chunk[a] * order.strides[a];
        from.extents[a] = count[a];
        from.strides[a] = (ptrdiff_t)(order.strides[a] * (count[a] > 1 ? entries->step[a] : 1));
    }
    TRY(load_chunk(array, index));
    from.data = (char *)array->chunk.data + (array->is_absent ? 0 : offset);
    if (array->is_absent)
        memset(from.strides, 0, sizeof from.strides);
    opl_view to = view_part(part, done, count);
    view_copy(&from, &to);
    return OPL_OK;
}

static opl_status read_chunks(stored_array *base, const box *entries, opl_view *part)
{
    chunk_files *array = (chunk_files *)base;
    TRY(box_reserve(entries, base->shape.type, &array->values, part));
    size_t done[OPL_MAX_RANK] = {0}, count[OPL_MAX_RANK] = {0};
    for (int a = 0; a >= 0;) {
        TRY(copy_from_chunk(array, entries, done, count, part));
        for (a = entries->rank - 1; a >= 0 && (done[a] += count[a]) == entries->count[a]; a--)
            done[a] = 0;
    }
    return OPL_OK;
}

static void release_chunks(stored_array *base)
{
    chunk_files *array = (chunk_files *)base;
    free(array->chunk.data);
    free(array->compressed.data);
    free(array->values.data);
}

opl_status zarr_open_chunks(const char *folder, const zarr_array *described, stored_array **array)
{
    static const array_kind kind = {read_chunks, array_expect_nothing, release_chunks};
    const opl_view *shape = &described->listed.shape;
    size_t bytes = opl_type_size(shape->type);
    for (int a = 0; a < shape->rank; a++)
        bytes = size_product(bytes, described->chunk[a]);
    if (described->unread_codec[0])
        return failure(
            OPL_ERROR_UNSUPPORTED,
            "%s: uses the codec %s, and only zlib and gzip are read; convert the store with xarray's "
            "open_zarr(...).to_netcdf(...), or write it with compressor=numcodecs.Zlib() and no filters",
            folder, described->unread_codec);
    if (bytes > MOST_CHUNK_BYTES)
        return failure(OPL_ERROR_UNSUPPORTED,
                       "%s: its chunks are larger than 2 GiB, which is the limit; write smaller ones",
                       folder);
    chunk_files *made = array_create(&kind, sizeof *made, shape);
    if (!made)
        return OPL_ERROR_MEMORY;
    made->described = *described;
    made->folder = zarr_join(folder, "");
    made->chunk_bytes = bytes;
    chunking chunks = {.path = made->folder.text};
    memcpy(chunks.extents, described->chunk, sizeof chunks.extents);
    *array = &made->base;
    return array_by_chunks(array, &chunks);
}
