/* How many threads a training step takes. They meet twice in a step of under a millisecond, so when other
 * programs hold the cores, several are far slower than one. The steps are timed, and the faster way is used. */
#ifndef FAST_NN_PACE_H
#define FAST_NN_PACE_H

typedef struct {
    int most, threads;
    int steps;                       /* in the current spell */
    double began;                    /* when it did */
    double serial_step, retry_delay; /* seconds: a step on one thread; until several are tried again */
} thread_pace;

/* `work` is the multiplications of a forward pass. */
thread_pace pace_start(int threads, double work);

/* Call after each step. */
void pace_note_step(thread_pace *pace);

#endif
