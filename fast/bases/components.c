#include "bases/components.h"
#include "simd/kernels.h"
#include "simd/network/kernels.h"
#include <string.h>

enum { CACHED_ENTRIES = 1 << 16 };

void fast_components_times(fast_operand components, double scale, size_t count, const double *in, double *out,
                           double *work)
{
    const network_kernels *kernels = kernels_chosen()->network;
    size_t rows = components.rows, columns = components.columns;
    if (kernels->calls_blas || rows * columns > CACHED_ENTRIES) {
        fast_rows_times(components, scale, count, in, out, work);
        return;
    }
    size_t to = components.transposed ? rows : columns;
    for (size_t r = 0; r < count; r++)
        if (components.transposed)
            kernels->dot_matrix(rows, components.values, in + r * columns, columns, out + r * to);
        else
            kernels->add_matrix(rows, components.values, in + r * rows, columns,
                                memset(out + r * to, 0, to * sizeof *out));
    for (size_t i = 0; scale != 1 && i < count * to; i++)
        out[i] *= scale;
}
