#include "spectrum/crew.h"
#include "buffer.h"
#include <stdlib.h>

enum { VALUES_PER_TASK = 1 << 16 };

static void worker_release(worker *hand)
{
    spectrum_release(&hand->input);
    spectrum_release(&hand->output);
    free(hand->planes);
}

static bool hire_one(crew *team)
{
    worker hand = {.planes = buffer_zeroed(team->p + team->q, 2 * team->chunks.length * sizeof(double))};
    if (!hand.planes || spectrum_create(&team->input, &hand.input) != FAST_OK ||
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
    if (!team->workers || !chunks_of(input->axes, modes, &team->chunks))
        return FAST_NO_MEMORY;
    fast_status status = spectrum_plan_create(input, &team->chunks, false, false, &team->input);
    if (status == FAST_OK && output)
        status = spectrum_plan_create(output, &team->chunks, inverse_output, false, &team->output);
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
    return divide_up(VALUES_PER_TASK, team->p * team->input.rows * team->input.columns +
                                          team->q * team->output.rows * team->output.columns);
}

int crew_hire(crew *team, size_t tasks)
{
    size_t wanted = tasks > 1 ? least(tasks, team->threads) : 1;
    while (team->hired < wanted && hire_one(team))
        continue;
    return (int)least(wanted, team->hired);
}
