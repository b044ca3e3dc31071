#include "formats/text/lines.h"
#include "formats/io/list.h"
#include <iconv.h>

enum { BLOCK_BYTES = 1 << 16, MAX_LINE_BYTES = 1 << 28, END_OF_FILE_MARK = 0x1a };

static bool is_utf16(const unsigned char *head, size_t size)
{
    return size >= 2 && (memcmp(head, "\xff\xfe", 2) == 0 || memcmp(head, "\xfe\xff", 2) == 0);
}

bool looks_like_text(const file_head *head)
{
    for (const unsigned char *c = head->bytes; c < head->bytes + head->size; c++)
        if (*c < ' ' && (*c < '\t' || *c > '\r') && *c != END_OF_FILE_MARK)
            return is_utf16(head->bytes, head->size);
    return true;
}

static opl_status convert(iconv_t converter, const input_file *from, input_file *to)
{
    char wide[1 << 13], narrow[2 * sizeof wide];
    for (size_t offset = 0; offset < from->size;) {
        size_t size = size_min(sizeof wide, from->size - offset), left = size, room = sizeof narrow;
        char *in = wide, *out = narrow;
        TRY(input_read(from, offset, wide, size));
        iconv(converter, &in, &left, &out, &room);
        if (left == size)
            return failure(OPL_ERROR_FORMAT, "%s: the UTF-16 text is cut short or damaged at byte %zu",
                           from->path, offset);
        TRY(input_scratch_write(to, to->size, narrow, sizeof narrow - room));
        offset += size - left;
    }
    return OPL_OK;
}

static opl_status open_utf16(line_reader *lines, const input_file *file)
{
    TRY(input_scratch(file->path, &lines->file));
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return failure(OPL_ERROR_UNSUPPORTED, "%s: this system cannot read UTF-16; save it as UTF-8",
                       file->path);
    opl_status status = convert(converter, file, lines->file);
    iconv_close(converter);
    return status;
}

opl_status lines_open(line_reader *lines, input_file *file)
{
    *lines = (line_reader){.capacity = BLOCK_BYTES};
    ALLOCATE(lines->buffer, lines->capacity);
    unsigned char head[2];
    size_t size = size_min(sizeof head, file->size);
    TRY(input_read(file, 0, head, size));
    if (is_utf16(head, size))
        return open_utf16(lines, file);
    lines->file = input_retain(file);
    return OPL_OK;
}

void lines_close(line_reader *lines)
{
    input_release(lines->file);
    free(lines->buffer);
}

void lines_rewind(line_reader *lines)
{
    *lines = (line_reader){.file = lines->file, .buffer = lines->buffer, .capacity = lines->capacity};
    lines->buffer[0] = '\0';
}

/* Moves the unfinished line to the front and reads on, keeping a zero byte after the end. */
static opl_status refill(line_reader *lines)
{
    lines->end -= lines->start;
    memmove(lines->buffer, lines->buffer + lines->start, lines->end);
    lines->start = 0;
    if (lines->end + 1 >= MAX_LINE_BYTES)
        return failure(OPL_ERROR_MEMORY, "%s: line %zu is longer than %d bytes, which is the limit; use .npy",
                       lines->file->path, lines->number + 1, MAX_LINE_BYTES);
    LIST_MAKE_ROOM(lines->buffer, lines->end + 1, lines->capacity);
    size_t size = size_min(lines->capacity - 1 - lines->end, lines->file->size - lines->offset);
    TRY(input_read(lines->file, lines->offset, lines->buffer + lines->end, size));
    lines->offset += size;
    lines->end += size;
    lines->buffer[lines->end] = '\0';
    return OPL_OK;
}

/* Where the next line ends, reading on until it does. */
static opl_status find_end(line_reader *lines, size_t *end)
{
    for (;;) {
        if (lines->after_return && lines->start < lines->end) {
            lines->start += lines->buffer[lines->start] == '\n';
            lines->after_return = false;
        }
        *end = lines->start + strcspn(lines->buffer + lines->start, "\r\n");
        if (*end < lines->end || lines->offset == lines->file->size)
            return OPL_OK;
        TRY(refill(lines));
    }
}

opl_status lines_next(line_reader *lines, const char **line)
{
    size_t end;
    TRY(find_end(lines, &end));
    *line = lines->start < lines->end ? lines->buffer + lines->start : NULL;
    if (!*line)
        return OPL_OK;
    lines->number++;
    if (end < lines->end && lines->buffer[end] == '\0')
        return failure(OPL_ERROR_FORMAT,
                       "%s: line %zu holds a zero byte, so the file is damaged or is not text",
                       lines->file->path, lines->number);
    lines->after_return = lines->buffer[end] == '\r';
    lines->buffer[end] = '\0';
    lines->start = size_min(end + 1, lines->end);
    if (strncmp(*line, "\xef\xbb\xbf", 3) == 0) /* a byte order mark, on any line since files get joined */
        *line += 3;
    return OPL_OK;
}
