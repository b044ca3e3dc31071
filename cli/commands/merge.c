#include "support/describe.h"
#include "support/files.h"
#include "support/report.h"
#include "support/save_model.h"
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

static int join(char **parts, int count, const opl_options *options, opl_accumulator **total)
{
    int code = exit_code_of(opl_accumulator_load(parts[0], options, total));
    for (int i = 1; i < count && code == EXIT_SUCCESS; i++) {
        opl_accumulator *part = NULL;
        code = exit_code_of(opl_accumulator_load(parts[i], options, &part));
        if (code == EXIT_SUCCESS && opl_accumulator_merge(*total, part) != OPL_OK)
            code = report_error("%s does not match %s: %s", parts[i], parts[0], opl_last_error());
        opl_accumulator_free(part);
    }
    return code;
}

/* A flag that was given, and so is not NaN, overrules what the parts recorded. */
static double setting(double given, const json_t *recorded, const char *key)
{
    return isnan(given) ? json_number_value(json_object_get(recorded, key)) : given;
}

static int solve(const opl_accumulator *total, const opl_options *given, const char *path,
                 const settings *chosen, double start_time)
{
    json_t *recorded = accumulator_description(total);
    if (!recorded)
        return report_error("out of memory");
    opl_options options = chosen->options;
    options.bias = given->bias || json_is_true(json_object_get(recorded, "bias"));
    options.bound = setting(given->bound, recorded, "bound");
    options.ridge = setting(given->ridge, recorded, "ridge");
    options.rcond = setting(given->rcond, recorded, "rcond");
    json_decref(recorded);
    opl_model *model = NULL;
    int code = exit_code_of(opl_accumulator_solve(total, &options, &model));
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
        {"bound", "C", "limit each multiplier's norm to C", parse_positive_real, .target = &given.bound},
        {"ridge", "R", "add R times its square to the loss", parse_natural_real, .target = &given.ridge},
        {"rcond", "T", "zero the modes with at most T^2 of a channel's energy", parse_fraction,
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
        code = join(line.operands, line.operand_count, &chosen.options, &total);
    if (code == EXIT_SUCCESS)
        code = partial ? save_partial(total, path, &chosen, start_time)
                       : solve(total, &given, path, &chosen, start_time);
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
