#include "support/settings.h"

void add_network_flags(arguments *line, settings *chosen)
{
    (void)line, (void)chosen;
}
