/* Two real rows a and b as one complex row z = a + i b. Their transforms are related by
 * A_k = (Z_k + conj Z_-k) / 2 and B_k = (Z_k - conj Z_-k) / 2i. */

/* A sum of squares: `total`, plus what the lanes have added up from the last `reals` reals of a row. */
typedef struct {
    vector re, im;
    size_t reals;
    double total;
} NAME(squares);

INLINE void NAME(empty_lanes)(NAME(squares) * squares)
{
    *squares = (NAME(squares)){.total = squares->total + NAME(lane_sum)(squares->re + squares->im)};
}

INLINE void NAME(center_vectors)(const real *a, const real *b, real pivot, real *z, NAME(squares) * squares)
{
    vector re = AT(a) - pivot, im = AT(b) - pivot;
    NAME(put_numbers)(re, im, z);
    squares->re += re * re;
    squares->im += im * im;
}

INLINE void NAME(center_number)(real re, real im, real *z, NAME(squares) * squares)
{
    z[0] = re;
    z[1] = im;
    squares->total += (double)re * re + (double)im * im;
}

/* The next two lines of a pair's rows, as if they were adjacent: the processor's own prefetcher only helps requests
 * that come in order. */
INLINE void NAME(prefetch_pair)(const real *a, ptrdiff_t ahead, size_t column)
{
    NAME(prefetch_reals)((const real *)((const char *)a + ahead) + 2 * column, 2 * LINE_REALS);
}

INLINE void NAME(center_pair)(const real *a, const real *b, ptrdiff_t ahead, size_t length, real pivot,
                              real *z, NAME(squares) * squares)
{
    size_t i = 0, lines = length - length % LINE_REALS;
    while (i < lines) {
        size_t end = size_min(i + LANE_SUM_LIMIT, lines);
        if (squares->reals >= LANE_SUM_LIMIT)
            NAME(empty_lanes)(squares);
        squares->reals += end - i + LINE_REALS;
        for (; i < end; i += LINE_REALS) {
            NAME(prefetch_pair)(a, ahead, i);
#pragma GCC unroll 4
            for (size_t j = 0; j < LINE_REALS; j += LANES)
                NAME(center_vectors)(a + i + j, b + i + j, pivot, z + 2 * (i + j), squares);
        }
    }
    for (; i + LANES <= length; i += LANES)
        NAME(center_vectors)(a + i, b + i, pivot, z + 2 * i, squares);
    for (; i < length; i++)
        NAME(center_number)(a[i] - pivot, b[i] - pivot, z + 2 * i, squares);
}

static double NAME(center_pairs)(const real_rows *from, const void *ahead, double pivot,
                                 const real_rows *pairs)
{
    NAME(squares) squares = {{0}};
    real_rows rows = *from;
    ptrdiff_t distance = bytes_between(rows.data, ahead);
    size_t j = 0;
    for (; j + 1 < rows.count; j += 2) {
        real *z = ROW(*pairs, j / 2);
        NAME(center_pair)(ROW(rows, j), ROW(rows, j + 1), distance, rows.length, (real)pivot, z, &squares);
    }
    for (size_t i = 0; j < rows.count && i < rows.length; i++)
        NAME(center_number)(ROW(rows, j)[i] - (real)pivot, 0, ROW(*pairs, j / 2) + 2 * i, &squares);
    NAME(empty_lanes)(&squares);
    return squares.total;
}

INLINE void NAME(uncenter_vectors)(const real *z, real mean, real *a, real *b)
{
    vector re, im;
    NAME(get_parts)(z, &re, &im);
    AT(b) = im + mean;
    AT(a) = re + mean;
}

static void NAME(uncenter_pairs)(const real_rows *pairs, double mean, const real_rows *to, const void *ahead)
{
    real_rows rows = *to;
    ptrdiff_t distance = bytes_between(rows.data, ahead);
    for (size_t j = 0; j < rows.count; j += 2) {
        const real *z = ROW(*pairs, j / 2);
        /* A last row on its own is both a and b, and a is written last. */
        real *a = ROW(rows, j), *b = ROW(rows, size_min(j + 1, rows.count - 1));
        size_t i = 0;
        for (; i + LINE_REALS <= rows.length; i += LINE_REALS) {
            NAME(prefetch_pair)(a, distance, i);
#pragma GCC unroll 4
            for (size_t k = 0; k < LINE_REALS; k += LANES)
                NAME(uncenter_vectors)(z + 2 * (i + k), (real)mean, a + i + k, b + i + k);
        }
        for (; i < rows.length; i++) {
            b[i] = z[2 * i + 1] + (real)mean;
            a[i] = z[2 * i] + (real)mean;
        }
    }
}

/* Modes k .. k + NUMBERS - 1 of NUMBERS pairs. The first pair has them at `up`, and their negatives at `down`.
 * The slabs are too far apart for the processor to prefetch by itself: unless it is 0, `ahead` says how far on. */
typedef struct {
    real *up, *down, *slab;
    ptrdiff_t pair_stride, slab_stride, ahead;
} NAME(block);

INLINE NAME(block) NAME(block_at)(real_rows pairs, real_rows slabs, bool prefetch, size_t first, size_t k)
{
    real *row = ROW(pairs, first);
    return (NAME(block)){
        row + 2 * k,  row + pairs.length - 2 * (k + NUMBERS - 1), ROW(slabs, k) + 4 * first, pairs.stride,
        slabs.stride, prefetch ? (ptrdiff_t)slabs.length : 0};
}

