/* The advice that ends a diagnosis: a sentence for people, and "flags" and "drop" for programs. It names a change of
 * options only if a trial or an estimate has shown a clear gain. */
#pragma once

#include "model/prediction.h"

/* The mean of errors[i] - less[i] over the held-out samples; `less` may be NULL. A trajectory's samples are alike, so
 * the standard error is the spread over trajectories if several are held out. It is NaN for one sample. */
error_estimate held_out_mean_of(const sample_split *split, const double *errors, const double *less);

/* An error_visitor that keeps each sample's mse in an array of doubles. */
void held_out_keep(void *errors, size_t sample, const sample_error *error);

/* Whether lowering `error` by `gain` is worth a fit, and more than chance would give. */
bool gain_is_clear(double error, double gain, double standard_error);

/* Adds to the flags of a change. */
void change_add(option_change *change, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Adds a flag that takes a value for each axis, or one for all of them. */
void change_add_words(option_change *change, const char *flag, const char *const *words, int axes);
void change_add_modes(option_change *change, const char *flag, const int *modes, int axes);

/* The sentence is `lead`, the change, and "would cut the error by" `cut`. */
opl_status advise_change(findings *found, const char *lead, const option_change *change, cut_text cut);

/* For a limit that no change is known to lift: says what it is, and points to --auto. */
opl_status advise_search(findings *found, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* For a limit that only other data can lift. */
opl_status advise_data(findings *found, const char *format, ...) __attribute__((format(printf, 2, 3)));

opl_status advise_nothing(findings *found);
