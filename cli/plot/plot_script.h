/* A figure in gnuplot's language. */
#pragma once

#include "plot/plot.h"
#include <stdio.h>

/* The script draws a PNG or an SVG on gnuplot's standard output. */
void write_plot_script(FILE *script, const plot_figure *figure, bool png);
