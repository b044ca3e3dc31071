#include "support/positions.h"
#include "report/report.h"
#include <stdint.h>
#include <string.h>

bool holds_positions(opl_type type)
{
    return type != OPL_FLOAT16 && type != OPL_BOOL && type != OPL_COMPLEX128;
}

static double number_of(opl_type type, const void *entry)
{
    union {
        double f8;
        float f4;
        int8_t i1;
        int16_t i2;
        int32_t i4;
        int64_t i8;
        uint8_t u1;
        uint16_t u2;
        uint32_t u4;
        uint64_t u8;
    } as = {0};
    memcpy(&as, entry, opl_type_size(type));
    const double values[] = {
        [OPL_FLOAT64] = as.f8, [OPL_FLOAT32] = as.f4,       [OPL_INT8] = as.i1,  [OPL_INT16] = as.i2,
        [OPL_INT32] = as.i4,   [OPL_INT64] = (double)as.i8, [OPL_UINT8] = as.u1, [OPL_UINT16] = as.u2,
        [OPL_UINT32] = as.u4,  [OPL_UINT64] = (double)as.u8};
    return values[type];
}

int read_along(opl_source *source, const size_t *start, int axis, double *values)
{
    opl_view shape = opl_source_shape(source), part;
    for (int a = 0; a < shape.rank; a++)
        shape.extents[a] = a == axis ? shape.extents[a] : 1;
    opl_status status = opl_source_read(source, start, shape.extents, &part);
    for (size_t j = 0; status == OPL_OK && j < shape.extents[axis]; j++)
        values[j] = number_of(part.type, (const char *)part.data + (ptrdiff_t)j * part.strides[axis]);
    return exit_code_of(status);
}
