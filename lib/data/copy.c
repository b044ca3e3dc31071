/* view_copy: copying and converting between strided arrays. */
#include "data/view.h"
#include "fast/simd/kernels.h"
#include "support/memory.h"
#include <math.h>
#include <string.h>

typedef void (*row_copier)(const char *from, ptrdiff_t from_step, char *to, ptrdiff_t to_step, size_t count);

static float half_value(uint16_t bits)
{
    /* Moved into a float's exponent and mantissa, a finite half is off by 2^112, subnormals included. */
    uint32_t moved = (uint32_t)(bits & 0x7fff) << 13;
    float value;
    memcpy(&value, &moved, sizeof value);
    if ((bits & 0x7c00) == 0x7c00)
        value = bits & 0x3ff ? NAN : INFINITY;
    return (bits & 0x8000 ? -value : value) * 0x1p112F;
}

#define AS_IS(value) (value)
#define TRUTH(value) ((value) != 0)

/* Through memcpy, since neither side need be aligned. Rows without gaps get a loop that can be vectorised. */
#define ROW_COPIER(name, from_type, to_type, decode)                                                         \
    static inline void name##_steps(const char *from, ptrdiff_t from_step, char *to, ptrdiff_t to_step,      \
                                    size_t count)                                                            \
    {                                                                                                        \
        for (ptrdiff_t i = 0; i < (ptrdiff_t)count; i++) {                                                   \
            from_type stored;                                                                                \
            memcpy(&stored, from + i * from_step, sizeof stored);                                            \
            to_type value = (to_type)decode(stored);                                                         \
            memcpy(to + i * to_step, &value, sizeof value);                                                  \
        }                                                                                                    \
    }                                                                                                        \
    static void name(const char *from, ptrdiff_t from_step, char *to, ptrdiff_t to_step, size_t count)       \
    {                                                                                                        \
        if (from_step == sizeof(from_type) && to_step == sizeof(to_type))                                    \
            name##_steps(from, sizeof(from_type), to, sizeof(to_type), count);                               \
        else                                                                                                 \
            name##_steps(from, from_step, to, to_step, count);                                               \
    }

#define REAL_TYPES(X)                                                                                        \
    X(OPL_FLOAT64, double, AS_IS)                                                                            \
    X(OPL_FLOAT32, float, AS_IS)                                                                             \
    X(OPL_FLOAT16, uint16_t, half_value)                                                                     \
    X(OPL_BOOL, uint8_t, TRUTH)                                                                              \
    X(OPL_INT8, int8_t, AS_IS)                                                                               \
    X(OPL_INT16, int16_t, AS_IS)                                                                             \
    X(OPL_INT32, int32_t, AS_IS)                                                                             \
    X(OPL_INT64, int64_t, AS_IS)                                                                             \
    X(OPL_UINT8, uint8_t, AS_IS)                                                                             \
    X(OPL_UINT16, uint16_t, AS_IS)                                                                           \
    X(OPL_UINT32, uint32_t, AS_IS)                                                                           \
    X(OPL_UINT64, uint64_t, AS_IS)

