#include "fourier_cases.h"
#include "ref/coefficient.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

const opl_options on_fast = {.size = sizeof(opl_options), .threads = 1};
const opl_options on_ref = {.size = sizeof(opl_options), .threads = 1, .backend = OPL_BACKEND_REF};

bool next_variant(int *variant)
{
    static const fast_tuning variants[] = {{FAST_SIMD_PORTABLE, FAST_PATH_FFT},
                                           {FAST_SIMD_PORTABLE, FAST_PATH_DIRECT},
                                           {FAST_SIMD_AVX2, FAST_PATH_FFT},
                                           {FAST_SIMD_AVX2, FAST_PATH_DIRECT},
                                           {FAST_SIMD_AVX512, FAST_PATH_FFT},
                                           {FAST_SIMD_AVX512, FAST_PATH_DIRECT},
                                           /* Tiny caches cut small grids into many panels and strips. */
                                           {FAST_SIMD_BEST, FAST_PATH_MIXED, {4 << 10, 16 << 10}},
                                           {FAST_SIMD_BEST, FAST_PATH_BEST}};
    while (*variant < (int)COUNT_OF(variants)) {
        fast_forced = variants[(*variant)++];
        if (fast_simd_supported(fast_forced.simd))
            return true;
    }
    return false;
}

static int below(random_stream *random, int limit)
{
    return (int)random_below(random, (size_t)limit);
}

static int random_extent(random_stream *random, int most)
{
    /* Around the vectors' widths, the direct sums' panels and the chunks of modes. */
    static const int edges[] = {1,  2,  3,  4,  5,  7,   8,   9,   16,  17,  18,  31,   32,  34,
                                36, 37, 40, 64, 67, 128, 131, 150, 211, 256, 421, 1024, 1031};
    int extent = edges[below(random, COUNT_OF(edges))];
    return extent <= most && below(random, 4) ? extent : 1 + below(random, most < 40 ? most : 40);
}

fast_grid random_grid(random_stream *random, int axes, int most_points)
{
    fast_grid grid = {.axes = axes};
    grid.channels = below(random, 2) ? 1 : 2 + below(random, 2);
    grid.single = below(random, 2);
    bool shifted = below(random, 3) == 0;
    for (int i = 0, start = below(random, axes); i < axes; i++) {
        int a = (start + i) % axes;
        grid.extents[a] = random_extent(random, (int)fmax(1, most_points / pow(3, axes - 1 - i)));
        most_points /= grid.extents[a];
        if (shifted)
            grid.offsets[a] = below(random, 2) ? 0.5 : random_uniform(random);
    }
    return grid;
}

void random_modes(random_stream *random, const fast_grid *a, const fast_grid *b, bool beyond, int *modes)
{
    for (int axis = 0; axis < a->axes; axis++) {
        int extent = a->extents[axis] < b->extents[axis] ? a->extents[axis] : b->extents[axis];
        int choices[] = {below(random, extent / 2 + 1), (extent - 1) / 2, extent / 2, 0};
        choices[3] = extent / 2 + 1 + below(random, a->axes > 2 ? 2 : extent + 2);
        modes[axis] = choices[below(random, beyond ? 4 : 3)];
    }
}

const shaped_case shaped_cases[SHAPED_CASES] = {
    /* Chunks in FFT order: even and odd extents, spare entries, a short last chunk, three axes and one. */
    {2, {32, 40}, {15, 19}},
    {2, {45, 27}, {22, 13}},
    {2, {48, 40}, {20, 12}},
    {3, {8, 8, 22}, {3, 3, 10}},
    {1, {1100}, {549}},
    /* The same with factors, for the Nyquist mode and for an offset. */
    {2, {16, 64}, {7, 32}},
    {2, {16, 66}, {7, 32}, 0.5},
    /* Direct sums: one axis in several panels, a second axis in several chunks and panels, and wide rows. */
    {1, {4800}, {13}},
    {2, {42, 36}, {18, 16}},
    {2, {12, 267}, {3, 5}},
    {3, {30, 40, 36}, {1, 0, 1}},
    /* Slabs in two passes, of which one takes only the kept modes. */
    {3, {18, 15, 17}, {2, 3, 1}},
    {3, {8, 16, 20}, {1, 4, 5}},
    /* Chirps: two axes, with the padding just long enough and with some to spare, and one axis. */
    {2, {41, 47}, {9, 4}},
    {1, {503}, {251}},
};

