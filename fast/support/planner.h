/* FFTW's planner is not thread-safe: hold this lock around every call that makes or destroys a plan. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

void fast_planner_lock(void);
void fast_planner_unlock(void);

/* FFTW aborts when it cannot allocate, so this first tests for the memory that planning `extent` points takes. */
bool fast_planner_has_room(size_t extent);
