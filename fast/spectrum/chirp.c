#include "spectrum/chirp.h"
#include "spectrum/direct.h"
#include "support/buffer.h"
#include <stdlib.h>
#include <string.h>

/* FFTW's estimated plans are best for a power of two, or five times one. The chirp is even, so its two ends may share a
 * place. */
size_t chirp_padded_length(size_t length)
{
    size_t needed = 2 * length - 2, power = 8;
    while (power < needed)
        power *= 2;
    return power / 8 * 5 >= needed ? power / 8 * 5 : power;
}

static size_t bytes_of(const chirp_plan *plan, size_t numbers)
{
    return numbers * 2 * plan->reals->size;
}

static size_t half_scratch(const chirp_plan *plan)
{
    return padded_count(bytes_of(plan, plan->padded), 1);
}

size_t chirp_scratch_bytes(const chirp_plan *plan)
{
    return 2 * half_scratch(plan);
}

static void store_number(const chirp_plan *plan, void *numbers, size_t j, double complex value)
{
    store_real(numbers, plan->reals->size == sizeof(float), 2 * (ptrdiff_t)j, creal(value));
    store_real(numbers, plan->reals->size == sizeof(float), 2 * (ptrdiff_t)j + 1, cimag(value));
}

static void fill_tables(chirp_plan *plan, bool inverse, void *zeros)
{
    for (size_t j = 0; j < plan->length; j++) {
        double complex wave = direct_wave(j * j, 2 * plan->length), chirp = inverse ? conj(wave) : wave;
        store_number(plan, plan->chirp, j, chirp);
        store_number(plan, zeros, j, conj(chirp) / (double)plan->padded);
        store_number(plan, zeros, (plan->padded - j) % plan->padded, conj(chirp) / (double)plan->padded);
    }
    fft_run(&plan->forward, zeros, plan->filter);
}

fast_status chirp_create(fft_planning *planning, const real_kernels *reals, size_t length, bool inverse,
                         chirp_plan *plan)
{
    *plan = (chirp_plan){reals, length, chirp_padded_length(length)};
    size_t bytes = bytes_of(plan, plan->padded);
    fft_problem problem = {.single = reals->size == sizeof(float),
                           .rank = 1,
                           .axes = {{(ptrdiff_t)plan->padded, 1, 1}},
                           .batch = {1, 0, 0}};
    fast_status status = fft_create(planning, &problem, bytes, &plan->forward);
    problem.inverse = true;
    if (status == FAST_OK)
        status = fft_create(planning, &problem, bytes, &plan->backward);
    plan->chirp = buffer_create(bytes_of(plan, length), 1);
    plan->filter = buffer_create(bytes, 1);
    void *zeros = buffer_zeroed(bytes, 1);
    if (!plan->chirp || !plan->filter || !zeros)
        status = FAST_NO_MEMORY;
    if (status == FAST_OK)
        fill_tables(plan, inverse, zeros);
    free(zeros);
    return status;
}

void chirp_run(const chirp_plan *plan, const void *from, void *scratch, void *to)
{
    char *points = scratch, *modes = points + half_scratch(plan);
    plan->reals->multiply_numbers(from, plan->chirp, plan->length, points);
    memset(points + bytes_of(plan, plan->length), 0, bytes_of(plan, plan->padded - plan->length));
    fft_run(&plan->forward, points, modes);
    plan->reals->multiply_numbers(modes, plan->filter, plan->padded, modes);
    fft_run(&plan->backward, modes, points);
    plan->reals->multiply_numbers(points, plan->chirp, plan->length, to);
}

void chirp_release(chirp_plan *plan)
{
    fft_release(&plan->forward);
    fft_release(&plan->backward);
    free(plan->chirp);
    free(plan->filter);
}
