#include "fourier/half_spectrum.h"
#include "support/buffer.h"
#include <stdlib.h>

half_spectrum half_spectrum_on(const half_spectrum *finer, const int *extents, const int *modes, bool whole)
{
    half_spectrum half = *finer;
    half.pitch = 1;
    for (int a = 0; a < half.axes; a++) {
        int extent = half.extents[a] = extents[half.order[a]];
        int span = 2 * modes[half.order[a]] + 1;
        /* Whole rows are cheaper to add up, unless they are mostly spare. */
        half.spans[a] = whole || span > (a ? extent / 3 : extent) ? extent : span;
        half.pitch *= a ? (size_t)half.spans[a] : 1;
    }
    half.piece_slabs = half.slabs = (size_t)half.spans[0] / 2 + 1;
    half.piece_length = round_up(half.slabs * half.pitch, MOST_LANES);
    return half;
}

/* Where the mode m of an axis, or its alias, is along that axis; -1 if it is not held. */
static int position_of(const half_spectrum *half, int a, int m)
{
    int extent = half->extents[a], span = half->spans[a], alias = (m % extent + extent) % extent;
    if (alias <= span / 2)
        return alias;
    return a > 0 && extent - alias <= span / 2 ? span - (extent - alias) : -1;
}

/* For each number of a slab of `from`, its place in a slab of `to`, or -1. A sign of -1 takes the opposite mode's. */
static void map_slab(const half_spectrum *from, const half_spectrum *to, int sign, ptrdiff_t *places)
{
    size_t count = 1;
    places[0] = 0;
    for (int a = 1; a < from->axes; count *= (size_t)from->extents[a++])
        for (size_t i = count; i-- > 0;)
            for (int m = from->extents[a]; m-- > 0;) {
                int position = position_of(to, a, sign * m);
                places[i * (size_t)from->extents[a] + (size_t)m] =
                    places[i] < 0 || position < 0 ? -1 : places[i] * to->spans[a] + position;
            }
}

typedef struct {
    alias_run *runs; /* NULL to count them */
    size_t count;
    alias_run open;
} run_builder;

static void close_run(run_builder *builder)
{
    if (builder->runs && builder->open.count)
        builder->runs[builder->count] = builder->open;
    builder->count += builder->open.count > 0;
    builder->open.count = 0;
}

static void add_alias(run_builder *builder, size_t from, size_t to, bool mirrored)
{
    alias_run *open = &builder->open;
    if (from != open->from + open->count || to + (mirrored ? open->count : -open->count) != open->to)
        close_run(builder);
    if (open->count++ == 0)
        *open = (alias_run){from, to, 1, mirrored};
}

/* `maps` has map_slab's places for each sign, `width` of them. Slab 0 and a Nyquist slab hold their own conjugates. */
static size_t list_runs(const half_spectrum *from, const half_spectrum *to, const ptrdiff_t *maps,
                        size_t width, alias_list *list)
{
    run_builder builder = {list->runs};
    size_t extent = (size_t)to->extents[0];
    for (size_t piece = 0, first = 0; first < from->slabs; first += from->piece_slabs) {
        for (size_t mirrored = 0; mirrored < 2; mirrored++) {
            for (size_t k = first, alias = k % extent; k < size_min(first + from->piece_slabs, from->slabs);
                 k++) {
                size_t slab = mirrored && alias ? extent - alias : alias;
                bool adds = slab < to->slabs && !(mirrored && (k == 0 || 2 * k == (size_t)from->extents[0]));
                const ptrdiff_t *places = maps + mirrored * width;
                for (size_t row = 0; adds && row < width; row += list->copies * list->stride)
                    for (size_t i = row; i < row + list->stride; i++)
                        if (places[i] >= 0)
                            add_alias(&builder, (k - first) * from->pitch + i,
                                      slab * to->pitch + (size_t)places[i], mirrored);
                alias = alias + 1 < extent ? alias + 1 : 0;
            }
            close_run(&builder);
        }
        list->starts[++piece] = builder.count;
    }
    return builder.count;
}

bool half_spectrum_aliases(const half_spectrum *from, const half_spectrum *to, alias_list *list)
{
    size_t width = 1;
    for (int a = 1; a < from->axes; a++)
        width *= (size_t)from->extents[a];
    ptrdiff_t *maps = buffer_create(2 * width, sizeof *maps);
    *list = (alias_list){.starts = buffer_zeroed(half_spectrum_pieces(from) + 1, sizeof(size_t))};
    list->stride = from->axes > 1 ? (size_t)to->extents[to->axes - 1] : 1;
    list->copies = from->axes > 1 ? (size_t)from->extents[from->axes - 1] / list->stride : 1;
    if (maps && list->starts) {
        map_slab(from, to, 1, maps);
        map_slab(from, to, -1, maps + width);
        list->runs = buffer_create(list_runs(from, to, maps, width, list), sizeof(alias_run));
        if (list->runs)
            list_runs(from, to, maps, width, list);
    }
    free(maps);
    return list->runs != NULL;
}

static mode_place place_of(const half_spectrum *half, const int *mode)
{
    int sign = mode[half->order[0]] < 0 ? -1 : 1;
    size_t within = 0;
    float weight = 1;
    for (int a = 0; a < half->axes; a++) {
        int m = sign * mode[half->order[a]];
        weight *= 2 * abs(m) == half->extents[a] ? 0.5F : 1;
        within = a ? within * (size_t)half->spans[a] + (size_t)(m < 0 ? m + half->spans[a] : m) : 0;
    }
    unsigned k = (unsigned)abs(mode[half->order[0]]), slabs = (unsigned)half->piece_slabs;
    return (mode_place){k / slabs * half->piece_length + k % slabs * half->pitch + within, weight,
                        (float)sign};
}

mode_place *half_spectrum_places(const half_spectrum *half, const int *modes)
{
    size_t box = 1;
    for (int a = 0; a < half->axes; a++)
        box *= 2 * (size_t)modes[a] + 1;
    mode_place *places = buffer_create(box / 2 + 1, sizeof *places);
    int mode[FAST_MAX_AXES] = {0};
    for (size_t h = 0; places && h <= box / 2; h++) {
        places[h] = place_of(half, mode);
        for (int a = half->axes - 1; a >= 0 && ++mode[a] > modes[a]; a--)
            mode[a] = -modes[a];
    }
    return places;
}
