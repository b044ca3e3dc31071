#include "formats/numpy/npz_writer.h"
#include "formats/arrays/streaming.h"
#include <errno.h>
#include <string.h>
#include <zip.h>

enum { DOS_DATE_1980_01_01 = 1 << 5 | 1, MAX_NAME_BYTES = 1000 };

typedef struct {
    output_file *output;
    const opl_options *options;
    opl_status status; /* our first failure, since libzip learns only that a callback failed */
} writing;

/* What libzip pulls one member's bytes from. */
typedef struct {
    writing *job;
    const npz_member *member;
    byte_stream stream;
    const unsigned char *pending;
    size_t pending_size;
} member_feed;

static zip_int64_t outcome(writing *job, opl_status status, zip_int64_t result)
{
    if (job->status == OPL_OK)
        job->status = status;
    return status == OPL_OK ? result : -1;
}

static zip_int64_t report_error(void *data, zip_uint64_t size)
{
    zip_error_t error;
    zip_error_init(&error);
    zip_error_set(&error, ZIP_ER_WRITE, EIO);
    return zip_error_to_data(&error, data, size);
}

static zip_int64_t report_size(zip_stat_t *facts, size_t size)
{
    zip_stat_init(facts);
    facts->size = size;
    facts->valid = ZIP_STAT_SIZE | ZIP_STAT_MTIME;
    facts->mtime = 0;
    return sizeof *facts;
}

static zip_int64_t start_feed(member_feed *feed)
{
    const npz_member *member = feed->member;
    const opl_view *shape = &member->values->shape;
    byte_layout order = dense_layout(shape, 0, opl_type_size(shape->type), false);
    feed->pending = (const unsigned char *)member->header.bytes;
    feed->pending_size = member->header.size;
    return outcome(feed->job, stream_open(&feed->stream, member->values, &order, feed->job->options), 0);
}

static zip_int64_t feed_bytes(member_feed *feed, void *data, size_t size)
{
    opl_status status = OPL_OK;
    if (feed->pending_size == 0)
        status = stream_next(&feed->stream, &feed->pending, &feed->pending_size);
    size = status == OPL_OK ? size_min(size, feed->pending_size) : 0;
    memcpy(data, feed->pending, size);
    feed->pending += size;
    feed->pending_size -= size;
    return outcome(feed->job, status, (zip_int64_t)size);
}

static zip_int64_t serve_member(void *context, void *data, zip_uint64_t size, zip_source_cmd_t command)
{
    member_feed *feed = context;
    switch (command) {
    case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_READABLE;
    case ZIP_SOURCE_STAT:
        return report_size(data, feed->member->header.size + dense_bytes(&feed->member->values->shape));
    case ZIP_SOURCE_OPEN:
        return start_feed(feed);
    case ZIP_SOURCE_READ:
        return feed_bytes(feed, data, size);
    case ZIP_SOURCE_ERROR:
        return report_error(data, size);
    default:
        stream_close(&feed->stream);
        return 0;
    }
}

static zip_int64_t stream_outcome(writing *job, bool succeeded, zip_int64_t result)
{
    return outcome(job, succeeded ? OPL_OK : output_failure(job->output, errno), result);
}

/* The output as libzip sees it: an archive that is empty to read, and is written to the stream. */
static zip_int64_t serve_output(void *context, void *data, zip_uint64_t size, zip_source_cmd_t command)
{
    writing *job = context;
    FILE *stream = job->output->stream;
    const zip_source_args_seek_t *seek = data;
    switch (command) {
    case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_WRITABLE;
    case ZIP_SOURCE_STAT:
        return report_size(data, 0);
    case ZIP_SOURCE_WRITE:
        return stream_outcome(job, fwrite(data, 1, size, stream) == size, (zip_int64_t)size);
    case ZIP_SOURCE_SEEK_WRITE:
        return stream_outcome(job, fseeko(stream, seek->offset, seek->whence) == 0, 0);
    case ZIP_SOURCE_TELL_WRITE:
        return ftello(stream);
    case ZIP_SOURCE_ERROR:
        return report_error(data, size);
    default:
        return 0;
    }
}

static bool add_member(zip_t *archive, member_feed *feed)
{
    char name[MAX_NAME_BYTES + sizeof ".npy"];
    snprintf(name, sizeof name, "%.*s.npy", MAX_NAME_BYTES, feed->member->name);
    zip_source_t *source = zip_source_function(archive, serve_member, feed);
    zip_int64_t index = source ? zip_file_add(archive, name, source, ZIP_FL_ENC_GUESS) : -1;
    if (index < 0) {
        zip_source_free(source);
        return false;
    }
    return zip_set_file_compression(archive, (zip_uint64_t)index, ZIP_CM_STORE, 0) == 0 &&
           zip_file_set_dostime(archive, (zip_uint64_t)index, 0, DOS_DATE_1980_01_01, 0) == 0;
}

static opl_status write_archive(writing *job, member_feed *feeds, size_t count)
{
    zip_source_t *destination = zip_source_function_create(serve_output, job, NULL);
    zip_t *archive = destination ? zip_open_from_source(destination, ZIP_CREATE | ZIP_TRUNCATE, NULL) : NULL;
    if (!archive) {
        zip_source_free(destination);
        return out_of_memory();
    }
    bool added = true;
    for (size_t i = 0; added && i < count; i++)
        added = add_member(archive, &feeds[i]);
    if (added && zip_close(archive) == 0)
        return job->status;
    if (job->status == OPL_OK)
        job->status =
            failure(OPL_ERROR_FILE, "%s: cannot be written: %s", job->output->path, zip_strerror(archive));
    zip_discard(archive);
    return job->status;
}

opl_status npz_write(output_file *output, const npz_member *members, size_t count, const opl_options *options)
{
    writing job = {output, options, OPL_OK};
    AUTO_FREE member_feed *feeds = NULL;
    ALLOCATE(feeds, count);
    for (size_t i = 0; i < count; i++)
        feeds[i] = (member_feed){.job = &job, .member = &members[i]};
    return write_archive(&job, feeds, count);
}
