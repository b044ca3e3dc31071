#include "report/describe.h"
#include "report/report.h"
#include <math.h>
#include <stdbool.h>
#include <string.h>

json_t *parse_and_free(char *text)
{
    json_t *description = json_loads(text, 0, NULL);
    opl_text_free(text);
    return description;
}

json_t *model_description(const opl_model *model)
{
    char *text;
    return opl_model_describe(model, &text) == OPL_OK ? parse_and_free(text) : NULL;
}

json_t *accumulator_description(const opl_accumulator *accumulator)
{
    char *text;
    return opl_accumulator_describe(accumulator, &text) == OPL_OK ? parse_and_free(text) : NULL;
}

json_t *shape_description(const opl_view *shape)
{
    json_t *extents = json_array();
    for (int a = 0; a < shape->rank; a++)
        json_array_append_new(extents, json_integer((json_int_t)shape->extents[a]));
    return extents;
}

json_t *written_description(const char *path, const opl_view *shape)
{
    return json_pack("{sssoss}", "path", path, "shape", shape_description(shape), "type",
                     opl_type_name(shape->type));
}

void print_type_and_shape(const opl_view *shape)
{
    printf("%s (", opl_type_name(shape->type));
    for (int a = 0; a < shape->rank; a++)
        printf("%s%zu", a ? ", " : "", shape->extents[a]);
    putchar(')');
}

static void print_value(const json_t *value)
{
    if (json_is_string(value))
        fputs(json_string_value(value), stdout);
    else if (json_is_integer(value))
        printf("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_real(value))
        printf("%.6g", json_real_value(value));
    else
        json_dumpf(value, stdout, JSON_ENCODE_ANY | JSON_REAL_PRECISION(6));
}

void print_joined(const json_t *array, const char *separator)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        fputs(i ? separator : "", stdout);
        print_value(json_array_get(array, i));
    }
}

/* As the flags take it: once if it is the same on every axis. */
static void print_per_axis(const json_t *array)
{
    bool same = true;
    for (size_t i = 1; i < json_array_size(array); i++)
        same &= json_equal(json_array_get(array, i), json_array_get(array, 0));
    if (same)
        print_value(json_is_array(array) ? json_array_get(array, 0) : array);
    else
        print_joined(array, ",");
}

static json_int_t count_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static void print_shape(const json_t *side)
{
    const json_t *grid = json_object_get(side, "grid"), *points = json_object_get(side, "points");
    json_int_t channels = count_at(side, "channels");
    if (json_is_array(grid) && json_array_size(grid) == 0) {
        printf("%" JSON_INTEGER_FORMAT " number%s", channels, channels == 1 ? "" : "s");
        return;
    }
    print_joined(grid, "x");
    fputs(json_is_array(grid) ? " " : "", stdout);
    if (json_array_size(points) > 0)
        print_per_axis(points);
    else
        fputs("mesh", stdout);
    printf(" points, %" JSON_INTEGER_FORMAT " channel%s", channels, channels == 1 ? "" : "s");
}

static void print_side(const char *label, const json_t *side)
{
    printf("%-10s", label);
    print_shape(side);
    fputs(", layout ", stdout);
    const json_t *trajectories = json_object_get(side, "trajectories");
    print_value(json_object_get(trajectories ? trajectories : side, "layout"));
    if (trajectories)
        printf(", history %" JSON_INTEGER_FORMAT, count_at(trajectories, "history"));
    json_int_t parameters = count_at(side, "parameters"), missing = count_at(side, "missing");
    if (parameters)
        printf(", %" JSON_INTEGER_FORMAT " parameter%s", parameters, parameters == 1 ? "" : "s");
    if (missing)
        printf(", %" JSON_INTEGER_FORMAT " value%s missing", missing, missing == 1 ? "" : "s");
    fputs("; ", stdout);
    print_per_axis(json_object_get(side, "basis"));
    fputs(" basis", stdout);
    const json_t *modes = json_object_get(side, "modes");
    if (json_is_number(modes) || json_array_size(modes)) {
        fputs(", K = ", stdout);
        print_per_axis(modes);
    }
    putchar('\n');
}

static bool is_set(const json_t *value)
{
    return json_is_true(value) || json_is_string(value) || json_number_value(value) != 0;
}

