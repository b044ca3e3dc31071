#include "formats/io/zip_members.h"
#include "formats/io/system.h"
#include "support/memory.h"
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

bool looks_like_zip(const file_head *head)
{
    return head_starts_with(head, "PK\3\4") || head_starts_with(head, "PK\5\6");
}

static opl_status zip_failure(const input_file *file, zip_error_t *error)
{
    if (zip_error_code_zip(error) == ZIP_ER_MEMORY)
        return out_of_memory();
    return failure(OPL_ERROR_FORMAT, "%s: the file is cut short or damaged (%s); copy or download it again",
                   file->path, zip_error_strerror(error));
}

static opl_status open_stream(const input_file *file, FILE **stream)
{
    int descriptor = fcntl(file->descriptor, F_DUPFD_CLOEXEC, 0);
    *stream = descriptor < 0 ? NULL : fdopen(descriptor, "rb");
    if (*stream)
        return OPL_OK;
    set_error("%s: cannot be read: %s", file->path, system_cause(errno).text);
    if (descriptor >= 0)
        close(descriptor);
    return OPL_ERROR_FILE;
}

opl_status members_open(input_file *file, zip_members *members)
{
    *members = (zip_members){.file = file};
    TRY(open_stream(file, &members->stream));
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t *source = zip_source_filep_create(members->stream, 0, -1, &error);
    members->archive = source ? zip_open_from_source(source, ZIP_RDONLY, &error) : NULL;
    opl_status status = members->archive ? OPL_OK : zip_failure(file, &error);
    zip_error_fini(&error);
    if (members->archive)
        members->count = (size_t)zip_get_num_entries(members->archive, 0);
    else if (source)
        zip_source_free(source);
    else
        fclose(members->stream);
    return status;
}

void members_close(zip_members *members)
{
    if (members->archive)
        zip_discard(members->archive);
}

const char *members_name(const zip_members *members, size_t index)
{
    const char *name = zip_get_name(members->archive, index, 0);
    return name ? name : "";
}

/* libzip does not say where a member starts, but reading one byte of it leaves the stream just past that. */
static opl_status find_offset(const zip_members *members, size_t index, size_t *offset)
{
    zip_file_t *member = zip_fopen_index(members->archive, index, ZIP_FL_COMPRESSED);
    if (!member)
        return zip_failure(members->file, zip_get_error(members->archive));
    unsigned char first;
    off_t after = zip_fread(member, &first, 1) == 1 ? ftello(members->stream) : -1;
    opl_status status = after > 0 ? OPL_OK : zip_failure(members->file, zip_file_get_error(member));
    zip_fclose(member);
    *offset = (size_t)after - 1;
    return status;
}

opl_status members_region(const zip_members *members, size_t index, region *bytes)
{
    zip_stat_t facts;
    if (zip_stat_index(members->archive, index, 0, &facts) != 0)
        return zip_failure(members->file, zip_get_error(members->archive));
    bool deflated = facts.comp_method == ZIP_CM_DEFLATE;
    if (facts.encryption_method != ZIP_EM_NONE || (!deflated && facts.comp_method != ZIP_CM_STORE))
        return failure(OPL_ERROR_UNSUPPORTED,
                       "%s: %s is encrypted, or compressed by a method other than deflate; unzip it first",
                       members->file->path, facts.name);
    *bytes = (region){.coding = deflated ? REGION_ZIP_DEFLATED : REGION_ZIP_STORED,
                      .stored_size = facts.comp_size,
                      .size = facts.size,
                      .crc = facts.crc};
    if (facts.comp_size > 0)
        TRY(find_offset(members, index, &bytes->offset));
    return region_validate(members->file, bytes);
}
