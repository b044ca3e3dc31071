#include "tests/preconditions/requires.h"
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Null unless the address sanitizer is linked in. */
void *first_poisoned(const void *start, size_t bytes) __asm__("__asan_region_is_poisoned")
    __attribute__((weak));

void precondition_broken(const char *wrapper, const char *clause, const char *condition)
{
    const char *path = getenv("OPLEARN_TEST_FAULTS");
    FILE *streams[] = {stderr, path ? fopen(path, "a") : NULL};
    for (int i = 0; i < 2 && streams[i]; i++) {
        fprintf(streams[i], "%s was called outside its precondition '%s': %s\n", wrapper + strlen("checked_"),
                clause, condition);
        fflush(streams[i]);
    }
    abort();
}

bool spans_are_valid(const span *spans, size_t count)
{
    for (const span *s = spans; s < spans + count; s++) {
        if (s->bytes <= 0)
            continue;
        if (!s->start || s->bytes >= (double)PTRDIFF_MAX)
            return false;
        if (first_poisoned && first_poisoned(s->start, (size_t)s->bytes))
            return false;
    }
    return true;
}

static bool starts_inside(span a, span b)
{
    uintptr_t start = (uintptr_t)a.start, other = (uintptr_t)b.start;
    return a.bytes > 0 && start >= other && (double)(start - other) < b.bytes;
}

bool spans_are_separated(const span *spans, size_t count)
{
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < i; j++)
            if (starts_inside(spans[i], spans[j]) || starts_inside(spans[j], spans[i]))
                return false;
    return true;
}
