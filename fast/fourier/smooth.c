/* A window is a box, so its sums separate. Each axis in turn multiplies the monomials so far by the powers of its own
 * offset, a run of positions at a time. After the last axis, a position has all the sums of one window. */
#include "fourier/smooth.h"
#include "simd/modes/kernels.h"
#include "support/blas_threads.h"
#include "support/buffer.h"
#include <stdlib.h>
#include <string.h>

enum { MOST_MONOMIALS = 70, MODES_PER_THREAD = 512, NARROW_RUN = 16 };

/* The monomials of degree up to 4 in the offsets on the first few axes. */
typedef struct {
    size_t count;
    int degrees[MOST_MONOMIALS];
    int codes[MOST_MONOMIALS]; /* the exponents as digits, so that a product's code is a sum */
} monomials;

typedef struct {
    const fast_windows *windows;
    fast_window_form form;
    monomials before[FAST_MAX_AXES + 1]; /* [a]: on the axes before a */
    size_t widths[FAST_MAX_AXES];        /* [a]: the reals in the lists at one position of axis a */
    double *lists;                       /* of the smoothed modes, the negative ones too, from first_row on */
    double *mean_list;                   /* the mean mode's, which is zero in `lists` */
    ptrdiff_t first_row;                 /* the first position on axis 0 that a window reaches */
    const mode_kernels *kernels;
    const fast_moments *moments;
    fast_solution *solution;
    const fast_window_record *record;
} smoothing;

typedef struct {
    const smoothing *job;
    double *sums[FAST_MAX_AXES]; /* [position in the run][monomial][width] */
    void *scratch;               /* for the kernels */
    fast_window_work *work;
} worker;

/* A mode's index in the box of smoothed modes, and its entry in the statistics, which is negative for a mirrored one.
 * Both grow an axis at a time. */
typedef struct {
    ptrdiff_t index, entry;
} place;

static ptrdiff_t length_of(const fast_windows *windows, int axis)
{
    return 2 * (ptrdiff_t)windows->smoothed[axis] + 1;
}

/* Narrow windows on the last axis go in longer runs, which fill vectors. */
static ptrdiff_t run_length(const fast_windows *windows, int axis)
{
    return axis + 1 == windows->axes && windows->reach[axis] <= FAST_NARROW_REACH ? NARROW_RUN
                                                                                  : windows->reach[axis];
}

static double *list_of(const smoothing *job, place at)
{
    return job->lists +
           ((size_t)at.index * job->widths[job->windows->axes - 1] - (size_t)job->first_row * job->widths[0]);
}

static place place_along(const fast_windows *windows, place so_far, int axis, ptrdiff_t position)
{
    return (place){so_far.index * length_of(windows, axis) + position,
                   so_far.entry * (2 * (ptrdiff_t)windows->modes[axis] + 1) + position -
                       windows->smoothed[axis]};
}

static void list_monomials(smoothing *job)
{
    job->before[0].count = 1;
    for (int a = 0; a < job->windows->axes; a++) {
        const monomials *from = &job->before[a];
        monomials *to = &job->before[a + 1];
        for (size_t m = 0; m < from->count; m++)
            for (int e = 0; from->degrees[m] + e <= FAST_MOST_POWER; e++) {
                to->degrees[to->count] = from->degrees[m] + e;
                to->codes[to->count++] = from->codes[m] * (FAST_MOST_POWER + 1) + e;
            }
    }
}

static void list_products(const monomials *all, fast_window_form *form)
{
    int codes[FAST_MOST_TERMS] = {0};
    for (size_t m = 0; m < all->count; m++)
        if (all->degrees[m] <= 2)
            codes[form->terms++] = all->codes[m];
    for (size_t s = 0; s < form->terms; s++)
        for (size_t t = 0; t < form->terms; t++)
            for (size_t m = 0; m < all->count; m++)
                if (all->codes[m] == codes[s] + codes[t])
                    form->product[s][t] = m;
}

/* The sum of channel i times the conjugate of input j: about zero if there is a `mean`, else as it is stored. */
static inline double complex sum_of(const fast_moments *m, const double complex *mean, size_t i, size_t j,
                                    double complex stored)
{
    return mean ? stored + (double)m->samples * (mean[i] * conj(mean[j])) : stored;
}

static void drop_channel(double *list, size_t p, size_t q, size_t j)
{
    for (size_t k = 0; k < p; k++)
        list[j * p + k] = list[k * p + j] = 0;
    for (size_t o = 0; o < q; o++)
        list[p * p + 2 * (o * p + j)] = list[p * p + 2 * (o * p + j) + 1] = 0;
}

