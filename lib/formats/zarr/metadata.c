#include "formats/zarr/metadata.h"
#include "formats/conventions/attributes.h"
#include "formats/numpy/header.h"
#include <math.h>
#include <string.h>
#include <unistd.h>

enum { MOST_JSON_BYTES = 64 << 20 };

zarr_path zarr_join(const char *folder, const char *name)
{
    zarr_path joined;
    snprintf(joined.text, sizeof joined.text, "%s%s%s", folder, *folder && *name ? "/" : "", name);
    return joined;
}

bool zarr_has(const char *folder, const char *name)
{
    return access(zarr_join(folder, name).text, F_OK) == 0;
}

static opl_status damaged(const char *folder, const char *name)
{
    return failure(OPL_ERROR_FORMAT, "%s/%s: is damaged; copy or write the store again", folder, name);
}

/* Python writes NaN and Infinity, which JSON lacks. They become "NaN" and null, in a copy twice as large. */
static void copy_as_strict_json(const char *from, char *to)
{
    for (bool quoted = false; *from;) {
        size_t length = quoted                               ? 0
                        : strncmp(from, "NaN", 3) == 0       ? 3
                        : strncmp(from, "Infinity", 8) == 0  ? 8
                        : strncmp(from, "-Infinity", 9) == 0 ? 9
                                                             : 0;
        if (length > 0) {
            to = stpcpy(to, *from == 'N' ? "\"NaN\"" : "null");
            from += length;
            continue;
        }
        quoted ^= *from == '"';
        if (*from == '\\' && from[1])
            *to++ = *from++;
        *to++ = *from++;
    }
}

static opl_status parse(const input_file *file, json_t **object)
{
    AUTO_FREE char *text = NULL, *strict = NULL;
    if (file->size > MOST_JSON_BYTES)
        return failure(OPL_ERROR_FORMAT,
                       "%s: is larger than 64 MiB, which is the limit; remove some attributes", file->path);
    ALLOCATE(text, file->size + 1);
    ALLOCATE(strict, 2 * file->size + 1);
    TRY(input_read(file, 0, text, file->size));
    copy_as_strict_json(text, strict);
    json_error_t error;
    *object = json_loads(strict, 0, &error);
    /* The fill value of a uint64 is too large for Jansson's integers. */
    if (!*object && json_error_code(&error) == json_error_numeric_overflow)
        *object = json_loads(strict, JSON_DECODE_INT_AS_REAL, NULL);
    return OPL_OK;
}

static opl_status load(const char *folder, const char *name, json_t **object)
{
    input_file *file;
    TRY(input_open(zarr_join(folder, name).text, &file));
    opl_status status = parse(file, object);
    input_release(file);
    return status != OPL_OK || json_is_object(*object) ? status : damaged(folder, name);
}

static bool take_extent(const json_t *list, size_t axis, double least, size_t *extent)
{
    const json_t *item = json_array_get(list, axis);
    double value = json_number_value(item);
    bool valid = json_is_number(item) && value >= least && value < 0x1p53 && value == floor(value);
    *extent = valid ? (size_t)value : 0;
    return valid;
}

static bool take_extents(const json_t *described, zarr_array *array)
{
    const json_t *shape = json_object_get(described, "shape"), *chunks = json_object_get(described, "chunks");
    for (size_t a = 0, extent; a < json_array_size(shape); a++) {
        if (!take_extent(shape, a, 0, &extent) ||
            (a < OPL_MAX_RANK && !take_extent(chunks, a, extent > 0, &array->chunk[a])))
            return false;
        entry_add_axis(&array->listed, extent);
    }
    for (int a = 0; a < OPL_MAX_RANK; a++)
        array->chunk[a] = size_max(array->chunk[a], 1);
    return json_is_array(shape) && json_array_size(shape) == json_array_size(chunks);
}

static void take_codecs(const json_t *described, zarr_array *array)
{
    const json_t *compressor = json_object_get(described, "compressor");
    const json_t *unread = json_array_get(json_object_get(described, "filters"), 0);
    array->is_deflated = json_text_is(compressor, "id", "zlib") || json_text_is(compressor, "id", "gzip");
    if (compressor && !json_is_null(compressor) && !array->is_deflated)
        unread = compressor;
    if (unread)
        snprintf(array->unread_codec, sizeof array->unread_codec, "%s",
                 *label_text(unread, "id") ? label_text(unread, "id") : "without a name");
}

/* xarray keeps its _FillValue as the array's fill value. In other stores, and where it is Zarr's default of 0, that
 * is an ordinary number. */
static void take_fill(const json_t *described, bool by_xarray, zarr_array *array)
{
    const json_t *fill = json_object_get(described, "fill_value");
    opl_type type = array->listed.shape.type;
    array->fill = json_text_is(described, "fill_value", "NaN") ? NAN : json_number_value(fill);
    if (type == OPL_FLOAT32 || type == OPL_FLOAT64)
        array->fill_is_missing = isnan(array->fill) || (by_xarray && array->fill != 0);
    else
        array->fill_is_missing = by_xarray && type >= OPL_INT8 && array->fill != 0 && !isnan(array->fill);
}

static opl_status take_attributes(const json_t *stated, const zarr_array *array, json_t *attributes)
{
    for (size_t i = 0; attribute_name(i); i++)
        if (json_object_get(stated, attribute_name(i)))
            TRY(json_put(attributes, attribute_name(i),
                         json_incref(json_object_get(stated, attribute_name(i)))));
    if (json_object_get(stated, "_ARRAY_DIMENSIONS"))
        TRY(json_put(attributes, "dimensions", json_incref(json_object_get(stated, "_ARRAY_DIMENSIONS"))));
    if (!array->fill_is_missing)
        return OPL_OK;
    return json_put(attributes, "_FillValue",
                    attribute_of_numbers(&array->fill, 1, array->listed.shape.type >= OPL_INT8));
}

opl_status zarr_read_metadata(const char *folder, zarr_array *array, json_t *attributes)
{
    json_auto_t *described = NULL, *stated = NULL;
    TRY(load(folder, ".zarray", &described));
    if (zarr_has(folder, ".zattrs"))
        TRY(load(folder, ".zattrs", &stated));
    *array = (zarr_array){.column_major = json_text_is(described, "order", "F"),
                          .separator = json_text_is(described, "dimension_separator", "/") ? '/' : '.'};
    if (!take_extents(described, array) || !(array->column_major || json_text_is(described, "order", "C")))
        return damaged(folder, ".zarray");
    npy_set_type(json_is_array(json_object_get(described, "dtype")) ? "V" : label_text(described, "dtype"),
                 &array->listed);
    if (array->listed.place.storage != STORED_AS_IS)
        entry_set_unsupported(&array->listed, "long double");
    take_codecs(described, array);
    take_fill(described, json_object_get(stated, "_ARRAY_DIMENSIONS"), array);
    return attributes ? take_attributes(stated, array, attributes) : OPL_OK;
}
