/* Choosing the kernel, length scale, norm, relevances and ridge by the exact error on groups that are left out.
 *
 * A trial costs the cube of its rows, so the search climbs a ladder of subsets, each twice the last. On the lowest rung it
 * tunes every kernel. Each later one tunes the best few again, in as many trials as it can afford: RUNG_OPERATIONS, or the
 * operations of the final solve if those are more. */
#include "backend/operations.h"
#include "kinds/coded/maps/kernel/fitting.h"
#include "support/options.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CANDIDATES = 5, RIDGES_SCANNED = 5, MOST_TRIALS = 3000, FEWEST_TRIALS = 6, SKETCH = 128 };
static const double RUNG_OPERATIONS = 2e10;
static const double THREAD_OPERATIONS = 3e7; /* less is not worth waking a thread for */
static const double LONGEST = 1024, SHORTEST = 1.0 / 64, LARGEST_RIDGE = 1e6, LARGEST_NORM = 6,
                    MOST_RELEVANT = 1024;

typedef struct {
    kernel_choice choice;
    double score;
} candidate;

typedef struct {
    kernel_fitting *f;
    fast_kernel sketched; /* the fit's kernel, but with fewer outputs */
    const fast_kernel *kernel;
    size_t columns;

    /* The present rung. */
    fast_exact solver;
    kernel_problems problems;
    size_t rows, *picked;
    double *weights, *points, *targets;
    candidate *tried;
    size_t trials, last_trial;
} search;

static void search_release(search *s)
{
    fast_exact_release(&s->solver);
    fast_kernel_release(&s->sketched);
    kernel_problems_release(&s->problems);
    free(s->picked);
    free(s->weights);
    free(s->tried);
}

/* Kernel values count for more than their operations, since they do not run at the speed of a matrix product. */
static double trial_operations(const search *s, size_t rows)
{
    const fast_kernel *kernel = s->kernel;
    double n = (double)rows, parts = (double)kernel->inputs.parts, shifts = (double)kernel->inputs.shifts;
    double of_pair = 150 * shifts + (shifts > 1 ? 10 : 1) * (double)kernel->inputs.length;
    double of_solve = parts * parts * (double)kernel->system_count * n * n * n * 2 / 3 +
                      n * n * (of_pair + 2 * parts * (double)kernel->outputs.length) + 1e6;
    return (double)s->f->partitions.count * of_solve;
}

/* Many outputs are added up, with random signs, into a few columns. That keeps the norms of errors, on average. */
static void fill_targets(search *s)
{
    const kernel_fitting *f = s->f;
    size_t rows = s->rows;
    memset(s->targets, 0, rows * s->columns * sizeof *s->targets);
    for (size_t r = 0; r < rows; r++) {
        const double *code = f->rows.outputs + s->picked[r] * f->outputs;
        random_stream random = random_start(f->options->seed, "kernel sketch", 0);
        for (size_t o = 0; o < f->outputs; o++) {
            bool flips = s->columns < f->outputs && random_bits(&random) & 1;
            s->targets[r * s->columns + o % s->columns] += (flips ? -code[o] : code[o]) * f->error_scales[o];
        }
    }
}

static opl_status start_rung(search *s, size_t rows)
{
    const kernel_fitting *f = s->f;
    random_stream random = random_start(f->options->seed, "kernel search", rows);
    for (size_t r = 0; r < rows; r++)
        s->picked[r] = pick_within_run(f->rows.count, rows, r, &random);
    TRY(kernel_problems_make(&f->partitions, &f->rows, s->picked,
                             (fast_kernel_problem){rows, s->points, s->targets}, &s->problems));
    s->rows = rows;
    s->trials = 0;
    fill_targets(s);
    fast_exact_release(&s->solver);
    int threads = (int)fmin(1 + trial_operations(s, rows) / THREAD_OPERATIONS, f->options->threads);
    return status_of_fast(fast_exact_create(s->kernel, rows, s->problems.longest_group, threads, &s->solver));
}

/* Near the least ridge a score depends on the last bits of the points, and those on the inputs' units. So that the choice does
 * not, the points are rounded to about 28 bits. The linear kernel can be more exact than that, and is left alone. */
static double score_of(search *s, const kernel_choice *choice)
{
    const kernel_fitting *f = s->f;
    size_t rows = s->rows;
    kernel_metric_weights(&f->metric, choice, s->weights);
    for (size_t r = 0; r < rows; r++)
        kernel_metric_points(&f->metric, s->weights, 1, f->rows.inputs + s->picked[r] * f->inputs,
                             s->points + r * f->inputs);
    for (size_t i = 0; choice->family != OPL_KERNEL_LINEAR && i < rows * f->inputs; i++)
        s->points[i] = rint(s->points[i] * choice->length_scale * 0x1p28) * 0x1p-28 / choice->length_scale;
    fast_kernel_settings settings = kernel_settings_of(choice);
    /* Through their roots, so that a partition that no choice serves well does not drown the others. */
    double roots = 0;
    for (size_t p = 0; p < f->partitions.count && isfinite(roots); p++)
        roots += fast_exact_solve(&s->solver, &s->problems.each[p], &settings)
                     ? sqrt(kernel_score(rows, s->columns, s->solver.misses, NULL))
                     : INFINITY;
    return isnan(roots) ? INFINITY : roots * roots;
}

