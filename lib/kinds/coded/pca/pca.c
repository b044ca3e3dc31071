#include "kinds/coded/pca/pca.h"
#include "data/mask.h"
#include "kinds/coded/codes/channel_scales.h"
#include <float.h>
#include <math.h>
#include <stdlib.h>

/* An eigenproblem of this size takes a second or two. */
enum { LARGEST_EXACT = 2048, LARGEST_SNAPSHOTS = 1 << 25 };

/* Components that are only the rounding of the eigenproblem or of the mean are never kept. */
size_t pca_kept(const pca_problem *problem, const pca_spectrum *spectrum)
{
    double offset = 0, sum = spectrum->squares[0];
    for (size_t i = 0; problem->mean && i < problem->values.shapes[problem->side_index].size; i++)
        offset += problem->mean[i] * problem->mean[i] * (double)problem->rows;
    double noise = 16 * DBL_EPSILON * (spectrum->total + 16 * DBL_EPSILON * offset);
    size_t kept = 1;
    while (kept < size_min(spectrum->count, problem->wanted.most) && spectrum->squares[kept] > noise &&
           (problem->wanted.energy == 1 || sum < problem->wanted.energy * spectrum->total))
        sum += spectrum->squares[kept++];
    return kept;
}

static opl_status find_spectrum(pca_problem *problem, pca_spectrum *spectrum)
{
    if (problem->length <= size_min(problem->rows, LARGEST_EXACT))
        return pca_by_covariance(problem, spectrum);
    if (problem->rows <= LARGEST_EXACT && problem->rows * problem->length <= LARGEST_SNAPSHOTS)
        return pca_by_snapshots(problem, spectrum);
    return pca_by_iteration(problem, spectrum);
}

/* A component's sign is free, and is chosen to make its largest entry positive. */
static void store_component(const double *vector, size_t length, const coded_side *coded, double *component)
{
    double largest = 0, scale = sqrt((double)shape_points(&coded->grid));
    for (size_t i = 0; i < length; i++)
        largest = fabs(vector[i]) > fabs(largest) ? vector[i] : largest;
    for (size_t i = 0, values = shape_values(&coded->grid); i < values; i++)
        component[i] = coded->missing && coded->missing[i] ? 0 : copysign(scale, largest) * *vector++;
}

static opl_status store(const pca_problem *problem, const pca_spectrum *spectrum, coded_side *coded,
                        opl_model *model)
{
    size_t count = coded->code.size = pca_kept(problem, spectrum), length = problem->length;
    double *components, *variances, kept = 0;
    TRY(side_add_fields(model, problem->side_index, "components", &coded->grid, count, &components));
    TRY(side_add_vector(model, problem->side_index, "variances", count, &variances));
    for (size_t k = 0; k < count; k++) {
        store_component(spectrum->vectors + k * length, length, coded,
                        components + k * shape_values(&coded->grid));
        variances[k] = fmax(spectrum->squares[k], 0) / (double)problem->rows;
        kept += spectrum->squares[k];
    }
    coded->components = components;
    coded->variances = variances;
    return json_put(model_side_settings(model, problem->side_index), "energy",
                    json_finite(spectrum->total > 0 ? fmin(kept / spectrum->total, 1) : 1));
}

static opl_status fit(pca_problem *problem, pca_spectrum *spectrum, coded_side *coded, opl_model *model)
{
    double *mean = NULL;
    if (!problem->options->uncentered) {
        TRY(side_add_fields(model, problem->side_index, "mean", &coded->grid, 0, &mean));
        TRY(codes_mean(&problem->values, problem->side_index, problem->options, mean));
        problem->mean = mean;
    }
    TRY(find_spectrum(problem, spectrum));
    TRY(store(problem, spectrum, coded, model));
    size_t points = shape_points(&coded->grid);
    for (size_t i = 0; mean && i < points * (size_t)coded->grid.channels; i++)
        mean[i] *= sqrt((double)points) * side_scale(coded, i / points);
    coded->mean = mean;
    return OPL_OK;
}

static opl_status fit_scales(const code_source *source, int side_index, coded_side *coded, opl_model *model)
{
    if (coded->grid.channels == 1 || coded->parameters.columns)
        return OPL_OK;
    double *scales;
    TRY(side_add_vector(model, side_index, "scales", (size_t)coded->grid.channels, &scales));
    coded->scales = scales;
    return channel_scales_fit(source, side_index, !source->options->uncentered, scales);
}

opl_status pca_fit(const code_source *source, int side_index, pca_size wanted, coded_side *coded,
                   opl_model *model)
{
    coded_side values = side_of_values(&coded->grid);
    values.missing = coded->missing;
    values.parameters = coded->parameters;
    size_t rows = source->pairs->total * source->group->copies, asked = coded->code.size;
    size_t length = values.code.size - mask_count(coded->missing, values.code.size),
           most = size_min(rows, length);
    const sample_reader *reader = pairs_reader(source->pairs, side_index);
    if (asked > most)
        return failure(
            OPL_ERROR_DATA,
            "%s: %zu fields of %zu values have at most %zu principal components, not %zu; lower --%smodes",
            reader->source->name, rows, length, most, asked, side_index == SIDE_INPUT ? "" : "output-");
    TRY(fit_scales(source, side_index, coded, model));
    values.scales = coded->scales;
    pca_problem problem = {.side_index = side_index,
                           .rows = rows,
                           .length = length,
                           .wanted = asked ? (pca_size){1, asked}
                                           : (pca_size){wanted.energy, size_min(wanted.most, most)},
                           .options = source->options,
                           .missing = coded->missing};
    pca_spectrum spectrum = {0};
    opl_status status = codes_open_side(source, side_index, &values, &problem.values);
    if (status == OPL_OK)
        status = fit(&problem, &spectrum, coded, model);
    codes_close(&problem.values);
    free(spectrum.vectors);
    free(spectrum.squares);
    return status;
}
