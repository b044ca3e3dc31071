/* The whole interface from several threads at once gives what it gives from one. */
#include "support/error.h"
#include "tests/formats/tour.h"
#include <pthread.h>
#include <stdio.h>
#include <string.h>

enum { THREADS = 4, MOST_STOPS = 64 };

typedef struct {
    tour_route route;
    tour plan;
    double usual;
} stop;

static stop stops[MOST_STOPS];
static size_t stop_count;
static opl_model *shared_model;
static pthread_barrier_t together;

typedef struct {
    pthread_t thread;
    const char *stem;
    char complaint[512];
} worker;

static opl_status use_shared_model(tour *visit)
{
    opl_errors errors = {.size = sizeof errors};
    TRY(opl_evaluate(shared_model, &visit->fields, &visit->fields, &visit->options, &errors));
    visit->digest = errors.mse;
    TRY(opl_model_describe(shared_model, &visit->text));
    return opl_model_save(shared_model, visit->argument); /* all threads to the one path */
}

static opl_status keep_own_error(tour *visit)
{
    char missing[512];
    snprintf(missing, sizeof missing, "%s.missing", visit->stem);
    opl_status status = opl_source_open(missing, NULL, &visit->inputs);
    visit->digest = status == OPL_ERROR_FILE && strstr(opl_last_error(), missing);
    return visit->digest ? OPL_OK : OPL_ERROR_FILE;
}

static void add_stop(tour_route route, const char *argument, const opl_options *options)
{
    assert_true(stop_count < MOST_STOPS);
    stop *added = &stops[stop_count++];
    *added = (stop){route, .plan = {sample_fields(12), *options, argument, .stem = test_path("alone")}};
    assert_ok(tour_take(route, &added->plan, &added->usual));
}

static void plan_stops(void)
{
    static const opl_options plain = {.size = sizeof plain, .threads = 1};
    static const char *const names[] = {"a.npy", "a.npz", "a.h5", "a.nc", "a.mat", "a.csv"};
    for (const char *const *name = fixture_names; *name; name++)
        add_stop(tour_of_reading, *name, &plain);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (sample_file(names[i], 1))
            add_stop(tour_of_writing, names[i] + 2, &plain);
    add_stop(tour_of_reading, test_path("a.np?"), &plain);
    for (const opl_options *choice = model_choices; choice->size; choice++)
        add_stop(tour_of_a_model, "", choice);
    add_stop(tour_of_error_bands, "", &plain);
    add_stop(tour_of_statistics, "", &plain);
    add_stop(tour_of_a_transform, "", &plain);
    add_stop(tour_of_a_transform, "", &(opl_options){sizeof plain, OPL_BACKEND_REF, .threads = 1});
    add_stop(tour_of_a_problem, "heat", &plain);
    add_stop(tour_of_darcy_flow, "", &plain);
    add_stop(tour_of_trajectories, "", &plain);
    add_stop(tour_of_a_diagnosis, "", &plain);
    add_stop(tour_of_the_theory, "", &plain);
    add_stop(use_shared_model, test_path("shared.npz"), &plain);
    add_stop(keep_own_error, "", &plain);
}

static void *work(void *context)
{
    worker *self = context;
    for (size_t i = 0; i < stop_count; i++) {
        tour plan = stops[i].plan;
        plan.stem = self->stem;
        double digest;
        pthread_barrier_wait(&together);
        for (int repeat = 0; repeat < 2; repeat++)
            if (tour_take(stops[i].route, &plan, &digest) != OPL_OK || digest != stops[i].usual)
                snprintf(self->complaint, sizeof self->complaint, "stop %zu differs: %s", i,
                         opl_last_error());
    }
    return NULL;
}

TEST(threads_do_not_disturb_each_other)
{
    opl_view fields = sample_fields(12);
    assert_ok(opl_fit(&fields, &fields, &model_choices[1], &shared_model));
    plan_stops();
    worker workers[THREADS];
    pthread_barrier_init(&together, NULL, THREADS);
    for (int i = 0; i < THREADS; i++) {
        workers[i] = (worker){.stem = test_path((char[]){(char)('0' + i), '\0'})};
        assert_int_equal(pthread_create(&workers[i].thread, NULL, work, &workers[i]), 0);
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(workers[i].thread, NULL);
    pthread_barrier_destroy(&together);
    opl_model_free(shared_model);
    for (int i = 0; i < THREADS; i++)
        assert_string_equal(workers[i].complaint, "");
    assert_ok(opl_model_load(test_path("shared.npz"), &shared_model));
    opl_model_free(shared_model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_do_not_disturb_each_other)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
