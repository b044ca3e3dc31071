/* Synthetic problems with known answers. */
#ifndef OPLEARN_GENERATE_H
#define OPLEARN_GENERATE_H

#include "options.h"

#endif
