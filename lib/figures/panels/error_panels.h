/* Panels on the errors of all an evaluation's samples. The drawing's report is its description. */
#pragma once

#include "figures/panels/drawing.h"
#include "oplearn/evaluation.h"

/* One of its arrays. If it has none of that name, the data is NULL. */
opl_view evaluation_find_array(const opl_evaluation *evaluation, const char *name);

opl_status draw_error_spread(drawing *d, const opl_evaluation *evaluation);
opl_status draw_error_by_sample(drawing *d, const opl_evaluation *evaluation);
void draw_error_growth(drawing *d);
void draw_error_by_channel(drawing *d);

/* These two need the examples, and outputs that are fields, and numbers. `of_channel` ends their titles. */
void draw_error_spectrum(drawing *d, const opl_evaluation *evaluation, size_t channel,
                         const char *of_channel);
void draw_predicted_numbers(drawing *d, const opl_evaluation *evaluation, size_t channel,
                            const char *of_channel);

enum {
    TRUTH_COLOUR = 1,
    PREDICTION_COLOUR = 2,
    INPUT_COLOUR = 3,
    ERROR_COLOUR = 4,
    PALE_TRUTH_COLOUR = 6,
    MARK_COLOUR = 7
};
