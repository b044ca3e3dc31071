/* Flag parsers. Each names the type that its flag's target points to. */
#ifndef CLI_FLAGS_VALUES_H
#define CLI_FLAGS_VALUES_H

#include "flags/arguments.h"

const char *parse_switch(const flag *self, const char *text);        /* int, set to 1 */
const char *parse_text(const flag *self, const char *text);          /* const char * */
const char *parse_positive_int(const flag *self, const char *text);  /* int */
const char *parse_count(const flag *self, const char *text);         /* size_t, 1 or more */
const char *parse_seed(const flag *self, const char *text);          /* uint64_t */
const char *parse_real(const flag *self, const char *text);          /* double, finite */
const char *parse_positive_real(const flag *self, const char *text); /* double */
const char *parse_natural_real(const flag *self, const char *text);  /* double, 0 or more */
const char *parse_fraction(const flag *self, const char *text);      /* double in (0, 1] */
const char *parse_bound(const flag *self, const char *text);         /* double: positive, or inf */
const char *parse_rcond(const flag *self, const char *text);         /* double, as opl_options.rcond */
const char *parse_word(const flag *self, const char *text);          /* an enum: the word's index */
const char *parse_word_set(const flag *self, const char *text);      /* unsigned: a bit per word of "a,b" */
const char *parse_axis_words(const flag *self, const char *text);    /* opl_per_axis, from "a" or "a,b" */
const char *parse_axis_numbers(const flag *self, const char *text);  /* opl_per_axis, from "12" or "12,0" */
const char *parse_grid(const flag *self, const char *text);          /* opl_per_axis, from "64" or "64x32" */

#endif
