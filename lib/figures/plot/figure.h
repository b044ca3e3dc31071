/* A finished figure, which owns all that it points to. */
#pragma once

#include "figures/plot/plot.h"
#include "oplearn/figure.h"

struct opl_figure {
    plot_figure plot; /* its texts are UTF-8 without control characters, or NULL */
    struct kept_block *blocks;
    bool lacks_memory;
};

/* Copies a plot. Bytes of its texts that cannot be shown become question marks. */
opl_status figure_keep(const plot_figure *plot, opl_figure **figure);
