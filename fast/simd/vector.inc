/* Vectors of the type `real`, as GCC and Clang extend C. The macros take `real` as it is where they are used. */

#define PASTED(a, b) a##_##b
#define PASTE(a, b) PASTED(a, b)
#define NAME(name) PASTE(name, real)
#define INLINE static inline __attribute__((always_inline))

typedef float vector_float __attribute__((vector_size(VECTOR_BYTES), aligned(4), may_alias));
typedef double vector_double __attribute__((vector_size(VECTOR_BYTES), aligned(8), may_alias));
typedef int32_t lanes_float __attribute__((vector_size(VECTOR_BYTES)));
typedef int64_t lanes_double __attribute__((vector_size(VECTOR_BYTES)));
#define vector NAME(vector)

#define LANES ((size_t)VECTOR_BYTES / REAL_BYTES)
#define NUMBERS (LANES / 2) /* complex ones in a vector */
#define LINE_REALS ((size_t)CACHE_LINE / REAL_BYTES)
#define AT(address) (*(vector *)(address))
#define ROW(rows, j) ((real *)(rows).data + (ptrdiff_t)(j) * (rows).stride)

/* Fetches into the second-level cache. A core keeps some 32 such requests going, and stalls once there are more. So
 * each loop asks for one line of its next call's data per line that it uses, and the last requests complete during
 * FFTW's work, which makes none. */
#define PREFETCH(address) __builtin_prefetch(address, 0, 2)

/* Steps through first .. end - 1, at least `step` of them, with a last step that overlaps the one before. */
#define FOR_STEPS(i, first, end, step)                                                                       \
    for (size_t next = (first), (i) = next; next < (end);                                                    \
         next += (step), (i) = size_min(next, (end) - (step)))

/* f(0), f(1), ... for each lane. */
#define LIST_2(f) f(0), f(1)
#define LIST_4(f) LIST_2(f), f(2), f(3)
#define LIST_8(f) LIST_4(f), f(4), f(5), f(6), f(7)
#define LIST_16(f) LIST_8(f), f(8), f(9), f(10), f(11), f(12), f(13), f(14), f(15)
#define LANES_16_8 LIST_2
#define LANES_16_4 LIST_4
#define LANES_32_8 LIST_4
#define LANES_32_4 LIST_8
#define LANES_64_8 LIST_8
#define LANES_64_4 LIST_16
#define LIST_FOR(bytes, size) LANES_##bytes##_##size
#define LANE_LIST(bytes, size) LIST_FOR(bytes, size)
#define EACH_LANE LANE_LIST(VECTOR_BYTES, REAL_BYTES)

/* Lane i of the result is lane f(i) of a followed by b. */
#ifdef __clang__
#define SHUFFLE(a, b, f) __builtin_shufflevector(a, b, EACH_LANE(f))
#else
#define SHUFFLE(a, b, f) __builtin_shuffle(a, b, (NAME(lanes)){EACH_LANE(f)})
#endif

#define EVEN_LANES(i) (2 * (i))
#define ODD_LANES(i) (2 * (i) + 1)
#define ZIP_LOW(i) ((i) / 2 + (i) % 2 * LANES)
#define ZIP_HIGH(i) (ZIP_LOW(i) + LANES / 2)
#define SWAP_PARTS(i) ((i) ^ 1)
#define REVERSE_NUMBERS(i) ((i) ^ (LANES - 2))
#define ZIP_NUMBERS_LOW(i) ((i) / 4 * 2 + (i) % 2 + (i) / 2 % 2 * LANES)
#define ZIP_NUMBERS_HIGH(i) (ZIP_NUMBERS_LOW(i) + LANES / 2)
#define CONJUGATING(i) (1 - (i) % 2 * 2)
