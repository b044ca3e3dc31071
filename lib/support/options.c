#include "support/options.h"
#include "oplearn/team.h"
#include "support/memory.h"
#include <math.h>
#include <omp.h>
#include <pthread.h>
#include <stdbool.h>
#include <string.h>

enum { LARGEST_STRUCT = 1 << 16, MOST_THREADS = 1024 };

opl_status sized_struct_expect(const void *given, const char *type_name)
{
    size_t size = given ? *(const size_t *)given : 0;
    if (size < sizeof size || size > LARGEST_STRUCT)
        return failure(OPL_ERROR_ARGUMENT, "pass an %s whose size is set to sizeof(%s)", type_name,
                       type_name);
    return OPL_OK;
}

opl_status sized_struct_read(const void *given, const char *type_name, void *copy, size_t size)
{
    memset(copy, 0, size);
    if (given) {
        TRY(sized_struct_expect(given, type_name));
        size_t given_size = *(const size_t *)given;
        for (size_t i = size; i < given_size; i++)
            if (((const char *)given)[i])
                return failure(OPL_ERROR_UNSUPPORTED, "%s sets a field that oplearn %s lacks; upgrade it",
                               type_name, opl_version());
        memcpy(copy, given, size_min(size, given_size));
    }
    *(size_t *)copy = size;
    return OPL_OK;
}

void sized_struct_write(void *given, const void *result, size_t size)
{
    size_t bytes = size_min(size, *(size_t *)given);
    memcpy((size_t *)given + 1, (const size_t *)result + 1, bytes - sizeof(size_t));
}

static opl_status check_range(const char *flag, double value, double low, double high)
{
    if (value >= low && value <= high)
        return OPL_OK;
    if (high >= INT32_MAX)
        return failure(OPL_ERROR_ARGUMENT, "--%s is %g; give a finite number of at least %g", flag, value,
                       low);
    return failure(OPL_ERROR_ARGUMENT, "--%s is %g; give a value from %g to %g", flag, value, low, high);
}

static opl_status check_axes(const char *flag, const opl_per_axis *setting, int low, int high)
{
    if (setting->count < 0 || setting->count > OPL_MAX_AXES)
        return failure(OPL_ERROR_ARGUMENT, "--%s has %d values; give one, or one for each of up to %d axes",
                       flag, setting->count, OPL_MAX_AXES);
    for (int a = 0; a < setting->count; a++)
        TRY(check_range(flag, setting->values[a], low, high));
    return OPL_OK;
}

static opl_status check_per_axis_settings(const opl_options *o)
{
    TRY(check_axes("points", &o->points, 0, OPL_POINTS_CENTERED));
    TRY(check_axes("output-points", &o->output_points, 0, OPL_POINTS_CENTERED));
    TRY(check_axes("basis", &o->basis, 0, OPL_BASIS_PCA));
    TRY(check_axes("output-basis", &o->output_basis, 0, OPL_BASIS_PCA));
    TRY(check_axes("modes", &o->modes, 0, INT32_MAX));
    TRY(check_axes("output-modes", &o->output_modes, 0, INT32_MAX));
    TRY(check_axes("grid", &o->grid, 1, INT32_MAX));
    return check_axes("train-grid", &o->train_grid, 1, INT32_MAX);
}

static opl_status check_numbers(const opl_options *o)
{
    const double finite = 0x1.fffffffffffffp1023;
    const struct {
        const char *flag;
        double value, high;
    } numbers[] = {
        {"backend", o->backend, OPL_BACKEND_REF},
        {"precision", o->precision, OPL_PRECISION_DOUBLE},
        {"threads", o->threads, MOST_THREADS},
        {"energy", o->energy, 1},
        {"output-energy", o->output_energy, 1},
        {"map", o->map, OPL_MAP_MULTI_INDEX},
        {"bound", o->bound, INFINITY},
        {"ridge", o->ridge, finite},
        {"rcond", o->rcond, 1},
        {"solver", o->solver, OPL_SOLVER_SGD},
        {"epochs", o->epochs, finite},
        {"batch-size", o->batch_size, finite},
        {"learning-rate", o->learning_rate, finite},
        {"augment", o->augment, OPL_AUGMENT_SHIFT | OPL_AUGMENT_FLIP | OPL_AUGMENT_TRANSPOSE},
        {"encoder-share", o->encoder_share, 1},
    };
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        TRY(check_range(numbers[i].flag, numbers[i].value, 0, numbers[i].high));
    return OPL_OK;
}

/* A child process has none of OpenMP's threads, and would wait for them. Ended first, they are started anew. */
static void end_threads_before_fork(void)
{
    omp_pause_resource_all(omp_pause_soft);
}

static void watch_for_forks(void)
{
    pthread_atfork(end_threads_before_fork, NULL, NULL);
}

opl_status options_read(const opl_options *given, opl_options *options)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_for_forks);
    TRY(sized_struct_read(given, "opl_options", options, sizeof *options));
    TRY(check_numbers(options));
    TRY(check_per_axis_settings(options));
    const opl_team *team = options->team;
    if (team &&
        (team->size < sizeof *team || team->rank < 0 || team->rank >= team->ranks || !team->all_reduce))
        return failure(OPL_ERROR_ARGUMENT,
                       "an opl_team needs its size, a rank below its ranks, and all_reduce");
    if (options->threads == 0)
        options->threads = (int)size_min((size_t)omp_get_max_threads(), MOST_THREADS);
    return OPL_OK;
}

opl_status per_axis_values(const opl_per_axis *setting, const char *flag, int axes, int *values)
{
    if (setting->count > 1 && setting->count != axes)
        return failure(OPL_ERROR_DATA,
                       "--%s has %d values but the fields have %d space %s; give one, or one per axis", flag,
                       setting->count, axes, axes == 1 ? "axis" : "axes");
    for (int a = 0; setting->count && a < axes; a++)
        values[a] = setting->values[setting->count == 1 ? 0 : a];
    return OPL_OK;
}

opl_reply progress_ask(const opl_options *options, const char *stage, size_t done, size_t total, double loss)
{
    opl_progress progress = {sizeof progress, stage, done, total, loss};
    return options->progress ? options->progress(options->progress_context, &progress) : OPL_REPLY_CONTINUE;
}

opl_status progress_report(const opl_options *options, const char *stage, size_t done, size_t total)
{
    if (progress_ask(options, stage, done, total, NAN) != OPL_REPLY_CONTINUE)
        return failure(OPL_CANCELLED, "cancelled while %s", stage);
    return OPL_OK;
}
