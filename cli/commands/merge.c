#include "report/describe.h"
#include "report/report.h"
#include "support/files.h"
#include "support/save_model.h"
#include <float.h>
#include <math.h>
#include <stdlib.h>

extern const command merge_command;

static int check_names(char **parts, int count, const char *path)
{
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < i; j++)
            if (same_file(parts[i], parts[j]))
                return report_error("%s is given twice, and its samples would count double; give it once",
                                    parts[i]);
        if (check_not_same_file(path, parts[i]) != EXIT_SUCCESS)
            return EXIT_FAILURE;
    }
    return check_destination(path, &(data_files){0});
}

/* The settings of the solve: a flag's value if it was given, and so is not NaN, or else the part's. */
static int settings_for(const opl_accumulator *part, const opl_options *given, opl_options *options)
{
    json_t *recorded = accumulator_description(part);
    if (!recorded)
        return report_error("out of memory");
    const json_t *rcond = json_object_get(recorded, "rcond");
    options->bias = given->bias || json_is_true(json_object_get(recorded, "bias"));
    options->bound =
        isnan(given->bound) ? json_number_value(json_object_get(recorded, "bound")) : given->bound;
    options->ridge =
        isnan(given->ridge) ? json_number_value(json_object_get(recorded, "ridge")) : given->ridge;
    options->rcond = !isnan(given->rcond)    ? given->rcond
                     : json_is_number(rcond) ? fmax(json_number_value(rcond), DBL_MIN)
                                             : 0;
    json_decref(recorded);
    return EXIT_SUCCESS;
}

static const char *differing_flag(const opl_options *a, const opl_options *b)
{
    return a->bias != b->bias     ? "--bias"
           : a->bound != b->bound ? "--bound"
           : a->ridge != b->ridge ? "--ridge"
           : a->rcond != b->rcond ? "--rcond"
                                  : NULL;
}

static int add_part(opl_accumulator *total, char **parts, int index, const opl_options *given,
                    const opl_options *options)
{
    opl_accumulator *part = NULL;
    opl_options own = *options;
    int code = exit_code_of(opl_accumulator_load(parts[index], options, &part));
    if (code == EXIT_SUCCESS)
        code = settings_for(part, given, &own);
    if (code == EXIT_SUCCESS && differing_flag(options, &own))
        code =
            report_error("%s does not match %s: it was fitted with another %s; give merge the one you want",
                         parts[index], parts[0], differing_flag(options, &own));
    if (code == EXIT_SUCCESS && opl_accumulator_merge(total, part) != OPL_OK)
        code = report_error("%s does not match %s: %s", parts[index], parts[0], opl_last_error());
    opl_accumulator_free(part);
    return code;
}

static int join(char **parts, int count, const opl_options *given, opl_options *options,
                opl_accumulator **total)
{
    int code = exit_code_of(opl_accumulator_load(parts[0], options, total));
    if (code == EXIT_SUCCESS)
        code = settings_for(*total, given, options);
    for (int i = 1; i < count && code == EXIT_SUCCESS; i++)
        code = add_part(*total, parts, i, given, options);
    return code;
}

static int solve(const opl_accumulator *total, const char *path, const settings *chosen, double start_time)
{
    opl_model *model = NULL;
    int code = exit_code_of(opl_accumulator_solve(total, &chosen->options, &model));
    if (code == EXIT_SUCCESS)
        code = save_and_summarise(model, path, chosen, start_time);
    opl_model_free(model);
    return code;
}

static int run(int argc, char **argv)
{
    const char *path = NULL;
    int partial = 0;
    opl_options given = {.bound = NAN, .ridge = NAN, .rcond = NAN};
    settings chosen;
    settings_init(&chosen);
    arguments line = {.command = &merge_command};
    ADD_FLAGS(&line, "Result",
              {"output", "MODEL", "the .npz file to write", parse_text, &path, .required = true},
              {"partial", NULL, "write the joined statistics, to merge again later", parse_switch,
               .target = &partial});
    ADD_FLAGS(
        &line, "Model (default: as the parts were fitted)",
        {"bias", NULL, "learn a constant field too", parse_switch, .target = &given.bias},
        {"bound", "C", "limit each multiplier's norm to C", parse_bound, .target = &given.bound},
        {"ridge", "R", "add R times its square to the loss", parse_natural_real, .target = &given.ridge},
        {"rcond", "T", "zero the modes with at most T^2 of a channel's energy", parse_rcond,
         .target = &given.rcond});
    add_run_flags(&line, &chosen);
    parse_arguments(&line, argc, argv);
    if (partial && (given.bias || !isnan(given.bound) || !isnan(given.ridge) || !isnan(given.rcond)))
        usage_error(&line,
                    "--partial solves nothing; give --bias, --bound, --ridge and --rcond to the last merge");

    double start_time = seconds_now();
    opl_accumulator *total = NULL;
    int code = check_names(line.operands, line.operand_count, path);
    if (code == EXIT_SUCCESS)
        code = join(line.operands, line.operand_count, &given, &chosen.options, &total);
    if (code == EXIT_SUCCESS)
        code = partial ? save_partial(total, path, &chosen, start_time)
                       : solve(total, path, &chosen, start_time);
    opl_accumulator_free(total);
    return code;
}

const command merge_command = {
    .name = "merge",
    .operands = "PART...",
    .summary = "Join the statistics that fit --partial saved, and solve them",
    .details = "The model is the one that a single fit to all the parts' samples would give, to rounding.",
    .example = "oplearn merge part-*.npz -o model.npz",
    .run = run,
};
