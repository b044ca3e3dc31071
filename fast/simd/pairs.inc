/* Two real rows a and b as one complex row z = a + i b. Their transforms are related by
 * A_k = (Z_k + conj Z_-k) / 2 and B_k = (Z_k - conj Z_-k) / 2i. */

INLINE void NAME(center_pair)(const real *a, const real *b, size_t length, real pivot, real *z,
                              deviations *total)
{
    size_t whole = length - length % LANES;
    for (size_t start = 0; start < whole; start += RUN) {
        vector sum = {0}, squares = {0};
        for (size_t i = start; i < least(start + RUN, whole); i += LANES) {
            vector re = AT(a + i) - pivot, im = AT(b + i) - pivot;
            AT(z + 2 * i) = SHUFFLE(re, im, ZIP_LOW);
            AT(z + 2 * i + LANES) = SHUFFLE(re, im, ZIP_HIGH);
            sum += re + im;
            squares += re * re + im * im;
        }
        NAME(add_lanes)(sum, squares, total);
    }
    for (size_t i = whole; i < length; i++) {
        z[2 * i] = NAME(deviation)(a[i], pivot, 1, total);
        z[2 * i + 1] = NAME(deviation)(b[i], pivot, 1, total);
    }
}

static deviations NAME(center_pairs)(const real_rows *from, double pivot, const real_rows *pairs)
{
    deviations total = {0, 0};
    real_rows rows = *from;
    for (size_t j = 0; j + 1 < rows.count; j += 2)
        NAME(center_pair)
    (ROW(rows, j), ROW(rows, j + 1), rows.length, (real)pivot, ROW(*pairs, j / 2), &total);
    for (size_t i = 0; rows.count % 2 == 1 && i < rows.length; i++) {
        real *z = ROW(*pairs, rows.count / 2);
        z[2 * i] = NAME(deviation)(ROW(rows, rows.count - 1)[i], (real)pivot, 1, &total);
        z[2 * i + 1] = 0;
    }
    return total;
}

static void NAME(uncenter_pairs)(const real_rows *pairs, double mean, const real_rows *to)
{
    real_rows rows = *to;
    for (size_t j = 0; j < rows.count; j += 2) {
        const real *z = ROW(*pairs, j / 2);
        real *a = ROW(rows, j), *b = ROW(rows, least(j + 1, rows.count - 1));
        /* A last row on its own is both a and b, and a is written last. */
#pragma omp simd
        for (size_t i = 0; i < rows.length; i++) {
            real re = z[2 * i], im = z[2 * i + 1];
            b[i] = im + (real)mean;
            a[i] = re + (real)mean;
        }
    }
}

/* Transposes NUMBERS vectors of complex numbers. */
INLINE void NAME(transpose)(vector *square)
{
#pragma GCC unroll 4
    for (size_t width = NUMBERS; width > 1; width /= 2) {
        vector zipped[LANES];
#pragma GCC unroll 8
        for (size_t i = 0; 2 * i < NUMBERS; i++) {
            zipped[2 * i] = SHUFFLE(square[i], square[i + NUMBERS / 2], ZIP_NUMBERS_LOW);
            zipped[2 * i + 1] = SHUFFLE(square[i], square[i + NUMBERS / 2], ZIP_NUMBERS_HIGH);
        }
#pragma GCC unroll 8
        for (size_t i = 0; i < NUMBERS; i++)
            square[i] = zipped[i];
    }
}

/* The slabs are too far apart for the processor to see where the next tile goes. */
INLINE void NAME(prefetch_next_tile)(real_rows slabs, const real *slab)
{
    for (size_t line = 0; line < 2 * LANES; line += CACHE_LINE / REAL_BYTES)
        __builtin_prefetch(slab + slabs.length + line, 0, 2);
}