#define CONVERTERS(tag, type, decode)                                                                        \
    ROW_COPIER(double_from_##tag, type, double, decode) ROW_COPIER(float_from_##tag, type, float, decode)
REAL_TYPES(CONVERTERS)

ROW_COPIER(move_1, uint8_t, uint8_t, AS_IS)
ROW_COPIER(move_2, uint16_t, uint16_t, AS_IS)
ROW_COPIER(move_4, uint32_t, uint32_t, AS_IS)
ROW_COPIER(move_8, uint64_t, uint64_t, AS_IS)
ROW_COPIER(move_16, double _Complex, double _Complex, AS_IS)

static row_copier copier_for(opl_type from, opl_type to)
{
#define CONVERTER_ROW(tag, type, decode) [tag] = {double_from_##tag, float_from_##tag},
    static const row_copier converters[][2] = {REAL_TYPES(CONVERTER_ROW)};
    static const row_copier movers[] = {
        [1] = move_1, [2] = move_2, [4] = move_4, [8] = move_8, [16] = move_16};
    return from == to ? movers[opl_type_size(from)] : converters[from][to == OPL_FLOAT32];
}

/* Joins each axis to the next where both views step through the two as one, which makes rows long. */
static void join_axes(opl_view *from, opl_view *to)
{
    for (int a = 0, previous = -1; a < from->rank; a++) {
        ptrdiff_t extent = (ptrdiff_t)from->extents[a];
        if (extent == 1)
            continue;
        if (previous >= 0 && from->strides[previous] == extent * from->strides[a] &&
            to->strides[previous] == extent * to->strides[a]) {
            to->extents[a] = from->extents[a] *= from->extents[previous];
            to->extents[previous] = from->extents[previous] = 1;
        }
        previous = a;
    }
}

/* The two innermost axes: the one that is fastest in the result, and across it the source's fastest. */
typedef struct {
    row_copier copy_row;
    size_t whole_row_bytes; /* not 0 when a row is a memcpy */
    size_t length, rows;
    ptrdiff_t from_step, to_step, from_row, to_row;
    const real_kernels *transposer; /* not NULL when the plane can be transposed in whole vectors */
} plane;

static void copy_plane(const plane *p, const char *from, char *to)
{
    if (p->whole_row_bytes) {
        memcpy(to, from, p->whole_row_bytes);
        return;
    }
    if (p->transposer) {
        ptrdiff_t size = p->to_step;
        p->transposer->transpose_reals(&(real_rows){(void *)from, p->from_step / size, p->length, p->rows},
                                       &(real_rows){to, p->to_row / size, p->rows, p->length});
        return;
    }
    /* Any other transposition goes in strips, so that each cache line is used up while it is loaded. */
    size_t strip = p->rows > 1 ? 16 : p->length;
    for (size_t i = 0; i < p->length; i += strip)
        for (ptrdiff_t row = 0; row < (ptrdiff_t)p->rows; row++)
            p->copy_row(from + row * p->from_row + (ptrdiff_t)i * p->from_step, p->from_step,
                        to + row * p->to_row + (ptrdiff_t)i * p->to_step, p->to_step,
                        size_min(strip, p->length - i));
}

static const real_kernels *transposer_of(const plane *p, const opl_view *from, const opl_view *to)
{
    if (p->rows == 1 || from->type != to->type || (to->type != OPL_FLOAT32 && to->type != OPL_FLOAT64))
        return NULL;
    const kernel_set *kernels = kernels_beside_fftw();
    const real_kernels *reals = to->type == OPL_FLOAT32 ? kernels->floats : kernels->doubles;
    bool adjacent = p->from_row == (ptrdiff_t)reals->size && p->to_step == p->from_row;
    bool wide = size_min(p->rows, p->length) >= reals->lanes;
    return adjacent && wide && view_is_aligned(from) && view_is_aligned(to) ? reals : NULL;
}

/* Takes the plane's axes out of `from`, leaving the ones to loop over. */
static plane split_plane(opl_view *from, const opl_view *to)
{
    plane p = {.copy_row = copier_for(from->type, to->type), .length = 1, .rows = 1};
    int along = view_fastest_axis(to), across = view_fastest_axis(from);
    if (along < 0)
        return p;
    p.length = from->extents[along];
    p.from_step = from->strides[along];
    p.to_step = to->strides[along];
    from->extents[along] = 1;
    ptrdiff_t size = (ptrdiff_t)opl_type_size(to->type);
    if (from->type == to->type && p.from_step == size && p.to_step == size) {
        p.whole_row_bytes = p.length * (size_t)size;
    } else if (across != along) {
        p.rows = from->extents[across];
        p.from_row = from->strides[across];
        p.to_row = to->strides[across];
        from->extents[across] = 1;
    }
    return p;
}

void view_copy(const opl_view *from, const opl_view *to)
{
    if (view_elements(from) == 0)
        return;
    opl_view source = *from, target = *to;
    join_axes(&source, &target);
    plane p = split_plane(&source, &target);
    p.transposer = transposer_of(&p, from, to);
    size_t index[OPL_MAX_RANK] = {0};
    do
        copy_plane(&p, view_address(&source, index), view_address(&target, index));
    while (index_advance(source.rank, source.extents, index));
}
