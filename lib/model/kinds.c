/* The kinds of model. */
#include "model/model.h"
#include <string.h>

static const model_kind *const kinds[] = {&fourier_kind};

const model_kind *model_kind_named(const char *name)
{
    for (size_t i = 0; i < sizeof kinds / sizeof(const model_kind *); i++)
        if (strcmp(kinds[i]->name, name) == 0)
            return kinds[i];
    return NULL;
}

opl_status model_kind_for(const opl_options *options, const model_kind **kind)
{
    bool fourier = options->map <= OPL_MAP_DIAGONAL && !options->output_modes.count && !options->augment;
    for (int a = 0; a < OPL_MAX_AXES; a++)
        fourier &= !options->basis.values[a] && !options->output_basis.values[a] &&
                   !options->coordinates[a].count && !options->output_coordinates[a].count;
    if (!fourier)
        return failure(OPL_ERROR_UNSUPPORTED, "this version fits the fourier basis with a diagonal map");
    *kind = &fourier_kind;
    return OPL_OK;
}