/* Modes k .. k + NUMBERS - 1 of pairs first .. first + NUMBERS - 1. */
INLINE void NAME(unpair_block)(real_rows pairs, real_rows slabs, size_t first, size_t k)
{
    const vector half_conjugate = (vector){EACH_LANE(CONJUGATING)} / 2;
    vector modes[LANES];
#pragma GCC unroll 8
    for (size_t j = 0; j < NUMBERS; j++) {
        const real *row = ROW(pairs, first + j);
        vector z = AT(row + 2 * k), w = AT(row + pairs.length - 2 * (k + NUMBERS - 1));
        w = SHUFFLE(w, w, REVERSE_NUMBERS) * half_conjugate;
        vector difference = z * (real)0.5 - w;
        modes[2 * j] = z * (real)0.5 + w;
        modes[2 * j + 1] = SHUFFLE(difference, difference, SWAP_PARTS) * (half_conjugate * 2);
    }
    NAME(transpose)(modes);
    NAME(transpose)(modes + NUMBERS);
#pragma GCC unroll 8
    for (size_t i = 0; i < NUMBERS; i++) {
        real *slab = ROW(slabs, k + i) + 4 * first;
        AT(slab) = modes[i];
        AT(slab + LANES) = modes[NUMBERS + i];
        NAME(prefetch_next_tile)(slabs, slab);
    }
}

INLINE void NAME(unpair_mode)(real_rows pairs, real_rows slabs, size_t k)
{
    real *slab = ROW(slabs, k);
    for (size_t j = 0; j < pairs.count; j++, slab += 4) {
        const real *z = ROW(pairs, j) + 2 * k, *w = ROW(pairs, j) + (k == 0 ? 0 : pairs.length - 2 * k);
        slab[0] = (z[0] + w[0]) / 2;
        slab[1] = (z[1] - w[1]) / 2;
        slab[2] = (z[1] + w[1]) / 2;
        slab[3] = (w[0] - z[0]) / 2;
    }
}

static void NAME(unpair)(const real_rows *from, const real_rows *to)
{
    real_rows pairs = *from, slabs = *to;
    bool blocks = slabs.count > NUMBERS;
    for (size_t k = 0; k < (blocks ? 1 : slabs.count); k++)
        NAME(unpair_mode)(pairs, slabs, k);
    for (size_t first = 0; blocks && first < pairs.count; first += NUMBERS)
        FOR_STEPS (k, 1, slabs.count, NUMBERS)
            NAME(unpair_block)(pairs, slabs, first, k);
}

INLINE void NAME(pair_block)(real_rows slabs, real_rows pairs, size_t first, size_t k)
{
    const vector conjugate = {EACH_LANE(CONJUGATING)};
    vector modes[LANES];
#pragma GCC unroll 8
    for (size_t i = 0; i < NUMBERS; i++) {
        const real *slab = ROW(slabs, k + i) + 4 * first;
        NAME(prefetch_next_tile)(slabs, slab);
        modes[i] = AT(slab);
        modes[NUMBERS + i] = AT(slab + LANES);
    }
    NAME(transpose)(modes);
    NAME(transpose)(modes + NUMBERS);
#pragma GCC unroll 8
    for (size_t j = 0; j < NUMBERS; j++) {
        real *row = ROW(pairs, first + j);
        vector a = modes[2 * j], b = SHUFFLE(modes[2 * j + 1], modes[2 * j + 1], SWAP_PARTS);
        vector w = a * conjugate + b;
        AT(row + 2 * k) = a - b * conjugate;
        AT(row + pairs.length - 2 * (k + NUMBERS - 1)) = SHUFFLE(w, w, REVERSE_NUMBERS);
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

static void NAME(pair)(const real_rows *from, const real_rows *to)
{
    real_rows slabs = *from, pairs = *to;
    size_t below_nyquist = least(slabs.count, (pairs.length / 2 + 1) / 2);
    bool blocks = below_nyquist > NUMBERS;
    NAME(pair_mode)(slabs, pairs, 0);
    for (size_t k = blocks ? below_nyquist : 1; k < slabs.count; k++)
        NAME(pair_mode)(slabs, pairs, k);
    for (size_t first = 0; blocks && first < pairs.count; first += NUMBERS)
        FOR_STEPS (k, 1, below_nyquist, NUMBERS)
            NAME(pair_block)(slabs, pairs, first, k);
}
