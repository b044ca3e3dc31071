/* The reference's weights, phases and tables of waves, proved again in IEEE doubles. */
#include "in_doubles.h"

// NOLINTBEGIN(bugprone-suspicious-include): the same code, proved again in doubles.
#include "../ref/grid.c"
#include "../ref/phase.c"
#include "../ref/wave.c"
// NOLINTEND(bugprone-suspicious-include)
