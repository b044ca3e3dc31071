#include "tests/formats/tour.h"
#include "support/error.h"
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#define CHOICE(...)                                                                                          \
    {                                                                                                        \
        .size = sizeof(opl_options), .threads = 1, __VA_ARGS__                                               \
    }

#define EACH_AXIS(value)                                                                                     \
    {                                                                                                        \
        .count = 1, .values = { value }                                                                      \
    }

static const opl_network_options small_network = {
    .size = sizeof small_network, .depth = 1, .width = 4, .nonzeros = 9};
static const opl_network_options small_fno = {.size = sizeof small_fno, .depth = 1, .width = 2};

const opl_options model_choices[] = {
    CHOICE(.bias = 1),
    CHOICE(.layout = "nxc", .bound = 0.5, .ridge = 0.1),
    CHOICE(.backend = OPL_BACKEND_REF, .layout = "nxc", .modes = EACH_AXIS(1)),
    CHOICE(.train_grid = {2, {3, 2}}),
    CHOICE(.auto_modes = 1, .auto_ridge = 1),
    CHOICE(.smooth = 1, .bias = 1),
    CHOICE(.auto_smooth = 1),
    CHOICE(.solver = OPL_SOLVER_SGD, .epochs = 1, .bound = 2),
    CHOICE(.basis = EACH_AXIS(OPL_BASIS_COSINE), .modes = EACH_AXIS(2), .bias = 1),
    CHOICE(.basis = EACH_AXIS(OPL_BASIS_LEGENDRE), .modes = EACH_AXIS(1), .map = OPL_MAP_LINEAR,
           .augment = OPL_AUGMENT_FLIP),
    CHOICE(.basis = EACH_AXIS(OPL_BASIS_PCA), .modes = EACH_AXIS(3), .map = OPL_MAP_MLP, .epochs = 2,
           .network = &small_network),
    CHOICE(.map = OPL_MAP_KERNEL, .kernel = OPL_KERNEL_MATERN, .length_scale = 1, .norm = 1,
           .augment = OPL_AUGMENT_SHIFT),
    CHOICE(.map = OPL_MAP_KERNEL, .kernel = OPL_KERNEL_LINEAR, .ridge = 0.1, .inducing = 2),
    CHOICE(.map = OPL_MAP_FNO, .epochs = 1, .network = &small_fno),
    {0}};

static opl_status add_text(tour *visit)
{
    for (const char *at = visit->text; *at; at++)
        visit->digest += *at;
    opl_text_free(visit->text);
    visit->text = NULL;
    return OPL_OK;
}

static opl_status evaluate_in_full(tour *visit, opl_source *inputs, opl_source *outputs,
                                   const opl_options *options)
{
    opl_evaluation_request request = {sizeof request, .steps = outputs ? 0 : 2, .per_sample = 1,
                                      .examples = 1};
    TRY(opl_evaluation_create(visit->model, inputs, outputs, &request, options, &visit->evaluation));
    TRY(opl_evaluation_describe(visit->evaluation, &visit->text));
    return add_text(visit);
}

static opl_status fit_and_evaluate(tour *visit, opl_source *inputs, opl_source *outputs)
{
    opl_errors errors = {.size = sizeof errors};
    TRY(opl_fit_sources(inputs, outputs, &visit->options, &visit->model));
    TRY(opl_evaluate_sources(visit->model, inputs, outputs, &visit->options, &errors));
    visit->digest += errors.mse;
    return OPL_OK;
}

opl_status tour_of_reading(tour *visit)
{
    char reversed[PATH_MAX];
    snprintf(reversed, sizeof reversed, "%s[::-1]", visit->argument);
    TRY(opl_source_open(visit->argument, visit->options.layout, &visit->inputs));
    TRY(opl_source_open(reversed, visit->options.layout, &visit->outputs));
    return fit_and_evaluate(visit, visit->inputs, visit->outputs);
}

