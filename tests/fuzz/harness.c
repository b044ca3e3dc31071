#define _GNU_SOURCE /* NOLINT: for memfd_create */
#include "tests/fuzz/harness.h"
#include "data/view.h"
#include "formats/io/system.h"
#include "support/memory.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MOST_VALUES = 1 << 12 };

char *fuzz_text(const uint8_t *data, size_t size)
{
    char *text = calloc(size + 1, 1);
    if (!text)
        abort();
    return memcpy(text, data, size);
}

const char *fuzz_file(const uint8_t *data, size_t size)
{
    static char path[64];
    static int descriptor = -1;
    if (descriptor < 0)
        descriptor = memfd_create("input", 0);
    if (ftruncate(descriptor, (off_t)size) != 0 || !write_all_at(descriptor, 0, data, size))
        abort();
    snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
    return path;
}

/* Converts every element of a part of a source, so that the sanitizers see each address. */
static void fuzz_read_source(opl_source *source)
{
    static double values[MOST_VALUES];
    opl_view shape = opl_source_shape(source), part;
    for (size_t at_end = 0; at_end <= 1; at_end++) {
        size_t start[OPL_MAX_RANK], count[OPL_MAX_RANK], room = MOST_VALUES;
        for (int a = shape.rank - 1; a >= 0; a--) {
            count[a] = size_min(shape.extents[a], room);
            start[a] = at_end * (shape.extents[a] - count[a]);
            room /= size_max(count[a], 1);
        }
        opl_view copy = opl_view_dense(values, OPL_FLOAT64, shape.rank, count);
        if (opl_source_read(source, start, count, &part) == OPL_OK)
            view_copy(&part, &copy);
    }
}

void fuzz_read(const char *name, const char *layout)
{
    opl_source *source = NULL;
    set_error("%s", "");
    if (opl_source_open(name, layout, &source) == OPL_OK)
        fuzz_read_source(source);
    else if (source || !*opl_last_error())
        abort();
    opl_source_free(source);
}
