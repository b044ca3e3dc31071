/* Loading a model of any kind. */
#include "api/accumulator.h"
#include "kinds/registry.h"
#include <string.h>

static opl_status find_kind(const char *name, const char *path, const model_kind **kind)
{
    if (strcmp(name, STATISTICS_KIND_NAME) == 0)
        return failure(OPL_ERROR_UNSUPPORTED,
                       "%s holds the statistics of fit --partial; make a model of them with oplearn merge",
                       path);
    *kind = kind_named(name);
    if (!*kind)
        return failure(OPL_ERROR_UNSUPPORTED,
                       "%s holds a model of kind '%s', which oplearn %s lacks; upgrade it", path, name,
                       opl_version());
    return OPL_OK;
}

opl_status opl_model_load(const char *path, opl_model **model)
{
    REQUIRE(path);
    REQUIRE(model);
    return model_load(path, find_kind, model);
}