opl_status tour_of_writing(tour *visit)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s.%s", visit->stem, visit->argument);
    TRY(opl_source_from_view(&visit->fields, "fields", &visit->inputs));
    TRY(opl_fit_sources(visit->inputs, visit->inputs, &visit->options, &visit->model));
    TRY(opl_predict_source(visit->model, visit->inputs, 2, &visit->options, &visit->outputs));
    TRY(opl_file_write(path, 1, (const char *[]){"y"}, &visit->outputs, &visit->options));
    TRY(opl_file_describe(path, &visit->text));
    return add_text(visit);
}

static opl_status predict_both_ways(tour *visit, const opl_model *model, const opl_options *options)
{
    double values[MOST_SAMPLES * 6 * 4];
    opl_view result;
    TRY(opl_predict_shape(model, &visit->fields, options, &result));
    result.data = values;
    TRY(opl_predict(model, &visit->fields, options, &result));
    visit->digest += values[0];
    TRY(opl_plan_create(model, &visit->fields, &result, options, &visit->plan));
    TRY(opl_plan_predict(visit->plan, &visit->fields, &result));
    visit->digest += values[1];
    if (options->backend == OPL_BACKEND_REF || options->spread)
        return OPL_OK;
    double slopes[MOST_SAMPLES * 6 * 4] = {0};
    opl_view by_inputs = opl_view_dense(slopes, OPL_FLOAT64, visit->fields.rank, visit->fields.extents);
    TRY(opl_plan_gradient(visit->plan, &visit->fields, &result, &by_inputs, NULL));
    visit->digest += slopes[0];
    return OPL_OK;
}

opl_status tour_of_a_model(tour *visit)
{
    const opl_options running = {.size = sizeof running, .threads = 1, .backend = visit->options.backend};
    opl_errors errors = {.size = sizeof errors};
    opl_check_result verdict = {.size = sizeof verdict};
    TRY(opl_fit(&visit->fields, &visit->fields, &visit->options, &visit->model));
    TRY(opl_model_save(visit->model, visit->stem));
    TRY(opl_model_load(visit->stem, &visit->loaded));
    TRY(predict_both_ways(visit, visit->loaded, &running));
    TRY(opl_evaluate(visit->loaded, &visit->fields, &visit->fields, &running, &errors));
    TRY(opl_source_from_view(&visit->fields, "fields", &visit->inputs));
    TRY(opl_check_sources(visit->loaded, visit->inputs, visit->inputs, &running, &verdict));
    visit->digest += errors.mse + verdict.passed;
    TRY(opl_model_describe(visit->loaded, &visit->text));
    return add_text(visit);
}

opl_status tour_of_a_search(tour *visit)
{
    TRY(opl_fit(&visit->fields, &visit->fields, &visit->options, &visit->model));
    TRY(opl_model_describe(visit->model, &visit->text));
    return add_text(visit);
}

static void add_warning(void *visit, const char *message)
{
    ((tour *)visit)->digest += (double)strlen(message);
}

opl_status tour_of_error_bands(tour *visit)
{
    opl_options running = {.size = sizeof running,
                           .threads = 1,
                           .coverage = 0.5,
                           .warning = add_warning,
                           .warning_context = visit};
    opl_view few = visit->fields, states;
    few.extents[0] = 2;
    TRY(opl_fit(&few, &few, &visit->options, &visit->model));
    TRY(opl_model_save(visit->model, visit->stem));
    TRY(opl_model_load(visit->stem, &visit->loaded));
    TRY(opl_calibrate(visit->loaded, &few, &few, &running, &visit->calibrated));
    TRY(opl_source_from_view(&visit->fields, "fields", &visit->inputs));
    TRY(opl_predict_source(visit->calibrated, visit->inputs, 2, &running, &visit->outputs));
    TRY(opl_source_read(visit->outputs, (size_t[OPL_MAX_RANK]){0}, opl_source_shape(visit->outputs).extents,
                        &states));
    running.spread = 1;
    running.grid = (opl_per_axis){2, {4, 5}};
    return predict_both_ways(visit, visit->calibrated, &running);
}