fast_grid shaped_grid(const shaped_case *shape, bool single)
{
    fast_grid grid = {.axes = shape->axes, .channels = 1, .offsets = {shape->offset}, .single = single};
    memcpy(grid.extents, shape->extents, sizeof grid.extents);
    return grid;
}

/* Lays out channel and space axes; returns the span of one sample, and the offset of its first value. */
static ptrdiff_t choose_strides(random_stream *random, test_fields *batch, ptrdiff_t *origin)
{
    size_t rank = (size_t)batch->grid.axes + 1, order[FAST_MAX_AXES + 1] = {0, 1, 2, 3, 4};
    int disorder = random ? below(random, 4) : 0;
    if (disorder == 3)
        random_permutation(random, rank, order);
    ptrdiff_t span = 1;
    for (size_t i = rank; i-- > 0;) {
        ptrdiff_t *stride = order[i] ? &batch->fields.strides[order[i] - 1] : &batch->fields.channel_stride;
        ptrdiff_t extent = order[i] ? batch->grid.extents[order[i] - 1] : batch->grid.channels;
        bool disturbed = disorder == 3 || (disorder == 2 && i + 1 < rank);
        span += disturbed ? below(random, 2) : 0;
        *stride = disturbed && below(random, 3) == 0 ? -span : span;
        *origin += *stride < 0 ? span * (extent - 1) : 0;
        span *= extent;
    }
    return span;
}

static test_fields with_memory(test_fields batch, size_t span, ptrdiff_t origin)
{
    size_t count = batch.fields.count, size = batch.fields.single ? sizeof(float) : sizeof(double);
    batch.bytes = count * span * size;
    batch.memory = memset(test_allocate(batch.bytes, 1), 0xff, batch.bytes);
    void **samples = test_allocate(count, sizeof(void *));
    for (size_t i = 0; i < count; i++)
        samples[i] = (char *)batch.memory + (i * span + (size_t)origin) * size;
    batch.fields.samples = samples;
    return batch;
}

test_fields fields_create(random_stream *random, const fast_grid *grid, size_t count)
{
    test_fields batch = {.grid = *grid, .fields.count = count, .points = fourier_grid_points(grid)};
    batch.fields.single = random && below(random, 5) == 0 ? !grid->single : grid->single;
    ptrdiff_t origin = 0;
    size_t span = (size_t)choose_strides(random, &batch, &origin);
    return with_memory(batch, span, origin);
}

test_fields fields_in_order(const fast_grid *grid, size_t count, const char *order, int ghosts)
{
    test_fields batch = {*grid, {.count = count, .single = grid->single}, fourier_grid_points(grid)};
    ptrdiff_t span = 1, origin = 0;
    for (int i = grid->axes - 1; i >= 0; i--) {
        int a = order[i] - '0';
        batch.fields.strides[a] = span;
        origin += ghosts * span;
        span *= grid->extents[a] + 2 * ghosts;
    }
    batch.fields.channel_stride = span;
    return with_memory(batch, (size_t)(span * grid->channels), origin);
}

void fields_destroy(test_fields *batch)
{
    free(batch->memory);
    free((void *)batch->fields.samples);
}

static ptrdiff_t offset_of(const test_fields *batch, int channel, size_t point)
{
    ptrdiff_t offset = channel * batch->fields.channel_stride;
    for (int a = batch->grid.axes - 1; a >= 0; a--) {
        offset += (ptrdiff_t)(point % (size_t)batch->grid.extents[a]) * batch->fields.strides[a];
        point /= (size_t)batch->grid.extents[a];
    }
    return offset;
}

double field_get(const test_fields *batch, size_t sample, int channel, size_t point)
{
    void *values = batch->fields.samples[sample];
    ptrdiff_t at = offset_of(batch, channel, point);
    return batch->fields.single ? ((float *)values)[at] : ((double *)values)[at];
}

