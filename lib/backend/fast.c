/* The two backends, and the fast one's operations in the library's terms. */
#include "backend/operations.h"
#include "oplearn/files.h"
#include "support/memory.h"
#include <math.h>

opl_status status_of_fast(fast_status status)
{
    switch (status) {
    case FAST_OK:
        return OPL_OK;
    case FAST_NO_MEMORY:
        return out_of_memory();
    case FAST_NO_BLAS_MEMORY:
        return failure(OPL_ERROR_MEMORY,
                       "out of memory for the 128 MB that OpenBLAS works in; raise the limit "
                       "on memory (ulimit -v and -d)");
    case FAST_NOT_FINITE:
        return failure(OPL_ERROR_DATA, "a field holds a value that is not finite, or is too large to square");
    case FAST_BAD_WISDOM:
        return failure(OPL_ERROR_FILE, "the --wisdom file holds something other than FFTW's wisdom, or "
                                       "cannot be read or written; name a new file in a writable folder");
    case FAST_UNLIKE_SIZES:
        return failure(OPL_ERROR_NUMERIC,
                       "the input channels are too unlike in size for this --ridge or --bound, or the bound "
                       "is too small for the data; rescale the channels");
    case FAST_BOUND_TOO_SMALL:
        return failure(OPL_ERROR_NUMERIC,
                       "--bound is so small for data of this size that the penalty which meets it "
                       "overflows; raise the bound, or rescale the data");
    case FAST_NO_CONVERGENCE:
        break;
    }
    return failure(OPL_ERROR_NUMERIC,
                   "a matrix solve did not converge; rescale the channels or add a --ridge");
}

static opl_status status_of_planning(fast_status status, const opl_options *options)
{
    opl_status result = status_of_fast(status);
    return status == FAST_BAD_WISDOM ? failure(result, "%s: %s", options->wisdom, opl_last_error()) : result;
}

static bool save_wisdom(const char *path, const void *bytes, size_t size)
{
    return opl_file_replace(path, bytes, size) == OPL_OK;
}

static fast_effort effort_of(const opl_options *options)
{
    return (fast_effort){.threads = options->threads,
                         .wisdom = options->wisdom,
                         .save_wisdom = save_wisdom,
                         .scratch_predictions = options->scratch_predictions != 0};
}

static opl_status transform_create(const fast_grid *grid, const int *modes, const opl_options *options,
                                   void **transform)
{
    fast_effort effort = effort_of(options);
    fast_transform *made = NULL;
    TRY(status_of_planning(fast_transform_create(grid, modes, &effort, &made), options));
    *transform = made;
    return OPL_OK;
}

static opl_status transform_run(void *transform, const fast_fields *fields, double complex *coefficients,
                                double *energies)
{
    return status_of_fast(fast_transform_run(transform, fields, coefficients, energies));
}

static void transform_free(void *transform)
{
    fast_transform_free(transform);
}

static opl_status sums_create(const fast_grid *input, const fast_grid *output, const int *modes,
                              bool centered, const opl_options *options, void **sums)
{
    fast_effort effort = effort_of(options);
    fast_sums *made = NULL;
    TRY(status_of_planning(fast_sums_create(input, output, modes, centered, &effort, &made), options));
    *sums = made;
    return OPL_OK;
}

static opl_status sums_add(void *sums, const fast_fields *inputs, const fast_fields *outputs)
{
    return status_of_fast(fast_sums_add(sums, inputs, outputs));
}

static void sums_take(void *sums, fast_moments *moments)
{
    fast_sums_take(sums, moments);
}

static void sums_free(void *sums)
{
    fast_sums_free(sums);
}

opl_status nested_sums_create(const fast_grid *input, const fast_grid *output,
                              const fast_nested_level *levels, int count, const opl_options *options,
                              fast_nested **nested)
{
    fast_effort effort = effort_of(options);
    return status_of_planning(fast_nested_create(input, output, levels, count, &effort, nested), options);
}

void fourier_thresholds(const fast_moments *moments, const solve_request *request, double *thresholds)
{
    double stored = request->roundoff, transform = fmin(stored, 0x1p-24);
    for (int row = 0; row < 2; row++)
        for (int j = 0; j < moments->p; j++) {
            double energy = moments->energy[j], spread = row == 0 ? energy : moments->variance[j];
            double noise =
                transform * transform * spread + stored * stored * energy / (double)request->points;
            thresholds[row * moments->p + j] =
                request->rcond > 0 ? request->rcond * request->rcond * energy : 256 * noise;
        }
}

static fast_solve_settings settings_of(const fast_moments *moments, const solve_request *request,
                                       double *thresholds)
{
    fourier_thresholds(moments, request, thresholds);
    return (fast_solve_settings){
        .bias = request->bias, .bound = request->bound, .ridge = request->ridge, .thresholds = thresholds};
}

static opl_status solve(const fast_moments *moments, const solve_request *request, fast_solution *solution)
{
    AUTO_FREE double *thresholds = NULL;
    ALLOCATE(thresholds, 2 * (size_t)moments->p);
    fast_solve_settings settings = settings_of(moments, request, thresholds);
    return status_of_fast(fast_solve(moments, &settings, solution));
}

static opl_status smooth(const fast_moments *moments, const solve_request *request,
                         const fast_windows *windows, int threads, fast_solution *solution,
                         const fast_window_record *record)
{
    AUTO_FREE double *thresholds = NULL;
    ALLOCATE(thresholds, 2 * (size_t)moments->p);
    fast_solve_settings settings = settings_of(moments, request, thresholds);
    return status_of_fast(fast_smooth(moments, &settings, windows, threads, solution, record));
}

static opl_status predictor_create(const fast_grid *input, const fast_grid *output, const int *modes,
                                   const double complex *multiplier, const double complex *bias,
                                   const opl_options *options, void **predictor)
{
    fast_effort effort = effort_of(options);
    fast_predictor *made = NULL;
    TRY(status_of_planning(fast_predictor_create(input, output, modes, multiplier, bias, &effort, &made),
                           options));
    *predictor = made;
    return OPL_OK;
}

static opl_status predictor_run(void *predictor, const fast_fields *inputs, const fast_fields *predictions)
{
    return status_of_fast(fast_predictor_run(predictor, inputs, predictions));
}

static bool predictor_stayed_small(const void *predictor)
{
    return fast_predictor_stayed_small(predictor);
}

static void predictor_free(void *predictor)
{
    fast_predictor_free(predictor);
}

static const transform_operations transforms = {transform_create, transform_run, transform_free};
static const sums_operations sums = {sums_create, sums_add, sums_take, sums_free, fast_moments_merge};
static const predictor_operations predictors = {predictor_create, predictor_run, predictor_free,
                                                predictor_stayed_small};
const fourier_backend fourier_fast_backend = {&transforms, &sums, solve, &predictors, smooth};
