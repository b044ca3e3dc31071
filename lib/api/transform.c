/* The Fourier coefficients of a caller's fields, and the reference's bound on their errors. */
#include "oplearn/transform.h"
#include "data/agreement.h"
#include "data/view.h"
#include "kinds/fourier/problem.h"
#include "oplearn/files.h"
#include "reference/oracle.h"
#include "support/options.h"
#include <stdlib.h>
#include <string.h>

typedef struct {
    opl_options options;
    sample_reader reader;
    fast_grid grid;
    int modes[OPL_MAX_AXES];
    size_t half;    /* see kinds/fourier/problem.h */
    opl_view shape; /* of the coefficients */

    void *fast;
    scratch halves; /* a batch as the fast transform gives it */
    ref_transformer reference;
    double *bounds; /* [sample][channel] */
    scratch values; /* the latest read */
} transformed;

static void release(transformed *self)
{
    reader_close(&self->reader);
    fourier_fast_backend.transform->free(self->fast);
    ref_transformer_release(&self->reference);
    free(self->halves.data);
    free(self->bounds);
    free(self->values.data);
}

static opl_status require_uniform_grid(const sample_reader *reader)
{
    const char *name = reader->source->name;
    if (!shape_has_space_axes(&reader->shape))
        return failure(OPL_ERROR_DATA,
                       "%s %s, and a Fourier transform needs a uniform grid; interpolate onto one, or if it "
                       "is one, name its axes x, y, z and t in --layout",
                       name, shape_lack_text(&reader->shape));
    for (int a = 0; a < reader->shape.axes; a++)
        if (reader->shape.coordinates[a] ||
            !positions_are_even(labels_dimension(reader->source->labels, reader->axes.space_axes[a])))
            return failure(OPL_ERROR_DATA,
                           "%s: space axis %d has its own, uneven coordinates, and a Fourier transform needs "
                           "a uniform grid; interpolate onto one, or give the values without coordinates",
                           name, a + 1);
    return OPL_OK;
}

static opl_status choose_modes(transformed *self)
{
    const fast_grid *grid = &self->grid;
    if (self->options.auto_modes)
        return failure(OPL_ERROR_ARGUMENT, "only a fit can choose its --modes; give a number, or none");
    for (int a = 0; a < grid->axes; a++)
        self->modes[a] = (grid->extents[a] - 1) / 2;
    TRY(per_axis_values(&self->options.modes, "modes", grid->axes, self->modes));
    size_t extents[OPL_MAX_RANK] = {self->reader.count, (size_t)grid->channels};
    for (int a = 0; a < grid->axes; a++) {
        if (self->modes[a] > grid->extents[a] / 2)
            return failure(
                OPL_ERROR_DATA,
                "%s: --modes %d is too many for the %d points of space axis %d; the largest K allowed is %d",
                self->reader.source->name, self->modes[a], self->reader.shape.extents[a], a + 1,
                grid->extents[a] / 2);
        extents[a + 2] = 2 * (size_t)self->modes[a] + 1;
    }
    self->half = fourier_half_count(grid->axes, self->modes);
    self->shape = opl_view_dense(NULL, OPL_COMPLEX128, grid->axes + 2, extents);
    return view_validate(&self->shape, "the coefficient array");
}

static bool is_reference(const transformed *self)
{
    return self->options.backend == OPL_BACKEND_REF;
}

/* Everything that needs none of the values. */
static opl_status lay_out(transformed *self, opl_source *inputs, const opl_options *options, bool with_bound)
{
    TRY(options_read(options, &self->options));
    if (with_bound && !is_reference(self))
        return failure(OPL_ERROR_ARGUMENT,
                       "only the reference has a proved bound; use --backend ref, or ask for no bound");
    side_request request = request_input(&self->options, NULL);
    layout every_state;
    if (request.layout && strchr(request.layout, 's')) {
        TRY(layout_parse_trajectories(request.layout, &every_state));
        TRY(layout_require_rank(request.layout, true, &inputs->shape, inputs->name, "--layout"));
        request.layout = every_state.letters;
    }
    sample_reader *reader = &self->reader;
    TRY(reader_open(reader, inputs, &request));
    TRY(reader_require_samples(reader));
    TRY(require_uniform_grid(reader));
    TRY(agreement_check_side(reader, &request, &self->options));
    self->grid = fourier_grid(&reader->shape, reader->single, &self->options);
    TRY(choose_modes(self));
    return is_reference(self) ? oracle_require_affordable(reader, &self->grid, self->half, &self->options)
                              : OPL_OK;
}

