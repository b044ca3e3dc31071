/* The real_kernels for the type `real`, each under its NAME. */

#define LANES (VECTOR_BYTES / sizeof(real))
#define vector NAME(vector)
#define ROW(rows, j) ((real *)(rows)->data + (ptrdiff_t)(j) * (rows)->stride)
#define AT(address) (*(vector *)(address))

typedef real vector __attribute__((vector_size(VECTOR_BYTES), aligned(sizeof(real)), may_alias));

static inline double NAME(lane_sum)(vector v)
{
    double sum = 0;
    for (size_t lane = 0; lane < LANES; lane++)
        sum += v[lane];
    return sum;
}

static bool NAME(all_finite)(const real_rows *rows)
{
    /* Zero times a value is zero, unless the value is an infinity or a NaN. */
    vector even = {0}, odd = {0};
    real rest = 0;
    for (size_t j = 0; j < rows->count; j++) {
        const real *row = ROW(rows, j);
        size_t i = 0;
        for (; i + 2 * LANES <= rows->length; i += 2 * LANES) {
            even += AT(row + i) * 0;
            odd += AT(row + i + LANES) * 0;
        }
        for (; i < rows->length; i++)
            rest += row[i] * 0;
    }
    return NAME(lane_sum)(even + odd) + rest == 0;
}

static deviations NAME(center)(const real_rows *from, double pivot, void *to, size_t pitch)
{
    /* A lane adds up this many terms before the total goes on in doubles. */
    enum { TERMS = 32 };
    deviations total = {0, 0};
    vector sum = {0}, squares = {0};
    size_t terms = 0, length = from->length;
    for (size_t j = 0; j < from->count; j++) {
        const real *row = ROW(from, j);
        real *centered = (real *)to + j * pitch;
        size_t i = 0;
        for (; i + LANES <= length; i += LANES) {
            vector deviation = AT(row + i) - (real)pivot;
            AT(centered + i) = deviation;
            sum += deviation;
            squares += deviation * deviation;
            if (++terms % TERMS == 0) {
                total.sum += NAME(lane_sum)(sum);
                total.squares += NAME(lane_sum)(squares);
                sum = squares = (vector){0};
            }
        }
        for (; i < length; i++) {
            double deviation = centered[i] = row[i] - (real)pivot;
            total.sum += deviation;
            total.squares += deviation * deviation;
        }
    }
    return (deviations){total.sum + NAME(lane_sum)(sum), total.squares + NAME(lane_sum)(squares)};
}

static void NAME(uncenter)(const void *from, size_t pitch, double mean, const real_rows *to)
{
    for (size_t j = 0; j < to->count; j++) {
        const real *centered = (const real *)from + j * pitch;
        real *row = ROW(to, j);
#pragma omp simd
        for (size_t i = 0; i < to->length; i++)
            row[i] = centered[i] + (real)mean;
    }
}

static void NAME(unpair)(const void *row, const void *mirror, size_t pairs, void *slab)
{
    const real *z = row, *w = mirror, half = 0.5;
    real *columns = slab;
#pragma omp simd
    for (size_t j = 0; j < pairs; j++) {
        real z_re = z[2 * j], z_im = z[2 * j + 1], w_re = w[2 * j], w_im = w[2 * j + 1];
        columns[4 * j] = half * (z_re + w_re);
        columns[4 * j + 1] = half * (z_im - w_im);
        columns[4 * j + 2] = half * (z_im + w_im);
        columns[4 * j + 3] = half * (w_re - z_re);
    }
}

static void NAME(pair)(const void *slab, size_t pairs, void *row, void *mirror)
{
    const real *columns = slab;
    real *z = row, *w = mirror;
#pragma omp simd
    for (size_t j = 0; j < pairs; j++) {
        real a_re = columns[4 * j], a_im = columns[4 * j + 1];
        real b_re = columns[4 * j + 2], b_im = columns[4 * j + 3];
        z[2 * j] += a_re - b_im;
        z[2 * j + 1] += b_re + a_im;
        w[2 * j] += a_re + b_im;
        w[2 * j + 1] += b_re - a_im;
    }
}

static void NAME(split)(const void *numbers, size_t count, double scale, double *re, double *im)
{
    const real *parts = numbers;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        re[i] = scale * parts[2 * i];
        im[i] = scale * parts[2 * i + 1];
    }
}

static void NAME(join)(const double *re, const double *im, size_t count, void *numbers)
{
    real *parts = numbers;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        parts[2 * i] += (real)re[i];
        parts[2 * i + 1] += (real)im[i];
    }
}

static const real_kernels NAME(kernels) = {
    .size = sizeof(real),
    .all_finite = NAME(all_finite),
    .center = NAME(center),
    .uncenter = NAME(uncenter),
    .unpair = NAME(unpair),
    .pair = NAME(pair),
    .split = NAME(split),
    .join = NAME(join),
};
