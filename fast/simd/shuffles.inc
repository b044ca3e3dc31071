/* Rearranging vectors. AVX2 only shuffles within the halves of a vector, or moves whole halves, and the compiler
 * does not find the shortest way by itself. */

#define IN_HALVES_LOW(i) ((i) / NUMBERS * NUMBERS + (i) % NUMBERS / 2 + (i) % 2 * LANES)
#define IN_HALVES_HIGH(i) (IN_HALVES_LOW(i) + NUMBERS / 2)
#define IN_HALVES_EVEN(i) ((i) / NUMBERS * NUMBERS + 2 * (i) % NUMBERS + 2 * (i) / NUMBERS % 2 * LANES)
#define IN_HALVES_ODD(i) (IN_HALVES_EVEN(i) + 1)
#define IN_HALVES_FIRST_NUMBERS(i) ((i) / 4 * 4 + (i) % 2 + (i) / 2 % 2 * LANES)
#define IN_HALVES_SECOND_NUMBERS(i) (IN_HALVES_FIRST_NUMBERS(i) + 2)
#define LOW_HALVES(i) ((i) % NUMBERS + (i) / NUMBERS * LANES)
#define HIGH_HALVES(i) (LOW_HALVES(i) + NUMBERS)

/* Stores the complex numbers with these parts. */
INLINE void NAME(put_numbers)(vector re, vector im, real *numbers)
{
#if VECTOR_BYTES == 32
    vector low = SHUFFLE(re, im, IN_HALVES_LOW), high = SHUFFLE(re, im, IN_HALVES_HIGH);
    AT(numbers) = SHUFFLE(low, high, LOW_HALVES);
    AT(numbers + LANES) = SHUFFLE(low, high, HIGH_HALVES);
#else
    AT(numbers) = SHUFFLE(re, im, ZIP_LOW);
    AT(numbers + LANES) = SHUFFLE(re, im, ZIP_HIGH);
#endif
}

INLINE void NAME(get_parts)(const real *numbers, vector *re, vector *im)
{
    vector first = AT(numbers), second = AT(numbers + LANES);
#if VECTOR_BYTES == 32
    vector low = SHUFFLE(first, second, LOW_HALVES), high = SHUFFLE(first, second, HIGH_HALVES);
    *re = SHUFFLE(low, high, IN_HALVES_EVEN);
    *im = SHUFFLE(low, high, IN_HALVES_ODD);
#else
    *re = SHUFFLE(first, second, EVEN_LANES);
    *im = SHUFFLE(first, second, ODD_LANES);
#endif
}

/* Transposes NUMBERS vectors of complex numbers. */
INLINE void NAME(transpose)(vector *square)
{
#if VECTOR_BYTES == 32 && REAL_BYTES == 4
#pragma GCC unroll 2
    for (size_t i = 0; i < NUMBERS; i += 2) {
        vector a = square[i], b = square[i + 1];
        square[i] = SHUFFLE(a, b, IN_HALVES_FIRST_NUMBERS);
        square[i + 1] = SHUFFLE(a, b, IN_HALVES_SECOND_NUMBERS);
    }
#pragma GCC unroll 2
    for (size_t i = 0; i < 2; i++) {
        vector a = square[i], b = square[i + 2];
        square[i] = SHUFFLE(a, b, LOW_HALVES);
        square[i + 2] = SHUFFLE(a, b, HIGH_HALVES);
    }
#else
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
#endif
}
