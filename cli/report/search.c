#include "report/search.h"
#include "report/describe.h"
#include <stdbool.h>
#include <string.h>

static bool is_same_at(const json_t *a, const json_t *b, const char *key)
{
    return json_equal(json_object_get(a, key), json_object_get(b, key));
}

/* The table has a row for each map and its symmetries, and the Fourier multiplier has one of its own. */
static bool share_a_row(const json_t *a, const json_t *b)
{
    bool is_plain[2] = {true, true};
    for (int i = 0; i < 2; i++) {
        size_t axis;
        const json_t *basis;
        json_array_foreach (json_object_get(i ? b : a, "basis"), axis, basis)
            is_plain[i] &= json_is_string(basis) && strcmp(json_string_value(basis), "fourier") == 0;
    }
    return is_same_at(a, b, "map") && is_same_at(a, b, "augment") &&
           (is_plain[0] == is_plain[1] || strcmp(text_at(a, "map"), "diagonal") != 0);
}

static bool heads_its_row(const json_t *candidates, size_t index, size_t winner)
{
    const json_t *candidate = json_array_get(candidates, index), *other;
    double error = number_at(candidate, "relative_l2");
    size_t i;
    json_array_foreach (candidates, i, other) {
        double theirs = number_at(other, "relative_l2");
        if (index != winner && share_a_row(candidate, other) &&
            (i == winner || theirs < error || (theirs == error && i < index)))
            return false;
    }
    return true;
}

static void print_flags(const json_t *flags)
{
    print_joined(flags, " ");
    fputs(json_array_size(flags) ? "" : "(none)", stdout);
}

static void print_candidates(const json_t *candidates, size_t winner)
{
    printf("%-10s%zu model%s; the best of each sort:\n  relative_l2  samples  flags\n", "tried",
           json_array_size(candidates), json_array_size(candidates) == 1 ? "" : "s");
    size_t i;
    const json_t *candidate;
    json_array_foreach (candidates, i, candidate) {
        if (!heads_its_row(candidates, i, winner))
            continue;
        printf("%c %11.3g  %7.0f  ", i == winner ? '*' : ' ', figure_at(candidate, "relative_l2"),
               number_at(candidate, "samples"));
        print_flags(json_object_get(candidate, "flags"));
        putchar('\n');
    }
}

static void print_findings(const json_t *search)
{
    size_t i;
    const json_t *found, *symmetries = json_object_get(search, "symmetries"),
                         *periodic = json_object_get(search, "periodic");
    json_array_foreach (periodic, i, found)
        printf("%s%s%s", i ? ", " : "axes      ", json_is_true(found) ? "periodic" : "not periodic",
               i + 1 == json_array_size(periodic) ? "\n" : "");
    json_array_foreach (symmetries, i, found) {
        printf("%s%s ", i ? "; " : "symmetry  ", text_at(found, "name"));
        if (json_is_true(json_object_get(found, "holds")))
            fputs("holds", stdout);
        else
            printf("fails, with %.*f times the error", number_at(found, "growth") < 10,
                   number_at(found, "growth"));
        fputs(i + 1 == json_array_size(symmetries) ? "\n" : "", stdout);
    }
    if (strcmp(text_at(search, "ending"), "exact") == 0)
        puts("stopped   early, since the error is that of rounding");
    if (strcmp(text_at(search, "ending"), "noise") == 0)
        puts("stopped   early, since nothing predicts the error that is left: it is noise, or due to a "
             "missing input");
}

void print_search(const json_t *description)
{
    const json_t *search = json_object_get(description, "auto"),
                 *expected = json_object_get(search, "expected");
    if (!text_at(search, "ending"))
        return;
    print_candidates(json_object_get(description, "candidates"), (size_t)number_at(search, "winner"));
    print_findings(search);
    printf("%-10srelative_l2 %.3g and mse %.3g, from %.0f held-out samples\n%-10s", "expected",
           figure_at(expected, "relative_l2"), number_at(expected, "mse"), number_at(expected, "samples"),
           "flags");
    print_flags(json_object_get(description, "flags"));
    putchar('\n');
}
