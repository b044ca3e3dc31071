/* Kernels for one input and one output channel, on numbers as an FFT leaves them, without converting to planes. */

#define LINE_DOUBLES (CACHE_LINE / sizeof(double))
/* The numbers that a step takes: whole vectors, and whole cache lines of a plane. */
#define STEP_NUMBERS (LANES > LINE_DOUBLES ? LANES : LINE_DOUBLES)

INLINE void NAME(prefetch_planes)(const double *entry, size_t planes, size_t length)
{
    for (size_t plane = 0; plane < planes; plane++)
        for (size_t i = 0; i < STEP_NUMBERS; i += LINE_DOUBLES)
            PREFETCH(entry + (planes + plane) * length + i);
}

INLINE void NAME(add_some_pairs)(fft_output a, fft_output b, size_t first, size_t count, size_t length,
                                 double *sums)
{
    const real *a_parts = (const real *)a.numbers + 2 * first, *b_parts = (const real *)b.numbers + 2 * first;
    sums += first;
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        add_pair_terms(a.scale * a_parts[2 * i], a.scale * a_parts[2 * i + 1], b.scale * b_parts[2 * i],
                       b.scale * b_parts[2 * i + 1], length, sums + i);
}

static void NAME(add_pair_interleaved)(const fft_output *first, const fft_output *second, size_t count,
                                       size_t length, double *sums)
{
    fft_output a = *first, b = *second;
    size_t i = 0;
    for (; i + STEP_NUMBERS <= count; i += STEP_NUMBERS) {
        if (a.ahead && b.ahead) {
            NAME(prefetch_reals)((const real *)a.ahead + 2 * i, 2 * STEP_NUMBERS);
            NAME(prefetch_reals)((const real *)b.ahead + 2 * i, 2 * STEP_NUMBERS);
            NAME(prefetch_planes)(sums + i, 4, length);
        }
        NAME(add_some_pairs)(a, b, i, STEP_NUMBERS, length, sums);
    }
    NAME(add_some_pairs)(a, b, i, count - i, length, sums);
}

static void NAME(map_interleaved)(const fft_output *chunk, size_t count, size_t length, const void *gains,
                                  const void *terms, void *numbers)
{
    fft_output from = *chunk;
    const real *multiplier = gains, *bias = terms;
    real *to = numbers;
    /* The scale may be past the range of a float where the result is not, so it is applied in two halves. */
    const real half = (real)sqrt(from.scale), rest = half > 0 ? (real)(from.scale / half) : 0;
    const real *parts = (const real *)from.numbers;
    size_t i = 0;
    for (; i + LANES <= 2 * count; i += LANES) {
        if (from.ahead) {
            PREFETCH((const real *)from.ahead + i);
            PREFETCH(multiplier + 2 * length + i);
        }
        vector mapped = NAME(complex_product)(AT(parts + i) * half, AT(multiplier + i)) * rest;
        if (bias)
            mapped += AT(bias + i);
        AT(to + i) = mapped;
    }
    for (; i < 2 * count; i += 2) {
        real re = parts[i] * half, im = parts[i + 1] * half;
        to[i] = (re * multiplier[i] - im * multiplier[i + 1]) * rest + (bias ? bias[i] : 0);
        to[i + 1] = (im * multiplier[i] + re * multiplier[i + 1]) * rest + (bias ? bias[i + 1] : 0);
    }
}
