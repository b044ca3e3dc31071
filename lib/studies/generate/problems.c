/* The table of problems. */
#include "oplearn/generate.h"
#include "studies/generate/problem.h"
#include "support/memory.h"
#include <string.h>

/* In the order in which they are listed. */
#define PROBLEMS(ROW)                                                                                        \
    ROW(heat_problem)                                                                                        \
    ROW(advection_problem)                                                                                   \
    ROW(poisson_problem)                                                                                     \
    ROW(multiplier_problem)                                                                                  \
    ROW(hard_problem)                                                                                        \
    ROW(manifold_problem)                                                                                    \
    ROW(multi_index_problem)

#define DECLARE(problem) extern const problem_kind problem;
#define ADDRESS(problem) &(problem),
PROBLEMS(DECLARE)
static const problem_kind *const problems[] = {PROBLEMS(ADDRESS) NULL};

opl_status problem_find(const char *name, const problem_kind **found)
{
    for (const problem_kind *const *kind = problems; *kind; kind++)
        if (strcmp((*kind)->name, name) == 0) {
            *found = *kind;
            return OPL_OK;
        }
    set_error("'%s' is not a problem; choose from", name);
    for (const problem_kind *const *kind = problems; *kind; kind++)
        set_error("%s %s%s", opl_last_error(), (*kind)->name, kind[1] ? "," : "");
    return OPL_ERROR_ARGUMENT;
}

static json_t *describe_setting(const problem_setting *setting)
{
    json_t *usual = setting->words   ? json_string(setting->words[(int)setting->usual])
                    : setting->whole ? json_integer((json_int_t)setting->usual)
                                     : json_real(setting->usual);
    return json_pack("{ssssso}", "name", setting->name, "help", setting->help, "default", usual);
}

static json_t *describe_problem(const problem_kind *kind)
{
    json_t *settings = json_array();
    for (int i = 0; i < MAX_PROBLEM_SETTINGS && kind->settings[i].name; i++)
        if (json_array_append_new(settings, describe_setting(&kind->settings[i])) != 0) {
            json_decref(settings);
            return NULL;
        }
    return json_pack("{ssssso}", "name", kind->name, "summary", kind->summary, "settings", settings);
}

opl_status opl_generate_list(char **json)
{
    REQUIRE(json);
    json_t *list = json_array();
    bool whole = true;
    for (const problem_kind *const *kind = problems; whole && *kind; kind++)
        whole = json_array_append_new(list, describe_problem(*kind)) == 0;
    opl_status status = whole ? json_text(list, json) : out_of_memory();
    json_decref(list);
    return status;
}
