#include "spectrum/complex_fft.h"
#include "spectrum/costs.h"
#include "support/sizes.h"

/* Given several rows, FFTW puts one in each lane of its vectors. Past this length that spills its registers. */
enum { LONGEST_ACROSS_LANES = 64 };

fast_status complex_fft_prepare(fft_planning *planning, complex_fft *transform)
{
    bool single = transform->reals->size == sizeof(float);
    size_t length = transform->extents[0];
    transform->at_once = 1;
    if (transform->rank == 1 && length > 1 && chirp_cycles(length, single) < fftw_cycles(length, single)) {
        fast_status status =
            chirp_create(planning, transform->reals, length, transform->inverse, &transform->chirp);
        transform->scratch_bytes = chirp_scratch_bytes(&transform->chirp);
        return status;
    }
    if (transform->rank == 1 && length <= LONGEST_ACROSS_LANES)
        transform->at_once = transform->count;
    fft_problem problem = {.single = single,
                           .inverse = transform->inverse,
                           .rank = transform->rank,
                           .batch = {(ptrdiff_t)transform->at_once, (ptrdiff_t)transform->from_pitch,
                                     (ptrdiff_t)transform->to_pitch}};
    ptrdiff_t stride = 1;
    for (int a = transform->rank - 1; a >= 0; a--) {
        problem.axes[a] = (fftw_iodim64){(ptrdiff_t)transform->extents[a], stride, stride};
        stride *= problem.axes[a].n;
    }
    size_t numbers = transform->at_once * size_max(transform->from_pitch, transform->to_pitch);
    return fft_create(planning, &problem, numbers * 2 * transform->reals->size, &transform->plain);
}

void complex_fft_run(const complex_fft *transform, void *from, void *scratch, void *to)
{
    for (size_t i = 0; i < transform->count; i += transform->at_once) {
        char *source = (char *)from + i * transform->from_pitch * 2 * transform->reals->size;
        char *target = (char *)to + i * transform->to_pitch * 2 * transform->reals->size;
        if (transform->chirp.length)
            chirp_run(&transform->chirp, source, scratch, target);
        else
            fft_run(&transform->plain, source, target);
    }
}

void complex_fft_release(complex_fft *transform)
{
    fft_release(&transform->plain);
    chirp_release(&transform->chirp);
}
