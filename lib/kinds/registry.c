#include "kinds/registry.h"
#include "data/missing.h"
#include "kinds/coded/bases/basis.h"
#include "support/options.h"
#include <stdio.h>
#include <string.h>

/* In the order in which they are offered a fit, so a special case comes before the general one. */
#define KINDS(ROW) ROW(fourier_kind) ROW(coded_kind) ROW(fno_kind)

#define DECLARE(kind) extern const model_kind kind;
#define ADDRESS(kind) &(kind),
KINDS(DECLARE)
static const model_kind *const kinds[] = {KINDS(ADDRESS) NULL};

/* No descriptor lists these: the library acts on them before or around any model. */
#define SHARED_OPTIONS                                                                                       \
    "backend precision threads seed layout points output_layout output_points grid train_grid map "          \
    "scratch_predictions finite_predictions history"

#define FOR_EACH_MAP(kind, map)                                                                              \
    for (const model_kind *const *(kind) = kinds; *(kind); (kind)++)                                         \
        for (const map_info *const *(map) = (*(kind))->maps; *(map); (map)++)

const model_kind *kind_named(const char *name)
{
    const model_kind *const *kind = kinds;
    while (*kind && strcmp((*kind)->name, name) != 0)
        kind++;
    return *kind;
}

const char *option_word(const option_row *row, int value)
{
    if (row->words)
        return row->words[value];
    if (row->type == OPTION_AXIS_WORDS)
        return basis_kind_of(value) ? basis_kind_of(value)->name : NULL;
    FOR_EACH_MAP (kind, map)
        if ((int)(*map)->constant == value)
            return (*map)->name;
    return value == OPL_MAP_DEFAULT ? "default" : NULL;
}

