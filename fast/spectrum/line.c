/* The first axis when it is the only one: a real FFT. The store is the half spectrum, then the points. */
#include "buffer.h"
#include "spectrum/plan.h"
#include <stdlib.h>
#include <string.h>

static size_t number_size(const spectrum_plan *plan)
{
    return 2 * plan->reals->size;
}

static void *points_in(const spectrum_plan *plan, void *store)
{
    return (char *)store + plan->store_pitch * plan->reals->size;
}

static fast_status prepare(spectrum_plan *plan)
{
    plan->store_pitch = padded_count(plan->rows + 2, plan->reals->size);
    plan->store_bytes = plan->store_pitch * number_size(plan);
    fft_problem problem = {.single = plan->grid.single,
                           .inverse = plan->inverse,
                           .measured = plan->measured,
                           .real = true,
                           .rank = 1,
                           .axes = {{(ptrdiff_t)plan->rows, 1, 1}},
                           .batch = {1, 0, 0}};
    void *store = buffer_create(plan->store_bytes, 1);
    if (!store)
        return FAST_NO_MEMORY;
    fast_status status = plan->inverse
                             ? fft_create(&problem, store, points_in(plan, store), &plan->first_fft)
                             : fft_create(&problem, points_in(plan, store), store, &plan->first_fft);
    free(store);
    return status;
}

static deviations analyse(const spectrum_plan *plan, const real_rows *field, double pivot, void *store)
{
    deviations total = plan->reals->center(field, pivot, points_in(plan, store), 0);
    fft_run(&plan->first_fft, points_in(plan, store), store);
    return total;
}

static void read_slabs(const spectrum_plan *plan, const void *store, size_t first, size_t count, void *slabs)
{
    memcpy(slabs, (const char *)store + first * number_size(plan), count * number_size(plan));
}

/* Adds mode k and its conjugate to whichever of their aliases the half spectrum holds. */
static void add_aliases(const spectrum_plan *plan, const void *number, size_t k, char *store)
{
    double re, im;
    plan->reals->split(number, 1, 1, &re, &im);
    double conjugate = -im;
    size_t alias = k % plan->rows, mirror = (plan->rows - alias) % plan->rows;
    if (2 * alias <= plan->rows)
        plan->reals->join(&re, &im, 1, store + alias * number_size(plan));
    if (2 * mirror <= plan->rows)
        plan->reals->join(&re, &conjugate, 1, store + mirror * number_size(plan));
}

static void write_slabs(const spectrum_plan *plan, const void *slabs, size_t first, size_t count, void *store)
{
    size_t size = number_size(plan), below_nyquist = (plan->rows + 1) / 2;
    if (first == 0) {
        size_t filled = least(plan->chunks.slabs, below_nyquist);
        memset((char *)store + filled * size, 0, (plan->rows / 2 + 1 - filled) * size);
    }
    size_t plain = first < below_nyquist ? least(count, below_nyquist - first) : 0;
    if (plain > 0)
        memcpy((char *)store + first * size, slabs, plain * size);
    if (first == 0) {
        memset(store, 0, size);
        add_aliases(plan, slabs, 0, store);
    }
    for (size_t i = plain; i < count; i++)
        add_aliases(plan, (const char *)slabs + i * size, first + i, store);
}

static void synthesise(const spectrum_plan *plan, void *store, double mean, const real_rows *field)
{
    fft_run(&plan->first_fft, store, points_in(plan, store));
    plan->reals->uncenter(points_in(plan, store), 0, mean, field);
}

const first_axis_method first_axis_line = {prepare, analyse, read_slabs, write_slabs, synthesise};
