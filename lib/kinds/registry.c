/* The kinds of model, and which options each reads. An option that would change nothing is refused. */
#include "kinds/coded/coded.h"
#include <string.h>

static const model_kind *const kinds[] = {&fourier_kind, &coded_kind};

const model_kind *model_kind_named(const char *name)
{
    for (size_t i = 0; i < sizeof kinds / sizeof(const model_kind *); i++)
        if (strcmp(kinds[i]->name, name) == 0)
            return kinds[i];
    return NULL;
}

/* How many of a side's values for the basis are this one, where none stands for one fourier. */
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

static bool is_fourier_multiplier(const opl_options *o)
{
    bool plain = coded_map_for(o) == OPL_MAP_DIAGONAL && is_all(&o->basis, OPL_BASIS_FOURIER) && !o->augment;
    for (int a = 0; a < OPL_MAX_AXES; a++)
        plain &= !o->coordinates[a].count && !o->output_coordinates[a].count;
    return plain;
}

typedef struct {
    bool broken;
    const char *message;
} rule;

static opl_status enforce(const rule *rules, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (rules[i].broken)
            return failure(OPL_ERROR_ARGUMENT, "%s", rules[i].message);
    return OPL_OK;
}

static opl_status check_bases(const opl_options *o)
{
    const opl_per_axis *in = &o->basis, *out = side_basis_option(o, SIDE_OUTPUT);
    bool pca_in = count_of(in, OPL_BASIS_PCA), pca_out = count_of(out, OPL_BASIS_PCA);
    bool own_size = o->output_modes.count || o->output_energy > 0;
    bool modes_reach_out = !own_size && !is_all(out, OPL_BASIS_GRID) && !(pca_out && o->modes.count > 1);
    bool pca_modes = o->modes.count && (pca_in || (pca_out && modes_reach_out));
    const rule rules[] = {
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
    return enforce(rules, sizeof rules / sizeof *rules);
}

static opl_status check_map(const opl_options *o, bool network, bool multiplier)
{
    const rule rules[] = {
        {o->map == OPL_MAP_DIAGONAL && !coded_allows_diagonal(o),
         "--map diagonal needs the same fourier, sine or cosine basis and modes on both sides; use --map "
         "linear"},
        {!multiplier && (o->auto_modes || o->auto_ridge),
         "--modes auto and --ridge auto are for the fourier basis with a diagonal map, on uniform grids and "
         "without --augment; give numbers, which oplearn diagnose helps to choose"},
        {!multiplier && o->solver != OPL_SOLVER_EXACT,
         "--solver sgd is for the fourier basis with a diagonal map, on uniform grids and without --augment; "
         "leave it out"},
        {!multiplier && o->wisdom, "--wisdom keeps the plans of the fourier basis with a diagonal map, and "
                                   "this model has no use for it; leave it out"},
        {!network && o->network, "the network's options need a network; add --map mlp or --map multi-index"},
        {!network && o->solver == OPL_SOLVER_EXACT && (o->epochs || o->batch_size || o->learning_rate > 0),
         "--epochs, --batch-size and --learning-rate are for networks and --solver sgd, and this fit has a "
         "closed form; leave them out"},
        {network && (o->ridge > 0 || o->bound > 0 || o->rcond > 0),
         "--ridge, --bound and --rcond are for the diagonal and linear maps; a network has its own limits, "
         "which --help lists"},
    };
    return enforce(rules, sizeof rules / sizeof *rules);
}

opl_status model_kind_for(const opl_options *options, const model_kind **kind)
{
    const coded_map *map = coded_map_of(coded_map_for(options));
    if (!map)
        return failure(OPL_ERROR_UNSUPPORTED, "oplearn %s lacks this --map; upgrade it", opl_version());
    bool multiplier = is_fourier_multiplier(options);
    TRY(check_bases(options));
    TRY(check_map(options, map->is_network, multiplier));
    *kind = multiplier ? &fourier_kind : &coded_kind;
    return OPL_OK;
}
