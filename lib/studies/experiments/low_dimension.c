/* Examples 1 and 2 of Liu et al.: does the error fall as n^(-2/(2 + d0)), whatever the size of the code? */
#include "oplearn.h"
#include "studies/experiments/experiment.h"
#include "studies/generate/sampler.h"
#include <stdio.h>

enum { SIZES = 6, RUNS = 3, GRID = 64, OUTPUT_MODES = 1 };

static const int intrinsic_dims[] = {1, 2, 4}, input_dims[] = {9, 33};

typedef struct {
    const char *problem;
    opl_map map;
    int intrinsic_dim, input_dim;
} study_case;

static opl_status draw(const study_case *study, uint64_t seed, bool noisy, size_t samples, sampler *from)
{
    problem_request request;
    TRY(problem_request_of(study->problem, &(opl_per_axis){1, {GRID}}, seed, &request));
    TRY(problem_set(&request, "intrinsic-dim", study->intrinsic_dim));
    TRY(problem_set(&request, "input-dim", study->input_dim));
    TRY(problem_set(&request, "output-dim", 2 * OUTPUT_MODES + 1));
    if (!noisy)
        TRY(problem_set(&request, "code-noise", 0));
    TRY(sampler_open(from, &request, 1));
    return sampler_draw(from, 0, samples, DRAW_BOTH);
}

/* Every fit takes about as many steps, so that small sets are not also trained less. */
static opl_status test_error(const experiment_run *run, const study_case *study, const sampler *train,
                             const sampler *test, size_t samples, double *error)
{
    bool indexed = study->map == OPL_MAP_MULTI_INDEX;
    opl_network_options network = {.size = sizeof network,
                                   .depth = 2,
                                   .width = indexed ? 32 : 64,
                                   .index_dim = indexed ? study->intrinsic_dim : 0,
                                   .loss = OPL_LOSS_MSE,
                                   .weight_decay = 0.1};
    opl_options options = {.size = sizeof options,
                           .threads = 1,
                           .seed = train->request.seed,
                           .modes = {1, {study->input_dim / 2}},
                           .output_modes = {1, {OUTPUT_MODES}},
                           .map = study->map,
                           .epochs = (int)((run->quick ? 4096 : 262144) / samples),
                           .batch_size = 32,
                           .learning_rate = 0.01,
                           .network = &network};
    opl_view inputs = train->inputs, outputs = train->outputs;
    inputs.extents[0] = outputs.extents[0] = samples;
    opl_model *model;
    TRY(opl_fit(&inputs, &outputs, &options, &model));
    opl_errors errors = {.size = sizeof errors};
    opl_status status = opl_evaluate(model, &test->inputs, &test->outputs, NULL, &errors);
    opl_model_free(model);
    *error = errors.mse;
    return status;
}

static opl_status measure_run(const experiment_run *run, const study_case *study, size_t index,
                              const experiment_curve *curve, double *errors)
{
    RELEASED_BY(sampler_close) sampler train = {0}, test = {0};
    uint64_t seed = run->options->seed + 2 * index;
    TRY(draw(study, seed, true, (size_t)curve->x[curve->count - 1], &train));
    TRY(draw(study, seed + 1, false, run->quick ? 100 : 1000, &test));
    for (size_t i = 0; i < curve->count; i++) {
        TRY(progress_report(run->options, curve->label, index * curve->count + i,
                            curve->runs * curve->count));
        TRY(test_error(run, study, &train, &test, (size_t)curve->x[i], &errors[i]));
    }
    return OPL_OK;
}

static opl_status add_curve(experiment_run *run, const study_case *study)
{
    static const double samples[SIZES] = {128, 256, 512, 1024, 2048, 4096};
    double errors[RUNS * SIZES];
    char panel[32], label[64];
    snprintf(panel, sizeof panel, "d0 = %d", study->intrinsic_dim);
    snprintf(label, sizeof label, "%s, code %d", study->map == OPL_MAP_MLP ? "mlp" : "multi-index",
             study->input_dim);
    size_t count = run->quick ? 3 : SIZES;
    experiment_curve curve = {.figure = study->problem,
                              .panel = panel,
                              .label = label,
                              .x_name = "n",
                              .y_name = "mse without the noise",
                              .count = count,
                              .runs = run->quick ? 1 : RUNS,
                              .x = samples,
                              .y = errors,
                              .fit_from = samples[0],
                              .fit_to = samples[count - 1],
                              .expected_slope = -2.0 / (2 + study->intrinsic_dim)};
    for (size_t r = 0; r < curve.runs; r++)
        TRY(measure_run(run, study, r, &curve, errors + r * count));
    return experiment_add(run, &curve);
}

static opl_status add_curves(experiment_run *run, const char *problem, opl_map map)
{
    for (size_t d = 0; d < sizeof intrinsic_dims / sizeof *intrinsic_dims; d++) {
        for (size_t i = 0; i < sizeof input_dims / sizeof *input_dims; i++)
            TRY(add_curve(run, &(study_case){problem, map, intrinsic_dims[d], input_dims[i]}));
        /* For comparison, a plain network that is not told that only a few directions matter. */
        if (map != OPL_MAP_MLP)
            TRY(add_curve(run, &(study_case){problem, OPL_MAP_MLP, intrinsic_dims[d], input_dims[1]}));
    }
    return OPL_OK;
}

static opl_status run_manifold(experiment_run *run)
{
    return add_curves(run, "manifold", OPL_MAP_MLP);
}

static opl_status run_multi_index(experiment_run *run)
{
    return add_curves(run, "multi-index", OPL_MAP_MULTI_INDEX);
}

const experiment manifold_experiment = {
    "manifold", "a network's error against n, for inputs on manifolds of several dimensions", run_manifold};
const experiment multi_index_experiment = {
    "multi-index", "a network's error against n, for outputs that depend on a few directions",
    run_multi_index};
