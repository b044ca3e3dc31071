/* What a file says about an array beyond its values, as a JSON object in which every key is optional:
 *   "name", "units", "long_name", "standard_name"
 *   "encoding": the attributes that say how its values are stored
 *   "missing": what marks its missing values, which are read as NaN
 *   "last_steps": for the last windows of trajectories, their dimension of steps
 *   "headings": for a table that is to be written as text, the names of its columns
 *   "moved": for outputs, the names of the inputs' other coordinates that they do not share
 *   "parameters": for inputs that have some, a dimension whose "texts" name them
 *   "warnings": sentences for whoever uses the array
 *   "dimensions": an object for each axis, with the same four texts, "calendar", and
 *     "values": the axis's coordinates
 *     "texts": its coordinates, if they are strings
 *     "variables": on an axis that stacks arrays as channels, the four texts of each
 *     "unread": why its coordinates could not be read
 *     "differs": which of the arrays that were joined disagree on the coordinates
 * docs/netcdf.md lists what a model adds. An array without labels has NULL, which all these functions take.
 * Finished labels are shared, so they are never changed. */
#pragma once

#include "support/json.h"

/* The keys of the texts that describe an array or a dimension. Ends with NULL. */
extern const char *const label_text_keys[];

/* A copy that may be changed, which is blank if there are no labels. */
opl_status labels_copy(const json_t *labels, int rank, json_t **copy);
/* A new object with only the texts of an array or a dimension. */
opl_status labels_copy_texts(const json_t *described, json_t **copy);

json_t *labels_dimension(const json_t *labels, int axis);
/* "" if there is none. */
const char *label_text(const json_t *described, const char *key);
/* Whether both have the text, and it differs. */
bool label_texts_differ(const json_t *a, const json_t *b, const char *key);

opl_status labels_add_warning(json_t *labels, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Whether two dimensions have one name, or are both latitudes, both longitudes or both dates. */
bool dimensions_match(const json_t *a, const json_t *b);

/* Whether both have strings for coordinates, and those differ. */
bool dimension_texts_differ(const json_t *a, const json_t *b);
/* What an axis calls its j-th entry, as a variable or by a coordinate of strings; "" if nothing. */
const char *dimension_entry_name(const json_t *dimension, size_t j);
/* Whether `a` has an entry, its *in_a-th, that `b` has in another place and not in that one. */
bool dimension_entry_moved(const json_t *a, const json_t *b, size_t *in_a, size_t *in_b);
/* Whether its units count from a date, as in "hours since 2020-01-01". */
bool dimension_is_date(const json_t *dimension);
bool dimension_is_angle(const json_t *dimension);

/* "(time, lat, lon)", for messages. */
typedef struct {
    char text[256];
} dimensions_text;
dimensions_text labels_dimensions_text(const json_t *labels);
