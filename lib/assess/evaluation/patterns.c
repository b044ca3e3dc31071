#include "assess/evaluation/patterns.h"
#include "data/periodicity.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ROWS = 512 };

static opl_status open_numbers(error_patterns *p, opl_evaluation *result)
{
    p->thinning = divide_up(p->samples, MOST_ROWS);
    opl_view shape = table_of(divide_up(p->samples, p->thinning), (size_t)p->shape->channels);
    p->truths = evaluation_add_array(result, shape, "truths");
    p->predictions = evaluation_add_array(result, shape, "predictions");
    return p->truths && p->predictions ? OPL_OK : OPL_ERROR_MEMORY;
}

static opl_status open_spectra(error_patterns *p, const evaluation_job *job)
{
    bool periodic[OPL_MAX_AXES];
    opl_options alone = *job->options;
    alone.team = NULL;
    TRY(periodic_axes_find(job->pairs, &job->pairs->output, &alone, periodic));
    TRY(shells_open(&p->transform, p->shape, periodic));
    opl_view shape = table_of((size_t)p->shape->channels, p->transform.count);
    p->truth_spectrum = evaluation_add_array(job->result, shape, "truth_spectrum");
    p->error_spectrum = evaluation_add_array(job->result, shape, "error_spectrum");
    return p->truth_spectrum && p->error_spectrum ? OPL_OK : OPL_ERROR_MEMORY;
}

opl_status patterns_open(error_patterns *p, const evaluation_job *job)
{
    p->shape = &job->pairs->output.shape;
    p->samples = job->pairs->count;
    if (p->shape->axes == 0)
        return open_numbers(p, job->result);
    ALLOCATE(p->error, shape_values(p->shape));
    p->rms_error = evaluation_add_array(job->result, field_dense(p->shape, OPL_FLOAT64, NULL), "rms_error");
    if (!p->rms_error)
        return OPL_ERROR_MEMORY;
    return p->shape->is_mesh ? OPL_OK : open_spectra(p, job);
}

void patterns_release(error_patterns *p)
{
    shells_release(&p->transform);
    free(p->error);
}

void patterns_add(error_patterns *p, size_t sample, const double *predicted, const double *truth)
{
    size_t values = shape_values(p->shape), points = shape_points(p->shape);
    double weight = 1 / (double)p->samples;
    if (p->truths && sample % p->thinning == 0) {
        memcpy(p->truths + sample / p->thinning * values, truth, values * sizeof *truth);
        memcpy(p->predictions + sample / p->thinning * values, predicted, values * sizeof *predicted);
    }
    for (size_t k = 0; p->rms_error && k < values; k++) {
        p->error[k] = predicted[k] - truth[k];
        p->rms_error[k] += weight * p->error[k] * p->error[k];
    }
    for (size_t c = 0; p->truth_spectrum && c < (size_t)p->shape->channels; c++) {
        shells_add(&p->transform, truth + c * points, weight, p->truth_spectrum + c * p->transform.count);
        shells_add(&p->transform, p->error + c * points, weight, p->error_spectrum + c * p->transform.count);
    }
}

void patterns_finish(error_patterns *p)
{
    for (size_t k = 0, values = shape_values(p->shape); p->rms_error && k < values; k++)
        p->rms_error[k] = sqrt(p->rms_error[k]);
}
