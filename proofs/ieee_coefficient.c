/* The reference's means, coefficients and bound on their error, proved again in IEEE doubles. */
#include "in_doubles.h"

// NOLINTBEGIN(bugprone-suspicious-include): the same code, proved again in doubles.
#include "../ref/coefficient.c"
#include "../ref/coefficient_bound.c"
#include "../ref/field.c"
// NOLINTEND(bugprone-suspicious-include)
