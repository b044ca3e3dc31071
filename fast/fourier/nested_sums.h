/* The running statistics of fourier.h on a grid and on coarser ones, from one transform of each field: subsampling a
 * field only adds up the modes that become aliases. The bytes depend on neither the threads nor the batches. */
#pragma once

#include "fourier.h"

enum { FAST_MOST_NESTED = 5 };

/* Level 0 is on the fields' own grid, and has all its modes. Another level's grid is either that one, or has every so
 * many points of the last coarser grid before it, starting with the first. */
typedef struct {
    int extents[FAST_MAX_AXES], modes[FAST_MAX_AXES];
    bool centered;
} fast_nested_level;

typedef struct fast_nested fast_nested;

/* The two sides must have the same extents, and no offsets. *nested becomes NULL if these grids do not go by FFT. */
fast_status fast_nested_create(const fast_grid *input, const fast_grid *output,
                               const fast_nested_level *levels, int count, const fast_effort *effort,
                               fast_nested **nested);
/* As fast_sums_add. */
fast_status fast_nested_add(fast_nested *nested, const fast_fields *inputs, const fast_fields *outputs);
/* As fast_sums_take, with statistics for each level. All get the energies and variances of the fields' own grid. */
void fast_nested_take(fast_nested *nested, fast_moments *const *moments);
void fast_nested_free(fast_nested *nested);
