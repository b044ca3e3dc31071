/* Interleaved complex numbers: to and from complex planes, and their arithmetic. */

INLINE void NAME(split_some)(const real *parts, size_t count, double scale, double *re, double *im)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        re[i] = scale * parts[2 * i];
        im[i] = scale * parts[2 * i + 1];
    }
}

/* Runs of modes are short and of odd length, so overlapping steps beat a loop with a scalar tail. */
static void NAME(split)(const fft_output *from, size_t count, double *re, double *im)
{
    const real *parts = (const real *)from->numbers, *ahead = (const real *)from->ahead;
    double scale = from->scale;
    if (count < LANES)
        NAME(split_some)(parts, count, scale, re, im);
    else
        FOR_STEPS (i, 0, count, LANES) {
            if (ahead)
                NAME(prefetch_reals)(ahead + 2 * i, 2 * LANES);
            NAME(split_some)(parts + 2 * i, LANES, scale, re + i, im + i);
        }
}

INLINE void NAME(join_some)(const double *re, const double *im, size_t count, real *parts)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        parts[2 * i] = (real)re[i];
        parts[2 * i + 1] = (real)im[i];
    }
}

static void NAME(join)(const double *re, const double *im, size_t count, void *numbers)
{
    real *parts = numbers;
    if (count < LANES)
        NAME(join_some)(re, im, count, parts);
    else
        FOR_STEPS (i, 0, count, LANES)
            NAME(join_some)(re + i, im + i, LANES, parts + 2 * i);
}

#define REAL_PARTS(i) ((i) / 2 * 2)
#define IMAGINARY_PARTS(i) (REAL_PARTS(i) + 1)

INLINE vector NAME(complex_product)(vector a, vector b)
{
    const vector conjugate = {EACH_LANE(CONJUGATING)};
    vector crossed = SHUFFLE(a, a, SWAP_PARTS) * SHUFFLE(b, b, IMAGINARY_PARTS);
    return a * SHUFFLE(b, b, REAL_PARTS) - crossed * conjugate;
}

static void NAME(multiply_numbers)(const void *first, const void *second, size_t count, void *products)
{
    const real *a = first, *b = second;
    real *to = products;
    size_t i = 0;
    for (; i + LANES <= 2 * count; i += LANES)
        AT(to + i) = NAME(complex_product)(AT(a + i), AT(b + i));
    for (; i < 2 * count; i += 2) {
        real re = a[i] * b[i] - a[i + 1] * b[i + 1], im = a[i + 1] * b[i] + a[i] * b[i + 1];
        to[i] = re;
        to[i + 1] = im;
    }
}

static void NAME(add_numbers)(const void *numbers, size_t count, bool conjugate, void *sums)
{
    const real *parts = numbers, sign = conjugate ? -1 : 1;
    real *totals = sums;
    for (size_t i = 0; i < count; i++) {
        totals[2 * i] += parts[2 * i];
        totals[2 * i + 1] += sign * parts[2 * i + 1];
    }
}
