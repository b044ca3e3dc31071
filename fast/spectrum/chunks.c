#include "spectrum/chunks.h"
#include "buffer.h"

enum { CHUNK_MODES = 512 };

bool chunks_of(int axes, const int *modes, mode_chunks *chunks)
{
    *chunks = (mode_chunks){.axes = axes, .slabs = (size_t)modes[0] + 1, .slab_modes = 1};
    for (int a = 0; a < axes; a++)
        chunks->modes[a] = modes[a];
    for (int a = 1; a < axes; a++)
        chunks->slab_modes = capped_product(chunks->slab_modes, 2 * (size_t)modes[a] + 1);
    if (capped_product(chunks->slabs, chunks->slab_modes) > SIZE_MAX / CACHE_LINE)
        return false;
    chunks->count = divide_up(chunks->slabs, divide_up(CHUNK_MODES, chunks->slab_modes + 1));
    chunks->chunk_slabs = divide_up(chunks->slabs, chunks->count);
    chunks->length = padded_count(chunks->chunk_slabs * chunks->slab_modes, sizeof(double));
    chunks->mean_entry = chunks->slab_modes / 2;
    chunks->half = chunks->slabs * chunks->slab_modes - chunks->mean_entry;
    return true;
}

size_t chunk_slab_count(const mode_chunks *chunks, size_t chunk)
{
    return least(chunks->chunk_slabs, chunks->slabs - chunk * chunks->chunk_slabs);
}

chunk_span chunk_span_of(const mode_chunks *chunks, size_t chunk)
{
    size_t end = chunk_slab_count(chunks, chunk) * chunks->slab_modes;
    if (chunk == 0)
        return (chunk_span){chunks->mean_entry, end, 0};
    return (chunk_span){0, end, chunk * chunks->chunk_slabs * chunks->slab_modes - chunks->mean_entry};
}
