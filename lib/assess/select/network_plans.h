/* Fitting a network's training into a number of operations. */
#pragma once

#include "assess/select/selection.h"

/* The longest training has this many, times the effort. That is about a minute on one core. */
#define LONGEST_TRAINING 3.5e12

/* Until an FNO has been shown a sample so many times, its error says little of how far it will get. */
enum { FEWEST_SHOWINGS = 2000 };

/* Sets the epochs and, for an FNO on a grid too fine for `operations`, a coarser training grid. Returns how many samples it
 * can afford, which is less than `samples` if even one epoch is too dear. */
size_t network_plan(const selection *s, double operations, size_t samples, proposal *network);

int network_width(const selection *s, const proposal *network);
