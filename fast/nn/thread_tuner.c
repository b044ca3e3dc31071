#include "nn/thread_tuner.h"
#include <math.h>
#include <omp.h>

enum { WORK_PER_THREAD = 400000, TRIAL_STEPS = 64, FEWEST_STEPS = 8 };

thread_tuner tuner_start(int threads, double work)
{
    return (thread_tuner){
        .most = (int)fmax(1, fmin(threads, work / WORK_PER_THREAD)), .threads = 1, .began = omp_get_wtime()};
}

static void begin_timing(thread_tuner *tuner, int threads, double now)
{
    tuner->threads = threads;
    tuner->steps = 0;
    tuner->began = now;
}

void tuner_note_step(thread_tuner *tuner)
{
    if (tuner->most == 1)
        return;
    double now = omp_get_wtime(), spent = now - tuner->began;
    tuner->steps++;
    if (tuner->threads == 1) {
        if (tuner->steps >= FEWEST_STEPS && spent >= tuner->retry_delay) {
            tuner->serial_step = spent / tuner->steps;
            begin_timing(tuner, tuner->most, now);
        }
        return;
    }
    double lost = spent - tuner->steps * tuner->serial_step;
    if (lost > FEWEST_STEPS * tuner->serial_step || (tuner->steps == TRIAL_STEPS && lost > 0)) {
        /* Each failure in a row doubles the wait, until trying costs a few percent of the time. */
        tuner->retry_delay = fmin(2 * tuner->retry_delay + lost, 50 * lost);
        begin_timing(tuner, 1, now);
    } else if (tuner->steps == TRIAL_STEPS) {
        tuner->retry_delay /= 2;
        begin_timing(tuner, tuner->most, now);
    }
}
