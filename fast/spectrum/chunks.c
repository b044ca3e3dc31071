#include "spectrum/chunks.h"
#include "support/buffer.h"

enum { CHUNK_ENTRIES = 512 };

size_t transformed_pitch(int axes, size_t points)
{
    return axes == 1 ? 1 : round_up(points, CACHE_LINE / sizeof(double));
}

/* FFT order needs a place in the grid for each mode, and only pays if few places are left empty. */
static void choose_entries(mode_chunks *chunks, const int *extents)
{
    size_t points = 1;
    chunks->fft_order = extents && chunks->modes[0] <= extents[chunks->order[0]] / 2;
    for (int a = 1; chunks->fft_order && a < chunks->axes; a++) {
        chunks->extents[a] = extents[chunks->order[a]];
        chunks->fft_order = chunks->modes[a] <= (chunks->extents[a] - 1) / 2;
        points *= (size_t)chunks->extents[a];
    }
    size_t pitch = transformed_pitch(chunks->axes, points);
    chunks->fft_order = chunks->fft_order && chunks->slab_modes >= pitch - pitch / 3;
    chunks->slab_entries = chunks->fft_order ? pitch : chunks->slab_modes;
    chunks->mean_entry = chunks->fft_order ? 0 : chunks->slab_modes / 2;
}

static bool number_modes(mode_chunks *chunks)
{
    chunks->first_slab = buffer_create(chunks->slab_entries, sizeof(ptrdiff_t));
    if (!chunks->first_slab)
        return false;
    chunks->slab_step = chunks->order[0] == 0 ? (ptrdiff_t)chunks->slab_modes : 1;
    ptrdiff_t step = chunks->order[0] == 0 ? 1 : 2 * (ptrdiff_t)chunks->modes[0] + 1;
    ptrdiff_t h = -(ptrdiff_t)(chunks->slab_modes / 2) * step;
    for (size_t i = 0; i < chunks->slab_entries; i++)
        chunks->first_slab[i] = NO_MODE;
    int mode[FAST_MAX_AXES] = {0};
    for (chunks_first_mode(chunks, mode); mode[0] == 0; chunks_next_mode(chunks, mode), h += step)
        chunks->first_slab[chunks_entry_in_slab(chunks, mode)] = h;
    return true;
}

bool chunks_of(int axes, const int *modes, bool last_leads, size_t fewest_slabs, const int *extents,
               mode_chunks *chunks)
{
    *chunks = (mode_chunks){.axes = axes, .slab_modes = 1};
    for (int a = 0; a < axes; a++) {
        chunks->order[a] = last_leads ? (a + axes - 1) % axes : a;
        chunks->modes[a] = modes[chunks->order[a]];
    }
    chunks->slabs = (size_t)chunks->modes[0] + 1;
    for (int a = 1; a < axes; a++)
        chunks->slab_modes = size_product(chunks->slab_modes, 2 * (size_t)chunks->modes[a] + 1);
    if (size_product(chunks->slabs, chunks->slab_modes) > SIZE_MAX / CACHE_LINE)
        return false;
    choose_entries(chunks, extents);
    chunks->count = divide_up(chunks->slabs, size_max(CHUNK_ENTRIES / chunks->slab_entries, fewest_slabs));
    chunks->chunk_slabs = divide_up(chunks->slabs, chunks->count);
    if (axes == 2 && chunks->chunk_slabs > FFTW_LANES) {
        chunks->chunk_slabs = round_up(chunks->chunk_slabs, FFTW_LANES);
        chunks->count = divide_up(chunks->slabs, chunks->chunk_slabs);
    }
    chunks->length = padded_count(chunks->chunk_slabs * chunks->slab_entries, sizeof(double));
    chunks->half = chunks->slabs * chunks->slab_modes - chunks->slab_modes / 2;
    return number_modes(chunks);
}

size_t chunk_slab_count(const mode_chunks *chunks, size_t chunk)
{
    return size_min(chunks->chunk_slabs, chunks->slabs - chunk * chunks->chunk_slabs);
}

void chunks_first_mode(const mode_chunks *chunks, int *mode)
{
    for (int a = 1; a < chunks->axes; a++)
        mode[a] = -chunks->modes[a];
    mode[0] = 0;
}

void chunks_next_mode(const mode_chunks *chunks, int *mode)
{
    int a = chunks->axes - 1;
    for (; a > 0 && mode[a] == chunks->modes[a]; a--)
        mode[a] = -chunks->modes[a];
    mode[a]++;
}

size_t chunks_entry_in_slab(const mode_chunks *chunks, const int *mode)
{
    size_t entry = 0;
    for (int a = 1; a < chunks->axes; a++) {
        ptrdiff_t span = chunks->fft_order ? chunks->extents[a] : 2 * (ptrdiff_t)chunks->modes[a] + 1;
        ptrdiff_t shift = !chunks->fft_order ? chunks->modes[a] : mode[a] < 0 ? span : 0;
        entry = entry * (size_t)span + (size_t)(mode[a] + shift);
    }
    return entry;
}