static void fill_list(const fast_moments *m, const fast_solve_settings *settings, ptrdiff_t entry,
                      double *list)
{
    size_t p = (size_t)m->p, q = (size_t)m->q, h = (size_t)labs(entry);
    const double complex *mean = m->centered && !settings->bias ? m->mean + h * (p + q) : NULL;
    double *cross = list + p * p, *thresholds = list + fast_list_thresholds(p, q), *power = thresholds + p;
    double sign = entry < 0 ? -1 : 1;
    memset(list + fast_list_length(p, q) - FAST_COLUMN_GROUP, 0, FAST_COLUMN_GROUP * sizeof *list);
    for (size_t i = 0; i < p; i++)
        for (size_t j = 0; j <= i; j++) {
            double complex sum = sum_of(m, mean, i, j, m->gram[(h * p + i) * p + j]);
            list[j * p + i] = sign * cimag(sum);
            list[i * p + j] = creal(sum);
        }
    for (size_t o = 0; o < q; o++) {
        for (size_t j = 0; j < p; j++) {
            double complex sum = sum_of(m, mean, p + o, j, m->cross[(h * q + o) * p + j]);
            *cross++ = creal(sum);
            *cross++ = sign * cimag(sum);
        }
        power[o] = creal(sum_of(m, mean, p + o, p + o, m->power[h * q + o]));
    }
    for (size_t j = 0; j < p; j++) {
        double threshold = settings->thresholds[(h ? p : 0) + j];
        if (list[j * p + j] > threshold) {
            list[j * p + j] += (double)m->samples * settings->ridge;
            thresholds[j] = threshold;
        } else {
            thresholds[j] = 0;
            drop_channel(list, p, q, j);
        }
    }
}

static void fill_lists(const smoothing *job, const fast_solve_settings *settings, int axis, place at)
{
    for (ptrdiff_t position = axis ? 0 : job->first_row; position < length_of(job->windows, axis);
         position++) {
        place next = place_along(job->windows, at, axis, position);
        if (axis + 1 < job->windows->axes) {
            fill_lists(job, settings, axis + 1, next);
            continue;
        }
        if (next.entry == 0)
            memset(list_of(job, next), 0, job->widths[axis] * sizeof(double));
        fill_list(job->moments, settings, next.entry, next.entry ? list_of(job, next) : job->mean_list);
    }
}

static const double *own_list(const smoothing *job, place at)
{
    return at.entry ? list_of(job, at) : job->mean_list;
}

/* At an offset of zero only the first monomial counts. */
static void settle_own_share(const smoothing *job, place at, double *restrict window)
{
    const double *restrict own = own_list(job, at);
    double sign = at.entry ? -1 : 1;
    size_t length = at.entry == 0 || job->windows->without_own ? job->widths[job->windows->axes - 1] : 0;
#pragma omp simd
    for (size_t i = 0; i < length; i++)
        window[i] += sign * own[i];
}

static fast_status finish_mode(const worker *w, place at, const double *window, bool fitted)
{
    const smoothing *job = w->job;
    size_t h = (size_t)at.entry, p = job->form.p, size = job->form.q * p;
    const double *own = own_list(job, at);
    double complex *multiplier = job->solution->multiplier + h * size;
    for (size_t j = 0; j < p; j++)
        fitted &= own[j * p + j] != 0;
    fast_status status = fitted ? FAST_OK : fast_window_fit(w->work, window, own, multiplier);
    for (size_t e = 0; h == 0 && e < size; e++)
        multiplier[e] = creal(multiplier[e]);
    if (job->solution->bias)
        fast_recover_bias(job->moments, h, multiplier, job->solution->bias + h * job->form.q);
    if (job->record)
        fast_window_describe(w->work, window, h, job->record);
    return status;
}

/* `count` modes along the last axis, from `at` on. A record needs fast_window_fit's own factors. */
static fast_status fit_modes(const worker *w, place at, size_t count, double *windows, size_t stride)
{
    const smoothing *job = w->job;
    bool fitted[NARROW_RUN] = {0};
    for (ptrdiff_t i = 0; i < (ptrdiff_t)count; i++)
        settle_own_share(job, (place){at.index + i, at.entry + i}, windows + (size_t)i * stride);
    if (!job->record)
        job->kernels->fit_windows(&job->form, windows, stride, count, w->scratch,
                                  job->solution->multiplier + (size_t)at.entry * job->form.q * job->form.p,
                                  fitted);
    fast_status status = FAST_OK;
    for (size_t i = 0; i < count && status == FAST_OK; i++, at.index++, at.entry++)
        status = finish_mode(w, at, windows + i * stride, fitted[i]);
    return status;
}

/* On the last axis, only the gram is needed to degree 4. The cross is to degree 2, and the rest to degree 0. */
static void sum_line(const smoothing *job, int axis, fast_line line, fast_window_run run, int degree)
{
    size_t p = job->form.p, done = 0;
    size_t ends[] = {axis + 1 < job->windows->axes ? line.width : p * p, fast_list_thresholds(p, job->form.q),
                     line.width};
    for (int part = 0, most = FAST_MOST_POWER - degree; part < 3 && most >= 0; part++, most -= 2) {
        run.most_power = most;
        run.columns = size_max(round_up(ends[part], FAST_COLUMN_GROUP), done) - done;
        if (run.columns)
            job->kernels->window_sums(&line, &run);
        line.items += run.columns;
        run.sums += run.columns;
        done += run.columns;
    }
}

