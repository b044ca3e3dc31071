#include "spectrum/chunks.h"
#include "buffer.h"

enum { CHUNK_MODES = 512 };

bool chunks_of(int axes, const int *modes, bool last_leads, mode_chunks *chunks)
{
    *chunks = (mode_chunks){.axes = axes, .slab_modes = 1};
    for (int a = 0; a < axes; a++) {
        chunks->order[a] = last_leads ? (a + axes - 1) % axes : a;
        chunks->modes[a] = modes[chunks->order[a]];
    }
    chunks->slabs = (size_t)chunks->modes[0] + 1;
    for (int a = 1; a < axes; a++)
        chunks->slab_modes = capped_product(chunks->slab_modes, 2 * (size_t)chunks->modes[a] + 1);
    if (capped_product(chunks->slabs, chunks->slab_modes) > SIZE_MAX / CACHE_LINE)
        return false;
    chunks->count = divide_up(chunks->slabs, CHUNK_MODES / least(chunks->slab_modes, CHUNK_MODES));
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

size_t chunk_list_modes(const mode_chunks *chunks, size_t chunk, ptrdiff_t *list)
{
    bool first_leads = chunks->order[0] == 0;
    ptrdiff_t slab_step = first_leads ? (ptrdiff_t)chunks->slab_modes : 1;
    ptrdiff_t entry_step = first_leads ? 1 : 2 * (ptrdiff_t)chunks->modes[0] + 1;
    ptrdiff_t first = (ptrdiff_t)(chunk * chunks->chunk_slabs), middle = (ptrdiff_t)chunks->mean_entry;
    size_t count = chunk_slab_count(chunks, chunk);
    for (ptrdiff_t k = first; k < first + (ptrdiff_t)count; k++)
        for (ptrdiff_t i = -middle; i <= middle; i++)
            *list++ = k * slab_step + i * entry_step;
    return count * chunks->slab_modes;
}
