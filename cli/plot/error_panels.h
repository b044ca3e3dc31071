/* Panels on the errors of all an evaluation's samples. The drawing's report is its description, with examples. */
#pragma once

#include "plot/drawing.h"

void draw_error_spread(drawing *d, const opl_evaluation *evaluation);
void draw_error_growth(drawing *d);
void draw_error_by_channel(drawing *d);

/* These two draw nothing unless the outputs are fields, and numbers. `of_channel` ends their titles. */
void draw_error_spectrum(drawing *d, const opl_evaluation *evaluation, size_t channel,
                         const char *of_channel);
void draw_predicted_numbers(drawing *d, const opl_evaluation *evaluation, size_t channel,
                            const char *of_channel);

/* Adds up to MOST_BARS bars to the last panel, under their `names`, or their numbers where those are empty. */
void add_bars(drawing *d, const section *values, const json_t *names, const char *label, int colour);

enum {
    TRUTH_COLOUR = 1,
    PREDICTION_COLOUR = 2,
    INPUT_COLOUR = 3,
    ERROR_COLOUR = 4,
    PALE_TRUTH_COLOUR = 6,
    MARK_COLOUR = 7
};
