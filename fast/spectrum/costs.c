/* The constants were fitted to timings of 1 to 3 axes, 16 to 65536 points each, on an AMD Zen 3. */
#include "spectrum/costs.h"
#include "simd/tuning.h"
#include "spectrum/chirp.h"
#include "spectrum/direct.h"
#include "support/sizes.h"
#include <math.h>

double fftw_cycles(size_t length, bool single)
{
    /* FFTW has vector code for these factors. It takes a larger prime by plain sums, or by a slow convolution. */
    static const double SMALL_FACTORS[] = {
        [2] = 0.6, [3] = 1.7, [5] = 1.7, [7] = 2.5, [11] = 3.5, [13] = 3.5};
    double vectors = 0, convolutions = 0, scalars = 0;
    size_t rest = length;
    for (size_t factor = 2; rest > 1; factor = factor * factor > rest ? rest : factor + 1)
        for (; rest > 1 && rest % factor == 0; rest /= factor)
            if (factor < sizeof SMALL_FACTORS / sizeof *SMALL_FACTORS)
                vectors += SMALL_FACTORS[factor];
            else if (factor < 170)
                scalars += fmin(0.9 * (double)factor, 40);
            else
                convolutions += 7 * log2((double)factor);
    if (single) /* floats only gain if the length fills whole vectors */
        vectors *= length % 8 == 0 ? 0.6 : 0.9;
    if (!fast_simd_supported(FAST_SIMD_AVX2)) /* FFTW's vectors are half as wide */
        vectors *= 1.7;
    double overflow = (double)length * (single ? 8 : 16) / (double)fast_caches().first;
    return vectors * (1 + 0.5 * log2(fmax(overflow, 1))) + convolutions * (single ? 0.55 : 1) + scalars;
}

/* It is a complex FFT of half the length and a pass that parts its result. An odd length goes without vectors. */
double line_fft_cycles(size_t length, bool single, bool inverse)
{
    if (length % 2)
        return 0.65 * fftw_cycles(length, false) + 3.4;
    double half = fftw_cycles(length / 2, single);
    return single ? (0.55 * half + 2.1) * (inverse ? 1.4 : 1) : (0.38 * half + 3.4) * (inverse ? 1.5 : 1);
}

double chirp_cycles(size_t length, bool single)
{
    size_t padded = chirp_padded_length(length);
    return (2 * fftw_cycles(padded, single) + copy_cycles(1.5, single)) * (double)padded / (double)length;
}

double sums_cycles(const kernel_set *kernels, bool single, size_t rows, size_t columns, size_t modes,
                   size_t points)
{
    const real_kernels *reals = single ? kernels->floats : kernels->doubles;
    size_t waves = size_product(direct_groups(rows), direct_part_count(rows, modes));
    if (waves > points && waves > fast_caches().second / reals->size)
        return INFINITY;
    double vectors = 2 * (double)divide_up(columns, 2 * reals->lanes);
    double tiles = (double)divide_up(size_product(columns, reals->size), TILE_BYTES);
    double leftovers = (double)(columns % reals->lanes), groups = (double)direct_groups(rows);
    /* The products, the table's way into the cache, the folds, and what each group costs whatever its tile's width. */
    return vectors * (double)waves * kernels->product_cycles + (double)waves / 2 +
           (double)rows * (0.75 * copy_cycles((double)columns, single) + 2 * leftovers) +
           (columns < reals->lanes ? 110 : 50) * tiles * groups;
}

double line_sums_cycles(const kernel_set *kernels, bool single, size_t extent, size_t columns, size_t modes)
{
    double phases = (double)(modes + 1) * (20 + 6 * (double)columns / (double)kernels->doubles->lanes);
    return sums_cycles(kernels, single, extent / columns, columns, modes, extent) + phases;
}

size_t line_columns(const kernel_set *kernels, bool single, size_t extent, size_t modes)
{
    enum { WIDEST = 512 };
    size_t best = 1;
    for (size_t columns = 2; columns <= size_min(extent, WIDEST); columns++)
        if (extent % columns == 0 && line_sums_cycles(kernels, single, extent, columns, modes) <=
                                         line_sums_cycles(kernels, single, extent, best, modes))
            best = columns;
    return best;
}

double copy_cycles(double reals, bool single)
{
    return reals * (single ? 0.8 : 1.6);
}