/* The bounds come first, so that a bad value in the last sample stops the reference before its long work. */
static opl_status prepare(transformed *self)
{
    if (!is_reference(self))
        return fourier_fast_backend.transform->create(&self->grid, self->modes, &self->options, &self->fast);
    TRY(ref_transformer_init(&self->reference, &self->grid, self->modes));
    ALLOCATE(self->bounds, self->reader.count * self->grid.channels);
    return oracle_bounds(&self->reference, &self->reader, &self->options, self->bounds);
}

/* From [sample][half][channel] to [sample][channel][whole box]. */
static void unfold(const transformed *self, size_t count, double complex *coefficients)
{
    size_t half = self->half, channels = (size_t)self->grid.channels;
    for (size_t f = 0; f < count * channels; f++) {
        const double complex *from = self->halves.data;
        from += f / channels * half * channels + f % channels;
        double complex *mean = coefficients + f * (2 * half - 1) + half - 1;
        for (size_t h = 0; h < half; h++) {
            *(mean - h) = conj(from[h * channels]);
            *(mean + h) = from[h * channels];
        }
    }
}

static size_t per_sample(const transformed *self)
{
    return (size_t)self->grid.channels * (2 * self->half - 1);
}

static opl_status fast_coefficients(transformed *self, size_t first, size_t count,
                                    double complex *coefficients)
{
    sample_reader *reader = &self->reader;
    fast_fields batch;
    for (size_t done = 0; done < count; done += batch.count) {
        TRY(progress_report(&self->options, "transforming", first + done, reader->count));
        TRY(reader_fetch(reader, first + done, size_min(count - done, reader_batch_size(reader)), &batch));
        TRY(scratch_reserve(&self->halves, batch.count * self->half * self->grid.channels,
                            sizeof *coefficients));
        if (!fields_ends_are_finite(&batch, &reader->shape) ||
            fourier_fast_backend.transform->run(self->fast, &batch, self->halves.data, NULL) != OPL_OK) {
            TRY(reader_require_finite(reader, &batch, first + done));
            return failure(OPL_ERROR_DATA,
                           "%s holds values so large that their squares overflow; rescale them",
                           reader->source->name);
        }
        unfold(self, batch.count, coefficients + done * per_sample(self));
    }
    return progress_report(&self->options, "transforming", first + count, reader->count);
}

static opl_status compute(transformed *self, size_t first, size_t count, double complex *coefficients)
{
    return is_reference(self) ? oracle_coefficients(&self->reference, &self->reader, first, count,
                                                    &self->options, coefficients)
                              : fast_coefficients(self, first, count, coefficients);
}

/* The same in memory of its own, which `samples` then views. */
static opl_status compute_aside(transformed *self, size_t first, size_t count, opl_view *samples)
{
    TRY(scratch_reserve(&self->values, count * per_sample(self), sizeof(double complex)));
    *samples = self->shape;
    samples->extents[0] = count;
    samples->data = self->values.data;
    return compute(self, first, count, samples->data);
}

/* All of a field's modes have one bound, so their strides are zero. */
static opl_view bounds_view(const transformed *self)
{
    opl_view view = opl_view_dense(self->bounds, OPL_FLOAT64, 2, self->shape.extents);
    for (; view.rank < self->shape.rank; view.rank++) {
        view.extents[view.rank] = self->shape.extents[view.rank];
        view.strides[view.rank] = 0;
    }
    return view;
}

opl_status opl_transform_shape(const opl_view *inputs, const opl_options *options, opl_view *shape)
{
    REQUIRE(inputs);
    REQUIRE(shape);
    opl_view unread = *inputs;
    unread.data = &unread; /* the caller's may be NULL */
    opl_source source;
    TRY(source_over_view(&unread, "the input array", &source));
    RELEASED_BY(release) transformed self = {0};
    TRY(lay_out(&self, &source, options, false));
    *shape = self.shape;
    return OPL_OK;
}

