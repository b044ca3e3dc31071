/* The whole first axis by FFTW. Two adjacent real columns are read as one complex column, which takes no
 * shuffling and suits FFTW's vector code. The store has a row for each mode, -k being row N - k. */
#include "buffer.h"
#include "spectrum/plan.h"
#include <stdlib.h>
#include <string.h>

static size_t pair_count(const spectrum_plan *plan)
{
    return divide_up(plan->columns, 2);
}

static size_t row_bytes(const spectrum_plan *plan)
{
    return plan->store_pitch * plan->reals->size;
}

static size_t row_offset(const spectrum_plan *plan, size_t k)
{
    return k % plan->rows * row_bytes(plan);
}

static size_t mirror_offset(const spectrum_plan *plan, size_t k)
{
    return row_offset(plan, plan->rows - k % plan->rows);
}

static fast_status prepare(spectrum_plan *plan)
{
    plan->store_pitch = padded_count(plan->columns, plan->reals->size);
    plan->store_bytes = plan->rows * row_bytes(plan);
    ptrdiff_t pitch = (ptrdiff_t)plan->store_pitch / 2;
    fft_problem problem = {.single = plan->grid.single,
                           .inverse = plan->inverse,
                           .measured = plan->measured,
                           .rank = 1,
                           .axes = {{(ptrdiff_t)plan->rows, pitch, pitch}},
                           .batch = {(ptrdiff_t)pair_count(plan), 1, 1}};
    void *store = buffer_create(plan->store_bytes, 1);
    fast_status status = store ? fft_create(&problem, store, store, &plan->first_fft) : FAST_NO_MEMORY;
    free(store);
    return status;
}

static deviations analyse(const spectrum_plan *plan, const real_rows *field, double pivot, void *store)
{
    size_t size = plan->reals->size;
    deviations total = plan->reals->center(field, pivot, store, plan->store_pitch);
    for (size_t j = 0; plan->columns % 2 == 1 && j < plan->rows; j++)
        memset((char *)store + j * row_bytes(plan) + plan->columns * size, 0, size);
    fft_run(&plan->first_fft, store, store);
    return total;
}

static void read_slabs(const spectrum_plan *plan, const void *store, size_t first, size_t count, void *slabs)
{
    const char *rows = store;
    char *slab = slabs;
    for (size_t k = first; k < first + count; k++, slab += plan->slab_pitch * 2 * plan->reals->size)
        plan->reals->unpair(rows + row_offset(plan, k), rows + mirror_offset(plan, k), pair_count(plan),
                            slab);
}

static void write_slabs(const spectrum_plan *plan, const void *slabs, size_t first, size_t count, void *store)
{
    const char *slab = slabs;
    for (size_t k = first; k < first + count; k++, slab += plan->slab_pitch * 2 * plan->reals->size) {
        char *row = (char *)store + row_offset(plan, k), *mirror = (char *)store + mirror_offset(plan, k);
        if (2 * k <= plan->rows) {
            memset(row, 0, row_bytes(plan));
            memset(mirror, 0, row_bytes(plan));
        }
        plan->reals->pair(slab, pair_count(plan), row, mirror);
    }
}

static void synthesise(const spectrum_plan *plan, void *store, double mean, const real_rows *field)
{
    size_t slabs = plan->chunks.slabs;
    if (2 * slabs <= plan->rows)
        memset((char *)store + row_offset(plan, slabs), 0, (plan->rows + 1 - 2 * slabs) * row_bytes(plan));
    fft_run(&plan->first_fft, store, store);
    plan->reals->uncenter(store, plan->store_pitch, mean, field);
}

const first_axis_method first_axis_paired = {prepare, analyse, read_slabs, write_slabs, synthesise};
