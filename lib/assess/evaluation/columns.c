/* The arrays with an entry for each sample: where the samples are, and the file of them all. */
#include "assess/evaluation/evaluation.h"
#include "data/view.h"
#include "formats/table.h"
#include "oplearn/files.h"
#include <stdio.h>

/* A column that starts at `first`, goes up after every `period` samples, and starts again after `count` values. */
static opl_status add_counter(const evaluation_job *job, const char *name, size_t first, size_t period,
                              size_t count)
{
    int64_t *column = evaluation_add_array(job->result, list_of(OPL_INT64, job->pairs->count), "%s", name);
    if (!column)
        return OPL_ERROR_MEMORY;
    for (size_t i = 0; i < job->pairs->count; i++)
        column[i] = (int64_t)(first + i / period % count);
    return OPL_OK;
}

opl_status evaluation_place_samples(const evaluation_job *job)
{
    const sample_reader *reader = &job->pairs->output;
    const size_t *extents = reader->source->shape.extents;
    size_t samples = job->pairs->count;
    int axes = reader->axes.sample_count;
    TRY(add_counter(job, "sample", 0, 1, samples));
    if (*reader->windows.form.layout) { /* the last sample axis counts a trajectory's windows */
        size_t windows = extents[reader->axes.sample_axes[--axes]];
        TRY(add_counter(job, "trajectory", 0, windows, samples));
        TRY(add_counter(job, "step", reader->windows.first, 1, windows));
    }
    size_t period = samples;
    for (int k = 0; axes > 1 && k < axes; k++) {
        char name[24];
        snprintf(name, sizeof name, "index_%d", k);
        size_t extent = extents[reader->axes.sample_axes[k]];
        period /= extent;
        TRY(add_counter(job, name, 0, period, extent));
    }
    return OPL_OK;
}

static size_t width_of(const opl_view *column)
{
    return column->rank == 1 ? 1 : column->extents[1];
}

static size_t table_width(const opl_evaluation *evaluation)
{
    size_t width = 0;
    for (size_t k = 0; k < evaluation->column_count; k++)
        width += width_of(&evaluation->arrays[k].view);
    return width;
}

static int read_rows(void *context, size_t first, size_t count, void *buffer)
{
    const opl_evaluation *evaluation = context;
    opl_view rows = table_of(count, table_width(evaluation));
    rows.data = buffer;
    for (size_t k = 0, left = 0; k < evaluation->column_count; k++) {
        const opl_view *column = &evaluation->arrays[k].view;
        size_t size[] = {count, width_of(column)};
        opl_view whole =
            opl_view_dense(column->data, column->type, 2, (size_t[]){column->extents[0], size[1]});
        opl_view from = view_part(&whole, (size_t[]){first, 0}, size),
                 to = view_part(&rows, (size_t[]){0, left}, size);
        view_copy(&from, &to);
        left += size[1];
    }
    return 0;
}

/* A channel's heading ends in its name, or else its number. */
static json_t *table_headings(const opl_evaluation *evaluation)
{
    const json_t *channels = json_object_get(evaluation->report, "channels");
    json_t *headings = json_array();
    for (const archive_array *a = evaluation->arrays; a < evaluation->arrays + evaluation->column_count; a++)
        for (size_t c = 0; c < width_of(&a->view); c++) {
            const char *name = label_text(json_array_get(channels, c), "name");
            json_push(&headings, a->view.rank == 1 ? json_string(a->name)
                                 : *name           ? json_sprintf("%s_%s", a->name, name)
                                                   : json_sprintf("%s_%zu", a->name, c));
        }
    return headings;
}

typedef struct {
    size_t count;
    const char *names[MOST_EVALUATION_ARRAYS];
    opl_source *sources[MOST_EVALUATION_ARRAYS];
} file_contents;

static void file_contents_release(file_contents *contents)
{
    for (size_t k = 0; k < contents->count; k++)
        opl_source_free(contents->sources[k]);
}

static opl_status open_table(const opl_evaluation *evaluation, file_contents *contents)
{
    opl_view shape = table_of(evaluation->arrays[0].view.extents[0], table_width(evaluation));
    contents->names[contents->count++] = "errors";
    TRY(opl_source_from_reader(&shape, read_rows, (void *)evaluation, "the errors", contents->sources));
    contents->sources[0]->labels = json_pack("{so}", "headings", table_headings(evaluation));
    return contents->sources[0]->labels ? OPL_OK : out_of_memory();
}

static opl_status open_columns(const opl_evaluation *evaluation, file_contents *contents)
{
    contents->count = evaluation->column_count;
    for (size_t k = 0; k < contents->count; k++) {
        contents->names[k] = evaluation->arrays[k].name;
        TRY(opl_source_from_view(&evaluation->arrays[k].view, contents->names[k], &contents->sources[k]));
    }
    return OPL_OK;
}

opl_status opl_evaluation_write(const opl_evaluation *evaluation, const char *path,
                                const opl_options *options)
{
    REQUIRE(evaluation);
    REQUIRE(path);
    const file_format *format;
    TRY(format_for_writing(path, 1, &format));
    RELEASED_BY(file_contents_release) file_contents contents = {0};
    TRY((format->holds_one_array ? open_table : open_columns)(evaluation, &contents));
    return opl_file_write(path, contents.count, contents.names, contents.sources, options);
}