void field_set(const test_fields *batch, size_t sample, int channel, size_t point, double value)
{
    if (batch->fields.single)
        ((float *)batch->fields.samples[sample])[offset_of(batch, channel, point)] = (float)value;
    else
        ((double *)batch->fields.samples[sample])[offset_of(batch, channel, point)] = value;
}

void fields_fill(random_stream *random, const test_fields *batch)
{
    static const double means[] = {0, 1, -30, 1e5};
    for (int channel = 0; channel < batch->grid.channels; channel++) {
        double unit = pow(10, below(random, 7) - 3), mean = means[below(random, COUNT_OF(means))];
        for (size_t sample = 0; sample < batch->fields.count; sample++)
            for (size_t point = 0; point < batch->points; point++)
                field_set(batch, sample, channel, point, unit * (mean + 2 * random_uniform(random) - 1));
    }
}

field_size field_size_of(const test_fields *batch, size_t sample, int channel)
{
    double mean = 0, variance = 0, points = (double)batch->points;
    double *values = test_allocate(batch->points, sizeof *values);
    for (size_t point = 0; point < batch->points; point++) {
        values[point] = field_get(batch, sample, channel, point);
        mean += values[point] / points;
    }
    for (size_t point = 0; point < batch->points; point++)
        variance += pow(values[point] - mean, 2) / points;
    double proved = ref_coefficient_bound(values, (int)batch->points);
    free(values);
    return (field_size){variance, variance + mean * mean, proved};
}

double complex *coefficients_on(const opl_options *options, const test_fields *batch, const int *modes,
                                double *energies)
{
    const transform_operations *operations = fourier_backend_for(options)->transform;
    size_t count =
        batch->fields.count * fourier_half_count(batch->grid.axes, modes) * (size_t)batch->grid.channels;
    double complex *coefficients = test_allocate(count, sizeof *coefficients);
    memset(coefficients, 0xff, count * sizeof *coefficients);
    void *transform;
    assert_ok(operations->create(&batch->grid, modes, options, &transform));
    assert_ok(operations->run(transform, &batch->fields, coefficients, energies));
    operations->free(transform);
    return coefficients;
}

test_pairs random_pairs(random_stream *random, int most_points, size_t count)
{
    test_pairs pairs = {.centered = below(random, 2)};
    fourier_problem *problem = &pairs.problem;
    problem->input = random_grid(random, 1 + below(random, FAST_MAX_AXES), most_points);
    problem->output = random_grid(random, problem->input.axes, most_points);
    if (below(random, 3))
        memcpy(problem->output.extents, problem->input.extents, sizeof problem->input.extents);
    random_modes(random, &problem->input, &problem->output, false, problem->modes);
    pairs.inputs = fields_create(random, &problem->input, count);
    pairs.outputs = fields_create(random, &problem->output, count);
    problem->roundoff = pairs.inputs.fields.single ? 0x1p-24 : 0x1p-53;
    fields_fill(random, &pairs.inputs);
    fields_fill(random, &pairs.outputs);
    return pairs;
}

void pairs_destroy(test_pairs *pairs)
{
    fields_destroy(&pairs->inputs);
    fields_destroy(&pairs->outputs);
}

fast_moments moments_on(const opl_options *options, const test_pairs *pairs, size_t first, size_t count,
                        size_t batch)
{
    const sums_operations *operations = fourier_backend_for(options)->sums;
    const fourier_problem *problem = &pairs->problem;
    fast_moments moments;
    void *sums;
    assert_ok(moments_create(problem, pairs->centered, &moments));
    assert_ok(operations->create(&problem->input, &problem->output, problem->modes, pairs->centered, options,
                                 &sums));
    for (size_t done = 0; done < count; done += batch) {
        fast_fields inputs = fields_slice(&pairs->inputs.fields, first + done, size_min(batch, count - done));
        fast_fields outputs = fields_slice(&pairs->outputs.fields, first + done, inputs.count);
        assert_ok(operations->add(sums, &inputs, &outputs));
    }
    operations->take(sums, &moments);
    operations->free(sums);
    return moments;
}
