/* The bit patterns of doubles, read as integers, rise by one from each value to the next. So a weighted sum of
 * them moves little under rounding, and far under any other change, however small the entry is beside the
 * others. The sum is exact, and the same on every machine. */
#include "model/witness.h"
#include "data/view.h"
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK = 512, LAST_PLACES = 16 };
static const char key[] = "witnesses";

/* Of either sign, from 2^31 to 2^32 in size. Stored witnesses depend on this sequence (Knuth's MMIX). */
static int64_t next_weight(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    int64_t size = (int64_t)(*state >> 31 & 0xffffffff) | 0x80000000;
    return *state >> 63 ? -size : size;
}

static uint64_t witness_of(const opl_view *reals)
{
    unsigned __int128 sum = 0;
    uint64_t state = 0;
    for (size_t first = 0; first < reals->extents[0]; first += CHUNK) {
        double values[CHUNK] = {0};
        size_t count = size_min(CHUNK, reals->extents[0] - first);
        opl_view from = view_part(reals, &first, &count), to = opl_view_dense(values, OPL_FLOAT64, 1, &count);
        view_copy(&from, &to);
        for (size_t i = 0; i < count; i++) {
            uint64_t bits;
            memcpy(&bits, &values[i], sizeof bits);
            sum += (unsigned __int128)((__int128)next_weight(&state) * (values[i] == 0 ? 0 : bits));
        }
    }
    return (uint64_t)(sum >> 32);
}

static uint64_t witness_of_text(const char *text)
{
    size_t length = strlen(text);
    opl_view bytes = opl_view_dense((char *)text, OPL_UINT8, 1, &length);
    return witness_of(&bytes);
}

/* Made from the values, since JSON writers differ in spacing, in the order of keys and in how they spell numbers. */
static uint64_t witness_of_setting(const json_t *value)
{
    if (json_is_string(value))
        return witness_of_text(json_string_value(value));
    if (json_is_number(value)) {
        double number = json_number_value(value);
        opl_view one = opl_view_dense(&number, OPL_FLOAT64, 1, (size_t[]){1});
        return witness_of(&one);
    }
    uint64_t sum = witness_of_text(json_is_true(value) ? "true" : json_is_false(value) ? "false" : "");
    uint64_t state = 0;
    for (size_t i = 0; i < json_array_size(value); i++)
        sum += (uint64_t)(next_weight(&state) | 1) * witness_of_setting(json_array_get(value, i));
    const char *name;
    const json_t *member;
    json_object_foreach ((json_t *)value, name, member)
        sum += (witness_of_text(name) | 1) * (witness_of_setting(member) + 1);
    return sum;
}

static opl_status record(json_t *section, const char *name, uint64_t witness)
{
    return json_put(section, name, json_sprintf("%016" PRIx64, witness));
}

opl_status witnesses_add(const opl_model *model, json_t *settings)
{
    if (model->loaded)
        return OPL_OK;
    json_auto_t *of_arrays = json_object(), *of_settings = json_object();
    for (const archive_array *array = model->arrays; array < model->arrays + model->array_count; array++) {
        opl_view reals = array_as_reals(&array->view);
        TRY(record(of_arrays, array->name, witness_of(&reals)));
    }
    const char *name;
    const json_t *value;
    json_object_foreach (model->settings, name, value)
        TRY(record(of_settings, name, witness_of_setting(value)));
    return json_put(settings, key, json_pack("{sOsO}", "arrays", of_arrays, "settings", of_settings));
}

opl_status witnesses_renew(opl_model *model, const char *part)
{
    if (!model->loaded)
        return OPL_OK;
    json_t *all = json_object_get(model->settings, key), *stored;
    if (!all) {
        all = json_pack("{s{}s{}sb}", "arrays", "settings", "partial", true);
        TRY(json_put(model->settings, key, all));
    }
    json_t *of_arrays = json_object_get(all, "arrays"), *of_settings = json_object_get(all, "settings");
    if (!json_is_object(of_arrays) || !json_is_object(of_settings))
        return failure(OPL_ERROR_FORMAT, "the model's witnesses are damaged; restore it or fit it again");
    const char *name;
    void *next;
    json_object_foreach_safe(of_arrays, next, name, stored) if (name_is_in_part(name, part))
        json_object_del(of_arrays, name);
    for (const archive_array *array = model->arrays; array < model->arrays + model->array_count; array++) {
        opl_view reals = array_as_reals(&array->view);
        if (name_is_in_part(array->name, part))
            TRY(record(of_arrays, array->name, witness_of(&reals)));
    }
    return record(of_settings, part, witness_of_setting(json_object_get(model->settings, part)));
}

static double distance(const json_t *stored, uint64_t found)
{
    if (!json_is_string(stored))
        return INFINITY;
    return fabs((double)(int64_t)(found - strtoull(json_string_value(stored), NULL, 16)));
}

static void note(witness_verdict *verdict, const char *name, double discrepancy)
{
    if (discrepancy > verdict->discrepancy) {
        verdict->discrepancy = discrepancy;
        verdict->changed = name;
    }
}

/* Changes in the last places of many entries add up like a random walk. */
static double array_discrepancy(const json_t *stored, const opl_view *array)
{
    opl_view reals = array_as_reals(array);
    return distance(stored, witness_of(&reals)) / (LAST_PLACES * sqrt((double)reals.extents[0] + 1));
}

witness_verdict witnesses_compare(const opl_model *model)
{
    const json_t *all = json_object_get(model->settings, key), *stored;
    json_t *of_arrays = json_object_get(all, "arrays"), *of_settings = json_object_get(all, "settings");
    witness_verdict verdict = {json_object_size(of_arrays), json_object_size(of_settings),
                               .partial = json_is_true(json_object_get(all, "partial"))};
    const char *name;
    json_object_foreach (of_arrays, name, stored) {
        const opl_view *array = model_find_array(model, name);
        note(&verdict, name, array ? array_discrepancy(stored, array) : INFINITY);
    }
    for (const archive_array *array = model->arrays; array < model->arrays + model->array_count; array++)
        if (all && !verdict.partial && array->in_use && !json_object_get(of_arrays, array->name))
            note(&verdict, array->name, INFINITY);
    json_object_foreach (of_settings, name, stored) {
        const json_t *value = json_object_get(model->settings, name);
        note(&verdict, name, value && distance(stored, witness_of_setting(value)) == 0 ? 0 : INFINITY);
    }
    return verdict;
}