static bool is_same(const kernel_choice *a, const kernel_choice *b)
{
    bool same = a->family == b->family && a->whitens == b->whitens && a->ridge == b->ridge &&
                a->length_scale == b->length_scale && a->norm == b->norm;
    for (size_t i = 0; i < MOST_RELEVANCES; i++)
        same &= a->relevances[i] == b->relevances[i];
    return same;
}

/* Moves `best` to the choice if that is better. A choice that is past the rung's last trial is not. */
static opl_status try_choice(search *s, const kernel_choice *choice, candidate *best, bool *gained)
{
    size_t t = 0;
    while (t < s->trials && !is_same(&s->tried[t].choice, choice))
        t++;
    if (t == s->trials && t < s->last_trial) {
        TRY(progress_report(s->f->options, "choosing the kernel", s->rows - 1, s->f->rows.count));
        s->tried[s->trials++] = (candidate){*choice, score_of(s, choice)};
    }
    *gained = t < s->trials && s->tried[t].score < KERNEL_GAIN * best->score;
    if (*gained)
        *best = s->tried[t];
    return OPL_OK;
}

/* How far a step moves the ridge, in powers of ten; the length scale, in powers of two; and the norm. A longer scale or a
 * smoother norm needs a smaller ridge, so some directions change both. After these come the relevances, one at a time. */
static const struct {
    double ridge, length, norm;
} directions[] = {{2, 0, 0}, {-1.5, 1, 0}, {0, 0, 1}, {0, 1, 0}, {-3, 0, 1}};
enum { ALONG_RIDGE, ALONG_RELEVANCE = sizeof directions / sizeof *directions };

static double clamp(double value, double least, double most)
{
    return fmin(fmax(value, least), most);
}

/* Ridges and lengths stay on a lattice, so that going back finds the trial that was made there. */
static double times_power(double value, double base, double exponent)
{
    return pow(base, round(4 * (log(value) / log(base) + exponent)) / 4);
}

static kernel_choice moved(const search *s, kernel_choice choice, size_t direction, double step)
{
    const kernel_fitting *f = s->f;
    const opl_options *given = f->options;
    if (direction >= ALONG_RELEVANCE) {
        double *relevance = &choice.relevances[direction - ALONG_RELEVANCE];
        *relevance = clamp(times_power(*relevance, 2, -step), 1 / MOST_RELEVANT, MOST_RELEVANT);
        return choice;
    }
    double ridge = step * directions[direction].ridge, length = step * directions[direction].length,
           norm = step * directions[direction].norm;
    if ((length != 0 && (choice.family == OPL_KERNEL_LINEAR || given->length_scale > 0)) ||
        (norm != 0 && (choice.whitens || !f->metric.has_modes || given->norm != 0)))
        return choice;
    if (length != 0)
        choice.length_scale = clamp(times_power(choice.length_scale, 2, length), SHORTEST, LONGEST);
    if (norm != 0)
        choice.norm = clamp(choice.norm + norm, 0, LARGEST_NORM);
    if (given->ridge == 0)
        choice.ridge =
            clamp(times_power(choice.ridge, 10, ridge), kernel_least_ridge(f, f->rows.count), LARGEST_RIDGE);
    return choice;
}

/* Goes one way or the other, for as long as that gains. */
static opl_status follow(search *s, size_t direction, double step, candidate *best, bool *any)
{
    bool went = false;
    for (int sign = 1; sign >= -1 && !went; sign -= 2)
        for (bool gained = true; gained; went |= gained) {
            kernel_choice next = moved(s, best->choice, direction, sign * step);
            TRY(try_choice(s, &next, best, &gained));
        }
    *any |= went;
    return OPL_OK;
}

static opl_status tune(search *s, size_t trials, double step, candidate *best)
{
    size_t blocks = s->f->metric.blocks;
    /* Only the ratios of the relevances matter, so of two blocks one is enough to move. */
    size_t count = ALONG_RELEVANCE + (blocks > MOST_RELEVANCES ? 0 : blocks - (blocks <= 2));
    s->last_trial = s->trials + trials;
    kernel_choice start = best->choice;
    bool gained;
    best->score = INFINITY;
    TRY(try_choice(s, &start, best, &gained));
    for (int raised = 1; isinf(best->score) && raised < FEWEST_TRIALS; raised++) {
        start = moved(s, start, ALONG_RIDGE, 0.5);
        TRY(try_choice(s, &start, best, &gained));
    }
    while (step >= 0.25) {
        gained = false;
        for (size_t direction = 0; direction < count; direction++)
            TRY(follow(s, direction, step, best, &gained));
        step /= gained ? 1 : 2;
    }
    return OPL_OK;
}

