#include "kinds/coded/codes/code_reader.h"
#include "fast/support/blas_threads.h"
#include "kinds/coded/codes/coder.h"
#include "kinds/coded/codes/parameters.h"
#include "support/options.h"
#include <math.h>
#include <omp.h>
#include <stdlib.h>

/* Batches are sized by the codes alone, so that sums over them round alike with any number of threads. */
enum { BATCH_VALUES = 1 << 20, MOST_ROWS = 256, GROUP = 8 };

typedef struct {
    sample_reader *reader; /* NULL if the side is not read */
    coder encoder;
    code_shape code;
    fast_fields fields; /* the samples last fetched */
    double *codes, *moments;
} coded_stream;

struct code_reader {
    code_source source;
    coded_stream sides[2];
    size_t rows, group; /* in a batch, and in one thread's share of it */
    size_t worker_size;
    int workers;
    double *work, *energies;
};

static void moments_over_gaps(const double *values, size_t count, double *mean_square, double *variance)
{
    double present = 0, sum = 0, squares = 0, first = 0;
    for (size_t i = 0; i < count; i++) {
        if (isnan(values[i]))
            continue;
        first = present++ ? first : values[i];
        sum += values[i] - first;
        squares += (values[i] - first) * (values[i] - first);
    }
    double mean = sum / present, share = present / (double)count, spread = squares / present - mean * mean;
    *variance = share * (spread < 0 ? 0 : spread);
    *mean_square = *variance + share * (first + mean) * (first + mean);
}

void field_moments(const double *values, size_t count, bool has_gaps, double *mean_square, double *variance)
{
    if (has_gaps) {
        moments_over_gaps(values, count, mean_square, variance);
        return;
    }
    double sum = 0, squares = 0, first = values[0];
#pragma omp simd reduction(+ : sum, squares)
    for (size_t i = 0; i < count; i++) {
        sum += values[i] - first;
        squares += (values[i] - first) * (values[i] - first);
    }
    double mean = sum / (double)count, spread = squares / (double)count - mean * mean;
    *variance = spread < 0 ? 0 : spread;
    *mean_square = *variance + (first + mean) * (first + mean);
}

static opl_status allocate_buffers(struct code_reader *r, size_t code_values, size_t field_values)
{
    r->rows = size_min(size_max(BATCH_VALUES / code_values / GROUP, 1) * GROUP, MOST_ROWS);
    r->group = field_values > BATCH_VALUES ? 1 : GROUP;
    const opl_options *options = r->source.options;
    r->workers =
        options->backend == OPL_BACKEND_REF ? 1 : (int)size_min((size_t)options->threads, r->rows / r->group);
    for (coded_stream *s = r->sides; s < r->sides + 2; s++) {
        if (!s->reader)
            continue;
        ALLOCATE(s->codes, r->rows * s->code.size);
        ALLOCATE(s->moments, r->rows * 2 * (size_t)s->reader->shape.channels);
        size_t size = coder_work(&s->encoder, r->group) + whole_lines((r->group + 1) * s->encoder.from);
        r->worker_size = size_max(r->worker_size, size);
    }
    ALLOCATE(r->energies, r->rows);
    return allocate_work(size_product(r->worker_size, (size_t)r->workers), &r->work);
}

static opl_status open_sides(const code_source *source, const coded_side *input, const coded_side *output,
                             bool whole, code_pairs *codes)
{
    sample_pairs *pairs = source->pairs;
    size_t copies = source->group->copies;
    *codes = (code_pairs){.pairs = pairs,
                          .copies = copies,
                          .all_rows = pairs->total * copies,
                          .first_row = pairs->start * copies,
                          .rows = pairs->count * copies,
                          .roundoff = reader_roundoff(&pairs->input),
                          .channels = (size_t)pairs->input.shape.channels};
    ALLOCATE(codes->reader, 1);
    struct code_reader *r = codes->reader;
    r->source = *source;
    size_t code_values = 1, field_values = 1;
    for (int s = 0; s < 2; s++) {
        const coded_side *coded = s == SIDE_INPUT ? input : output;
        if (!coded)
            continue;
        sample_reader *reader = r->sides[s].reader = pairs_reader(pairs, s);
        TRY(encoder_create(coded, &reader->shape, source->options->backend, reader->source->name,
                           &r->sides[s].encoder));
        codes->shapes[s] = r->sides[s].code = whole ? side_whole_code(coded) : coded->code;
        code_values = size_max(code_values, codes->shapes[s].size);
        field_values = size_max(field_values, shape_values(&reader->shape));
    }
    return allocate_buffers(r, code_values, field_values);
}

opl_status codes_open(const code_source *source, const coded_side *input, const coded_side *output,
                      code_pairs *codes)
{
    return open_sides(source, input, output, true, codes);
}

opl_status codes_open_side(const code_source *source, int side_index, const coded_side *coded,
                           code_pairs *codes)
{
    return open_sides(source, side_index == SIDE_INPUT ? coded : NULL,
                      side_index == SIDE_OUTPUT ? coded : NULL, false, codes);
}

void codes_close(code_pairs *codes)
{
    struct code_reader *r = codes->reader;
    if (!r)
        return;
    for (int s = 0; s < 2; s++) {
        coder_release(&r->sides[s].encoder);
        free(r->sides[s].codes);
        free(r->sides[s].moments);
    }
    free(r->work);
    free(r->energies);
    free(r);
    codes->reader = NULL;
}

const code_source *codes_source(const code_pairs *codes)
{
    return &codes->reader->source;
}

