#include "kinds/fourier/problem.h"
#include "support/options.h"

fast_grid fourier_grid(const field_shape *shape, bool single, const opl_options *options)
{
    fast_grid grid = {.axes = shape->axes,
                      .channels = shape->channels,
                      .single = single && options->precision == OPL_PRECISION_AUTO};
    for (int a = 0; a < shape->axes; a++) {
        grid.extents[a] = shape_intervals(shape, a);
        grid.offsets[a] = shape->offsets[a];
    }
    return grid;
}

size_t fourier_grid_points(const fast_grid *grid)
{
    size_t points = 1;
    for (int a = 0; a < grid->axes; a++)
        points *= (size_t)grid->extents[a];
    return points;
}

static int coarser_extent(const fourier_problem *problem, int axis)
{
    return (int)size_min((size_t)problem->input.extents[axis], (size_t)problem->output.extents[axis]);
}

/* The Nyquist mode is only half seen, and the same half on both sides only if their points are the same. */
int fourier_largest_modes(const fourier_problem *problem, int axis)
{
    bool same_points = problem->input.extents[axis] == problem->output.extents[axis] &&
                       problem->input.offsets[axis] == problem->output.offsets[axis];
    return (coarser_extent(problem, axis) - !same_points) / 2;
}

static opl_status refuse_modes(const sample_pairs *pairs, const fourier_problem *problem, int axis)
{
    const sample_reader *coarser =
        problem->input.extents[axis] <= problem->output.extents[axis] ? &pairs->input : &pairs->output;
    return failure(
        OPL_ERROR_DATA,
        "%s: --modes %d is too many for the %d points of space axis %d; the largest K allowed is %d",
        coarser->source->name, problem->modes[axis], coarser->shape.extents[axis], axis + 1,
        fourier_largest_modes(problem, axis));
}

opl_status fourier_problem_of(const sample_pairs *pairs, const opl_options *options, fourier_problem *problem)
{
    const sample_reader *input = &pairs->input, *output = &pairs->output;
    if (input->shape.axes != output->shape.axes)
        return failure(
            OPL_ERROR_DATA,
            "%s has fields of %s but %s has fields of %s, and a multiplier needs as many space axes "
            "on both sides; slice an axis away, or name it a channel (c) in the layout",
            input->source->name, shape_grid_text(&input->shape).text, output->source->name,
            shape_grid_text(&output->shape).text);
    *problem = (fourier_problem){.input = fourier_grid(&input->shape, input->single, options),
                                 .output = fourier_grid(&output->shape, output->single, options),
                                 .roundoff = reader_roundoff(input)};
    int axes = problem->input.axes;
    for (int a = 0; a < axes; a++)
        problem->modes[a] = (coarser_extent(problem, a) - 1) / 2;
    TRY(per_axis_values(&options->modes, "modes", axes, problem->modes));
    for (int a = 0; a < axes; a++)
        if (problem->modes[a] > fourier_largest_modes(problem, a))
            return refuse_modes(pairs, problem, a);
    return OPL_OK;
}

size_t fourier_half_count(int axes, const int *modes)
{
    size_t box = 1;
    for (int a = 0; a < axes; a++)
        box = size_product(box, 2 * (size_t)modes[a] + 1);
    return box / 2 + 1;
}

void fourier_mode_at(int axes, const int *modes, size_t h, int *mode)
{
    size_t index = fourier_half_count(axes, modes) - 1 + h;
    for (int a = axes - 1; a >= 0; a--) {
        size_t width = 2 * (size_t)modes[a] + 1;
        mode[a] = (int)(index % width) - modes[a];
        index /= width;
    }
}
