#include "model/watcher.h"
#include "model/familiarity.h"
#include "support/options.h"
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NAMED = 20 };

typedef struct {
    size_t sample, step, trait;
    double value;
} stranger;

typedef struct {
    input_gauge gauge;
    double lower, higher; /* multiply the limits of the roughness on this grid */
} watched_grid;

struct input_watcher {
    familiarity known;
    warning_target warnings;
    watched_grid grids[2]; /* for the first step, and for later ones */
    bool has_warned;
    size_t count;                   /* of unfamiliar samples */
    stranger named[MOST_NAMED + 1]; /* the first of them, and room to sort one more in */
    unsigned char *counted;         /* a bit for each sample, up to the last unfamiliar one */
    size_t counted_bytes;
};

/* Neighbours are taken as nearly as far apart as they were in the record. A difference over r times that distance is from
 * 1 to r times as large. Uneven axes allow no such comparison. */
static opl_status watch_grid(const familiarity *known, const opl_model *model, const field_shape shapes[2],
                             const opl_options *options, watched_grid *grid)
{
    input_gauge *gauge = &grid->gauge;
    TRY(gauge_create(model, shapes, options, gauge));
    grid->lower = grid->higher = 1;
    for (int a = 0; a < gauge->shape.axes; a++) {
        double refinement = (double)gauge->shape.extents[a] / known->grid[a],
               apart = fmax(round(refinement), 1);
        bool compares = gauge->is_uniform == known->is_uniform && (gauge->is_uniform || refinement == 1) &&
                        (refinement == 1 || (known->grid[a] > 1 && gauge->shape.extents[a] > 1));
        gauge->skipped[a] = (int)apart - 1;
        grid->lower = fmin(grid->lower, compares ? apart / refinement : 0);
        grid->higher = fmax(grid->higher, compares ? apart / refinement : INFINITY);
    }
    return OPL_OK;
}

opl_status watcher_create(const opl_model *model, const field_shape shapes[2], const opl_options *options,
                          input_watcher **watcher)
{
    familiarity known;
    *watcher = NULL;
    TRY(familiarity_read(model, &known));
    if (!known.ranges || !options->warning)
        return OPL_OK;
    input_watcher *made;
    ALLOCATE(made, 1);
    *made = (input_watcher){known, {options->warning, options->warning_context}};
    return HAND_OVER(watch_grid(&known, model, shapes, options, &made->grids[0]), made, watcher,
                     watcher_free);
}

opl_status watcher_follow_steps(input_watcher *watcher, const opl_model *model, const field_shape shapes[2],
                                const opl_options *options)
{
    return watcher ? watch_grid(&watcher->known, model, shapes, options, &watcher->grids[1]) : OPL_OK;
}

void watcher_free(input_watcher *watcher)
{
    if (!watcher)
        return;
    gauge_release(&watcher->grids[0].gauge);
    gauge_release(&watcher->grids[1].gauge);
    free(watcher->counted);
    free(watcher);
}

static opl_status count_once(input_watcher *watcher, stranger found)
{
    size_t byte = found.sample / CHAR_BIT, bit = (size_t)1 << found.sample % CHAR_BIT;
    if (byte >= watcher->counted_bytes) {
        unsigned char *longer;
        ALLOCATE(longer, 2 * byte + 1);
        if (watcher->counted)
            memcpy(longer, watcher->counted, watcher->counted_bytes);
        free(watcher->counted);
        watcher->counted = longer;
        watcher->counted_bytes = 2 * byte + 1;
    }
    if (watcher->counted[byte] & bit)
        return OPL_OK;
    watcher->counted[byte] |= bit;
    size_t place = size_min(watcher->count++, MOST_NAMED);
    for (; place > 0 && watcher->named[place - 1].sample > found.sample; place--)
        watcher->named[place] = watcher->named[place - 1];
    watcher->named[place] = found;
    return OPL_OK;
}