static bool lists(const char *names, const option_row *row)
{
    size_t length = strlen(row->name);
    for (const char *at = names; at && (at = strstr(at, row->name)); at++)
        if ((at == names || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

static bool reads(const model_kind *kind, const map_info *map, const option_row *row)
{
    if (map->needs_plain_fields && lists("parameters", row))
        return false;
    return lists(SHARED_OPTIONS, row) || lists(kind->options, row) || lists(map->options, row);
}

/* The first option that is given and that the map does not read, or NULL. */
static const option_row *first_unread(const model_kind *kind, const map_info *map, const opl_options *options,
                                      const opl_network_options *network)
{
    for (const option_row *row = option_table; row->name; row++)
        if (option_is_given(row, options, network) && !reads(kind, map, row))
            return row;
    return NULL;
}

/* The user may have set a network option to zero, which looks unset, so any use of the struct needs a network. */
static bool lacks_network(const model_kind *kind, const map_info *map, const opl_options *options)
{
    bool lacks = options->network != NULL;
    for (const option_row *row = option_table; lacks && row->name; row++)
        lacks = !(row->in_network && reads(kind, map, row));
    return lacks;
}

/* Names for a message: `earlier` has all but the last, with commas between. */
typedef struct {
    char earlier[256];
    const char *last;
} map_list;

static void map_list_add(map_list *maps, const map_info *map)
{
    size_t used = strlen(maps->earlier);
    if (maps->last)
        snprintf(maps->earlier + used, sizeof maps->earlier - used, "%s%s", used ? ", " : "", maps->last);
    maps->last = map->name;
}

typedef struct {
    char text[320];
} map_advice;

/* Names every map that would take all the options, and is empty if none would. */
static map_advice other_maps(const opl_options *options, const opl_network_options *network)
{
    map_list maps = {0};
    opl_options changed = *options;
    FOR_EACH_MAP (kind, map) {
        changed.map = (*map)->constant;
        if ((*kind)->map_for(&changed) != *map || lacks_network(*kind, *map, options) ||
            first_unread(*kind, *map, options, network))
            continue;
        bool is_listed = maps.last && strcmp(maps.last, (*map)->name) == 0; /* as a special case */
        if (!is_listed && (!(*kind)->check_options || (*kind)->check_options(&changed) == OPL_OK))
            map_list_add(&maps, *map);
    }
    map_advice advice = {""};
    if (maps.last)
        snprintf(advice.text, sizeof advice.text, ", or use --map %s%s%s", maps.earlier,
                 *maps.earlier ? " or " : "", maps.last);
    return advice;
}

/* Fails, saying which models do read the option. */
static opl_status refuse_unread(const option_row *row, const map_info *chosen, map_advice instead)
{
    map_list maps = {0};
    const char *special = NULL, *special_map = "";
    FOR_EACH_MAP (kind, map) {
        if (!reads(*kind, *map, row))
            continue;
        if ((*kind)->only_for) {
            special = (*kind)->only_for;
            special_map = (*map)->name;
            continue;
        }
        if (strcmp((*map)->name, special_map) == 0) /* the general map covers the special case */
            special = NULL;
        map_list_add(&maps, *map);
    }
    if (!maps.last)
        return failure(OPL_ERROR_ARGUMENT, "%s is for %s, and this model has no use for it; leave it out",
                       option_flag(row).text, special ? special : "other models");
    return failure(OPL_ERROR_ARGUMENT,
                   "%s is for %s%sthe %s%s%s map%s, and --map %s, %s, has no use for it; leave it out%s",
                   option_flag(row).text, special ? special : "", special ? ", or for " : "", maps.earlier,
                   *maps.earlier ? " and " : "", maps.last, *maps.earlier ? "s" : "", chosen->name,
                   chosen->nature, instead.text);
}

static opl_status check_all_are_read(const model_kind *kind, const map_info *map, const opl_options *options)
{
    opl_network_options network;
    TRY(network_options_read(options, &network));
    if (lacks_network(kind, map, options))
        return failure(OPL_ERROR_ARGUMENT,
                       "the network's options need a network, and --map %s is %s; leave them out%s",
                       map->name, map->nature, other_maps(options, &network).text);
    const option_row *unread = first_unread(kind, map, options, &network);
    return unread ? refuse_unread(unread, map, other_maps(options, &network)) : OPL_OK;
}

static opl_status check_bases_exist(const opl_per_axis *bases, const char *flag)
{
    for (int a = 0; a < bases->count; a++)
        if (!basis_kind_of(bases->values[a]))
            return failure(OPL_ERROR_ARGUMENT, "%s is %d, which oplearn %s lacks; give an opl_basis", flag,
                           bases->values[a], opl_version());
    return OPL_OK;
}

opl_status kind_for(const opl_options *options, const model_kind **kind)
{
    if (options->automatic)
        return failure(OPL_ERROR_ARGUMENT,
                       "--auto chooses a model for a whole fit, and this call is about one "
                       "model; leave it out, and give the flags that fit --auto prints");
    if (options->effort > 0 || options->coverage > 0)
        return failure(OPL_ERROR_ARGUMENT, "%s; add --auto, or leave it out",
                       options->effort > 0
                           ? "--effort is the work that --auto may do"
                           : "--coverage is for the error bands that --auto or calibrate adds");
    TRY(check_bases_exist(&options->basis, "--basis"));
    TRY(check_bases_exist(&options->output_basis, "--output-basis"));
    for (const model_kind *const *offered = kinds; *offered; offered++) {
        const map_info *map = (*offered)->map_for(options);
        if (!map)
            continue;
        *kind = *offered;
        if ((*kind)->check_options)
            TRY((*kind)->check_options(options));
        return check_all_are_read(*kind, map, options);
    }
    return failure(OPL_ERROR_ARGUMENT, "--map is %d, which oplearn %s lacks; give an opl_map", options->map,
                   opl_version());
}

static bool takes(const model_kind *kind, const map_info *map, const sample_reader *reader)
{
    return (shape_has_space_axes(&reader->shape) || (kind->takes_gridless && !map->needs_plain_fields)) &&
           (!reader->mask.stored || (kind->takes_missing && !map->needs_plain_fields));
}

static opl_status refuse_side(const sample_pairs *pairs, const sample_reader *reader, const map_info *chosen)
{
    map_list maps = {0};
    FOR_EACH_MAP (kind, map) {
        if (!takes(*kind, *map, &pairs->input) || !takes(*kind, *map, &pairs->output))
            continue;
        map_list_add(&maps, *map);
    }
    if (!shape_has_space_axes(&reader->shape))
        return failure(OPL_ERROR_DATA, "%s, read as '%s', %s, but --map %s needs a grid; use --map %s or %s",
                       reader->source->name, reader->axes.letters, shape_lack_text(&reader->shape),
                       chosen->name, maps.earlier, maps.last);
    return failure(OPL_ERROR_DATA,
                   "%s, which --map %s cannot leave out; fill those gaps, or use --map %s or %s, as in "
                   "--basis pca --map linear",
                   missing_text(reader).text, chosen->name, maps.earlier, maps.last);
}

opl_status kind_require_takes(const model_kind *kind, const sample_pairs *pairs, const opl_options *options)
{
    const map_info *map = kind->map_for(options);
    if (!takes(kind, map, &pairs->input))
        return refuse_side(pairs, &pairs->input, map);
    return takes(kind, map, &pairs->output) ? OPL_OK : refuse_side(pairs, &pairs->output, map);
}

/* Modes or a basis for fields with gaps were meant for another model, and one sample's gaps may be an accident. */
static bool gaps_call_for_linear(const sample_pairs *pairs, const opl_options *options)
{
    opl_options linear = *options;
    linear.map = OPL_MAP_LINEAR;
    const model_kind *kind;
    return (pairs->input.mask.stored || pairs->output.mask.stored) && pairs->total > 1 &&
           !options->basis.count && !options->modes.count && kind_for(&linear, &kind) == OPL_OK;
}

opl_status kind_for_pairs(const sample_pairs *pairs, opl_options *options, const model_kind **kind)
{
    bool has_grids = shape_has_space_axes(&pairs->input.shape) && shape_has_space_axes(&pairs->output.shape);
    if (options->map == OPL_MAP_DEFAULT && (!has_grids || options->parameters))
        options->map = OPL_MAP_LINEAR;
    if (options->map == OPL_MAP_DEFAULT && gaps_call_for_linear(pairs, options)) {
        options->map = OPL_MAP_LINEAR;
        options_warn(options, "%s, so this fits the linear map, which can leave them out, and no multiplier",
                     missing_text(pairs->input.mask.stored ? &pairs->input : &pairs->output).text);
    }
    TRY(kind_for(options, kind));
    return kind_require_takes(*kind, pairs, options);
}
