/* The bases of a kernel model whose options name none. The inputs get a series, since weighing its modes often helps.
 * The outputs get whatever loses nothing of them. */
#include "data/periodicity.h"
#include "kinds/coded/maps/kernel/kernel.h"

/* A channel of the inputs keeps about MOST_INPUTS modes. A side of more than MOST_VALUES values gets pca. */
enum { MOST_INPUTS = 2048, MOST_VALUES = 8192 };

/* Shifts are along the axes with periodic points, or if there is none, along all. */
static bool is_shifted(const field_shape *grid, int axis, const opl_options *options)
{
    bool any = false;
    for (int a = 0; a < grid->axes; a++)
        any |= axis_is_periodic(grid, a);
    return options->augment & OPL_AUGMENT_SHIFT && !grid->coordinates[axis] &&
           (!any || grid->points[axis] == OPL_POINTS_PERIODIC);
}

static opl_status usual_bases(sample_pairs *pairs, int side_index, const opl_options *options,
                              opl_per_axis *bases)
{
    sample_reader *reader = pairs_reader(pairs, side_index);
    const field_shape *grid = &reader->shape;
    bool takes_series = shape_has_space_axes(grid) && !reader->mask.stored,
         is_large = shape_values(grid) > MOST_VALUES;
    /* --modes is for the inputs, unless they are a row of numbers. */
    bool has_modes = options->modes.count && (side_index == SIDE_INPUT) == (pairs->input.shape.axes > 0);
    bool sized = has_modes || (side_index == SIDE_OUTPUT && options->output_modes.count);
    bool needs_series = side_index == SIDE_INPUT || sized || options->augment & OPL_AUGMENT_SHIFT;
    if (!takes_series || (is_large && !needs_series)) {
        *bases = (opl_per_axis){1, {is_large || sized ? OPL_BASIS_PCA : OPL_BASIS_GRID}};
        return OPL_OK;
    }
    /* Distances are truest in a basis that is orthogonal on the points. Predictions between the points need one that suits
     * the fields. */
    bool periodic[OPL_MAX_AXES] = {0};
    for (int a = 0; a < grid->axes; a++)
        periodic[a] = axis_is_periodic(grid, a);
    if (side_index == SIDE_OUTPUT)
        TRY(periodic_axes_find(pairs, reader, options, periodic));
    *bases = (opl_per_axis){grid->axes};
    for (int a = 0; a < grid->axes; a++) {
        /* The Fourier basis does not see the last point of a closed axis, where the fields may yet differ. */
        bool is_ring = periodic[a] && grid->points[a] != OPL_POINTS_CLOSED;
        /* A series on uneven points resolves only what their widest gap does. */
        bool wants_series = sized || (side_index == SIDE_INPUT && !grid->coordinates[a]);
        bases->values[a] = is_ring || is_shifted(grid, a, options) ? OPL_BASIS_FOURIER
                           : wants_series                          ? OPL_BASIS_COSINE
                                                                   : OPL_BASIS_GRID;
    }
    return OPL_OK;
}

/* Every mode that the grid has, with the Nyquist mode. Then the highest go, until a channel has at most `most`. */
static void keep_usual_modes(coded_side *coded, size_t most)
{
    code_shape *code = &coded->code;
    for (int a = 0; a < code->axes; a++)
        if (code->bases[a] != OPL_BASIS_GRID)
            code->modes[a] = basis_kind_of(code->bases[a])->most_modes(&coded->grid, a);
    side_measure(coded);
    for (int cap = MOST_INPUTS; code->size / (size_t)code->channels > most && cap > 1; cap = cap * 15 / 16) {
        for (int a = 0; a < code->axes; a++) {
            int highest = code->bases[a] == OPL_BASIS_FOURIER ? cap / 2 : cap - 1;
            code->modes[a] = code->modes[a] < highest ? code->modes[a] : highest;
        }
        side_measure(coded);
    }
}

opl_status kernel_choose_sides(sample_pairs *pairs, const opl_options *options, coded_side sides[2])
{
    opl_options chosen = *options;
    bool picks_input = !options->basis.count, picks_output = picks_input && !options->output_basis.count;
    if (picks_input)
        TRY(usual_bases(pairs, SIDE_INPUT, options, &chosen.basis));
    if (picks_output)
        TRY(usual_bases(pairs, SIDE_OUTPUT, options, &chosen.output_basis));
    TRY(sides_choose(pairs, &chosen, false, sides));
    if (picks_input && !options->modes.count && !side_is_pca(&sides[SIDE_INPUT]))
        keep_usual_modes(&sides[SIDE_INPUT], MOST_INPUTS);
    if (picks_output && !options->modes.count && !options->output_modes.count &&
        !side_is_pca(&sides[SIDE_OUTPUT]))
        keep_usual_modes(&sides[SIDE_OUTPUT], SIZE_MAX);
    return OPL_OK;
}
