/* The risk bounds of the Fourier estimator. */
#ifndef OPLEARN_BOUND_H
#define OPLEARN_BOUND_H

#include "options.h"

#endif
