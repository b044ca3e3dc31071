#include "assess/bands/growth.h"

enum { MOST_ROWS = 4096, ERROR = CUES, COLUMNS, SWEEPS = 100 };

/* A kernel's bands always grow with the distance, even if the calibration samples are too close to show it. */
static const double LEAST_POWERS[CUES] = {[CUE_DISTANCE] = 0.25}, MOST_POWER = 3;
/* A knee is this share of its cue's mean. */
static const double KNEE = 1.0 / 16;
/* Draws the powers towards zero, about as much as this many samples that show no growth would. */
static const double CAUTION = 4;

typedef struct {
    const field_shape *shape;
    size_t seen, stride; /* it keeps every stride-th sample */
    size_t count;
    double (*rows)[COLUMNS];
} regression;

/* The logarithm is averaged over the channels, so their units do not matter. */
static void add_row(void *context, const double *cues, const double *misses)
{
    regression *r = context;
    if (r->seen++ % r->stride != 0)
        return;
    size_t points = shape_points(r->shape);
    double logarithms = 0, channels = 0;
    for (int c = 0; c < r->shape->channels; c++, misses += points) {
        double sum = 0;
        for (size_t k = 0; k < points; k++)
            sum += isnan(misses[k]) ? 0 : misses[k];
        logarithms += sum > 0 ? log(sum) : 0;
        channels += sum > 0;
    }
    if (channels == 0)
        return;
    for (int j = 0; j < CUES; j++)
        r->rows[r->count][j] = cues[j];
    r->rows[r->count++][ERROR] = logarithms / channels;
}

static double column_mean(const regression *r, int column)
{
    double mean = 0;
    for (size_t i = 0; i < r->count; i++)
        mean += r->rows[i][column] / (double)r->count;
    return mean;
}

static void find_products(const regression *r, double products[COLUMNS][COLUMNS])
{
    double means[COLUMNS];
    for (int j = 0; j < COLUMNS; j++)
        means[j] = column_mean(r, j);
    for (size_t i = 0; i < r->count; i++)
        for (int j = 0; j < COLUMNS; j++)
            for (int k = 0; k < COLUMNS; k++)
                products[j][k] += (r->rows[i][j] - means[j]) * (r->rows[i][k] - means[k]);
}

opl_status growth_choose(miss_source *source, band_growth *growth)
{
    AUTO_FREE double(*rows)[COLUMNS] = NULL;
    ALLOCATE(rows, MOST_ROWS);
    regression r = {&source->pairs->output.shape, .stride = (misses_samples(source) - 1) / MOST_ROWS + 1,
                    .rows = rows};
    TRY(misses_for_each(source, add_row, &r));
    bool applies[CUES];
    for (int j = 0; j < CUES; j++) {
        double knee = KNEE * column_mean(&r, j);
        applies[j] = knee > 0;
        growth->knees[j] = applies[j] ? knee : 1;
        growth->powers[j] = 0;
        for (size_t i = 0; i < r.count; i++)
            rows[i][j] = log1p(rows[i][j] / growth->knees[j]);
    }
    double products[COLUMNS][COLUMNS] = {{0}};
    find_products(&r, products);
    double ridge = CAUTION * products[ERROR][ERROR] / (double)size_max(r.count, 1);
    /* Least squares within the powers' bounds, one power at a time. fmax drops the NaN of samples that are all alike. */
    for (int sweep = 0; sweep < SWEEPS; sweep++)
        for (int j = 0; j < CUES; j++) {
            double left = products[j][ERROR] - products[j][!j] * growth->powers[!j];
            if (applies[j])
                growth->powers[j] = fmin(fmax(left / (products[j][j] + ridge), LEAST_POWERS[j]), MOST_POWER);
        }
    return OPL_OK;
}
