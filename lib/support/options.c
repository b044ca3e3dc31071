#include "support/options.h"
#include "fast/support/threads.h"
#include "oplearn/team.h"
#include "support/memory.h"
#include <float.h>
#include <limits.h>
#include <math.h>
#include <omp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <string.h>

enum { LARGEST_STRUCT = 1 << 16 };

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

/* The field as a number that is 0 unless it was given: for a setting per axis, its count of values. */
static double number_in(const option_row *row, const void *field)
{
    const opl_coordinates *axes = field;
    switch (row->type) {
    case OPTION_REAL:
        return *(const double *)field;
    case OPTION_UINT64:
        return (double)*(const uint64_t *)field;
    case OPTION_TEXT:
        return *(const char *const *)field != NULL;
    case OPTION_SOURCE:
        return *(opl_source *const *)field != NULL;
    case OPTION_COORDINATES:
        return axes[0].count || axes[1].count || axes[2].count || axes[3].count;
    case OPTION_POINTER:
    case OPTION_SIZE:
        return 0;
    default:
        return *(const int *)field;
    }
}

bool option_is_given(const option_row *row, const opl_options *options, const opl_network_options *network)
{
    return number_in(row, option_field(row, options, network)) != 0;
}

static int word_count(const option_row *row)
{
    int count = 0;
    while (row->words[count])
        count++;
    return count;
}

static double most_of(const option_row *row)
{
    if (row->words)
        return row->type == OPTION_WORD_SET ? (1 << word_count(row)) - 1 : word_count(row) - 1;
    return row->most > 0 ? row->most : row->type == OPTION_REAL ? DBL_MAX : INT_MAX;
}

opl_status option_check_range(const option_row *row, double value)
{
    int least = row->type == OPTION_GRID;
    if ((value >= least && value <= most_of(row)) || (row->takes_zero && value == row->zero_as))
        return OPL_OK;
    if (most_of(row) >= INT_MAX && !(isfinite(value) && value > least))
        return failure(OPL_ERROR_ARGUMENT, "%s is %g; give a finite number of at least %d",
                       option_flag(row).text, value, least);
    return failure(OPL_ERROR_ARGUMENT, "%s is %g; give a value from %d to %.10g", option_flag(row).text,
                   value, least, most_of(row));
}

static opl_status check_axes(const option_row *row, const opl_per_axis *setting)
{
    if (setting->count < 0 || setting->count > OPL_MAX_AXES)
        return failure(OPL_ERROR_ARGUMENT, "%s has %d values; give one, or one for each of up to %d axes",
                       option_flag(row).text, setting->count, OPL_MAX_AXES);
    for (int a = 0; a < setting->count; a++)
        TRY(option_check_range(row, setting->values[a]));
    return OPL_OK;
}

/* `values` is an opl_network_options if `in_network`, and otherwise an opl_options. */
static opl_status check_ranges(const void *values, bool in_network)
{
    for (const option_row *row = option_table; row->name; row++) {
        const void *field = row->in_network == in_network ? (const char *)values + row->offset : NULL;
        if (!field || number_in(row, field) == 0)
            continue;
        if (row->type == OPTION_AXIS_WORDS || row->type == OPTION_AXIS_INTEGERS || row->type == OPTION_GRID)
            TRY(check_axes(row, field));
        else if (row->type != OPTION_SWITCH && row->type != OPTION_UINT64)
            TRY(option_check_range(row, number_in(row, field)));
    }
    return OPL_OK;
}

opl_status network_options_read(const opl_options *options, opl_network_options *network)
{
    TRY(sized_struct_read(options->network, "opl_network_options", network, sizeof *network));
    return options->network ? check_ranges(network, true) : OPL_OK;
}

static opl_status resolve_threads(opl_options *options)
{
    int startable = fast_threads_prepare(options->threads);
    if (startable < options->threads)
        return failure(
            OPL_ERROR_MEMORY,
            "--threads is %d, but the system lets only %d start; ask for fewer, or raise the limits on "
            "memory and processes (ulimit -v, -d and -u)",
            options->threads, startable);
    if (options->threads == 0)
        options->threads = (int)size_min((size_t)omp_get_max_threads(), MOST_THREADS);
    return OPL_OK;
}

opl_status options_read(const opl_options *given, opl_options *options)
{
    TRY(sized_struct_read(given, "opl_options", options, sizeof *options));
    TRY(check_ranges(options, false));
    if (options->coverage == 1)
        return failure(OPL_ERROR_ARGUMENT, "--coverage is 1, which no number of samples can promise; give a "
                                           "share below 1, such as 0.99");
    const opl_team *team = options->team;
    if (team &&
        (team->size < sizeof *team || team->rank < 0 || team->rank >= team->ranks || !team->all_reduce))
        return failure(OPL_ERROR_ARGUMENT,
                       "an opl_team needs its size, a rank below its ranks, and all_reduce");
    return resolve_threads(options);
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

static int value_on(const opl_per_axis *setting, int axis)
{
    return setting->count == 0 ? 0 : setting->values[axis < setting->count ? axis : 0];
}

bool per_axis_equal(const opl_per_axis *a, const opl_per_axis *b)
{
    int count = a->count > b->count ? a->count : b->count;
    for (int axis = 0; axis < count; axis++)
        if (value_on(a, axis) != value_on(b, axis))
            return false;
    return true;
}

bool options_have_equal_sides(const opl_options *o)
{
    return (!o->output_basis.count || per_axis_equal(&o->basis, &o->output_basis)) &&
           (!o->output_modes.count || (o->modes.count && per_axis_equal(&o->modes, &o->output_modes)));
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

void options_warn(const opl_options *options, const char *format, ...)
{
    if (!options->warning)
        return;
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    options->warning(options->warning_context, message);
}
