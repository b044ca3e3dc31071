/* Chooses how many threads a training step takes, by timing steps. Threads wait for each other twice in a step of
 * under a millisecond, so when other programs hold the cores, several are far slower than one. */
#pragma once

typedef struct {
    int most, threads; /* the most worth trying, and how many to use now */
    int steps;         /* since the timing last restarted */
    double began;      /* when it restarted */
    /* Seconds: of a step on one thread, and before several are tried again. */
    double serial_step, retry_delay;
} thread_tuner;

/* `work` is the multiplications of a forward pass. */
thread_tuner tuner_start(int threads, double work);

/* Call after each step. */
void tuner_note_step(thread_tuner *tuner);
