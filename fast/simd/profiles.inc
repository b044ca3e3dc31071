/* The kernels of kernel regression, as functions of a squared distance. The compiler vectorises these loops. */

/* exp(-x) for x >= 0, to about a roundoff: a power of two, times a Taylor series in the rest. It stops falling at
 * 1e-100, so that products of such values stay clear of the slow subnormal numbers. */
static inline double decay(double x)
{
    const double rounder = 0x1.8p52, ln2_high = 0x1.62e42feep-1, ln2_low = 0x1.a39ef35793c76p-33;
    x = x < 230 ? x : 230;
    double shifted = rounder - x * 0x1.71547652b82fep0, halvings = rounder - shifted;
    double rest = (halvings * ln2_high - x) + halvings * ln2_low, square = rest * rest, tail = 0;
    /* In pairs of terms, which halves the chain of operations that wait for each other. */
    static const double factors[][2] = {{1 / 479001600.0, 1 / 6227020800.0},
                                        {1 / 3628800.0, 1 / 39916800.0},
                                        {1 / 40320.0, 1 / 362880.0},
                                        {1 / 720.0, 1 / 5040.0},
                                        {1 / 24.0, 1 / 120.0},
                                        {1 / 2.0, 1 / 6.0}};
#pragma GCC unroll 6
    for (size_t i = 0; i < sizeof factors / sizeof *factors; i++)
        tail = (i ? tail * square : -0.0) + (factors[i][0] + factors[i][1] * rest);
    double series = 1 + (rest + tail * square);
    union {
        double real;
        uint64_t bits;
    } power = {shifted};
    power.bits = (power.bits + 1023) << 52;
    return series * power.real;
}

/* Rounding can leave a squared distance below zero, and an input far enough away makes it infinite or NaN. */
static inline double within_range(double square)
{
    square = square < 1e100 ? square : 1e100;
    return square > 0 ? square : 0;
}

static void gaussian(size_t length, double *squares)
{
#pragma omp simd
    for (size_t i = 0; i < length; i++)
        squares[i] = decay(within_range(squares[i]) / 2);
}

static void matern(size_t length, double *squares)
{
#pragma omp simd
    for (size_t i = 0; i < length; i++) {
        double t = sqrt(5 * within_range(squares[i]));
        t = t < 230 ? t : 230;
        squares[i] = (1 + t + t * t * (1 / 3.0)) * decay(t);
    }
}

static void rational(size_t length, double *squares)
{
#pragma omp simd
    for (size_t i = 0; i < length; i++)
        squares[i] = 2 / (2 + within_range(squares[i]));
}

/* Minus twice their derivatives. The Gaussian is its own. */

static void matern_pull(size_t length, double *squares)
{
#pragma omp simd
    for (size_t i = 0; i < length; i++) {
        double t = sqrt(5 * within_range(squares[i]));
        t = t < 230 ? t : 230;
        squares[i] = (5 / 3.0) * (1 + t) * decay(t);
    }
}

static void rational_pull(size_t length, double *squares)
{
#pragma omp simd
    for (size_t i = 0; i < length; i++) {
        double value = 2 / (2 + within_range(squares[i]));
        squares[i] = value * value;
    }
}
