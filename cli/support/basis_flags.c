#include "support/settings.h"

void add_coordinate_flags(arguments *line, settings *chosen)
{
    (void)line, (void)chosen;
}

void add_basis_flags(arguments *line, settings *chosen)
{
    (void)line, (void)chosen;
}
