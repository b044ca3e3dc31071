/* Which map the options ask for, and which of their combinations make sense. */
#include "support/options.h"
#include "kinds/coded/coded.h"

static bool allows_diagonal(const opl_options *options)
{
    for (int a = 0; a < options->basis.count; a++)
        if (!basis_kind_of(options->basis.values[a])->diagonalises)
            return false;
    return options_have_equal_sides(options);
}

const coded_map *coded_map_for(const opl_options *options)
{
    if (options->map != OPL_MAP_DEFAULT)
        return coded_map_of(options->map);
    return coded_map_of(allows_diagonal(options) ? OPL_MAP_DIAGONAL : OPL_MAP_LINEAR);
}

/* How often `basis` is among a side's bases. None given counts as one fourier. */
static int count_of(const opl_per_axis *bases, opl_basis basis)
{
    int count = bases->count == 0 && basis == OPL_BASIS_FOURIER;
    for (int a = 0; a < bases->count; a++)
        count += bases->values[a] == (int)basis;
    return count;
}

static bool is_all(const opl_per_axis *bases, opl_basis basis)
{
    return count_of(bases, basis) == (bases->count ? bases->count : 1);
}

opl_status coded_check_options(const opl_options *o)
{
    const opl_per_axis *in = &o->basis, *out = side_basis_option(o, SIDE_OUTPUT);
    bool pca_in = count_of(in, OPL_BASIS_PCA), pca_out = count_of(out, OPL_BASIS_PCA);
    bool own_size = o->output_modes.count || o->output_energy > 0;
    bool modes_reach_out = !own_size && !is_all(out, OPL_BASIS_GRID) && !(pca_out && o->modes.count > 1);
    bool pca_modes = o->modes.count && (pca_in || (pca_out && modes_reach_out));
    const coded_map *map = coded_map_for(o);
    const struct {
        bool broken;
        const char *message;
    } rules[] = {
        {(pca_in && !is_all(in, OPL_BASIS_PCA)) || (pca_out && !is_all(out, OPL_BASIS_PCA)),
         "pca spans all the axes at once; give it as a side's only basis"},
        {(pca_in && o->modes.count > 1) || (pca_out && o->output_modes.count > 1),
         "pca has one number of components, not one per axis; give --modes or --output-modes a single value"},
        {(pca_modes && !o->modes.values[0]) ||
             (pca_out && o->output_modes.count && !o->output_modes.values[0]),
         "pca needs at least one component; give --modes or --output-modes 1 or more"},
        {o->modes.count && is_all(in, OPL_BASIS_GRID) && !modes_reach_out,
         "the grid basis keeps every point, so --modes does nothing; leave it out, or use --train-grid"},
        {o->output_modes.count && is_all(out, OPL_BASIS_GRID),
         "the grid basis keeps every point, so --output-modes does nothing; leave it out, or use "
         "--train-grid"},
        {o->energy > 0 && !pca_in && (!pca_out || own_size),
         "--energy sizes a pca basis; add --basis pca, or leave it out"},
        {o->output_energy > 0 && !pca_out,
         "--output-energy sizes a pca basis; add --output-basis pca, or leave it out"},
        {o->energy > 0 && pca_modes, "--modes and --energy both say how many components pca keeps; give one "
                                     "of them, or size the outputs with --output-modes or --output-energy"},
        {o->output_energy > 0 && o->output_modes.count,
         "--output-modes and --output-energy both say how many components pca keeps; give one of them"},
        {o->uncentered && !pca_in && !pca_out,
         "--uncentered is for the pca basis; add --basis pca, or leave it out"},
        {o->encoder_share > 0 && !pca_in && !pca_out,
         "--encoder-share sets samples aside to fit a pca basis, and a fixed basis needs none; leave it out"},
        {o->encoder_share == 1, "--encoder-share 1 leaves no samples for the map; give a share below 1"},
    };
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++)
        if (rules[i].broken)
            return failure(OPL_ERROR_ARGUMENT, "%s", rules[i].message);
    if (map->keeps_modes && !allows_diagonal(o))
        return failure(
            OPL_ERROR_ARGUMENT,
            "--map %s needs the same fourier, sine or cosine basis and modes on both sides; use --map linear",
            map->info.name);
    return OPL_OK;
}