/* The error is flat in a ridge that is far too small or large, so a start needs a look at them all. */
static opl_status scan_ridges(search *s, candidate *best)
{
    kernel_choice choice = best->choice;
    s->last_trial = s->trials + RIDGES_SCANNED;
    best->score = INFINITY;
    for (int i = 0; i < RIDGES_SCANNED; i++) {
        bool gained;
        choice = moved(s, choice, ALONG_RIDGE, i ? -1.75 : 0);
        TRY(try_choice(s, &choice, best, &gained));
    }
    return OPL_OK;
}

static size_t first_candidates(const kernel_fitting *f, candidate *candidates)
{
    const opl_options *given = f->options;
    kernel_choice choice = {.has_bias = f->choice.has_bias,
                            .ridge = given->ridge > 0 ? given->ridge : 0.1,
                            .length_scale = given->length_scale > 0 ? given->length_scale : 2,
                            .norm = given->norm != 0 ? fmax(given->norm, 0) : f->metric.has_modes};
    for (size_t i = 0; i < MOST_RELEVANCES; i++)
        choice.relevances[i] = 1;
    size_t count = 0;
    /* The linear kernel comes first, so that it wins a tie. It has no length scale to be given. */
    for (int i = 0; i < MOST_CANDIDATES; i++) {
        choice.family = i < 2 ? OPL_KERNEL_LINEAR : (opl_kernel)(OPL_KERNEL_GAUSSIAN + i - 2);
        choice.whitens = i == 0;
        bool wanted = given->kernel ? choice.family == given->kernel : i >= 2 || given->length_scale == 0;
        if (wanted && !(choice.whitens && given->norm != 0))
            candidates[count++].choice = choice;
    }
    return count;
}

/* Sorts by score, keeping the order of those that differ by chance. */
static void rank(candidate *candidates, size_t count)
{
    for (size_t i = 1; i < count; i++)
        for (size_t j = i; j > 0 && candidates[j].score < KERNEL_GAIN * candidates[j - 1].score; j--) {
            candidate earlier = candidates[j - 1];
            candidates[j - 1] = candidates[j];
            candidates[j] = earlier;
        }
}

static size_t affordable_trials(const search *s, size_t rows)
{
    double operations = fmax(RUNG_OPERATIONS, trial_operations(s, s->f->rows.count));
    return (size_t)fmin(operations / trial_operations(s, rows), MOST_TRIALS);
}

static opl_status climb(search *s, size_t rows, bool is_lowest, candidate *candidates, size_t *count)
{
    size_t trials = size_max(affordable_trials(s, rows), is_lowest ? KERNEL_FIRST_TRIALS : 0);
    if (trials < FEWEST_TRIALS)
        return OPL_OK;
    while (!is_lowest && *count > 1 &&
           (*count * FEWEST_TRIALS > trials || candidates[*count - 1].score > 4 * candidates[0].score))
        --*count;
    TRY(start_rung(s, rows));
    for (size_t i = 0; i < *count; i++) {
        if (is_lowest)
            TRY(scan_ridges(s, &candidates[i]));
        size_t share = (trials - size_min(s->trials, trials)) / (*count - i);
        TRY(tune(s, size_max(share, FEWEST_TRIALS), is_lowest ? 1 : 0.5, &candidates[i]));
    }
    rank(candidates, *count);
    return OPL_OK;
}

static opl_status prepare(search *s)
{
    const kernel_fitting *f = s->f;
    size_t rows = f->rows.count;
    bool sketches = f->kernel.inputs.shifts == 1 && f->outputs > SKETCH;
    s->columns = sketches ? SKETCH : f->outputs;
    s->kernel = sketches ? &s->sketched : &f->kernel;
    if (sketches)
        TRY(status_of_fast(fast_kernel_create(&f->kernel.inputs.layout,
                                              &(fast_code_layout){.channels = SKETCH}, &s->sketched)));
    ALLOCATE(s->picked, rows);
    ALLOCATE(s->weights, f->inputs + rows * (f->inputs + s->columns));
    ALLOCATE(s->tried, MOST_TRIALS + MOST_CANDIDATES * (RIDGES_SCANNED + FEWEST_TRIALS));
    s->points = s->weights + f->inputs;
    s->targets = s->points + rows * f->inputs;
    return OPL_OK;
}

opl_status kernel_search(kernel_fitting *f)
{
    RELEASED_BY(search_release) search s = {f};
    TRY(prepare(&s));
    candidate candidates[MOST_CANDIDATES];
    size_t count = first_candidates(f, candidates), rows = f->rows.count;
    int lowest = 0;
    while (rows >> (lowest + 1) >= KERNEL_FEWEST_ROWS &&
           affordable_trials(&s, rows >> lowest) < KERNEL_FIRST_TRIALS)
        lowest++;
    for (int rung = lowest; rung >= 0; rung--)
        TRY(climb(&s, rows >> rung, rung == lowest, candidates, &count));
    f->choice = candidates[0].choice;
    return OPL_OK;
}