INLINE void NAME(block_on)(NAME(block) * block)
{
    block->up += LANES;
    block->down -= LANES;
    block->slab += (ptrdiff_t)NUMBERS * block->slab_stride;
}

/* Runs `visit` on modes 1 .. end - 1, at least NUMBERS of them, with a last block that overlaps the one before. */
#define FOR_BLOCKS(visit, pairs, slabs, prefetch, end)                                                       \
    for (size_t first = 0; first < (pairs).count; first += NUMBERS) {                                        \
        NAME(block) block = NAME(block_at)(pairs, slabs, prefetch, first, 1);                                \
        for (size_t k = 1; k + NUMBERS < (end); k += NUMBERS, NAME(block_on)(&block))                        \
            visit(block);                                                                                    \
        visit(NAME(block_at)(pairs, slabs, prefetch, first, (end)-NUMBERS));                                 \
    }

INLINE void NAME(unpair_block)(NAME(block) block)
{
    const vector conjugate = {EACH_LANE(CONJUGATING)};
    vector modes[LANES];
#pragma GCC unroll 8
    for (ptrdiff_t j = 0; j < (ptrdiff_t)NUMBERS; j++) {
        vector z = AT(block.up + j * block.pair_stride), w = AT(block.down + j * block.pair_stride);
        w = SHUFFLE(w, w, REVERSE_NUMBERS);
        vector difference = w - z * conjugate;
        modes[2 * j] = z + w * conjugate;
        modes[2 * j + 1] = SHUFFLE(difference, difference, SWAP_PARTS);
    }
    NAME(transpose)(modes);
    NAME(transpose)(modes + NUMBERS);
#pragma GCC unroll 8
    for (size_t i = 0; i < NUMBERS; i++, block.slab += block.slab_stride) {
        AT(block.slab) = modes[i];
        AT(block.slab + LANES) = modes[NUMBERS + i];
        if (block.ahead)
            NAME(prefetch_reals)(block.slab + block.ahead, 2 * LANES);
    }
}

INLINE void NAME(unpair_mode)(real_rows pairs, real_rows slabs, size_t k)
{
    real *slab = ROW(slabs, k);
    for (size_t j = 0; j < pairs.count; j++, slab += 4) {
        const real *z = ROW(pairs, j) + 2 * k, *w = ROW(pairs, j) + (k == 0 ? 0 : pairs.length - 2 * k);
        slab[0] = z[0] + w[0];
        slab[1] = z[1] - w[1];
        slab[2] = z[1] + w[1];
        slab[3] = w[0] - z[0];
    }
}

static void NAME(unpair)(const real_rows *from, const real_rows *to, bool prefetch)
{
    real_rows pairs = *from, slabs = *to;
    bool blocks = slabs.count > NUMBERS;
    for (size_t k = 0; k < (blocks ? 1 : slabs.count); k++)
        NAME(unpair_mode)(pairs, slabs, k);
    if (blocks)
        FOR_BLOCKS(NAME(unpair_block), pairs, slabs, prefetch, slabs.count)
}

INLINE void NAME(pair_block)(NAME(block) block)
{
    const vector conjugate = {EACH_LANE(CONJUGATING)};
    vector modes[LANES];
#pragma GCC unroll 8
    for (size_t i = 0; i < NUMBERS; i++, block.slab += block.slab_stride) {
        modes[i] = AT(block.slab);
        modes[NUMBERS + i] = AT(block.slab + LANES);
        if (block.ahead)
            NAME(prefetch_reals)(block.slab + block.ahead, 2 * LANES);
    }
    NAME(transpose)(modes);
    NAME(transpose)(modes + NUMBERS);
#pragma GCC unroll 8
    for (ptrdiff_t j = 0; j < (ptrdiff_t)NUMBERS; j++) {
        vector a = modes[2 * j], b = SHUFFLE(modes[2 * j + 1], modes[2 * j + 1], SWAP_PARTS);
        vector w = a * conjugate + b;
        AT(block.up + j * block.pair_stride) = a - b * conjugate;
        AT(block.down + j * block.pair_stride) = SHUFFLE(w, w, REVERSE_NUMBERS);
    }
}

INLINE void NAME(pair_mode)(real_rows slabs, real_rows pairs, size_t k)
{
    const real *slab = ROW(slabs, k);
    for (size_t j = 0; j < pairs.count; j++, slab += 4) {
        real *z = ROW(pairs, j) + 2 * k, *w = ROW(pairs, j) + (k == 0 ? 0 : pairs.length - 2 * k);
        if (z == w) {
            z[0] = 2 * slab[0];
            z[1] = 2 * slab[2];
            continue;
        }
        z[0] = slab[0] - slab[3];
        z[1] = slab[2] + slab[1];
        w[0] = slab[0] + slab[3];
        w[1] = slab[2] - slab[1];
    }
}

static void NAME(pair)(const real_rows *from, const real_rows *to, bool prefetch)
{
    real_rows slabs = *from, pairs = *to;
    size_t below_nyquist = size_min(slabs.count, (pairs.length / 2 + 1) / 2);
    bool blocks = below_nyquist > NUMBERS;
    NAME(pair_mode)(slabs, pairs, 0);
    for (size_t k = blocks ? below_nyquist : 1; k < slabs.count; k++)
        NAME(pair_mode)(slabs, pairs, k);
    if (blocks)
        FOR_BLOCKS(NAME(pair_block), pairs, slabs, prefetch, below_nyquist)
}
