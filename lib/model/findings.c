#include "model/findings.h"
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

json_t *report_section(json_t *object, const char *key)
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_object());
    return json_object_get(object, key);
}

static opl_status append(json_t *object, const char *key, json_t *value)
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_array());
    return json_array_append_new(json_object_get(object, key), value) == 0 ? OPL_OK : out_of_memory();
}

opl_status report_append(json_t *object, const char *key, double value)
{
    return append(object, key, json_finite(value));
}

opl_status report_term(json_t *report, const char *name, double value, double standard_error)
{
    const char *dominant = json_string_value(json_object_get(report, "dominant"));
    double total = json_number_at(report, "expected_mse") + value;
    if (!isfinite(total))
        return failure(OPL_ERROR_NUMERIC, "the estimate of the %s error overflowed; rescale the data", name);
    if (!dominant || value > json_number_at(report, dominant))
        TRY(json_put(report, "dominant", json_string(name)));
    TRY(json_put(report, "expected_mse", json_real(total)));
    TRY(json_put(report_section(report, "standard_errors"), name, json_finite(standard_error)));
    return json_put(report, name, json_real(value));
}

opl_status report_warn(json_t *report, const char *code, int side_index, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    json_t *message = json_vsprintf(format, values);
    va_end(values);
    const char *side_name = side_index == NO_SIDE ? NULL : side_word(side_index);
    return append(report, "warnings",
                  json_pack("{ssss?so}", "code", code, "side", side_name, "message", message));
}

bool report_has_warning(const json_t *report, const char *code)
{
    const json_t *warnings = json_object_get(report, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++)
        if (json_text_is(json_array_get(warnings, i), "code", code))
            return true;
    return false;
}

cut_text report_cut(double from, double to)
{
    cut_text cut;
    double percent = 100 * (1 - to / from);
    if (percent > 99)
        snprintf(cut.text, sizeof cut.text, "more than 99%%");
    else if (percent >= 1)
        snprintf(cut.text, sizeof cut.text, "about %.0f%%", percent);
    else
        snprintf(cut.text, sizeof cut.text, "less than 1%%");
    return cut;
}
