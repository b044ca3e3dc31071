#include "formats/matlab/matlab.h"
#include <string.h>

static const matlab_class classes[] = {
    {"double", OPL_FLOAT64, 6, 9},  {"single", OPL_FLOAT32, 7, 7}, {"int8", OPL_INT8, 8, 1},
    {"uint8", OPL_UINT8, 9, 2},     {"int16", OPL_INT16, 10, 3},   {"uint16", OPL_UINT16, 11, 4},
    {"int32", OPL_INT32, 12, 5},    {"uint32", OPL_UINT32, 13, 6}, {"int64", OPL_INT64, 14, 12},
    {"uint64", OPL_UINT64, 15, 13}, {"logical", OPL_BOOL, 9, 2}};
enum { CLASS_COUNT = sizeof classes / sizeof *classes };

const matlab_class *matlab_class_of_type(opl_type type)
{
    for (size_t i = 0; i < CLASS_COUNT; i++)
        if (classes[i].type == type)
            return &classes[i];
    return NULL;
}

static const matlab_class *class_of_number(uint32_t number)
{
    for (size_t i = 0; i < CLASS_COUNT; i++)
        if (classes[i].number == number)
            return &classes[i];
    return NULL;
}

const matlab_class *matlab_class_of_tag(uint32_t element_tag)
{
    for (size_t i = 0; i < CLASS_COUNT; i++)
        if (classes[i].element_tag == element_tag)
            return &classes[i];
    return NULL;
}

void matlab_set_type(entry *found, uint32_t flags)
{
    static const char *const others[] = {"object", "cell", "struct", "object", "char", "sparse"};
    uint32_t number = flags & 0xff;
    const matlab_class *numeric = class_of_number(number);
    if (!numeric)
        entry_set_unsupported(found, others[number < sizeof others / sizeof *others ? number : 0]);
    else if (flags & MX_COMPLEX)
        entry_set_unsupported(found, "complex");
    else
        found->shape.type = flags & MX_LOGICAL && numeric->type == OPL_UINT8 ? OPL_BOOL : numeric->type;
}

unsigned matlab_version(const unsigned char *head, size_t size, bool *swapped)
{
    if (size < MAT_HEADER_BYTES)
        return 0;
    const unsigned char *tail = head + MAT_HEADER_BYTES - 4;
    bool big_endian = memcmp(tail + 2, "MI", 2) == 0;
    if (!big_endian && memcmp(tail + 2, "IM", 2) != 0)
        return 0;
    *swapped = big_endian != HOST_IS_BIG_ENDIAN;
    return (unsigned)tail[!big_endian] << 8 | tail[big_endian];
}

bool matlab_recognise(const file_head *head, unsigned version, const char *title)
{
    bool swapped;
    return matlab_version(head->bytes, head->size, &swapped) == version ||
           (head->size > strlen(title) && head_starts_with(head, title));
}
