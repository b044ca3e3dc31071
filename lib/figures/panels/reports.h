/* Reading the JSON that a figure is a picture of. Any key may be absent, or of another type. */
#pragma once

#include "support/json.h"
#include <math.h>

/* "" for what is not there. */
static inline const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

/* These two give NaN. */
static inline double number_or_nan(const json_t *value)
{
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static inline double figure_at(const json_t *object, const char *key)
{
    return number_or_nan(json_object_get(object, key));
}