static opl_status require_result(const opl_view *result, const char *name, opl_type type,
                                 const opl_view *shape)
{
    TRY(view_validate(result, name));
    if (!result->data)
        return failure(OPL_ERROR_ARGUMENT, "%s: the view's data must not be NULL", name);
    if (result->type != type || !view_same_extents(result, shape))
        return failure(OPL_ERROR_ARGUMENT, "%s is %s %s; give %s %s", name, opl_type_name(result->type),
                       view_extents_text(result).text, opl_type_name(type), view_extents_text(shape).text);
    return OPL_OK;
}

opl_status opl_transform(const opl_view *inputs, const opl_options *options, const opl_view *coefficients,
                         const opl_view *bound)
{
    REQUIRE(inputs);
    REQUIRE(coefficients);
    opl_source source;
    TRY(source_over_view(inputs, "the input array", &source));
    RELEASED_BY(release) transformed self = {0};
    TRY(lay_out(&self, &source, options, bound != NULL));
    TRY(require_result(coefficients, "the coefficient array", OPL_COMPLEX128, &self.shape));
    if (bound)
        TRY(require_result(bound, "the bound array", OPL_FLOAT64, &self.shape));
    TRY(prepare(&self));
    if (self.options.scratch_predictions && view_is_aligned(coefficients) &&
        memcmp(coefficients->strides, self.shape.strides, self.shape.rank * sizeof(ptrdiff_t)) == 0) {
        TRY(compute(&self, 0, self.reader.count, coefficients->data));
    } else {
        opl_view all;
        TRY(compute_aside(&self, 0, self.reader.count, &all));
        view_copy(&all, coefficients);
    }
    if (bound) {
        opl_view bounds = bounds_view(&self);
        view_copy(&bounds, bound);
    }
    return OPL_OK;
}

static opl_status read_coefficients(opl_source *source, const size_t *start, const size_t *count,
                                    opl_view *part)
{
    opl_view samples;
    TRY(compute_aside(source->state, start[0], count[0], &samples));
    size_t within[OPL_MAX_RANK] = {0};
    memcpy(within + 1, start + 1, (size_t)(samples.rank - 1) * sizeof *within);
    *part = view_part(&samples, within, count);
    return OPL_OK;
}

/* Smaller reads would leave threads idle, or have the reference tabulate its waves more often. */
static opl_status expect(opl_source *source, unsigned sample_axes, size_t *samples_per_read)
{
    (void)sample_axes;
    const transformed *self = source->state;
    *samples_per_read =
        is_reference(self) ? (size_t)self->reference.capacity : reader_batch_size(&self->reader);
    return OPL_OK;
}

static bool uses_file(const opl_source *source, const char *path)
{
    return opl_source_uses_file(((const transformed *)source->state)->reader.source, path);
}

static void free_transformed(void *self)
{
    release(self);
    free(self);
}

static opl_status read_bounds(opl_source *source, const size_t *start, const size_t *count, opl_view *part)
{
    *part = view_part(source->state, start, count);
    return OPL_OK;
}

static void free_bounds(void *view)
{
    free(((opl_view *)view)->data);
    free(view);
}

/* The source takes the bounds over, so it may outlive the coefficients. */
static opl_status open_bounds(transformed *self, opl_source **bound)
{
    static const source_kind kind = {.read = read_bounds, .release = free_bounds};
    opl_view *view;
    ALLOCATE(view, 1);
    *view = bounds_view(self);
    self->bounds = NULL;
    return source_create(&kind, view, "the bound", view, bound);
}

opl_status opl_transform_source(opl_source *inputs, const opl_options *options, opl_source **coefficients,
                                opl_source **bound)
{
    static const source_kind kind = {read_coefficients, expect, uses_file, free_transformed};
    REQUIRE(inputs);
    REQUIRE(coefficients);
    transformed *self;
    ALLOCATE(self, 1);
    opl_status status = lay_out(self, inputs, options, bound != NULL);
    if (status == OPL_OK)
        status = prepare(self);
    if (status != OPL_OK) {
        free_transformed(self);
        return status;
    }
    opl_source *made;
    TRY(source_create(&kind, self, "the transform", &self->shape, &made));
    made->sample_axes = 1;
    return HAND_OVER(bound ? open_bounds(self, bound) : OPL_OK, made, coefficients, opl_source_free);
}
