#include "plot/curves.h"
#include "report/describe.h"
#include "report/report.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

double curve_value(const json_t *curve, const char *key, size_t point)
{
    return number_or_nan(json_array_get(json_object_get(curve, key), point));
}

size_t curve_points(const json_t *curve)
{
    return json_array_size(json_object_get(curve, "x"));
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

static void put_quoted(FILE *stream, const char *text)
{
    fputc('"', stream);
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', stream);
        fputc(*text, stream);
    }
    fputc('"', stream);
}

static void put_cell(FILE *stream, double value)
{
    fputc(',', stream);
    if (!isnan(value))
        fprintf(stream, "%.9g", value);
}

static const char *const text_columns[] = {"panel", "label", "x_name", "y_name", NULL};
static const char *const point_columns[] = {"x", "y", "low", "high", NULL};
static const char *const curve_columns[] = {"runs",     "slope",          "slope_from",
                                            "slope_to", "expected_slope", NULL};

static void put_row(FILE *stream, const json_t *curve, size_t point)
{
    for (const char *const *key = text_columns; *key; key++) {
        fputs(key == text_columns ? "" : ",", stream);
        put_quoted(stream, text_at(curve, *key));
    }
    for (const char *const *key = point_columns; *key; key++)
        put_cell(stream, curve_value(curve, *key, point));
    for (const char *const *key = curve_columns; *key; key++)
        put_cell(stream, figure_at(curve, *key));
    fputc('\n', stream);
}

bool curves_write_csv(const json_t *curves, const char *path)
{
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream) {
        report_error("%s: out of memory", path);
        return false;
    }
    const char *const *columns[] = {text_columns, point_columns, curve_columns};
    for (int group = 0; group < 3; group++)
        for (const char *const *key = columns[group]; *key; key++)
            fprintf(stream, "%s%s", key == text_columns ? "" : ",", *key);
    fputc('\n', stream);
    for (size_t i = 0; i < json_array_size(curves); i++)
        for (size_t point = 0; point < curve_points(json_array_get(curves, i)); point++)
            put_row(stream, json_array_get(curves, i), point);
    int code = fclose(stream) == 0 && text ? exit_code_of(opl_file_replace(path, text, size))
                                           : report_error("%s: out of memory", path);
    free(text);
    return code == EXIT_SUCCESS;
}

static void print_curve(const json_t *curve)
{
    size_t last = curve_points(curve) - 1;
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
