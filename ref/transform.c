#include "transform.h"
#include "coefficient.h"
#include "grid.h"
#include "wave.h"

void ref_transform(ref_grid grid, const ref_frequency *modes, int mode_count, const double *fields,
                   const double *means, int count, ref_wave scratch, ref_complex *result)
{
    int n = ref_grid_points(grid);
    for (int k = 0; k < mode_count; k++) {
        ref_tabulate_wave(grid, modes[k], scratch);
        for (int f = 0; f < count; f++)
            result[k * count + f] = ref_project(grid, modes[k], scratch, fields + (long long)f * n, means[f]);
    }
}