opl_status tour_of_statistics(tour *visit)
{
    opl_view multiplier;
    TRY(opl_accumulator_create(&visit->options, &visit->statistics));
    TRY(opl_accumulator_add(visit->statistics, &visit->fields, &visit->fields));
    TRY(opl_accumulator_save(visit->statistics, visit->stem));
    TRY(opl_accumulator_load(visit->stem, NULL, &visit->other_statistics));
    TRY(opl_accumulator_merge(visit->statistics, visit->other_statistics));
    TRY(opl_accumulator_solve(visit->statistics, NULL, &visit->model));
    TRY(opl_model_array(visit->model, "multiplier", &multiplier));
    TRY(opl_model_from_multiplier(&multiplier, NULL, NULL, &visit->loaded));
    TRY(opl_accumulator_describe(visit->statistics, &visit->text));
    return add_text(visit);
}

opl_status tour_of_a_transform(tour *visit)
{
    bool has_bound = visit->options.backend == OPL_BACKEND_REF;
    double values[MOST_SAMPLES * 5 * 3][2], bounds[MOST_SAMPLES * 5 * 3] = {0};
    opl_view result;
    TRY(opl_transform_shape(&visit->fields, &visit->options, &result));
    result.data = values;
    opl_view bound = opl_view_dense(bounds, OPL_FLOAT64, result.rank, result.extents);
    TRY(opl_transform(&visit->fields, &visit->options, &result, has_bound ? &bound : NULL));
    visit->digest += values[20][1] + 1e12 * bounds[20];
    TRY(opl_source_from_view(&visit->fields, "fields", &visit->inputs));
    TRY(opl_transform_source(visit->inputs, &visit->options, &visit->outputs,
                             has_bound ? &visit->bound : NULL));
    TRY(opl_file_write(visit->stem, has_bound ? 2 : 1, (const char *[]){"coefficients", "bound"},
                       (opl_source *[]){visit->outputs, visit->bound}, &visit->options));
    TRY(opl_file_describe(visit->stem, &visit->text));
    return add_text(visit);
}

opl_status tour_of_a_problem(tour *visit)
{
    visit->options.grid = (opl_per_axis){1, {8}};
    TRY(opl_generate(visit->argument, "{}", 3, &visit->options, &visit->inputs, &visit->outputs));
    visit->options.grid = (opl_per_axis){0};
    TRY(fit_and_evaluate(visit, visit->inputs, visit->outputs));
    TRY(opl_generate_list(&visit->text));
    return add_text(visit);
}

opl_status tour_of_darcy_flow(tour *visit)
{
    visit->options.grid = (opl_per_axis){2, {5, 5}};
    TRY(opl_generate("darcy", "{\"solver-grid\": 9}", 3, &visit->options, &visit->inputs, &visit->outputs));
    visit->options.grid = (opl_per_axis){0};
    return fit_and_evaluate(visit, visit->inputs, visit->outputs);
}

opl_status tour_of_trajectories(tour *visit)
{
    double errors[2];
    opl_options options = visit->options;
    visit->options.grid = (opl_per_axis){1, {8}};
    TRY(opl_generate("burgers", "{\"steps\": 4, \"viscosity\": 1, \"solver-grid\": 32, \"time-step\": 0.5}",
                     3, &visit->options, &visit->inputs, &visit->outputs));
    options.layout = "nsx";
    options.history = 2;
    TRY(opl_fit_sources(visit->outputs, NULL, &options, &visit->model));
    TRY(opl_evaluate_steps(visit->model, visit->outputs, 2, &options, errors));
    visit->digest += errors[1];
    double states[3 * 8] = {1, 2}, slopes[3 * 8] = {0};
    opl_view trajectory = opl_view_dense(states, OPL_FLOAT64, 3, (size_t[]){1, 3, 8}),
             by_trajectory = trajectory;
    by_trajectory.data = slopes;
    TRY(opl_gradient_steps(visit->model, &trajectory, 3, &trajectory, &options, &by_trajectory, NULL));
    visit->digest += slopes[8];
    return evaluate_in_full(visit, visit->outputs, NULL, &options);
}

