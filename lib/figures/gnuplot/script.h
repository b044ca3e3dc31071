/* A figure in gnuplot's language. */
#pragma once

#include "figures/plot/plot.h"
#include <stdio.h>

/* Writes a gnuplot string with all but letters and spaces escaped, so that nothing in it can be a command.
 * gnuplot reads a tick label as a printf format, so with `is_format` each % is doubled. */
void put_text(FILE *script, const char *text, bool is_format);

/* A `small` panel has fewer ticks, and leaves its margins to the caller. */
void put_panel(FILE *script, const plot_panel *panel, bool small);

/* The script draws a PNG or an SVG on gnuplot's standard output. */
void write_plot_script(FILE *script, const plot_figure *figure, bool png);