/* `lines` has a line along the axis for each monomial before it. Fits the modes of the run that starts at `first`. */
static fast_status fit_run(const worker *w, int axis, const double *lines, ptrdiff_t first, place at)
{
    const smoothing *job = w->job;
    const fast_windows *windows = job->windows;
    ptrdiff_t skipped = axis ? 0 : job->first_row;
    fast_line line = {lines, length_of(windows, axis) - skipped, windows->reach[axis], job->widths[axis]};
    size_t stride = job->before[axis + 1].count * line.width;
    size_t count = size_min((size_t)(length_of(windows, axis) - first), (size_t)run_length(windows, axis));
    fast_window_run run = {first - skipped, (ptrdiff_t)count, .sums = w->sums[axis], .stride = stride};
    for (size_t m = 0; m < job->before[axis].count; m++) {
        int degree = job->before[axis].degrees[m];
        sum_line(job, axis, line, run, degree);
        line.items += (size_t)line.length * line.width;
        run.sums += (size_t)(FAST_MOST_POWER + 1 - degree) * line.width;
    }
    fast_status status = FAST_OK;
    bool last = axis + 1 == windows->axes;
    for (size_t i = 0; i < count && status == FAST_OK; i += last ? NARROW_RUN : 1) {
        place next = place_along(windows, at, axis, first + (ptrdiff_t)i);
        double *sums = w->sums[axis] + i * stride;
        if (last) {
            status = fit_modes(w, next, size_min(NARROW_RUN, count - i), sums, stride);
            continue;
        }
        /* While every frequency so far is zero, the negative ones are mirrors. */
        for (ptrdiff_t start = next.entry ? 0 : windows->smoothed[axis + 1];
             start < length_of(windows, axis + 1) && status == FAST_OK;
             start += run_length(windows, axis + 1))
            status = fit_run(w, axis + 1, sums, start, next);
    }
    return status;
}

/* It is safe to release even if this fails. */
static fast_status worker_prepare(worker *w)
{
    const smoothing *job = w->job;
    w->work = fast_window_work_create(&job->form);
    w->scratch = buffer_create(job->kernels->window_bytes(&job->form), 1);
    bool whole = w->work && w->scratch;
    for (int a = 0; a < job->windows->axes; a++) {
        size_t run = size_min((size_t)run_length(job->windows, a), (size_t)length_of(job->windows, a));
        w->sums[a] = buffer_create(run * job->before[a + 1].count, job->widths[a] * sizeof(double));
        whole = whole && w->sums[a];
    }
    return whole ? FAST_OK : FAST_NO_MEMORY;
}

static void worker_release(worker *w)
{
    for (int a = 0; a < FAST_MAX_AXES; a++)
        free(w->sums[a]);
    free(w->scratch);
    fast_window_work_free(w->work);
}

/* The runs depend only on the reach, so the threads change no sum. */
static fast_status fit_runs(const smoothing *job, size_t threads)
{
    ptrdiff_t middle = job->windows->smoothed[0], length = run_length(job->windows, 0),
              runs = middle / length + 1;
    int worst = FAST_OK;
    fast_blas_serial_begin();
#pragma omp parallel num_threads(fast_blas_threads(size_min(threads, (size_t)runs))) reduction(max : worst)
    {
        worker w = {job};
        fast_status status = worker_prepare(&w);
#pragma omp for schedule(guided)
        for (ptrdiff_t run = 0; run < runs; run++)
            if (status == FAST_OK)
                status = fit_run(&w, 0, job->lists, middle + run * length, (place){0});
        worker_release(&w);
        worst = (int)status;
    }
    fast_blas_serial_end();
    return (fast_status)worst;
}

fast_status fast_smooth(const fast_moments *moments, const fast_solve_settings *settings,
                        const fast_windows *windows, int threads, fast_solution *solution,
                        const fast_window_record *record)
{
    smoothing job = {
        windows,
        {(size_t)moments->p, (size_t)moments->q, .bound = settings->bound},
        .first_row = windows->smoothed[0] > windows->reach[0] ? windows->smoothed[0] - windows->reach[0] : 0,
        .kernels = kernels_chosen()->modes,
        .moments = moments,
        .solution = solution,
        .record = record};
    list_monomials(&job);
    list_products(&job.before[windows->axes], &job.form);
    size_t length = fast_list_length(job.form.p, job.form.q), numbers = length;
    for (int a = windows->axes - 1; a >= 0; a--) {
        job.widths[a] = numbers;
        numbers *= (size_t)(length_of(windows, a) - (a ? 0 : job.first_row));
    }
    /* Before the threads start, since reserving waits for other callers of BLAS. */
    fast_status status = fast_blas_reserve();
    if (status != FAST_OK)
        return status;
    job.lists = buffer_create(numbers + length, sizeof *job.lists);
    if (!job.lists)
        return FAST_NO_MEMORY;
    job.mean_list = job.lists + numbers;
    fill_lists(&job, settings, 0, (place){0});
    status = fit_runs(&job, size_min((size_t)threads, moments->modes / MODES_PER_THREAD));
    free(job.lists);
    return status;
}