static int read_fields(void *context, size_t first, size_t count, void *buffer)
{
    const opl_view *fields = context;
    memcpy(buffer, (char *)fields->data + first * (size_t)fields->strides[0],
           count * (size_t)fields->strides[0]);
    return 0;
}

opl_status tour_of_a_diagnosis(tour *visit)
{
    TRY(opl_diagnose(&visit->fields, &visit->fields, &visit->options, &visit->diagnosis));
    TRY(opl_diagnosis_describe(visit->diagnosis, &visit->text));
    return add_text(visit);
}

/* The outputs are a sine that the inputs scale, so they vanish on the walls and that basis gets a trial. */
opl_status tour_of_advice(tour *visit)
{
    enum { SAMPLES = 20, POINTS = 9 };
    double x[SAMPLES][POINTS], y[SAMPLES][POINTS];
    for (int i = 0; i < SAMPLES; i++)
        for (int j = 0; j < POINTS; j++) {
            y[i][j] = (i % 3 - 1) * sin(M_PI * j / (POINTS - 1));
            x[i][j] = y[i][j] + 9 * sin(i * i) * sin(3 * M_PI * j / (POINTS - 1));
        }
    size_t shape[] = {SAMPLES, POINTS};
    opl_view inputs = opl_view_dense(x, OPL_FLOAT64, 2, shape),
             outputs = opl_view_dense(y, OPL_FLOAT64, 2, shape);
    TRY(opl_diagnose(&inputs, &outputs, &visit->options, &visit->diagnosis));
    TRY(opl_diagnosis_describe(visit->diagnosis, &visit->text));
    return strstr(visit->text, "sine") ? add_text(visit) : OPL_ERROR_NUMERIC;
}

opl_status tour_of_an_evaluation(tour *visit)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s.%s", visit->stem, visit->argument);
    TRY(opl_source_from_view(&visit->fields, "fields", &visit->inputs));
    TRY(opl_fit_sources(visit->inputs, visit->inputs, &visit->options, &visit->model));
    TRY(evaluate_in_full(visit, visit->inputs, visit->inputs, &visit->options));
    return opl_evaluation_write(visit->evaluation, path, &visit->options);
}

opl_status tour_of_the_theory(tour *visit)
{
    opl_bound_request request = {.size = sizeof request, .modes = 1};
    TRY(opl_source_from_reader(&visit->fields, read_fields, &visit->fields, "inputs", &visit->inputs));
    TRY(opl_source_from_view(&visit->fields, "outputs", &visit->outputs));
    TRY(opl_bound(&request, visit->inputs, visit->outputs, &visit->options, &visit->text));
    TRY(add_text(visit));
    TRY(opl_experiment_list(&visit->text));
    return add_text(visit);
}

opl_status tour_take(tour_route route, const tour *plan, double *digest)
{
    tour visit = *plan;
    opl_status status = route(&visit);
    opl_text_free(visit.text);
    opl_plan_free(visit.plan);
    opl_diagnosis_free(visit.diagnosis);
    opl_evaluation_free(visit.evaluation);
    opl_source_free(visit.bound);
    opl_source_free(visit.outputs);
    opl_source_free(visit.inputs);
    opl_model_free(visit.model);
    opl_model_free(visit.loaded);
    opl_model_free(visit.calibrated);
    opl_accumulator_free(visit.statistics);
    opl_accumulator_free(visit.other_statistics);
    *digest = visit.digest;
    return status;
}