/* Prints ", key value" for each of the object's settings that is switched on, but for those in `skipped`. */
static void print_settings(json_t *object, const char *skipped)
{
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        char word[80];
        snprintf(word, sizeof word, " %s ", key);
        if (strstr(skipped, word) || !is_set(value))
            continue;
        printf(", %s%s", key, json_is_true(value) ? "" : " ");
        if (!json_is_true(value))
            print_value(value);
    }
}

static void print_training(const json_t *training)
{
    if (json_object_get(training, "modes_kept"))
        printf("%-10s%" JSON_INTEGER_FORMAT " kept, %" JSON_INTEGER_FORMAT " unexcited\n", "modes",
               count_at(training, "modes_kept"), count_at(training, "modes_unexcited"));
    if (!json_is_number(json_object_get(training, "mse")))
        return;
    double mse = json_number_value(json_object_get(training, "mse"));
    double scale = json_number_value(json_object_get(training, "output_mean_square"));
    double rounding = json_number_value(json_object_get(training, "mse_rounding"));
    if (rounding > 0) {
        printf("%-10smse at most %.2g", "training", mse + rounding);
        if (scale > 0)
            printf(", an error of at most %.2g%% of the outputs' rms", 100 * sqrt((mse + rounding) / scale));
        puts("; rounding hides the rest, which eval measures");
        return;
    }
    printf("%-10smse %.4g", "training", mse);
    if (scale > 0)
        printf(", an error of %.3g%% of the outputs' rms", 100 * sqrt(mse / scale));
    putchar('\n');
}

static void print_held_out(const json_t *held_out)
{
    if (!held_out)
        return;
    json_int_t samples = count_at(held_out, "samples"), groups = count_at(held_out, "groups");
    printf("%-10smse %.4g", "held out", json_number_value(json_object_get(held_out, "mse")));
    if (json_is_number(json_object_get(held_out, "relative_l2")))
        printf(", relative_l2 %.3g", json_number_value(json_object_get(held_out, "relative_l2")));
    printf(", on %" JSON_INTEGER_FORMAT " samples", samples);
    const char *sharing = json_string_value(json_object_get(held_out, "sharing"));
    if (sharing)
        printf(" in %" JSON_INTEGER_FORMAT " groups, each with one value of %s%s", groups,
               strcmp(sharing, "input") ? "" : "the ", sharing);
    else if (groups < samples)
        printf(" in %" JSON_INTEGER_FORMAT " run%s of steps", groups, groups == 1 ? "" : "s");
    putchar('\n');
}

static void print_bands(const json_t *bands)
{
    if (!bands)
        return;
    printf("%-10scoverage %g, from %" JSON_INTEGER_FORMAT " held-out samples", "bands",
           number_at(bands, "coverage"), count_at(bands, "samples"));
    const char *cues[] = {"size", "distance"}, *opening = "; they grow as ";
    for (size_t j = 0; j < sizeof cues / sizeof *cues; j++) {
        double power = number_at(json_object_get(bands, cues[j]), "power");
        if (power >= 0.005) {
            printf("%s%s^%.2f", opening, cues[j], power);
            opening = " and ";
        }
    }
    putchar('\n');
}

void print_model_summary(const json_t *description)
{
    const json_t *training = json_object_get(description, "training");
    printf("%-10s%" JSON_INTEGER_FORMAT, "samples", count_at(training, "samples"));
    if (json_object_get(training, "grid")) {
        fputs(", subsampled to ", stdout);
        print_joined(json_object_get(training, "grid"), "x");
    }
    putchar('\n');
    print_side("inputs", json_object_get(description, "input"));
    print_side("outputs", json_object_get(description, "output"));
    printf("%-10s", "map");
    print_value(json_object_get(description, "map"));
    print_settings((json_t *)description, " kind map format_version ");
    print_settings(json_object_get(description, "network"), "");
    print_settings(json_object_get(description, "kernel"), " jitter ");
    const json_t *axes = json_object_get(json_object_get(description, "network"), "axes");
    if (axes) {
        fputs(", axes ", stdout);
        print_per_axis(axes);
    }
    putchar('\n');
    print_training(training);
    print_held_out(json_object_get(training, "held_out"));
    print_bands(json_object_get(description, "bands"));
}
