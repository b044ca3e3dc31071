/* The table of experiments. */
#include "oplearn/experiment.h"
#include "studies/experiments/experiment.h"
#include "support/memory.h"
#include <string.h>

/* In the order in which they are listed. */
#define EXPERIMENTS(ROW)                                                                                     \
    ROW(statistical_experiment)                                                                              \
    ROW(truncation_experiment)                                                                               \
    ROW(discretization_experiment)                                                                           \
    ROW(bounds_experiment)                                                                                   \
    ROW(manifold_experiment)                                                                                 \
    ROW(multi_index_experiment)

#define DECLARE(name) extern const experiment name;
#define ADDRESS(name) &(name),
EXPERIMENTS(DECLARE)
static const experiment *const experiments[] = {EXPERIMENTS(ADDRESS) NULL};

opl_status opl_experiment_list(char **json)
{
    REQUIRE(json);
    json_t *list = json_array();
    for (const experiment *const *entry = experiments; *entry; entry++)
        json_push(&list, json_pack("{ssss}", "name", (*entry)->name, "summary", (*entry)->summary));
    return json_finish(OPL_OK, list, json);
}

static opl_status find_experiment(const char *name, const experiment **found)
{
    for (const experiment *const *entry = experiments; *entry; entry++) {
        *found = *entry;
        if (strcmp((*entry)->name, name) == 0)
            return OPL_OK;
    }
    set_error("'%s' is not an experiment; choose from", name);
    for (const experiment *const *entry = experiments; *entry; entry++)
        set_error("%s %s%s", opl_last_error(), (*entry)->name, entry[1] ? "," : "");
    return OPL_ERROR_ARGUMENT;
}

opl_status opl_experiment(const char *name, int quick, const opl_options *options, char **json)
{
    REQUIRE(name);
    REQUIRE(json);
    const experiment *chosen = NULL;
    TRY(find_experiment(name, &chosen));
    opl_options checked;
    TRY(options_read(options, &checked));
    opl_options running = {.size = sizeof running,
                           .backend = checked.backend,
                           .threads = checked.threads,
                           .seed = checked.seed,
                           .wisdom = checked.wisdom,
                           .progress = checked.progress,
                           .progress_context = checked.progress_context};
    json_t *result = json_pack("{s[]}", "curves");
    experiment_run run = {&running, quick != 0, json_object_get(result, "curves")};
    return json_finish(run.curves ? chosen->run(&run) : out_of_memory(), result, json);
}
