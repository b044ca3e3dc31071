#include "report/curves.h"
#include "report/describe.h"
#include <math.h>
#include <string.h>

static double curve_value(const json_t *curve, const char *key, size_t point)
{
    return number_or_nan(json_array_get(json_object_get(curve, key), point));
}

json_t *curves_grouped(const json_t *curves, const char *key)
{
    json_t *groups = json_array();
    for (size_t i = 0; i < json_array_size(curves); i++) {
        json_t *curve = json_array_get(curves, i);
        size_t g = 0;
        while (g < json_array_size(groups) &&
               strcmp(text_at(json_array_get(json_array_get(groups, g), 0), key), text_at(curve, key)) != 0)
            g++;
        if (g == json_array_size(groups))
            json_array_append_new(groups, json_array());
        if (json_array_append(json_array_get(groups, g), curve) != 0) {
            json_decref(groups);
            return NULL;
        }
    }
    return groups;
}

static void print_curve(const json_t *curve)
{
    size_t last = json_array_size(json_object_get(curve, "x")) - 1;
    printf("    %-24s%-10.3g at %g", text_at(curve, "label"), curve_value(curve, "y", last),
           curve_value(curve, "x", last));
    if (!isnan(figure_at(curve, "slope")))
        printf("   slope %5.2f over %g..%g", figure_at(curve, "slope"), figure_at(curve, "slope_from"),
               figure_at(curve, "slope_to"));
    if (!isnan(figure_at(curve, "expected_slope")))
        printf(", expected %.3g", figure_at(curve, "expected_slope"));
    putchar('\n');
}

void curves_print(const json_t *panels)
{
    for (size_t p = 0; p < json_array_size(panels); p++) {
        const json_t *curves = json_array_get(panels, p), *first = json_array_get(curves, 0);
        printf("  %s, against %s\n", text_at(first, "panel"), text_at(first, "x_name"));
        for (size_t i = 0; i < json_array_size(curves); i++)
            print_curve(json_array_get(curves, i));
    }
}
