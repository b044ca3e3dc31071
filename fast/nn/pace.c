#include "nn/pace.h"
#include <math.h>
#include <omp.h>

enum { WORK_PER_THREAD = 400000, TRIAL_STEPS = 64, FEWEST_STEPS = 8 };

thread_pace pace_start(int threads, double work)
{
    return (thread_pace){
        .most = (int)fmax(1, fmin(threads, work / WORK_PER_THREAD)), .threads = 1, .began = omp_get_wtime()};
}

static void begin_timing(thread_pace *pace, int threads, double now)
{
    pace->threads = threads;
    pace->steps = 0;
    pace->began = now;
}

void pace_note_step(thread_pace *pace)
{
    if (pace->most == 1)
        return;
    double now = omp_get_wtime(), spent = now - pace->began;
    pace->steps++;
    if (pace->threads == 1) {
        if (pace->steps >= FEWEST_STEPS && spent >= pace->retry_delay) {
            pace->serial_step = spent / pace->steps;
            begin_timing(pace, pace->most, now);
        }
        return;
    }
    double lost = spent - pace->steps * pace->serial_step;
    if (lost > FEWEST_STEPS * pace->serial_step || (pace->steps == TRIAL_STEPS && lost > 0)) {
        /* Each failure in a row doubles the wait, until trying costs a few percent of the time. */
        pace->retry_delay = fmin(2 * pace->retry_delay + lost, 50 * lost);
        begin_timing(pace, 1, now);
    } else if (pace->steps == TRIAL_STEPS) {
        pace->retry_delay /= 2;
        begin_timing(pace, pace->most, now);
    }
}