opl_status watcher_see_one(input_watcher *watcher, const sample_batch *batch, size_t i, size_t sample,
                           size_t step)
{
    if (!watcher || watcher->has_warned)
        return OPL_OK;
    const watched_grid *grid = &watcher->grids[step > 1];
    const input_gauge *gauge = &grid->gauge;
    gauge_measure(gauge, batch, i);
    size_t of_channels = (size_t)gauge->shape.channels * TRAITS;
    for (size_t t = 0; t < of_channels + gauge->parameters; t++) {
        const trait_range *range = &watcher->known.ranges[t];
        bool is_roughness = t < of_channels && t % TRAITS == TRAIT_ROUGHNESS;
        if (gauge->traits[t] < range->low * (is_roughness ? grid->lower : 1) ||
            gauge->traits[t] > range->high * (is_roughness ? grid->higher : 1))
            return count_once(watcher, (stranger){sample, step, t, gauge->traits[t]});
    }
    return OPL_OK;
}

opl_status watcher_see(input_watcher *watcher, const sample_reader *reader, const sample_batch *batch)
{
    for (size_t i = 0; watcher && i < batch->inputs.count; i++)
        TRY(watcher_see_one(watcher, batch, i, reader_source_number(reader, batch->first + i), 1));
    return OPL_OK;
}

typedef struct {
    char text[1536];
} phrase;

__attribute__((format(printf, 2, 3))) static void append(phrase *words, const char *format, ...)
{
    size_t used = strlen(words->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words->text + used, sizeof words->text - used, format, arguments);
    va_end(arguments);
}

/* `windows` is how many a trajectory has, if each is a sample of its own; else 0. */
static void append_name(phrase *words, const stranger *which, size_t windows, size_t history)
{
    if (windows)
        append(words, "%zu at step %zu", which->sample / windows, which->sample % windows + history - 1);
    else if (which->step > 1)
        append(words, "%zu from step %zu", which->sample, which->step);
    else
        append(words, "%zu", which->sample);
}

static void append_reason(phrase *words, const input_watcher *watcher, const stranger *which)
{
    static const char *const names[TRAITS] = {"mean", "standard deviation", "difference between neighbours"};
    const field_shape *shape = &watcher->grids[0].gauge.shape;
    size_t channel = which->trait / TRAITS, channels = (size_t)shape->channels;
    if (channel >= channels)
        append(words, "parameter %zu", which->trait - channels * TRAITS);
    else if (shape->axes == 0)
        append(words, "column %zu", channel);
    else if (channels > 1)
        append(words, "the %s in channel %zu", names[which->trait % TRAITS], channel);
    else
        append(words, "the %s", names[which->trait]);
    const trait_range *range = &watcher->known.ranges[which->trait];
    append(words, " is %.4g, against %.4g to %.4g", which->value, range->least, range->most);
}

void watcher_warn(input_watcher *watcher, const char *name, const window_plan *windows)
{
    if (!watcher || watcher->has_warned || watcher->count == 0)
        return;
    watcher->has_warned = true;
    bool is_one = watcher->count == 1, has_steps = windows && *windows->form.layout;
    size_t per_trajectory = has_steps && windows->choice == WINDOWS_OF_INPUTS ? windows_count(windows) : 0;
    size_t named = size_min(watcher->count, MOST_NAMED);
    phrase words = {""};
    append(&words, "%s%s ", has_steps ? "trajector" : "sample",
           has_steps ? is_one ? "y" : "ies"
           : is_one  ? ""
                     : "s");
    for (size_t i = 0; i < named; i++) {
        append(&words, "%s", i == 0 ? "" : i + 1 == watcher->count ? " and " : ", ");
        append_name(&words, &watcher->named[i], per_trajectory, has_steps ? windows->depth : 0);
    }
    if (named < watcher->count)
        append(&words, " and %zu more", watcher->count - named);
    append(&words, " (counting from 0) %s far from the %s data: %s", is_one ? "is" : "are",
           watcher->known.fingerprints ? "training" : "calibration", is_one ? "" : "in the first, ");
    append_reason(&words, watcher, &watcher->named[0]);
    opl_options options = {.warning = watcher->warnings.warning,
                           .warning_context = watcher->warnings.context};
    options_warn(&options,
                 "%s has %zu unfamiliar input%s, where predictions and error bands may be far off; %s", name,
                 watcher->count, is_one ? "" : "s", words.text);
}
