/* A figure in gnuplot's language. */
#ifndef CLI_PLOT_PLOT_SCRIPT_H
#define CLI_PLOT_PLOT_SCRIPT_H

#include "plot/plot.h"
#include <stdio.h>

/* The script draws a PNG or an SVG on gnuplot's standard output. */
void write_plot_script(FILE *script, const plot_figure *figure, bool png);

#endif
