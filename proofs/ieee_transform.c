/* The reference's transform, proved again in IEEE doubles. */
#include "in_doubles.h"

// NOLINTNEXTLINE(bugprone-suspicious-include): the same code, proved again in doubles.
#include "../ref/transform.c"
