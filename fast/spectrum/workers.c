#include "spectrum/workers.h"
#include "spectrum/choice.h"
#include "support/buffer.h"
#include <stdlib.h>
#include <string.h>

enum { VALUES_PER_TASK = 1 << 18 };

static void worker_release(worker *hand)
{
    spectrum_release(&hand->input);
    spectrum_release(&hand->output);
    free(hand->planes);
}

/* A chunk is read before it is written, so a prediction can take its input's place, which is in the cache. Not if
 * rows leave part of a vector spare: the inverse needs zeros there. */
static bool outputs_replace_inputs(const crew *team)
{
    const spectrum_plan *output = &team->output;
    return output->inverse && team->chunks.raw && team->q <= team->p && output->reals == team->input.reals &&
           output->across % output->reals->lanes == 0;
}

static bool hire_one(crew *team)
{
    worker hand = {.planes = buffer_zeroed(team->p + team->q, 2 * team->chunks.length * sizeof(double))};
    if (!hand.planes || spectrum_create(&team->input, NULL, &hand.input) != FAST_OK ||
        (team->q > 0 && spectrum_create(&team->output, outputs_replace_inputs(team) ? &hand.input : NULL,
                                        &hand.output) != FAST_OK)) {
        worker_release(&hand);
        return false;
    }
    team->workers[team->hired++] = hand;
    return true;
}

static bool cut_modes(const fast_grid *input, const fast_grid *output, const int *modes,
                      const spectrum_route *route, mode_chunks *chunks)
{
    bool one_grid = memcmp(input->extents, output->extents, (size_t)input->axes * sizeof(int)) == 0;
    /* Crosswise sums take their vectors across the slabs of a chunk. */
    chunk_wishes wishes = {.last_leads = route->method->last_leads,
                           .fewest_slabs = route->crosswise ? route->kernels->floats->lanes : 1,
                           .extents = one_grid && !route->crosswise ? input->extents : NULL};
    return chunks_of(input->axes, modes, &wishes, chunks);
}

static fast_status plan_sides(const fast_grid *input, const fast_grid *output, bool inverse_output,
                              const spectrum_route *route, const fast_effort *effort, crew *team)
{
    fft_planning planning;
    team->input = team->output = (spectrum_plan){.grid = *input,
                                                 .chunks = team->chunks,
                                                 .planning = &planning,
                                                 .kernels = route->kernels,
                                                 .method = route->method,
                                                 .crosswise = route->crosswise};
    team->output.grid = output ? *output : *input;
    team->output.inverse = inverse_output;
    fast_status status = fft_planning_begin(effort, &planning);
    if (status == FAST_OK)
        status = spectrum_plan_prepare(&team->input);
    if (status == FAST_OK && output)
        status = spectrum_plan_prepare(&team->output);
    fast_status saved = fft_planning_end(&planning);
    team->input.planning = team->output.planning = NULL;
    return status == FAST_OK ? saved : status;
}

fast_status crew_create(const fast_grid *input, const fast_grid *output, bool inverse_output,
                        const int *modes, const fast_effort *effort, crew *team)
{
    const fast_grid *other = output ? output : input;
    spectrum_route route = route_for(input, other, modes);
    team->p = (size_t)input->channels;
    team->q = output ? (size_t)output->channels : 0;
    team->kernels = route.kernels->planes;
    team->threads = (size_t)effort->threads;
    team->workers = buffer_create(team->threads, sizeof(worker));
    if (!team->workers || !cut_modes(input, other, modes, &route, &team->chunks))
        return FAST_NO_MEMORY;
    team->first_slab = buffer_create(team->chunks.slab_entries, sizeof(ptrdiff_t));
    if (!team->first_slab)
        return FAST_NO_MEMORY;
    chunks_list_first_slab(&team->chunks, team->first_slab);
    fast_status status = plan_sides(input, output, inverse_output, &route, effort, team);
    return status == FAST_OK && !hire_one(team) ? FAST_NO_MEMORY : status;
}

void crew_release(crew *team)
{
    for (size_t i = 0; i < team->hired; i++)
        worker_release(&team->workers[i]);
    free(team->workers);
    free(team->first_slab);
    spectrum_plan_release(&team->input);
    spectrum_plan_release(&team->output);
}

size_t crew_grain(const crew *team)
{
    return divide_up(VALUES_PER_TASK, team->p * team->input.lead * team->input.across +
                                          team->q * team->output.lead * team->output.across);
}

void *crew_then(const crew *team, const fast_fields *other, size_t sample)
{
    const spectrum_plan *a = &team->input, *b = &team->output;
    bool alike = a->lead == b->lead && a->across == b->across && a->reals == b->reals;
    return alike && other && sample < other->count ? other->samples[sample] : NULL;
}

bool crew_takes_raw(const crew *team, size_t chunk)
{
    return chunk > 0 && chunk < team->chunks.count && team->chunks.raw && team->p == 1 && team->q == 1 &&
           team->input.reals == team->output.reals && !team->input.factors && !team->output.factors;
}

void crew_hire(crew *team, size_t tasks)
{
    size_t wanted = tasks > 1 ? size_min(tasks, team->threads) : 1;
    while (team->hired < wanted && hire_one(team))
        continue;
    team->working = (int)size_min(wanted, team->hired);
}
