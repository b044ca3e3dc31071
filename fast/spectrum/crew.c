#include "spectrum/crew.h"
#include "buffer.h"
#include <stdlib.h>

enum { VALUES_PER_TASK = 1 << 16 };

static void worker_release(worker *hand)
{
    spectrum_release(&hand->input);
    spectrum_release(&hand->output);
    free(hand->planes);
    free(hand->modes);
}

static bool hire_one(crew *team)
{
    worker hand = {.planes = buffer_zeroed(team->p + team->q, 2 * team->chunks.length * sizeof(double)),
                   .modes = buffer_create(team->chunks.length, sizeof(ptrdiff_t))};
    if (!hand.planes || !hand.modes || spectrum_create(&team->input, &hand.input) != FAST_OK ||
        (team->q > 0 && spectrum_create(&team->output, &hand.output) != FAST_OK)) {
        worker_release(&hand);
        return false;
    }
    team->workers[team->hired++] = hand;
    return true;
}

fast_status crew_create(const fast_grid *input, const fast_grid *output, bool inverse_output,
                        const int *modes, const fast_effort *effort, crew *team)
{
    team->p = (size_t)input->channels;
    team->q = output ? (size_t)output->channels : 0;
    team->kernels = kernels_chosen()->planes;
    team->threads = (size_t)effort->threads;
    team->workers = buffer_create(team->threads, sizeof(worker));
    const lead_method *method = lead_method_for(input, output, modes);
    if (!team->workers || !chunks_of(input->axes, modes, method->last_leads, &team->chunks))
        return FAST_NO_MEMORY;
    team->input =
        (spectrum_plan){.grid = *input, .chunks = team->chunks, .wisdom = effort->wisdom, .method = method};
    fast_status status = spectrum_plan_prepare(&team->input);
    if (status == FAST_OK && output) {
        team->output = (spectrum_plan){.grid = *output,
                                       .chunks = team->chunks,
                                       .inverse = inverse_output,
                                       .wisdom = effort->wisdom,
                                       .method = method};
        status = spectrum_plan_prepare(&team->output);
    }
    return status == FAST_OK && !hire_one(team) ? FAST_NO_MEMORY : status;
}

void crew_release(crew *team)
{
    for (size_t i = 0; i < team->hired; i++)
        worker_release(&team->workers[i]);
    free(team->workers);
    spectrum_plan_release(&team->input);
    spectrum_plan_release(&team->output);
}

size_t crew_grain(const crew *team)
{
    return divide_up(VALUES_PER_TASK, team->p * team->input.lead * team->input.across +
                                          team->q * team->output.lead * team->output.across);
}

void crew_hire(crew *team, size_t tasks)
{
    size_t wanted = tasks > 1 ? least(tasks, team->threads) : 1;
    while (team->hired < wanted && hire_one(team))
        continue;
    team->working = (int)least(wanted, team->hired);
}