const coded_side *codes_side(const code_pairs *codes, int side_index)
{
    return codes->reader->sides[side_index].encoder.side;
}

double codes_allowance(const code_pairs *codes, int side_index)
{
    return coder_allowance(&codes->reader->sides[side_index].encoder);
}

/* Consecutive rows that come from the samples last fetched. */
typedef struct {
    size_t sample;       /* the first of those, in the pairs' numbering */
    size_t first, count; /* rows, counted from that sample's first */
    size_t place;        /* in the batch */
} row_run;

static bool encode_group(const struct code_reader *r, const coded_stream *s, row_run run, double *work)
{
    const symmetry_group *group = r->source.group;
    const field_shape *grid = &s->reader->shape;
    size_t values = s->encoder.from, channels = (size_t)grid->channels, points = values / channels;
    double *original = work + coder_work(&s->encoder, r->group), *fields = original + values;
    const coded_side *coded = s->encoder.side;
    void *rows_beside[GROUP];
    bool finite = true;
    for (size_t i = 0; i < run.count; i++) {
        size_t sample = (run.first + i) / group->copies, copy = (run.first + i) % group->copies;
        size_t element = symmetry_element(group, reader_source_number(s->reader, run.sample + sample), copy);
        double *field = fields + i * values, *moments = s->moments + (run.place + i) * 2 * channels;
        rows_beside[i] = s->code.parameters ? reader_parameters(s->reader, run.sample + sample) : NULL;
        side_load(coded, &s->fields, grid, sample, element ? original : field);
        if (element)
            symmetry_apply(group, element, grid, original, field);
        for (size_t c = 0; c < channels; c++) {
            field_moments(field + c * points, points, coded->missing, &moments[c], &moments[channels + c]);
            finite &= isfinite(moments[c] * (double)r->source.pairs->total * (double)group->copies) != 0;
            double scale = side_scale(coded, c);
            moments[c] = moments[c] / scale / scale;
            moments[channels + c] = moments[channels + c] / scale / scale;
        }
    }
    double *codes = s->codes + run.place * s->code.size;
    coder_run(&s->encoder, run.count, fields, codes, work);
    if (s->code.parameters)
        parameters_append(coded, rows_beside, run.count, codes);
    return finite;
}

static int workers_for(const struct code_reader *r, row_run run)
{
    return fast_blas_threads(size_min((size_t)r->workers, divide_up(run.count, r->group)));
}

static opl_status encode_run(const struct code_reader *r, const coded_stream *s, row_run run)
{
    bool finite = true;
    fast_blas_serial_begin();
#pragma omp parallel for schedule(dynamic) num_threads(workers_for(r, run)) reduction(&& : finite)
    for (size_t i = 0; i < run.count; i += r->group) {
        row_run part = {run.sample, run.first + i, size_min(r->group, run.count - i), run.place + i};
        finite = encode_group(r, s, part, r->work + (size_t)omp_get_thread_num() * r->worker_size) && finite;
    }
    fast_blas_serial_end();
    if (finite)
        return OPL_OK;
    TRY(reader_require_finite(s->reader, &s->fields, run.sample));
    return failure(OPL_ERROR_DATA, "%s holds values so large that their squares overflow; rescale them",
                   s->reader->source->name);
}

/* Fetches up to *count samples, and lowers it to what both sides gave. */
static opl_status fetch(struct code_reader *r, size_t sample, size_t *count)
{
    for (coded_stream *s = r->sides; s < r->sides + 2; s++) {
        if (!s->reader)
            continue;
        TRY(reader_fetch(s->reader, sample, *count, &s->fields));
        *count = s->fields.count;
    }
    return OPL_OK;
}

/* Encodes rows first .. first + rows - 1 of this rank's. */
static opl_status fill(code_pairs *codes, size_t first, size_t rows)
{
    struct code_reader *r = codes->reader;
    for (size_t done = 0; done < rows;) {
        size_t sample = (first + done) / codes->copies, count = codes->pairs->count - sample;
        row_run run = {sample, (first + done) % codes->copies, 0, done};
        TRY(fetch(r, run.sample, &count));
        run.count = size_min(count * codes->copies - run.first, rows - done);
        for (int s = 0; s < 2; s++)
            if (r->sides[s].reader)
                TRY(encode_run(r, &r->sides[s], run));
        done += run.count;
    }
    const coded_stream *outputs = &r->sides[SIDE_OUTPUT];
    for (size_t i = 0; outputs->reader && i < rows; i++) {
        size_t channels = (size_t)outputs->reader->shape.channels;
        r->energies[i] = 0;
        for (size_t c = 0; c < channels; c++)
            r->energies[i] +=
                outputs->moments[i * 2 * channels + c] / loss_scale(codes, c) / loss_scale(codes, c);
    }
    return OPL_OK;
}

opl_status codes_for_each(code_pairs *codes, const char *stage, code_visitor visit, void *context)
{
    struct code_reader *r = codes->reader;
    size_t rows = codes->rows, samples = codes->pairs->count;
    for (size_t first = 0; first < rows; first += r->rows) {
        code_batch batch = {first,
                            size_min(r->rows, rows - first),
                            r->sides[SIDE_INPUT].codes,
                            r->sides[SIDE_OUTPUT].codes,
                            r->energies,
                            r->sides[SIDE_INPUT].moments,
                            r->sides[SIDE_OUTPUT].moments};
        TRY(progress_report(r->source.options, stage, first / codes->copies, samples));
        TRY(fill(codes, first, batch.rows));
        TRY(visit(context, &batch));
    }
    return progress_report(r->source.options, stage, samples, samples);
}
