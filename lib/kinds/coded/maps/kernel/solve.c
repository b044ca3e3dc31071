/* The solve with every row as a centre, and what the search shares with the solves. */
#include "backend/operations.h"
#include "kinds/coded/maps/kernel/fitting.h"
#include <float.h>
#include <math.h>
#include <string.h>

/* A whole power of ten. */
double kernel_least_ridge(const kernel_fitting *f, size_t rows)
{
    return pow(10, round(log10(DBL_EPSILON * (double)(rows + 16) * (double)f->kernel.inputs.shifts)));
}

double kernel_score(size_t rows, size_t size, const double *misses, const double *scales)
{
    double sum = 0;
    for (size_t r = 0; r < rows; r++) {
        double square = 0;
        for (size_t o = 0; o < size; o++) {
            double miss = misses[r * size + o] * (scales ? scales[o] : 1);
            square += miss * miss;
        }
        sum += sqrt(square);
    }
    return sum / (double)rows;
}

opl_status kernel_raise_ridge(kernel_fitting *f)
{
    if (f->options->ridge > 0 || f->choice.ridge > 1)
        return failure(
            OPL_ERROR_NUMERIC,
            "%s: with a ridge of %g the kernel's equations are singular to rounding; give a larger "
            "--ridge, or none",
            f->codes->pairs->input.source->name, f->choice.ridge);
    f->choice.ridge *= 10;
    return OPL_OK;
}

opl_status kernel_report_error(kernel_fitting *f, const predicted_codes *predicted, size_t groups, int factor)
{
    json_auto_t *report = json_object();
    TRY(json_put(report, "groups", json_integer((json_int_t)groups)));
    if (factor != NO_FACTOR)
        TRY(json_put(report, "sharing",
                     factor == FIELD_FACTOR ? json_string("input") : json_sprintf("parameter %d", factor)));
    TRY(codes_report_errors(f->codes, predicted, report));
    /* Errors that differ by rounding alone must not let it decide. */
    const json_t *so_far = json_object_get(f->held_out, "mse");
    if (so_far && KERNEL_GAIN * json_number_at(report, "mse") <= json_number_value(so_far))
        return OPL_OK;
    json_object_clear(f->held_out);
    return json_object_update(f->held_out, report) == 0 ? OPL_OK : out_of_memory();
}

static opl_status solve_partition(kernel_fitting *f, fast_exact *solver, const kernel_problems *problems,
                                  size_t p, bool *definite)
{
    const kernel_rows *rows = &f->rows;
    fast_kernel_settings settings = kernel_settings_of(&f->choice);
    *definite = fast_exact_solve(solver, &problems->each[p], &settings);
    if (!*definite) {
        json_object_clear(f->held_out);
        return kernel_raise_ridge(f);
    }
    double *predictions = solver->misses;
    for (size_t i = 0; i < rows->count * f->outputs; i++)
        predictions[i] = rows->outputs[i] - solver->misses[i] + f->mean[i % f->outputs];
    predicted_codes predicted = {rows->samples, rows->numbers, predictions, rows->copies * f->outputs};
    return kernel_report_error(f, &predicted, problems->each[p].groups, f->partitions.factors[p]);
}

opl_status kernel_solve_rows(kernel_fitting *f, bool keeps)
{
    const kernel_rows *rows = &f->rows;
    AUTO_FREE double *points = NULL;
    RELEASED_BY(kernel_problems_release) kernel_problems problems = {0};
    RELEASED_BY(fast_exact_release) fast_exact solver = {0};
    ALLOCATE(points, rows->count * f->inputs);
    kernel_metric_points(&f->metric, f->weights, rows->count, rows->inputs, points);
    TRY(kernel_problems_make(&f->partitions, rows, NULL,
                             (fast_kernel_problem){rows->count, points, rows->outputs}, &problems));
    TRY(status_of_fast(
        fast_exact_create(&f->kernel, rows->count, problems.longest_group, f->options->threads, &solver)));
    for (size_t p = 0; p < f->partitions.count;) {
        bool definite;
        TRY(solve_partition(f, &solver, &problems, p, &definite));
        p = definite ? p + 1 : 0;
    }
    if (keeps) {
        memcpy(f->centres, points, rows->count * f->inputs * sizeof(double));
        memcpy(f->coefficients, solver.coefficients, rows->count * f->outputs * sizeof(double));
        memcpy(f->bias, solver.bias, f->outputs * sizeof(double));
    }
    return OPL_OK;
}
