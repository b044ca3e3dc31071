/* Real and complex numbers, and truths, with a value for each of several modes. */

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 4")

enum { LANES = VECTOR_BYTES / sizeof(double) };
typedef double reals __attribute__((vector_size(VECTOR_BYTES), aligned(8), may_alias));
typedef int64_t truths __attribute__((vector_size(VECTOR_BYTES)));
typedef struct {
    reals re, im;
} number;

#if VECTOR_BYTES == 16
#define EACH_LANE(f) f(0), f(1)
#elif VECTOR_BYTES == 32
#define EACH_LANE(f) f(0), f(1), f(2), f(3)
#else
#define EACH_LANE(f) f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7)
#endif

static const reals ZEROS = {0};

INLINE reals either(truths first, reals a, reals b)
{
    return (reals)(((truths)a & first) | ((truths)b & ~first));
}

INLINE bool any(truths t)
{
    int64_t found = 0;
    for (int lane = 0; lane < LANES; lane++)
        found |= t[lane];
    return found != 0;
}

/* Lane i is values[rows[i] * width]. */
INLINE reals gather_reals(const double *values, const size_t *rows, size_t width)
{
#define LANE(i) values[rows[i] * width]
    return (reals){EACH_LANE(LANE)};
#undef LANE
}

INLINE number gather(const double complex *values, const size_t *rows, size_t width)
{
    const double *parts = (const double *)values;
    return (number){gather_reals(parts, rows, 2 * width), gather_reals(parts + 1, rows, 2 * width)};
}

INLINE number plus(number a, number b)
{
    return (number){a.re + b.re, a.im + b.im};
}

INLINE number minus(number a, number b)
{
    return (number){a.re - b.re, a.im - b.im};
}

INLINE number scaled(number a, reals factor)
{
    return (number){a.re * factor, a.im * factor};
}

INLINE number conjugate(number a)
{
    return (number){a.re, -a.im};
}

/* sum + a b */
INLINE number add_product(number sum, number a, number b)
{
    return (number){sum.re + a.re * b.re - a.im * b.im, sum.im + a.im * b.re + a.re * b.im};
}

/* sum - a b */
INLINE number less_product(number sum, number a, number b)
{
    return (number){sum.re - a.re * b.re + a.im * b.im, sum.im - a.im * b.re - a.re * b.im};
}

/* The real part of a conj(b). */
INLINE reals inner(number a, number b)
{
    return a.re * b.re + a.im * b.im;
}

/* A Hermitian or triangular matrix is stored as the rows of its lower triangle. This is where row i starts. */
INLINE size_t triangle(size_t i)
{
    return i * (i + 1) / 2;
}
