#include "reference/workspace.h"
#include "ref/grid.h"
#include "support/memory.h"
#include <stdlib.h>
#include <string.h>

static size_t values_of(ref_side s)
{
    return (size_t)s.channels * (size_t)ref_grid_points(s.grid);
}

static opl_status allocate_side(ref_side s, size_t capacity, double **fields, ref_side_room *room)
{
    ALLOCATE(*fields, capacity * values_of(s));
    ALLOCATE(room->means, capacity * (size_t)s.channels);
    ALLOCATE(room->coefficients, capacity * (size_t)s.channels);
    return OPL_OK;
}

opl_status ref_workspace_init(ref_workspace *work, const fast_grid *input, const fast_grid *output,
                              const ref_frequency *modes, int mode_count)
{
    ref_problem *p = &work->problem;
    ref_frequency *copy;
    ALLOCATE(copy, mode_count);
    *p = (ref_problem){.input.channels = input->channels,
                       .output.channels = output->channels,
                       .modes = memcpy(copy, modes, mode_count * sizeof *modes),
                       .mode_count = mode_count};
    TRY(ref_grid_of(input, &p->input.grid));
    TRY(ref_grid_of(output, &p->output.grid));
    TRY(ref_samples_at_once(size_max(values_of(p->input), values_of(p->output)), &work->capacity));
    size_t widest = size_max(ref_grid_points(p->input.grid), ref_grid_points(p->output.grid));
    ALLOCATE(work->room.wave.cosines, widest);
    ALLOCATE(work->room.wave.sines, widest);
    TRY(allocate_side(p->input, work->capacity, &work->inputs, &work->room.input));
    return allocate_side(p->output, work->capacity, &work->outputs, &work->room.output);
}

void ref_workspace_release(ref_workspace *work)
{
    free((void *)work->problem.modes);
    free(work->inputs);
    free(work->outputs);
    free(work->room.wave.cosines);
    free(work->room.wave.sines);
    free(work->room.input.means);
    free(work->room.input.coefficients);
    free(work->room.output.means);
    free(work->room.output.coefficients);
}
