#include "train/checkpoint.h"
#include "data/view.h"
#include "support/memory.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CHECKPOINT_FORMAT = 1 };

opl_status checkpoint_write(const char *path, const json_t *identity, const archive_array *state,
                            size_t count)
{
    AUTO_FREE char *text = NULL;
    TRY(json_finish(OPL_OK, json_pack("{sisO}", "checkpoint_format", CHECKPOINT_FORMAT, "run", identity),
                    &text));
    return archive_write(path, state, count, text);
}

typedef struct {
    archive_array *arrays;
    size_t count;
    char *settings;
} stored_archive;

static void stored_archive_release(stored_archive *stored)
{
    for (size_t i = 0; i < stored->count; i++)
        free(stored->arrays[i].view.data);
    free(stored->arrays);
    free(stored->settings);
}

/* Figures that were computed may differ by the rounding of another processor, or of another number of ranks. */
static bool are_alike(const json_t *a, const json_t *b)
{
    if (json_is_real(a) && json_is_real(b))
        return fabs(json_real_value(a) - json_real_value(b)) <= 1e-5 * fabs(json_real_value(a));
    return json_equal(a, b);
}

static opl_status require_same_run(const char *path, const json_t *settings, const json_t *identity)
{
    json_int_t format = json_integer_at(settings, "checkpoint_format");
    if (format == 0)
        return failure(OPL_ERROR_FORMAT,
                       "%s is not a checkpoint; give --checkpoint a new file (--start-from takes a model)",
                       path);
    if (format != CHECKPOINT_FORMAT)
        return failure(OPL_ERROR_UNSUPPORTED, "%s is a checkpoint of a later oplearn than %s; upgrade it",
                       path, opl_version());
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)identity, key, value) {
        const json_t *stored = json_object_get(json_object_get(settings, "run"), key);
        if (are_alike(value, stored))
            continue;
        char text[48] = "";
        json_dumpb(stored, text, sizeof text - 1, JSON_ENCODE_ANY | JSON_REAL_PRECISION(6));
        return failure(
            OPL_ERROR_DATA,
            "%s is the checkpoint of another run, which differs in its %s (%s); repeat that run's data and "
            "options, or give --checkpoint a new file. To train a model further, use --start-from",
            path, key, text);
    }
    return OPL_OK;
}

opl_status checkpoint_read(const char *path, const json_t *identity, const archive_array *state, size_t count)
{
    if (access(path, F_OK) != 0)
        return OPL_OK;
    RELEASED_BY(stored_archive_release) stored_archive stored = {0};
    opl_status status = archive_read(path, &stored.arrays, &stored.count, &stored.settings);
    if (status != OPL_OK)
        return failure(status, "cannot resume: %s. Or give --checkpoint a new file", opl_last_error());
    json_auto_t *settings = stored.settings ? json_loads(stored.settings, 0, NULL) : NULL;
    TRY(require_same_run(path, settings, identity));
    for (size_t i = 0; i < count; i++) {
        const opl_view *to = &state[i].view, *from = i < stored.count ? &stored.arrays[i].view : NULL;
        if (!from || strcmp(stored.arrays[i].name, state[i].name) != 0 || from->type != to->type ||
            from->rank != 1 || from->extents[0] != to->extents[0])
            return failure(OPL_ERROR_FORMAT,
                           "%s is damaged: its array '%s' is missing or misshapen; delete it to start again",
                           path, state[i].name);
        view_copy(from, to);
    }
    return OPL_OK;
}
