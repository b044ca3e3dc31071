/* Summarising a curve's runs, and fitting its slope. */
#include "studies/experiments/experiment.h"
#include "support/memory.h"
#include <math.h>
#include <stdlib.h>

typedef struct {
    double middle, low, high;
} summary;

static int compare_doubles(const void *a, const void *b)
{
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static summary mean_summary(const double *values, size_t count)
{
    double mean = 0, squares = 0, n = (double)count;
    for (size_t i = 0; i < count; i++)
        mean += values[i] / n;
    for (size_t i = 0; i < count; i++)
        squares += pow(values[i] - mean, 2);
    double margin = count > 1 ? 2 * sqrt(squares / (n - 1) / n) : 0;
    return (summary){mean, mean - margin, mean + margin};
}

static summary summarise(const experiment_curve *curve, size_t point)
{
    double values[MAX_CURVE_RUNS];
    size_t runs = curve->runs;
    for (size_t r = 0; r < runs; r++)
        values[r] = curve->y[r * curve->count + point];
    if (curve->by_mean)
        return mean_summary(values, runs);
    qsort(values, runs, sizeof *values, compare_doubles);
    return (summary){(values[(runs - 1) / 2] + values[runs / 2]) / 2, values[0], values[runs - 1]};
}

/* Least squares on log y against log x. NaN without two points in the range. */
static double fitted_slope(const experiment_curve *curve)
{
    double n = 0, sum_x = 0, sum_y = 0, sum_xx = 0, sum_xy = 0;
    for (size_t i = 0; i < curve->count; i++) {
        if (curve->x[i] < curve->fit_from || curve->x[i] > curve->fit_to)
            continue;
        double x = log(curve->x[i]), y = log(summarise(curve, i).middle);
        n++;
        sum_x += x;
        sum_y += y;
        sum_xx += x * x;
        sum_xy += x * y;
    }
    return n < 2 ? NAN : (n * sum_xy - sum_x * sum_y) / (n * sum_xx - sum_x * sum_x);
}

static json_t *unless_zero(double value)
{
    return json_finite(value != 0 ? value : NAN);
}

static opl_status add_points(json_t *object, const experiment_curve *curve)
{
    static const char *const keys[] = {"x", "y", "low", "high"};
    for (size_t i = 0; i < curve->count; i++) {
        summary point = summarise(curve, i);
        double values[] = {curve->x[i], point.middle, point.low, point.high};
        for (int k = 0; k < 4; k++)
            if (json_array_append_new(json_object_get(object, keys[k]), json_finite(values[k])) != 0)
                return out_of_memory();
    }
    return OPL_OK;
}

opl_status experiment_add(experiment_run *run, const experiment_curve *curve)
{
    if (curve->runs < 1 || curve->runs > MAX_CURVE_RUNS)
        return failure(OPL_ERROR_ARGUMENT, "%s: a curve takes 1 to %d runs", curve->figure, MAX_CURVE_RUNS);
    json_t *object =
        json_pack("{ss ss ss ss ss si sb s[] s[] s[] s[] so so so so}", "figure", curve->figure, "panel",
                  curve->panel, "label", curve->label, "x_name", curve->x_name, "y_name", curve->y_name,
                  "runs", (int)curve->runs, "reference", curve->reference, "x", "y", "low", "high", "slope",
                  json_finite(fitted_slope(curve)), "slope_from", unless_zero(curve->fit_from), "slope_to",
                  unless_zero(curve->fit_to), "expected_slope", unless_zero(curve->expected_slope));
    if (json_array_append_new(run->curves, object) != 0)
        return out_of_memory();
    return add_points(object, curve);
}
