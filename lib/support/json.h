/* Small additions to Jansson. */
#pragma once

#include "oplearn/data.h"
#include "support/error.h"
#include <jansson.h>
#include <stdbool.h>

/* Sets a key, taking ownership of `value`. A NULL value counts as an allocation that failed. */
opl_status json_put(json_t *object, const char *key, json_t *value);

/* Appends `value`, taking it over. On failure *array is freed and becomes NULL, which json_put, json_pack and
 * json_finish all refuse, so one check at the end is enough. */
void json_push(json_t **array, json_t *value);

/* {"name", "shape", "type"}, as files and models list their arrays. It takes over the two strings. */
json_t *json_array_listing(json_t *name, const opl_view *shape, json_t *type);

/* A number, or null where JSON has none. */
json_t *json_finite(double value);

json_t *json_integers(const int *values, int count);
/* False unless `array` holds exactly `count` integers from low to high. */
bool json_read_integers(const json_t *array, int count, int low, int high, int *values);

/* What an object holds at `key`, or 0 if that is missing or of another type. */
double json_number_at(const json_t *object, const char *key);
json_int_t json_integer_at(const json_t *object, const char *key);

/* Whether what an object holds at `key` is this string. */
bool json_text_is(const json_t *object, const char *key, const char *text);

/* An array of the strings names[values[i]]. */
json_t *json_words(const char *const *names, const int *values, int count);
/* The place of a string among `names`, which end with NULL; -1 if it is none of them. */
int json_word_index(const json_t *value, const char *const *names);
/* The inverse of json_words. False unless `array` holds exactly `count` of the names. */
bool json_read_words(const json_t *array, int count, const char *const *names, int *values);

/* Compact text, for opl_text_free. */
opl_status json_text(const json_t *value, char **text);
/* json_text if `status`, from building `value`, is OPL_OK. It frees `value` either way. */
opl_status json_finish(opl_status status, json_t *value, char **text);
