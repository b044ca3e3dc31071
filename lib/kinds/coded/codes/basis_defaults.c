#include "kinds/coded/codes/basis_defaults.h"
#include "data/missing.h"
#include "support/options.h"

typedef struct {
    const sample_reader *reader, *other;
    bool is_output;
    const opl_per_axis *given;   /* the bases that reach this side */
    opl_per_axis *bases, *modes; /* the options that are its own */
    opl_options *options;
} suiting;

/* NULL if there is none. */
static const basis_kind *series_among(const opl_per_axis *bases)
{
    for (int a = 0; a < bases->count; a++)
        if (basis_kind_of(bases->values[a])->first)
            return basis_kind_of(bases->values[a]);
    return NULL;
}

static bool outputs_have_own_size(const opl_options *options)
{
    return options->output_modes.count || options->output_energy > 0;
}

static bool modes_reach(const suiting *s)
{
    return s->options->modes.count || (s->is_output && s->options->output_modes.count);
}

static const char *basis_flag(const suiting *s)
{
    return s->is_output && (s->options->output_basis.count || !s->other->mask.stored) ? "--output-basis"
                                                                                      : "--basis";
}

/* Each of a few numbers may matter, so a pca that both sides are given is for the other one, unless this one is sized
 * by itself. */
static bool numbers_take_shared_pca(const suiting *s)
{
    const opl_options *o = s->options;
    if (s->is_output)
        return outputs_have_own_size(o);
    return s->other->shape.axes == 0 || (outputs_have_own_size(o) && (o->modes.count || o->energy > 0));
}

static opl_status suit_gridless(const suiting *s)
{
    const field_shape *shape = &s->reader->shape;
    const basis_kind *series = series_among(s->given);
    bool is_shared = !s->options->output_basis.count;
    if (series && !(is_shared && shape_has_space_axes(&s->other->shape)))
        return failure(
            OPL_ERROR_ARGUMENT,
            "the %s basis is for space axes, but %s, read as '%s', %s; give %s grid or pca, or leave "
            "it out",
            series->name, s->reader->source->name, s->reader->axes.letters, shape_lack_text(shape),
            s->is_output ? "--output-basis" : "--basis");
    bool by_pca = s->given->count && s->given->values[0] == OPL_BASIS_PCA &&
                  (shape->is_mesh || !is_shared || numbers_take_shared_pca(s));
    *s->bases = (opl_per_axis){1, {by_pca ? OPL_BASIS_PCA : OPL_BASIS_GRID}};
    /* A count of components that is meant for the other side too may be more than this one has. */
    opl_per_axis *modes = &s->options->modes;
    if (shape->axes == 0 && modes->count == 1 && !outputs_have_own_size(s->options) &&
        modes->values[0] > shape->channels && (s->is_output || s->other->shape.axes > 0))
        modes->values[0] = shape->channels;
    return OPL_OK;
}

static opl_status suit_gaps(const suiting *s)
{
    const basis_kind *series = series_among(s->given);
    if (!s->given->count && modes_reach(s))
        series = basis_kind_of(OPL_BASIS_FOURIER);
    if (series)
        return failure(OPL_ERROR_DATA, "%s, but the %s basis needs them all; give %s pca or grid%s",
                       missing_text(s->reader).text, series->name, basis_flag(s),
                       shape_same_axes(&s->reader->shape, &s->other->shape) ? ", or use --map fno" : "");
    if (!s->given->count)
        *s->bases = (opl_per_axis){1, {OPL_BASIS_PCA}};
    return OPL_OK;
}

/* Opposite a side that has no series, a field need lose none of its own: a periodic axis keeps its Nyquist mode too, and any
 * other its values. */
static void keep_everything(const suiting *s)
{
    const field_shape *grid = &s->reader->shape;
    *s->bases = *s->modes = (opl_per_axis){.count = grid->axes};
    for (int a = 0; a < grid->axes; a++) {
        bool is_periodic = axis_is_periodic(grid, a);
        s->bases->values[a] = is_periodic ? OPL_BASIS_FOURIER : OPL_BASIS_GRID;
        s->modes->values[a] = is_periodic ? grid->extents[a] / 2 : 0;
    }
}

opl_status bases_suit_side(const sample_pairs *pairs, int side_index, opl_options *options)
{
    bool is_output = side_index == SIDE_OUTPUT;
    suiting s = {is_output ? &pairs->output : &pairs->input,
                 is_output ? &pairs->input : &pairs->output,
                 is_output,
                 side_basis_option(options, side_index),
                 is_output ? &options->output_basis : &options->basis,
                 is_output ? &options->output_modes : &options->modes,
                 options};
    if (!shape_has_space_axes(&s.reader->shape))
        return suit_gridless(&s);
    if (s.reader->mask.stored)
        return suit_gaps(&s);
    if ((!shape_has_space_axes(&s.other->shape) || s.other->mask.stored) && !s.given->count &&
        !modes_reach(&s))
        keep_everything(&s);
    return OPL_OK;
}

/* Zeros are what a side without modes is given. */
static bool asks_for_any(const opl_per_axis *modes)
{
    return !per_axis_equal(modes, &(opl_per_axis){0});
}

opl_status bases_require_modes_used(const sample_pairs *pairs, const opl_options *options,
                                    const coded_side sides[2])
{
    bool in = side_has_size(&sides[SIDE_INPUT]), out = side_has_size(&sides[SIDE_OUTPUT]);
    bool for_outputs = asks_for_any(&options->output_modes) && !out;
    if (!for_outputs && (!asks_for_any(&options->modes) || in || (out && !outputs_have_own_size(options))))
        return OPL_OK;
    const sample_reader *reader =
        for_outputs || shape_has_space_axes(&pairs->input.shape) ? &pairs->output : &pairs->input;
    if (shape_has_space_axes(&reader->shape))
        return OPL_OK; /* coded_check_options has judged these */
    return failure(
        OPL_ERROR_ARGUMENT,
        "--%smodes does nothing, since %s %s and is coded as its values; leave it out, or add --%sbasis pca",
        for_outputs ? "output-" : "", reader->source->name, shape_lack_text(&reader->shape),
        for_outputs ? "output-" : "");
}
