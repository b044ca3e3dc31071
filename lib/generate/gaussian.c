#include "generate/gaussian.h"
#include "support/memory.h"
#include <math.h>

opl_status gaussian_deviations(const series *field, double amplitude, double gamma, double **deviations)
{
    ALLOCATE(*deviations, series_modes(field));
    for (size_t entry = 1; entry < series_modes(field); entry++) {
        int mode[OPL_MAX_AXES];
        series_mode_at(field, entry, mode);
        if (series_nyquist_axes(field, mode))
            continue;
        /* A Fourier coefficient's variance is shared by its two parts. The 4 pi^2 holds for cosines too. */
        double share = field->cosine ? 1 : 0.5;
        for (int a = 0; a < field->shape.axes && field->cosine; a++)
            share *= mode[a] ? 0.5 : 1;
        double eigenvalue = series_eigenvalue(field, mode) * (field->cosine ? 4 : 1);
        (*deviations)[entry] = amplitude * sqrt(share) * pow(eigenvalue + 1, -gamma / 2);
    }
    return OPL_OK;
}

random_stream stream_of_mode(random_stream parent, int count, const int *mode)
{
    for (int a = 0; a < count; a++)
        parent = random_start(random_bits(&parent), "mode", (uint64_t)(int64_t)mode[a]);
    return parent;
}

int mode_sign(int axes, const int *mode)
{
    for (int a = 0; a < axes; a++)
        if (mode[a])
            return mode[a] > 0 ? 1 : -1;
    return 1;
}

/* The first two numbers of a row of a Fourier series: in half the rows, the conjugate of the opposite row's. */
static void draw_row_start(random_stream sample, int leading, const int *mode, double *pair)
{
    int sign = mode_sign(leading, mode), owner[OPL_MAX_AXES];
    for (int a = 0; a < leading; a++)
        owner[a] = sign * mode[a];
    random_stream numbers = stream_of_mode(sample, leading, owner);
    pair[0] = random_normal(&numbers);
    pair[1] = sign * random_normal(&numbers);
}

void gaussian_add(series *field, const double *deviations, random_stream sample)
{
    int leading = field->shape.axes - 1;
    size_t parts = field->cosine ? 1 : 2;
    for (size_t start = 0; start < series_modes(field); start += field->row_length) {
        int mode[OPL_MAX_AXES];
        series_mode_at(field, start, mode);
        random_stream numbers = stream_of_mode(sample, leading, mode);
        double *row = field->coefficients + start * parts, first[2] = {0, 0};
        for (size_t part = 0; part < parts; part++)
            first[part] = random_normal(&numbers);
        if (!field->cosine)
            draw_row_start(sample, leading, mode, first);
        for (size_t part = 0; part < parts; part++)
            row[part] += deviations[start] * first[part];
        for (size_t k = 1; k < field->row_length; k++)
            for (size_t part = 0; part < parts; part++)
                row[k * parts + part] += deviations[start + k] * random_normal(&numbers);
    }
}
