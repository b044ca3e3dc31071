#include "spectrum/complex_fft.h"
#include "spectrum/chunks.h"
#include "spectrum/costs.h"
#include "support/buffer.h"

/* Given several rows, FFTW puts one in each lane of its vectors. Past this length that spills its registers. */
enum { LONGEST_ACROSS_LANES = 64 };

static size_t bytes_of(const complex_fft *transform, size_t numbers)
{
    return numbers * 2 * transform->reals->size;
}

static fft_problem problem_of(const complex_fft *transform, int rank)
{
    return (fft_problem){
        .single = transform->reals->size == sizeof(float), .inverse = transform->inverse, .rank = rank};
}

static fast_status prepare_plain(fft_planning *planning, complex_fft *transform)
{
    if (transform->rank == 1 && transform->extents[0] <= LONGEST_ACROSS_LANES)
        transform->at_once = transform->count % FFTW_LANES == 0 ? FFTW_LANES : transform->count;
    fft_problem problem = problem_of(transform, transform->rank);
    problem.batch = (fftw_iodim64){(ptrdiff_t)transform->at_once, (ptrdiff_t)transform->from_pitch,
                                   (ptrdiff_t)transform->to_pitch};
    ptrdiff_t stride = 1;
    for (int a = transform->rank - 1; a >= 0; a--) {
        problem.axes[a] = (fftw_iodim64){(ptrdiff_t)transform->extents[a], stride, stride};
        stride *= problem.axes[a].n;
    }
    size_t numbers = transform->at_once * size_max(transform->from_pitch, transform->to_pitch);
    return fft_create(planning, &problem, bytes_of(transform, numbers), &transform->passes[0]);
}

/* FFTW's own plan for a matrix works down its columns in place, where a power of two makes them collide in the cache.
 * Here each pass reads columns and writes them as rows, and the matrix between the two is padded. */
static fast_status prepare_two_passes(fft_planning *planning, complex_fft *transform)
{
    ptrdiff_t rows = (ptrdiff_t)transform->extents[0], columns = (ptrdiff_t)transform->extents[1];
    ptrdiff_t pitch = (ptrdiff_t)padded_count((size_t)rows, bytes_of(transform, 1));
    transform->scratch_bytes = bytes_of(transform, (size_t)(columns * pitch));
    fft_problem first = problem_of(transform, 1), second = first;
    first.axes[0] = (fftw_iodim64){rows, columns, 1};
    first.batch = (fftw_iodim64){columns, 1, pitch};
    second.axes[0] = (fftw_iodim64){columns, pitch, 1};
    second.batch = (fftw_iodim64){rows, 1, columns};
    /* Going forward, only the kept modes of the first axis need the second pass. Going back, only those of the second
     * axis need the first. They lie in a band at each end, and FFTW wants the upper one aligned like the lower. */
    fft_problem *banded = transform->inverse ? &first : &second;
    ptrdiff_t upper = (banded->batch.n - (ptrdiff_t)transform->modes[transform->inverse] - 1) / 4 * 4;
    if (2 * upper >= banded->batch.n) {
        transform->upper_band = (size_t)upper;
        banded->batch.n -= upper;
    }
    fast_status status = fft_create(planning, &first, transform->scratch_bytes, &transform->passes[0]);
    return status == FAST_OK ? fft_create(planning, &second, transform->scratch_bytes, &transform->passes[1])
                             : status;
}

fast_status complex_fft_prepare(fft_planning *planning, complex_fft *transform)
{
    bool single = transform->reals->size == sizeof(float);
    size_t length = transform->extents[0];
    transform->at_once = 1;
    if (transform->rank == 2)
        return prepare_two_passes(planning, transform);
    if (transform->rank > 2 || fftw_cycles(length, single) <= chirp_cycles(length, single))
        return prepare_plain(planning, transform);
    fast_status status =
        chirp_create(planning, transform->reals, length, transform->inverse, &transform->chirp);
    transform->scratch_bytes = chirp_scratch_bytes(&transform->chirp);
    return status;
}

static void run_pass(const complex_fft *transform, int pass, char *from, char *to)
{
    const fft *plan = &transform->passes[pass];
    fft_run(plan, from, to);
    if (transform->upper_band && pass == !transform->inverse)
        fft_run(plan, from + bytes_of(transform, transform->upper_band),
                to + bytes_of(transform, transform->upper_band * (size_t)plan->problem.batch.os));
}

void complex_fft_run(const complex_fft *transform, size_t count, void *from, void *scratch, void *to)
{
    for (size_t i = 0; i < count; i += transform->at_once) {
        char *source = (char *)from + bytes_of(transform, i * transform->from_pitch);
        char *target = (char *)to + bytes_of(transform, i * transform->to_pitch);
        if (transform->chirp.length) {
            chirp_run(&transform->chirp, source, scratch, target);
        } else if (transform->passes[1].plan) {
            run_pass(transform, 0, source, scratch);
            run_pass(transform, 1, scratch, target);
        } else {
            fft_run(&transform->passes[0], source, target);
        }
    }
}

void complex_fft_release(complex_fft *transform)
{
    fft_release(&transform->passes[0]);
    fft_release(&transform->passes[1]);
    chirp_release(&transform->chirp);
}
