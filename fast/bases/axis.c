#include "bases/axis.h"
#include "bases/waves.h"
#include "linalg/factors.h"
#include "support/buffer.h"
#include <cblas.h>
#include <math.h>
#include <stdlib.h>

/* Up to this many entries, a product with the matrix is quicker than FFTW on each line. */
enum { SMALL_MATRIX = 1 << 13 };

/* A fit may lose six digits to its points, and no more. */
static const double LARGEST_CONDITION = 1e6;

struct fast_axis {
    int from, to;
    double *matrix; /* [to][from] in an encoder, [from][to] in a decoder; or else */
    fast_waves *waves;
    bool decodes;
    double gain;
};

static fast_status tabulate(fast_axis *axis, fast_functions functions, const fast_line *line)
{
    axis->matrix = buffer_create((size_t)functions.count * (size_t)line->count, sizeof(double));
    if (!axis->matrix)
        return FAST_NO_MEMORY;
    fast_tabulate(functions, line, axis->matrix);
    return FAST_OK;
}

static void weigh(fast_axis *axis, const fast_line *line)
{
    for (size_t k = 0; k < (size_t)(axis->decodes ? axis->from : axis->to); k++)
        for (size_t j = 0; j < (size_t)line->count; j++)
            axis->matrix[k * (size_t)line->count + j] *= sqrt(line->weights[j]);
}

static fast_status make_projection(fast_axis *axis, fast_functions functions, const fast_line *line)
{
    if (functions.count > line->count)
        return FAST_NO_CONVERGENCE;
    fast_status status = tabulate(axis, functions, line);
    if (status != FAST_OK)
        return status;
    weigh(axis, line);
    status = fast_dual_rows((size_t)functions.count, (size_t)line->count, LARGEST_CONDITION, axis->matrix);
    /* The rows' squared norms are the diagonal of the inverse Gram matrix, whose trace bounds its norm. */
    for (const double *row = axis->matrix; row < axis->matrix + (size_t)axis->to * axis->from;
         row += line->count)
        axis->gain += fmax(cblas_ddot(line->count, row, 1, row, 1) - 1, 0);
    weigh(axis, line);
    return status;
}

/* Cosines on points that lack the end at 1 are the only waves that are not orthogonal. */
static double waves_gain(fast_functions functions, const fast_line *line)
{
    bool lacks_end = functions.family == FAST_COSINE && line->count == line->intervals && line->offset == 0;
    return lacks_end ? 2 * sqrt(line->count / (fmax(line->count - functions.count, 0) + 1)) : 1;
}

static bool prefers_waves(fast_functions functions, const fast_line *line, bool decodes)
{
    bool small = (size_t)functions.count * (size_t)line->count <= SMALL_MATRIX;
    return fast_waves_available(functions.family, line) &&
           !(small && (decodes || functions.count < line->intervals));
}

fast_status fast_axis_create(fast_functions functions, const fast_line *line, bool decodes, bool transposed,
                             fast_axis **made)
{
    fast_axis *axis = calloc(1, sizeof *axis);
    if (!axis)
        return FAST_NO_MEMORY;
    axis->from = decodes ? functions.count : line->count;
    axis->to = decodes ? line->count : functions.count;
    axis->decodes = decodes;
    bool evaluates = decodes != transposed, by_waves = prefers_waves(functions, line, evaluates);
    axis->gain = by_waves && !evaluates ? waves_gain(functions, line) : 1;
    fast_status status;
    if (by_waves)
        status = fast_waves_create(functions, line, decodes, transposed, &axis->waves);
    else
        status = evaluates ? tabulate(axis, functions, line) : make_projection(axis, functions, line);
    if (status == FAST_OK)
        *made = axis;
    else
        fast_axis_free(axis);
    return status;
}

static void apply_matrix(const fast_axis *axis, size_t outer, size_t inner, const double *in, double *out)
{
    int from = axis->from, to = axis->to, lead = axis->decodes ? to : from;
    if (inner == 1) {
        cblas_dgemm(CblasRowMajor, CblasNoTrans, axis->decodes ? CblasNoTrans : CblasTrans, (int)outer, to,
                    from, 1, in, from, axis->matrix, lead, 0, out, to);
        return;
    }
    for (size_t o = 0; o < outer; o++)
        cblas_dgemm(CblasRowMajor, axis->decodes ? CblasTrans : CblasNoTrans, CblasNoTrans, to, (int)inner,
                    from, 1, axis->matrix, lead, in + o * from * inner, (int)inner, 0, out + o * to * inner,
                    (int)inner);
}

void fast_axis_apply(const fast_axis *axis, size_t outer, size_t inner, const double *in, double *out,
                     double *work)
{
    if (axis->matrix) {
        apply_matrix(axis, outer, inner, in, out);
        return;
    }
    for (size_t o = 0; o < outer; o++)
        for (size_t i = 0; i < inner; i++)
            fast_waves_apply(axis->waves, inner, in + o * axis->from * inner + i,
                             out + o * axis->to * inner + i, work);
}

size_t fast_axis_work(const fast_axis *axis)
{
    return axis->waves ? fast_waves_work(axis->waves) : 0;
}

double fast_axis_gain(const fast_axis *axis)
{
    return axis->gain;
}

void fast_axis_free(fast_axis *axis)
{
    if (!axis)
        return;
    free(axis->matrix);
    fast_waves_free(axis->waves);
    free(axis);
}
